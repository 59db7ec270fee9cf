"""Public tables, as students download them."""

import os
from pathlib import Path

import numpy as np
import pytest

from learnscope.data.tables.reader import read_table
from learnscope.data.tables.selection import select
from learnscope.data.tables.settings import TableSettings


def load_public(name, **chosen):
    name = name if "." in name else f"{name}.csv"
    folder = os.environ.get("LEARNSCOPE_DATA")
    if not folder or not (path := Path(folder, "tables", name)).is_file():
        pytest.skip(f"LEARNSCOPE_DATA does not name a folder that holds tables/{name}")
    settings = TableSettings(**chosen)
    return select(read_table(path, settings), settings)


@pytest.mark.parametrize(
    ("name", "shape", "counts", "missing"),
    [
        ("sonar", (208, 60), {"M": 111, "R": 97}, 0),
        ("banknote_authentication", (1372, 4), {"0": 762, "1": 610}, 0),
        ("breast-cancer", (286, 9), {"no-recurrence-events": 201, "recurrence-events": 85}, 9),
        ("restaurant", (12, 10), {"No": 6, "Yes": 6}, 0),
        ("weather.numeric.arff", (14, 4), {"no": 5, "yes": 9}, 0),
        ("penguins", (333, 6), {"FEMALE": 165, "MALE": 168}, 0),
    ],
)
def test_loads_with_the_defaults(name, shape, counts, missing):
    data = load_public(name)
    assert data.values.shape == shape
    assert dict(zip(data.classes, np.bincount(data.labels), strict=True)) == counts
    assert np.isnan(data.values).sum() == missing


def test_the_zoo_obeys_its_header():
    data = load_public("zoo.tab")
    assert (data.values.shape, data.label, len(data.classes)) == ((101, 16), "type", 7)
    assert all(column.categories for column in data.columns)


def test_cars_are_split_at_spaces_and_tabs():
    data = load_public("auto-mpg.data", label="column1", task="regress")
    assert (data.values.shape, np.isnan(data.values).sum()) == ((398, 7), 6)


def test_awkward_categories_survive():
    assert load_public("restaurant").columns[4].categories == ("Full", "None", "Some")
    assert "10-14" in load_public("breast-cancer").columns[2].categories


def test_penguins_by_either_label():
    assert load_public("penguins").notes == (
        "Set aside 11 rows with no value for 'sex' (empty, NA or the like).",
    )
    assert np.bincount(load_public("penguins", label="species").labels).tolist() == [152, 68, 124]
