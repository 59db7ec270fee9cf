"""The ladder: what each recipe adds, what was published for it, and what it scored here."""

from functools import partial
from typing import NamedTuple

from learnscope.data.images.mnist import is_available, is_downloaded
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import LINE_SPACING, Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.families.convolution.ladder import RUNGS, Rung, our_result
from learnscope.ui.layout import centred, cut_left, cut_right, cut_top
from learnscope.ui.widgets.buttons import button
from learnscope.ui.widgets.gui import Control, Gui
from learnscope.ui.widgets.scroll import scrolling
from learnscope.workbench.context import Context
from learnscope.workbench.playback.frame import Side
from learnscope.workbench.switching import choose_source, follow_recipe
from learnscope.workbench.text.wording import duration

_SOURCE = (
    "Test accuracy on the full MNIST. The published figures are from Michael Nielsen's Neural "
    "Networks and Deep Learning, chapter 6. Times are for one core."
)
MOST_WRONG = 230
NARROWEST_BAR = 90


class _Cells(NamedTuple):
    name: Rect
    adds: Rect
    bar: Rect
    """Of no width, where there is no room for it."""
    published: Rect
    ours: Rect
    time: Rect
    train: Rect


def _cells(line: Rect, size: float) -> _Cells:
    line = line.copy()
    name = cut_left(line, 2.8 * size)
    train = cut_right(line, 50, 8)
    time = cut_right(line, 4 * size)
    ours = cut_right(line, 4.5 * size)
    published = cut_right(line, 4.5 * size)
    spare = line.w - 13.5 * size
    bar = cut_right(line, spare if spare >= NARROWEST_BAR else 0)
    return _Cells(name, line, bar, published, ours, time, train)


def draw_ladder(gui: Gui, context: Context, area: Rect, side: Side) -> None:
    canvas = gui.canvas
    size = 12
    if area.w > 520:
        size = 16 if area.w > 900 and area.h > 460 else 13
    with scrolling(gui, "ladder", area) as content:
        if side.experiment.data.source == "mnist-sample":
            _offer_full_set(gui, context, cut_top(content, 28, 4))
        heads = _cells(cut_top(content, 20), size)
        if heads.bar:
            canvas.text("wrong in 10,000", heads.bar.x, heads.bar.centery, 11, theme.MUTED)
        for cell, name in (
            (heads.published, "published"),
            (heads.ours, "ours"),
            (heads.time, "time"),
        ):
            canvas.text(name, cell.right, cell.centery, 11, theme.MUTED, align="right")
        height = max((area.bottom - content.y - 40) / len(RUNGS), 24)
        for rung in RUNGS:
            lines = len(canvas.lines(rung.adds, heads.adds.w, size))
            line = cut_top(content, max(height, lines * size * LINE_SPACING + 2))
            canvas.rule(line.x, line.y, line.w)
            gui.add(Control(f"rung:{rung.name}", line.copy(), tip=f"learnscope {rung.name}"))
            cells = _cells(line, size)
            _draw_rung(canvas, cells, rung, size, lines)
            climb = partial(follow_recipe, context, rung.name)
            button(
                gui, f"train:{rung.name}", centred(cells.train, cells.train.w, 22), "Train", climb
            )
        cut_top(content, 6)
        canvas.prose(content, _SOURCE, 11, theme.MUTED)


def _offer_full_set(gui: Gui, context: Context, line: Rect) -> None:
    canvas = gui.canvas
    if is_available():
        label = (
            "Use all 70,000" if gui.remember("downloaded", is_downloaded) else "Download all 70,000"
        )
        rect = cut_right(line, canvas.measure(label) + 24, 8)
        button(gui, "mnist", rect, label, partial(choose_source, context, "mnist"), look="primary")
    canvas.text("Rungs score less on the sample.", line.x, line.centery, 12, theme.MUTED)


def _draw_rung(canvas: Canvas, cells: _Cells, rung: Rung, size: float, lines: int) -> None:
    y = cells.name.centery
    canvas.text(rung.name.removeprefix("digits-"), cells.name.x, y, size, bold=True)
    top = y - lines * size * LINE_SPACING / 2
    canvas.paragraph(rung.adds, cells.adds.x, top, cells.adds.w, size)
    published = f"{rung.published:.2%}" if rung.published else "–"
    canvas.text(published, cells.published.right, y, size, theme.MUTED, align="right")
    result = our_result(rung)
    if result is None:
        return
    accuracy, seconds = result
    canvas.text(f"{accuracy:.2%}", cells.ours.right, y, size, bold=True, align="right")
    canvas.text(duration(seconds), cells.time.right, y, size, theme.MUTED, align="right")
    if cells.bar:
        wrong = round(10_000 * (1 - accuracy))
        length = (cells.bar.w - 2 * size) * min(wrong / MOST_WRONG, 1)
        bar = Rect(cells.bar.x, y - 0.4 * size, length, 0.8 * size)
        canvas.box(bar, theme.mix(theme.WRONG, 0.5), radius=3)
        canvas.text(str(wrong), bar.right + 5, y, size - 2, theme.MUTED)
