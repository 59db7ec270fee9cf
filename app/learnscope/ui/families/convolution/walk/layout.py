"""Where each part of the tab lies. The inputs are on the left, and six stages in two rows beside.

image or      patch  ×  kernel      =  products
maps          sums   →  activation  →  pooling
"""

from typing import NamedTuple

from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.families.convolution.walk.state import Walk
from learnscope.ui.layout import centred, columns, cut_bottom, cut_left, cut_top
from learnscope.ui.views.images.tiles import fitted

HEADING = 22
CAPTION = 17
NARROWEST_GRID = 160
"""For five numbers of three digits."""


class Stage(NamedTuple):
    heading: Rect
    working: Rect
    """Its numbers."""
    picture: Rect
    """The map that it makes, if any."""


class Layout(NamedTuple):
    image: Rect
    source: Rect
    """What the kernel slides over: the image, or beside it one of several channels."""
    chooser: Rect
    below: Rect
    """The rest of the left column."""
    patch: Stage
    kernel: Stage
    products: Stage
    sums: Stage
    activation: Stage
    pooling: Stage


def has_shares(walk: Walk) -> bool:
    return len(walk.layers) > 1 or len(walk.layer.inputs) > 1


def lay_out(area: Rect, walk: Walk) -> Layout:
    area = area.copy()
    gap = min(max(0.028 * area.w, 16), 36)
    spare = area.w - 3 * (NARROWEST_GRID + gap)
    left = cut_left(area, max(min(0.3 * area.w, spare), 156), gap)
    image, source = _inputs(left, walk)
    chooser = cut_top(left, 26, 6)
    upper = columns(cut_top(area, 0.42 * area.h, 0.025 * area.h), 3, gap)
    grids = [Stage(cut_top(room, HEADING), room, Rect()) for room in upper]
    stages = [_stage_with_map(room, walk.map.sums.shape) for room in columns(area, 3, gap)]
    return Layout(image, source, chooser, left, *grids, *stages)


def _inputs(column: Rect, walk: Walk) -> tuple[Rect, Rect]:
    """Cut from the top of the column, each with room for a heading above it."""
    shape = walk.layers[0].inputs.shape[1:]
    cut_top(column, HEADING)
    if has_shares(walk):
        left, right = columns(Rect(column.x, column.y, column.w, 0.34 * column.h), 2, 8)
        image = fitted(shape, left)
        source = fitted(walk.layer.inputs.shape[1:], right)
    else:
        image = fitted(shape, Rect(column.x, column.y, column.w, column.h - 140))
        source = image
    cut_top(column, max(image.h, source.h), 6)
    return image, source


def _stage_with_map(room: Rect, shape: tuple[int, ...]) -> Stage:
    heading = cut_top(room, HEADING)
    working = cut_top(room, min(max(0.2 * room.h, 40), 68), 8)
    cut_bottom(room, CAPTION)
    picture = centred(room, *fitted(shape, room).size)
    picture.y = room.y
    return Stage(heading, working, picture)
