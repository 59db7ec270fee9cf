"""Trees in the Digits scene: the pixels that they ask about."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from learnscope.models.trees.model import ForestModel, TreeModel
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.family import ImageViews, Panel
from learnscope.ui.layout import cut_left
from learnscope.ui.views.images.gallery import Gallery
from learnscope.ui.views.images.tiles import cell_rect, fitted, inked
from learnscope.workbench.images.focus import Chosen
from learnscope.workbench.playback.frame import Side
from learnscope.workbench.text.wording import brief

_PANEL = Panel(
    sections={"LEARNER": ("model.kind", "model.trees", "model.max_depth")},
    more=("model.criterion", "model.min_leaf", "model.features_per_node"),
    compact=True,
)
LINE = 16
LIST_WIDTH = 136


class _Question(NamedTuple):
    cell: tuple[int, int]
    level: int
    threshold: float

    @property
    def is_above(self) -> bool:
        return self.level > self.threshold


def _gallery(side: Side) -> Gallery:
    model = side.model
    assert isinstance(model, TreeModel | ForestModel)
    shape = side.start.prepared.dataset.image or (1, -1)
    importance = (model.tree if isinstance(model, TreeModel) else model).importance
    words = "Trees have no weights. This is how much the questions about each pixel have gained."
    return Gallery(words, importance.reshape(1, *shape))


def _paint_questions(
    sheet: Canvas, side: Side, chosen: Chosen, give_way: Callable[[], None]
) -> None:
    model = side.model
    assert isinstance(model, TreeModel | ForestModel)
    area = sheet.rect.copy()
    row = chosen.pixels.reshape(-1)
    trees = (model.tree,) if isinstance(model, TreeModel) else model.trees
    if not trees:
        sheet.text("There are no trees yet.", area.x, area.y + 8, 12, theme.MUTED)
        return
    tree = trees[-1]
    asked = tree.path(row.astype(np.float64)).nodes[:-1]
    whose = "The tree" if isinstance(model, TreeModel) else f"The newest of {len(trees):,} trees"
    words = (
        f"{whose} looks at {len(asked)} of the {len(row):,} pixels, and says "
        f"{side.classes[tree.predict(row[None])[0]]}. Each is given as (row, column). Teal "
        "squares were above their thresholds, and brown discs were not."
    )
    sheet.prose(area, words, 12, theme.MUTED, gap=8)
    questions = [
        _Question(divmod(pixel, chosen.pixels.shape[1]), int(row[pixel]), threshold)
        for pixel, threshold in zip(
            tree.feature[asked].tolist(), tree.threshold[asked].tolist(), strict=True
        )
    ]
    lists = max(math.ceil(len(questions) / max(area.h // LINE, 1)), 1)
    width = min(max(area.w - lists * LIST_WIDTH, 0.45 * area.w), area.w - LIST_WIDTH, area.h)
    picture = fitted(chosen.pixels.shape, cut_left(area, width - 12, 12))
    sheet.image(picture, inked(chosen.pixels // 3))
    for question in questions:
        _paint_mark(sheet, cell_rect(picture, chosen.pixels.shape, question.cell), question)
    _paint_list(sheet, area, questions)


def _paint_mark(sheet: Canvas, rect: Rect, question: _Question) -> None:
    if question.is_above:
        sheet.fill(rect, theme.POSITIVE)
    else:
        sheet.disc(rect.center, rect.w / 2, theme.NEGATIVE)


def _paint_list(sheet: Canvas, area: Rect, questions: list[_Question]) -> None:
    """In columns, and as many as fit."""
    down = max(int(area.h // LINE), 1)
    fit = down * max(round(area.w) // LIST_WIDTH, 1)
    for at, question in enumerate(questions[:fit]):
        x = area.x + at // down * LIST_WIDTH
        y = area.y + (at % down + 0.5) * LINE
        if at == fit - 1 and len(questions) > fit:
            sheet.text(f"and {len(questions) - at} more", x, y, 11, theme.MUTED)
            return
        _paint_mark(sheet, Rect(x, y - 4, 8, 8), question)
        row, column = question.cell
        test = f"{question.level} {'>' if question.is_above else '≤'} {brief(question.threshold)}"
        sheet.text(f"({row + 1}, {column + 1}): {test}", x + 12, y, 11)


IMAGES = ImageViews(panel=_PANEL, inside=_paint_questions, weights=_gallery)
