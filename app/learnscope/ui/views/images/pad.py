"""The drawing pad, the image that it makes, and what each model thinks of it."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise

import numpy as np

from learnscope.data.images.drawing import PEN
from learnscope.data.images.source import IMAGE_SETS
from learnscope.models.model import Model
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Point, Rect
from learnscope.ui.family import with_views
from learnscope.ui.layout import cut_left, cut_right, cut_top
from learnscope.ui.views.images.score_bars import draw_scores
from learnscope.ui.views.images.tiles import fitted, inked
from learnscope.ui.widgets.buttons import action_button, action_width, checkbox
from learnscope.ui.widgets.gui import Control, Drag, Gui
from learnscope.workbench.context import Context
from learnscope.workbench.family import digits_family
from learnscope.workbench.images.focus import ImageFocus, score_images
from learnscope.workbench.images.scores import Scored, score
from learnscope.workbench.playback.frame import Frame, Side

SCORES_HEIGHT = 48
"""The least for one model's."""
_SHIPPED_TIP = (
    "A network that ships with learnscope: the digits-best recipe, trained on all 60,000 of "
    "MNIST's training images."
)


def draw_pad(gui: Gui, context: Context, area: Rect, frame: Frame) -> None:
    canvas = gui.canvas
    focus = context.display.image_focus
    side = frame.side
    is_mnist = side.experiment.data.source in IMAGE_SETS
    title = cut_top(area, 24, 6)
    canvas.text("Draw a digit" if is_mnist else "Draw", title.x, title.centery, 14, bold=True)
    clear = cut_right(title, action_width(canvas, context, "clear", "Clear"))
    action_button(gui, context, "clear", clear, "Clear", "flat")

    reference = with_views(digits_family()).images.reference if is_mnist else None
    names = ["A", "B"] if frame.comparing else ["This run"]
    if reference:
        names.append("Trained")
    if area.w > 1.4 * area.h:
        surface = cut_left(area, min(area.h, 0.5 * area.w), 24)
        preview = cut_top(area, min(0.36 * area.h, area.h - SCORES_HEIGHT * len(names)), 10)
    else:
        size = min(area.w - 104, area.h - SCORES_HEIGHT * len(names) - 10)
        preview = cut_top(area, size, 10)
        surface = cut_left(preview, size, 12)
    draw_surface(gui, focus, fitted((1, 1), surface))
    _draw_preview(gui, focus, preview, side)

    results = _latest_scores(context, frame, reference) or [None] * len(names)
    height = area.h / len(names)
    for name, scored in zip(names, results, strict=True):
        row = cut_top(area, height)
        if name == "Trained":
            gui.add(Control("trained", row.copy(), tip=_SHIPPED_TIP))
        draw_scores(canvas, row, name, side.classes, scored)


def _draw_preview(gui: Gui, focus: ImageFocus, area: Rect, side: Side) -> None:
    """With its words beside it where the room is wide, and else below."""
    canvas = gui.canvas
    drawing = focus.drawing(side)
    shape = side.start.prepared.dataset.image or (28, 28)
    if area.w > area.h + 100:
        picture = cut_left(area, area.h, 12)
    else:
        picture = cut_top(area, min(area.w, area.h - 60), 3)
    pixels = drawing.pixels if drawing else np.zeros(shape, np.uint8)
    canvas.image(fitted(shape, picture), inked(pixels))
    canvas.prose(area, f"The {shape[1]}×{shape[0]} that the model gets", 11, theme.MUTED, gap=4)
    toggle = partial(setattr, focus, "centre", not focus.centre)
    checkbox(
        gui, "centre", Rect(area.x, area.y, min(area.w, 100), 22), "Centre", focus.centre, toggle
    )
    gui.controls[-1].tip = "MNIST's digits were fitted to one size and centred. Should yours be?"


def _latest_scores(
    context: Context, frame: Frame, reference: Callable[[], Model] | None
) -> Sequence[Scored | None] | None:
    """Of the drawing: by each side, and then by the reference."""
    drawing = context.display.image_focus.drawing(frame.side)
    if drawing is None:
        return None
    versions = [side.version for side in frame.sides]
    pace = context.background.paced("pad", versions, 0.1 if context.player.playing else 0)
    about = len(frame.sides), reference, frame.side.classes

    def score_drawing() -> tuple[object, list[Scored]]:
        found = [score_images(side, drawing.pixels[None]) for side in frame.sides]
        if reference:
            found.append(score(reference(), drawing.pixels.reshape(1, -1)))
        return about, found

    latest = context.background.latest("pad", (drawing.key, pace), score_drawing)
    return latest[1] if latest and latest[0] == about else None


class _Ink:
    """Added to a sheet as it comes, so that a long scribble costs a frame no more than a dot."""

    _for: object = None

    def of(self, strokes: list[list[Point]], size: float, canvas: Canvas) -> Canvas:
        if self._for != (id(strokes), size, canvas.medium):
            self._for = (id(strokes), size, canvas.medium)
            self._inked = 0
            self._strokes = strokes  # held, so that no other list can be given its id
            self._sheet = canvas.sheet((size, size))
            self._sheet.box(self._sheet.rect, theme.WELL, radius=8)
        lines = [pair for stroke in strokes for pair in pairwise([stroke[0], *stroke])]
        for start, end in lines[self._inked :]:
            dabs = int(math.dist(start, end) * size / 1.5) + 2
            for x, y in (np.linspace(start, end, dabs) * size).tolist():
                self._sheet.disc((x, y), PEN * size * 0.4, theme.INK)
        self._inked = len(lines)
        return self._sheet


def draw_surface(gui: Gui, focus: ImageFocus, rect: Rect) -> None:
    canvas = gui.canvas

    def pen(point: Point, lifted: bool = False) -> None:
        focus.pen(((point[0] - rect.x) / rect.w, (point[1] - rect.y) / rect.h), lifted=lifted)

    def grab(point: Point, button: int) -> Drag | None:
        if button != 1:
            focus.clear()
            return None
        pen(point, lifted=True)
        return pen

    gui.add(Control("pad", rect.copy(), grab=grab, holds_time=False))
    canvas.paste(gui.remember("ink", _Ink).of(focus.strokes, rect.w, canvas), rect)
    canvas.box(rect, None, theme.OUTLINE, 8)
    if not focus.strokes:
        canvas.text("Draw here", *rect.center, 13, theme.MUTED, align="centre")
