"""The drawing pad, the image that it makes, and what each model thinks of it."""

import math
from itertools import pairwise

import numpy as np
from pygame import FRect

from learnscope.data.images.drawing import PEN
from learnscope.data.images.source import IMAGE_SETS
from learnscope.ui import theme
from learnscope.ui.canvas import Canvas, Point
from learnscope.ui.families.convolution.ladder import trained_network
from learnscope.ui.layout import centred, columns, cut_bottom, cut_left, cut_right, cut_top
from learnscope.ui.sheets import blank_sheet, draw_sheet
from learnscope.ui.views.images.tiles import draw_image, fitted, inked
from learnscope.ui.widgets.buttons import action_button, action_width, checkbox
from learnscope.ui.widgets.gui import Control, Drag, Gui
from learnscope.workbench.app_state import AppState
from learnscope.workbench.images.focus import ImageFocus, score_images
from learnscope.workbench.images.scores import Scored, score
from learnscope.workbench.playback.frame import Frame
from learnscope.workbench.text.wording import fixed, percent

MOST_BARS = 12
_SHIPPED_TIP = (
    "A network that ships with learnscope: the digits-best recipe, trained on all 60,000 of "
    "MNIST's training images."
)


def draw_pad(gui: Gui, app: AppState, area: FRect, frame: Frame) -> None:
    canvas = gui.canvas
    focus = app.image_focus
    side = frame.side
    is_mnist = side.experiment.data.source in IMAGE_SETS
    title = cut_top(area, 24, 6)
    canvas.text("Draw a digit" if is_mnist else "Draw", title.x, title.centery, 14, bold=True)
    clear = cut_right(title.move(8, 0), action_width(canvas, "clear", "Clear"))
    action_button(gui, app, "clear", clear, "Clear", "flat")

    names = [*(["A", "B"] if frame.comparing else ["This run"]), *["Trained"] * is_mnist]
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
    preview = fitted(shape, FRect(top.topleft, (top.w, top.h - 36)))
    draw_image(canvas, preview, inked(drawing.pixels if drawing else np.zeros(shape, np.uint8)))
    words = f"The {shape[1]}×{shape[0]} that the model gets"
    canvas.paragraph(words, top.x, preview.bottom + 3, top.w, 11, theme.MUTED)

    results: list[Scored | None] = [None] * len(names)
    if drawing:
        pace = app.background.paced(
            "pad", [s.version for s in frame.sides], 0.1 * app.player.playing
        )

        def score_drawing() -> tuple[object, list[Scored | None]]:
            found = [score_images(each, drawing.pixels[None]) for each in frame.sides]
            return (names, side.classes), [
                *found,
                *([score(trained_network(), drawing.pixels.reshape(1, -1))] if is_mnist else []),
            ]

        latest = app.background.latest("pad", (drawing.key, pace), score_drawing)
        results = latest[1] if latest and latest[0] == (names, side.classes) else results
    height = min(area.h / len(names), 116)
    for at, (name, view) in enumerate(zip(names, results, strict=True)):
        row = cut_top(area, height)
        if name == "Trained":
            gui.add(Control("trained", row.copy(), tip=_SHIPPED_TIP))
        colour = theme.MUTED if name == "Trained" else theme.SIDES[at]
        _draw_scores(canvas, row, name, side.classes, view, colour)


class _Ink:
    """Added to a sheet as it comes, so that a long scribble costs a frame no more than a dot."""

    _for: object = None

    def of(self, strokes: list[list[Point]], size: float, scale: float) -> Canvas:
        if self._for != (id(strokes), size, scale, theme.INK):
            self._for = (id(strokes), size, scale, theme.INK)
            self._inked = 0
            self._strokes = strokes  # held, so that no other list can be given its id
            self._sheet = blank_sheet((size, size), scale)
            self._sheet.box(self._sheet.rect, theme.WELL, radius=8)
        lines = [pair for stroke in strokes for pair in pairwise([stroke[0], *stroke])]
        for start, end in lines[self._inked :]:
            dabs = int(math.dist(start, end) * size / 1.5) + 2
            for x, y in (np.linspace(start, end, dabs) * size).tolist():
                self._sheet.disc((x, y), PEN * size * 0.4, theme.INK)
        self._inked = len(lines)
        return self._sheet


def _draw_surface(gui: Gui, focus: ImageFocus, rect: FRect) -> None:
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
    draw_sheet(canvas, rect, gui.remember("ink", _Ink).of(focus.strokes, rect.w, canvas.scale))
    canvas.box(rect, None, theme.OUTLINE, 8)
    if not focus.strokes:
        canvas.text("Draw here", *rect.center, 13, theme.MUTED, align="centre")


def _draw_scores(
    canvas: Canvas,
    area: FRect,
    name: str,
    classes: tuple[str, ...],
    scored: Scored | None,
    colour: theme.Colour,
) -> None:
    """The guess, and a bar for each class (of many, the likeliest)."""
    canvas.rule(area.x, cut_top(area, 1, 5).y, area.w)
    words = cut_left(area, 66, 4)
    roomy = area.h > 72
    canvas.text(name, words.x, words.y + 7, 12, colour, bold=True)
    scores = np.zeros(len(classes)) if scored is None else scored.scores[0, : len(classes)]
    guess = None if scored is None else min(int(scored.guesses[0]), len(classes) - 1)
    heights = scores
    if scored and guess is not None:
        y = words.y + (36 if roomy else 27)
        used = canvas.text(classes[guess], words.x, y, 30 if roomy else 20, bold=True, room=words.w)
        sure = percent(scores[guess]) if scored.are_shares else f"sum {fixed(scores[guess], 2)}"
        place = (words.x, y + 24) if roomy else (words.x + used + 4, y + 2)
        canvas.text(sure, *place, 11, theme.MUTED, steady=True, room=words.right + 4 - place[0])
        if not scored.are_shares:
            heights = (scores - scores.min()) / (np.ptp(scores) or 1)
    shown = np.sort(np.argsort(-scores, kind="stable")[:MOST_BARS]).tolist()
    labels = cut_bottom(area, 16, 1)
    shares = np.nan_to_num(heights).clip(0, 1).tolist()
    for label, cell in zip(shown, columns(area, len(shown), 3), strict=True):
        bar = centred(cell, min(cell.w, 24), cell.h)
        is_guess = label == guess
        canvas.box(bar, theme.WELL, radius=3)
        filled = cut_bottom(bar.copy(), bar.h * shares[label])
        canvas.box(filled, colour if is_guess else theme.mix(colour, 0.45), radius=3)
        ink = theme.INK if is_guess else theme.MUTED
        canvas.text(
            classes[label], cell.centerx, labels.centery, 11, ink, bold=is_guess, align="centre"
        )
