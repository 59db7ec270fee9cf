from importlib.resources import files

import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from tools.fish_table import make_fish_csv

from learnscope.base.errors import InputError
from learnscope.data.bundled import BUNDLED, read_bundled
from learnscope.data.tables.selection import select
from learnscope.data.tables.settings import TableSettings

EXPECTED = {
    "iris": (4, {"setosa": 50, "versicolor": 50, "virginica": 50}),
    "penguins": (6, {"Adelie": 152, "Chinstrap": 68, "Gentoo": 124}),
    "fish": (4, {"salmon": 150, "sea bass": 150}),
    "tennis": (4, {"No": 5, "Yes": 9}),
}


def load(name, **settings):
    return select(read_bundled(name), TableSettings(**settings))


@pytest.mark.parametrize("name", BUNDLED)
def test_the_defaults_are_right(name):
    data = load(name)
    counts = dict(zip(data.classes, np.bincount(data.labels), strict=True))
    assert (data.name, len(data.columns), counts) == (name, *EXPECTED[name])


def test_iris_is_fishers():
    np.testing.assert_array_equal(load("iris").values, load_iris().data)


def test_tennis_leaves_out_the_day_and_has_the_textbook_gains():
    data = load("tennis")
    assert data.notes[0].startswith("Left out 'Day'")

    def entropy(labels):
        shares = np.unique(labels, return_counts=True)[1] / len(labels)
        return -shares @ np.log2(shares)

    gains = [
        entropy(data.labels)
        - sum(np.mean(cells == v) * entropy(data.labels[cells == v]) for v in set(cells))
        for cells in data.values.T
    ]
    assert gains == pytest.approx([0.24675, 0.02922, 0.15184, 0.04813], abs=1e-5)


def test_the_fish_file_is_what_its_recipe_makes():
    assert (files("learnscope_assets") / "tables" / "fish.csv").read_text() == make_fish_csv()


@pytest.mark.parametrize(
    ("features", "low", "high"),
    [
        (("fins",), 0.5, 0.5),
        (("length",), 0.55, 0.7),
        (("lightness",), 0.8, 0.9),
        (("lightness", "width"), 0.97, 0.999),
    ],
)
def test_each_fish_feature_teaches_its_lesson(features, low, high):
    data = load("fish", features=features)
    line = LinearDiscriminantAnalysis(solver="lsqr").fit(data.values, data.labels)
    assert low <= line.score(data.values, data.labels) <= high


def test_column_types_can_be_changed():
    table = read_bundled("fish", TableSettings(categories=("fins",), delimiter="tab"))
    assert table.columns[3].categories == ("6", "7", "8", "9")


def test_an_unknown_name():
    with pytest.raises(InputError, match="Did you mean 'penguins'"):
        read_bundled("penguin")
