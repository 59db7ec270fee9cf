"""One image's way through a model: feature maps, products, or a tree's questions."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from pygame import FRect

from learnscope.models.linear.records import LinearModel
from learnscope.models.network.images.model import ImageModel
from learnscope.models.trees.model import ForestModel, TreeModel
from learnscope.ui import theme
from learnscope.ui.canvas import Canvas
from learnscope.ui.families.convolution.feature_maps import Maps, draw_hover, paint_maps
from learnscope.ui.layout import cut_left, cut_right, cut_top
from learnscope.ui.sheets import blank_sheet, draw_sheet
from learnscope.ui.views.images.tiles import draw_image, fitted, inked
from learnscope.ui.views.images.weights import Gallery, output_names, paint_gallery
from learnscope.ui.widgets.buttons import button, icon_button
from learnscope.ui.widgets.gui import Gui
from learnscope.workbench.app_state import AppState
from learnscope.workbench.images.focus import Chosen, score_images
from learnscope.workbench.playback.frame import Side
from learnscope.workbench.text.wording import brief, fixed


class _Inside(NamedTuple):
    sheet: Canvas
    guess: str
    maps: Maps | None


def draw_inside(gui: Gui, app: AppState, area: FRect, side: Side) -> None:
    canvas = gui.canvas
    background = app.background
    focus = app.image_focus
    chosen = focus.chosen(side)
    left = cut_left(area, 112 if area.w > 480 else 84, 16)
    pace = background.paced("inside", side.version, 0.12 * app.player.playing)
    key = pace, chosen.key, area.size, canvas.scale, theme.CARD
    found = background.latest(
        "inside", key, partial(_paint, side, chosen, area.size, canvas.scale, background.give_way)
    )

    canvas.text("input", left.x, cut_top(left, 18).centery - 2, 12, bold=True)
    picture = fitted(chosen.pixels.shape, cut_top(left, left.w, 4))
    draw_image(canvas, picture, inked(chosen.pixels))
    if not canvas.solo:
        _draw_arrows(gui, app, cut_top(left, 26, 2))
    canvas.prose(left, chosen.name, 12, theme.MUTED, gap=4)
    truth = None if chosen.label is None else side.classes[chosen.label]
    if truth is not None:
        canvas.text(f"Label {truth}", left.x, cut_top(left, 20).centery)
    if found:
        colour = (
            theme.INK if truth is None else theme.RIGHT if truth == found.guess else theme.WRONG
        )
        canvas.text(
            f"Guess {found.guess}", left.x, cut_top(left, 20, 8).centery, 13, colour, bold=True
        )
        draw_sheet(canvas, area, found.sheet)
        if found.maps:
            draw_hover(gui, area, picture, found.maps)
    if focus.strokes and not focus.on_drawing:
        back = partial(setattr, focus, "on_drawing", True)
        button(gui, "image:drawing", cut_top(left, 26), "My drawing", back)


def _draw_arrows(gui: Gui, app: AppState, line: FRect) -> None:
    move = app.image_focus.move
    icon_button(
        gui, "image:back", cut_left(line, 26), "left", partial(move, -1), "The image before"
    )
    icon_button(gui, "image:next", cut_right(line, 26), "right", partial(move, 1), "The next image")


def _paint(
    side: Side,
    chosen: Chosen,
    size: tuple[float, float],
    scale: float,
    give_way: Callable[[], None],
) -> _Inside:
    sheet = blank_sheet(size, scale)
    model = side.model
    maps = None
    scored = score_images(side, chosen.pixels[None])
    if isinstance(model, ImageModel):
        maps = paint_maps(sheet, model, chosen.pixels, side.classes, give_way)
    elif isinstance(model, LinearModel):
        inputs = side.start.prepared.encoder.encode(chosen.pixels.reshape(1, -1))
        products = (model.weights[:, :-1] * inputs).reshape(-1, *chosen.pixels.shape)
        sums = scored.scores[0, -len(products) :]
        captions = [
            f"{name}: {fixed(total, 2)}"
            for name, total in zip(output_names(side, len(products)), sums, strict=False)
        ]
        words = "Each pixel times its weight, and their sum with the bias. The largest sum wins."
        gallery = Gallery(words, products, captions)
        paint_gallery(sheet, sheet.rect.copy(), gallery, float(np.abs(products).max()))
    elif isinstance(model, TreeModel | ForestModel):
        _paint_questions(sheet, model, chosen, side.classes)
    return _Inside(sheet, side.classes[min(scored.guesses[0], len(side.classes) - 1)], maps)


def _paint_questions(
    sheet: Canvas, model: TreeModel | ForestModel, chosen: Chosen, classes: tuple[str, ...]
) -> None:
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
        f"{classes[tree.predict(row[None])[0]]}. Each is given as (row, column): blue "
        "were above their thresholds, orange not."
    )
    sheet.prose(area, words, 12, theme.MUTED, gap=8)
    picture = fitted(chosen.pixels.shape, cut_left(area, min(area.w - 170, area.h), 14))
    draw_image(sheet, picture, inked(chosen.pixels // 3))
    zoom = picture.h / len(chosen.pixels)
    for number, node in enumerate(asked, 1):
        pixel = int(tree.feature[node])
        threshold = float(tree.threshold[node])
        y, x = divmod(pixel, chosen.pixels.shape[1])
        above = row[pixel] > threshold
        colour = theme.class_colour(int(above))
        sheet.box(FRect(picture.x + x * zoom, picture.y + y * zoom, zoom, zoom), colour, radius=2)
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
