"""Numbers on their own colours, as large as there is room for."""

import math
from collections.abc import Callable
from functools import partial

from learnscope.base.arrays import Bytes, Floats
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.views.images.tiles import cell_at, cell_rect, signed
from learnscope.ui.widgets.gui import Control, Gui
from learnscope.workbench.text.wording import MINUS, exact, fixed

SMALLEST_TYPE = 11
LARGEST_TYPE = 26
_WIDEST = -0.444

Spelling = Callable[[float], str]


def compact(value: float, digits: int = 3) -> str:
    """So many digits and no leading zero, as in −.213 or 1.25, since a cell has little room."""
    size = abs(value)
    if round(size, digits) == 0:
        return "0"
    if round(size, digits) < 1:
        text = f"{size:.{digits}f}".removeprefix("0")
    elif round(size) < 1000:
        figures = (
            3 if value > 0 or round(size) >= 100 else digits
        )  # no sign leaves room for one more
        text = f"{round(size, digits):#.{figures}g}".removesuffix(".")
    else:
        text = f"{size:.0e}".replace("e+0", "e").replace("e+", "e")
    return MINUS + text if value < 0 else text


def decimal(value: float) -> str:
    return fixed(round(value, 3), 3)


def type_to_fit(canvas: Canvas, template: str, room: Rect) -> float:
    """By a template and not the text itself, so that the size stays as numbers change."""
    by_width = LARGEST_TYPE * room.w / canvas.measure(template, LARGEST_TYPE)
    return max(int(min(by_width, 0.62 * room.h, LARGEST_TYPE)), SMALLEST_TYPE)


def tints(values: Floats, largest: float) -> Bytes:
    """Pale enough to write on."""
    return signed(values, 1.7 * largest)


def _ink_on(colour: theme.Colour) -> theme.Colour:
    """Whichever of the card's two extremes is further from it."""
    return max(theme.INK, theme.CARD, key=lambda ink: abs(sum(ink) - sum(colour)))


def spelling_for(gui: Gui, cell_width: float) -> Spelling:
    """Two digits where three would not fit, or could not be read from the back of a room."""
    has_room = cell_width >= gui.canvas.measure(compact(_WIDEST), SMALLEST_TYPE) + 1
    return compact if has_room and not gui.stage.projector else partial(compact, digits=2)


def draw_number_grid(
    gui: Gui, id: str, rect: Rect, numbers: Floats, colours: Bytes, spell: Spelling
) -> Control:
    """Pointing at a number gives every digit of it. One that is NaN is not yet known."""
    canvas = gui.canvas
    room = cell_rect(rect, numbers.shape, (0, 0))
    size = type_to_fit(canvas, spell(_WIDEST), room.inflate(-0.1 * room.w, 0))
    for row, (values, fills) in enumerate(zip(numbers.tolist(), colours.tolist(), strict=True)):
        for column, (value, fill) in enumerate(zip(values, map(tuple, fills), strict=True)):
            box = cell_rect(rect, numbers.shape, (row, column))
            canvas.fill(box.inflate(-1, -1), fill)
            text = "?" if math.isnan(value) else spell(value)
            ink = theme.MUTED if text in ("0", "?") else _ink_on(fill)
            canvas.text(text, *box.center, size, ink, align="centre")
    value = float(numbers[cell_at(rect, numbers.shape, gui.mouse)])
    tip = "The kernel has not been here yet." if math.isnan(value) else exact(value)
    control = Control(id, rect.copy(), tip=tip, tab_stop=False)
    gui.add(control)
    return control
