"""A table with 26 classes and long names: its marks, legend, map and results."""

from itertools import combinations, product

import numpy as np
import pygame
import pytest
from driver import driving

from learnscope.ui.backends.desktop.renderer import SurfaceRenderer
from learnscope.ui.drawing import shapes
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.views.region_marks import innermost_cells

PLACES = ("Northern", "Southern", "Eastern", "Western", "Lesser", "Greater", "Common")
KINDS = ("reed", "marsh", "willow", "garden")
NAMES = sorted(f"{place} {kind} warbler" for place, kind in product(PLACES, KINDS))[:26]


@pytest.fixture(scope="module")
def birds(tmp_path_factory):
    """Synthetic: each class is a tight cluster on a grid."""
    random = np.random.default_rng(0)
    lines = ["wing_length_mm,tail_length_mm,species"]
    for _, (label, name) in product(range(10), enumerate(NAMES)):
        x, y = random.normal((label % 6, label // 6), 0.1)
        lines.append(f"{x:.3f},{y:.3f},{name}")
    path = tmp_path_factory.mktemp("birds") / "birds.csv"
    path.write_text("\n".join(lines))
    with driving(None, {"data.source": str(path), "model.kind": "pocket"}, (1366, 768)) as ui:
        ui.state.commands.step_by(500)
        ui.settle()
        yield ui


def ink_of(label, hollow):
    surface = pygame.Surface((12, 12), depth=32)
    surface.fill("white")
    canvas = Canvas(SurfaceRenderer(surface), 1)
    canvas.symbol(shapes.mark(label, (0, 0, 0), hollow=hollow), (6, 6), 12)
    return 1 - pygame.surfarray.array_red(surface) / 255


@pytest.mark.parametrize("hollow", [False, True])
def test_in_one_colour_no_two_marks_are_more_alike_than_a_square_and_a_circle(hollow):
    inks = [ink_of(label, hollow) for label in range(27)]
    unlike = [abs(a - b).sum() / np.maximum(a, b).sum() for a, b in combinations(inks, 2)]
    assert min(unlike) == unlike[0] > 0.15


def test_shape_and_colour_together_differ_for_189_classes():
    assert len({shapes.class_mark(label) for label in range(189)}) == 189


def test_the_legend_leaves_the_plot_its_room_and_its_pages_name_every_class(birds):
    plot = birds.cameras[0].rect
    assert plot.h > 0.6 * birds.gui.cards["main"].h
    named = set()
    for _ in range(4):
        named |= {word.text for word in birds.reader.words if word.rect.y > plot.bottom}
        birds.click("legend:next")
        assert birds.cameras[0].rect == plot
    assert named >= set(NAMES)


def test_a_badge_stands_deep_in_its_own_region_and_slivers_have_none():
    labels = np.zeros((9, 15), int)
    labels[2:7, 9:14] = 1
    labels[:, 7] = 2
    cells = innermost_cells(labels)
    assert set(cells) == {0, 1}
    assert divmod(cells[1], 15) == (4, 11) and divmod(cells[0], 15) == (4, 3)


@pytest.mark.parametrize("page", ["features", "results"])
def test_the_tabs_keep_long_names_whole(birds, page):
    birds.press("y")
    birds.click(f"page:{page}")
    assert birds.illegible() == []
    assert set(NAMES[:12]) <= set(birds.texts)
    birds.click("page:plot")
    birds.press("y")
