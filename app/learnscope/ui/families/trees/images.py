"""Trees in the Digits scene: the pixels that they ask about."""

from collections.abc import Callable

import numpy as np

from learnscope.models.trees.model import ForestModel, TreeModel
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.family import ImageViews, Panel
from learnscope.ui.layout import cut_left, cut_top
from learnscope.ui.views.images.gallery import Gallery
from learnscope.ui.views.images.tiles import fitted, inked
from learnscope.workbench.images.focus import Chosen
from learnscope.workbench.playback.frame import Side
from learnscope.workbench.text.wording import brief

_PANEL = Panel(
    sections={"LEARNER": ("model.kind", "model.trees", "model.max_depth")},
    more=("model.criterion", "model.min_leaf", "model.features_per_node"),
    compact=True,
)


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
        f"{side.classes[tree.predict(row[None])[0]]}. Each is given as (row, column): blue "
        "were above their thresholds, orange not."
    )
    sheet.prose(area, words, 12, theme.MUTED, gap=8)
    picture = fitted(chosen.pixels.shape, cut_left(area, min(area.w - 170, area.h), 14))
    sheet.image(picture, inked(chosen.pixels // 3))
    zoom = picture.h / len(chosen.pixels)
    for number, node in enumerate(asked, 1):
        pixel = int(tree.feature[node])
        threshold = float(tree.threshold[node])
        y, x = divmod(pixel, chosen.pixels.shape[1])
        above = row[pixel] > threshold
        colour = theme.class_colour(int(above))
        sheet.box(Rect(picture.x + x * zoom, picture.y + y * zoom, zoom, zoom), colour, radius=2)
        if area.h >= 32 or (area.h >= 16 and number == len(asked)):
            line = cut_top(area, 16)
            sheet.disc((line.x + 3, line.centery), 3, colour)
            test = f"{row[pixel]} {'>' if above else '≤'} {brief(threshold)}"
            sheet.text(
                f"({y + 1}, {x + 1}): {test}", line.x + 10, line.centery, 11, room=line.w - 10
            )
        elif area.h >= 16:
            sheet.text(
                f"and {len(asked) - number + 1} more",
                area.x,
                cut_top(area, 16).centery,
                11,
                theme.MUTED,
            )


IMAGES = ImageViews(panel=_PANEL, inside=_paint_questions, weights=_gallery)
