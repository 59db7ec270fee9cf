"""Charts have ticks that tell the truth, and say which rows they score."""

import numpy as np
import pygame
import pytest
from builders import dataset_of
from driver import driving
from reading import Reader, illegible

from learnscope.data.dataset import Column, Dataset
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.dashing import dashed
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.views.chart_axes import Axis, draw_chart_axes
from learnscope.ui.views.default_axes import default_axes

RANGES = [(0, 1), (-3.3, 7.1), (0.11, 0.19), (1000.001, 1000.004), (0, 3e-7), (2700, 6300)]


@pytest.mark.parametrize("size", [(220, 70), (900, 500)])
@pytest.mark.parametrize(("low", "high"), RANGES)
def test_each_axis_has_numbers_and_each_stands_at_its_value(low, high, size):
    reader = Reader(pygame.Surface((1000, 600), depth=32))
    axis = Axis("", low, high)
    camera = draw_chart_axes(Canvas(reader, 1), Rect(20, 20, *size), axis, axis)
    below = [word for word in reader.words if word.rect.top > camera.rect.bottom]
    beside = [word for word in reader.words if word not in below]
    assert len(below) >= 2 and len(beside) >= 2
    for word in reader.words:
        value = float(word.text.replace("−", "-"))
        x, y = camera.to_screen(value, value)
        if word in below:
            assert word.rect.left < x < word.rect.right
        else:
            assert word.rect.centery == pytest.approx(y, abs=1)
    assert illegible(reader.drawn, {}, 1, [], []) == []


def test_a_count_has_no_tick_between_whole_numbers():
    assert [tick.label for tick in Axis("splits", 0, 2, whole=True).ticks(10)] == ["0", "1", "2"]


def test_dashes_keep_their_length_round_a_corner():
    pieces = dashed(np.array([(0.0, 0), (12, 0), (12, 10)]), 6, 4)
    bent = [[[10, 0], [12, 0]], [[12, 0], [12, 4]]]
    assert pieces.tolist() == [[[0, 0], [6, 0]], *bent, [[12, 8], [12, 10]]]
    assert len(dashed(np.ones((3, 2)), 6, 4)) == 0


@pytest.mark.parametrize(
    ("changes", "note"),
    [
        ({"data.points": 500}, "samples"),
        ({"data.points": 900}, "samples · scored on 500 of 900 rows"),
        ({"data.points": 900, "data.test_share": 0.3}, "samples · scored on at most 500 rows"),
    ],
)
def test_curves_say_when_they_score_a_sample(changes, note):
    with driving("line", {"data.test_share": 0} | changes) as ui:
        assert note in ui.texts


@pytest.mark.parametrize(
    ("steps", "note"), [(500, "samples"), (501, "samples · scored on the newest 500")]
)
def test_a_stream_speaks_of_its_newest_points_once_it_has_older_ones(tmp_path, steps, note):
    lesson = tmp_path / "paused.toml"
    lesson.write_text(f"[[page]]\nsteps = {steps}\n", "utf-8")
    with driving() as ui:
        ui.state.open(lesson)
        ui.settle()
        assert note in ui.texts


def table_with_a_category(agreement):
    """Two numbers that hint at the label, and a category that matches it in a share of rows."""
    random = np.random.default_rng(1)
    labels = random.integers(2, size=600)
    category = np.where(random.random(600) < agreement, labels, 1 - labels)
    numbers = [random.normal(shift * labels) for shift in (0.6, 1.2)]
    columns = (Column("kind", ("a", "b")), Column("weak"), Column("fair"))
    values = np.column_stack([category, *numbers])
    return Dataset("rows", columns, values, "label", ("no", "yes"), labels.astype(np.int32))


def test_the_plot_opens_on_a_category_only_if_it_is_clearly_the_better():
    assert default_axes(table_with_a_category(0.9)) == ["fair", "kind"]
    assert default_axes(table_with_a_category(0.65)) == ["weak", "fair"]


def test_of_numbers_it_opens_on_the_two_most_correlated_with_the_label():
    random = np.random.default_rng(2)
    labels = random.integers(2, size=300)
    values = random.normal(np.outer(labels, [0.2, 1.5, 0, 0.9, 0.5])) * [1, 0.01, 50, 3, 1]
    strengths = [abs(np.corrcoef(column, labels)[0, 1]) for column in values.T]
    best = sorted(np.argsort(strengths)[-2:])
    assert default_axes(dataset_of(values, labels)) == [f"f{at}" for at in best]
