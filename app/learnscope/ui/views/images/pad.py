"""The drawing pad, the image that it makes, and what each model thinks of it."""

import math
from itertools import pairwise

import numpy as np

from learnscope.data.images.drawing import PEN
from learnscope.data.images.source import IMAGE_SETS
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Point, Rect
from learnscope.ui.family import with_views
from learnscope.ui.layout import cut_bottom, cut_left, cut_right, cut_top
from learnscope.ui.views.images.score_bars import draw_scores
from learnscope.ui.views.images.tiles import fitted, inked
from learnscope.ui.widgets.buttons import action_button, action_width, checkbox
from learnscope.ui.widgets.gui import Control, Drag, Gui
from learnscope.workbench.context import Context
from learnscope.workbench.family import digits_family
from learnscope.workbench.images.focus import ImageFocus, score_images
from learnscope.workbench.images.scores import Scored, score
from learnscope.workbench.playback.frame import Frame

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
    clear = cut_right(title.move(8, 0), action_width(canvas, context, "clear", "Clear"))
    action_button(gui, context, "clear", clear, "Clear", "flat")

    reference = with_views(digits_family()).images.reference if is_mnist else None
    names = ["A", "B"] if frame.comparing else ["This run"]
    if reference:
        names.append("Trained")
    size = max(min(area.w - 104, area.h - 46 * len(names) - 22), 60)
    top = cut_top(area, size, 10)
    _draw_surface(gui, focus, cut_left(top, size, 12))
    drawing = focus.drawing(side)
    shape = side.start.prepared.dataset.image or (28, 28)
    checkbox(
        gui,
        "centre",
        cut_bottom(top, 22),
        "Centre",
        focus.centre,
        lambda: setattr(focus, "centre", not focus.centre),
    )
    gui.controls[-1].tip = "MNIST's digits were fitted to one size and centred. Should yours be?"
    preview = fitted(shape, Rect(*top.topleft, top.w, top.h - 36))
    canvas.image(preview, inked(drawing.pixels if drawing else np.zeros(shape, np.uint8)))
    words = f"The {shape[1]}×{shape[0]} that the model gets"
    canvas.paragraph(words, top.x, preview.bottom + 3, top.w, 11, theme.MUTED)

    results: list[Scored | None] = [None] * len(names)
    if drawing:
        pace = context.background.paced(
            "pad", [s.version for s in frame.sides], 0.1 if context.player.playing else 0
        )

        def score_drawing() -> tuple[object, list[Scored | None]]:
            found: list[Scored | None] = [
                score_images(each, drawing.pixels[None]) for each in frame.sides
            ]
            if reference:
                found.append(score(reference(), drawing.pixels.reshape(1, -1)))
            return (names, side.classes), found

        latest = context.background.latest("pad", (drawing.key, pace), score_drawing)
        results = latest[1] if latest and latest[0] == (names, side.classes) else results
    height = min(area.h / len(names), 116)
    for at, (name, view) in enumerate(zip(names, results, strict=True)):
        row = cut_top(area, height)
        if name == "Trained":
            gui.add(Control("trained", row.copy(), tip=_SHIPPED_TIP))
        colour = theme.MUTED if name == "Trained" else theme.SIDES[at]
        draw_scores(canvas, row, name, side.classes, view, colour)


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


def _draw_surface(gui: Gui, focus: ImageFocus, rect: Rect) -> None:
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
