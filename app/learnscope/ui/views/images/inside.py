"""One image's way through a model: as its family paints it, or else as scores."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.family import Hover, family_of
from learnscope.ui.layout import cut_left, cut_right, cut_top
from learnscope.ui.views.images.score_bars import draw_scores
from learnscope.ui.views.images.tiles import fitted, inked
from learnscope.ui.widgets.buttons import button, icon_button
from learnscope.ui.widgets.gui import Gui
from learnscope.workbench.context import Context
from learnscope.workbench.images.focus import Chosen, ImageFocus, score_images
from learnscope.workbench.playback.frame import Side


class _Inside(NamedTuple):
    sheet: Canvas
    guess: str
    hover: Hover | None


def draw_inside(gui: Gui, context: Context, area: Rect, side: Side) -> None:
    canvas = gui.canvas
    background = context.background
    focus = context.display.image_focus
    chosen = focus.chosen(side)
    left = cut_left(area, max(min(0.21 * area.w, 0.45 * area.h), 84), 16)
    pace = background.paced("inside", side.version, 0.12 if context.player.playing else 0)
    key = pace, chosen.key, area.size, canvas.medium
    found = background.latest(
        "inside", key, partial(_paint, side, chosen, area.size, canvas, background.give_way)
    )

    canvas.text("input", left.x, cut_top(left, 18).centery - 2, 12, bold=True)
    picture = fitted(chosen.pixels.shape, cut_top(left, min(left.w, area.h - 130), 4))
    canvas.image(picture, inked(chosen.pixels))
    if not gui.solo:
        _draw_chooser(gui, focus, cut_top(left, 26, 2))
    canvas.prose(left, chosen.name, 12, theme.MUTED, gap=4)
    truth = None if chosen.label is None else side.classes[chosen.label]
    if truth is not None:
        canvas.text(f"Label {truth}", left.x, cut_top(left, 20).centery)
    if found:
        colour = theme.INK
        if truth is not None:
            colour = theme.RIGHT if truth == found.guess else theme.WRONG
        canvas.text(
            f"Guess {found.guess}", left.x, cut_top(left, 20, 8).centery, 13, colour, bold=True
        )
        canvas.paste(found.sheet, area)
        if found.hover:
            found.hover(gui, context, area, picture)


def _draw_chooser(gui: Gui, focus: ImageFocus, line: Rect) -> None:
    back = partial(focus.move, -1)
    on = partial(focus.move, 1)
    icon_button(gui, "image:back", cut_left(line, 20), "left", back, "The image before")
    icon_button(gui, "image:next", cut_right(line, 20), "right", on, "The next image")
    if focus.strokes and not focus.on_drawing:
        label = "My drawing" if line.w > 84 else "Mine"
        to_drawing = partial(setattr, focus, "on_drawing", True)
        button(gui, "image:drawing", line, label, to_drawing, tip="Back to your drawing")


def _paint(
    side: Side,
    chosen: Chosen,
    size: tuple[float, float],
    canvas: Canvas,
    give_way: Callable[[], None],
) -> _Inside:
    sheet = canvas.sheet(size)
    scored = score_images(side, chosen.pixels[None])
    hover = None
    if paint := family_of(side).images.inside:
        hover = paint(sheet, side, chosen, give_way)
    else:
        area = sheet.rect.copy()
        words = "Its score for each class. The highest wins."
        if not scored.are_shares:
            words += " The bars run from the lowest score to the highest."
        sheet.prose(area, words, 12, theme.MUTED, gap=8)
        draw_scores(sheet, area, "Guess", side.classes, scored)
    return _Inside(sheet, side.classes[min(scored.guesses[0], len(side.classes) - 1)], hover)
