"""The card that explains the last step: as its family draws it, or else as rows of working."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

import numpy as np

from learnscope.models.explanation import Working
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.family import family_of
from learnscope.ui.layout import cut_bottom, cut_left, cut_right, cut_top
from learnscope.ui.widgets.buttons import action_button, action_width, button, button_width
from learnscope.ui.widgets.card import draw_card
from learnscope.ui.widgets.gui import Gui
from learnscope.ui.widgets.scroll import scrolling
from learnscope.workbench.actions import ACTIONS, show_code
from learnscope.workbench.context import Context
from learnscope.workbench.playback.frame import Side
from learnscope.workbench.text.wording import MINUS, fixed

ROW = 21
FORMULA_ROW = 15
WIDTH = 340
"""That rows of working would like."""
LARGEST_ZOOM = 2.5


def value_text(value: float | str, spell: Callable[[float], str]) -> str:
    """Only a fraction is for `spell` to round."""
    if isinstance(value, float | np.floating):
        return spell(float(value))
    if isinstance(value, int | np.integer) and not isinstance(value, bool):
        return f"{value:,}".replace("-", MINUS)
    return str(value)


def rows_of(side: Side) -> list[Working]:
    """Those that apply to the last step."""
    if side.explanation is None:
        return []
    return [row for row in side.explanation.rows() if row.value != ""]


def draw_working(
    gui: Gui,
    area: Rect,
    rows: Sequence[Working],
    spell: Callable[[float], str] = fixed,
    zoom: float = 1.0,
) -> None:
    """Cut from the top of `area`."""
    for row in rows:
        _draw_row(gui.canvas, area, row, value_text(row.value, spell), zoom)


def _draw_row(canvas: Canvas, area: Rect, row: Working, value: str, zoom: float) -> None:
    """A name, then `formula = value`. What does not fit beside the name goes below it."""
    size = 13 * zoom
    formula_size = 12 * zoom
    value_width = canvas.measure(value, size, bold=True, steady=True)
    spare = area.w - canvas.measure(row.name, size) - value_width - 12
    formula = f"{row.formula} =" if row.formula else ""
    is_beside = canvas.measure(formula, formula_size) + 4 <= spare

    def next_line(height: float = ROW) -> float:
        return cut_top(area, height * zoom).centery

    y = area.y
    for words in canvas.lines(row.name, area.w, size) or [""]:
        y = next_line()
        canvas.text(words, area.x, y, size)
    if formula and is_beside:
        x = area.right - value_width - 4 * zoom
        canvas.text(formula, x, y, formula_size, theme.MUTED, align="right")
    if spare >= 0:
        canvas.text(value, area.right, y, size, bold=True, align="right", steady=True)
    else:
        for words in canvas.lines(value, area.w, size, bold=True):
            canvas.text(words, area.right, next_line(), size, bold=True, align="right")
    if formula and not is_beside:
        for words in canvas.lines(f"= {row.formula}", area.w, formula_size):
            y = next_line(FORMULA_ROW) - 2
            canvas.text(words, area.right, y, formula_size, theme.MUTED, align="right")


def _general_card(gui: Gui, context: Context, title: Rect, area: Rect, side: Side) -> None:
    canvas = gui.canvas
    name = side.experiment.kind.title
    title.w -= 4  # clear of the button in the corner
    canvas.text(name, title.right, title.centery, 13, theme.MUTED, align="right", room=title.w)
    if side.explanation is None:
        canvas.paragraph(
            "No step has been taken yet.", area.x, area.y + 10, area.w, 13, theme.MUTED
        )
        return
    rows = rows_of(side)
    zoom = zoom_to_fill(area, WIDTH, ROW * max(len(rows), 1))
    with scrolling(gui, f"working:{area.x:.0f},{area.y:.0f}", area) as content:
        width = min(content.w, 1.5 * WIDTH * zoom)  # so that the eye can follow a row
        content.x += (content.w - width) / 2
        content.w = width
        draw_working(gui, content, rows, zoom=zoom)


def zoom_to_fill(area: Rect, width: float, height: float) -> float:
    """How much larger than usual a card can draw what usually has this size. In eighths."""
    return max(int(8 * min(area.w / width, area.h / height, LARGEST_ZOOM)) / 8, 1)


def code_width(canvas: Canvas) -> float:
    return button_width(canvas, "Code", ACTIONS["code"].key) - 4


def code_button(gui: Gui, context: Context, rect: Rect, side: Side, *, main: bool = True) -> None:
    """Only the `main` one of a scene shows the key."""
    if "code" in gui.hidden or gui.solo:
        return
    action = ACTIONS["code"]
    show = partial(show_code, context, context.frame.sides.index(side))
    key = action.key if main else ""
    id = "code" if main else "code:other"
    button(gui, id, rect, "Code", show, key=key, look="flat", tip=action.label)


def draw_step_buttons(
    gui: Gui, context: Context, footer: Rect, side: Side, more: Mapping[str, str]
) -> None:
    """Cut from the right of `footer`. `more` has labels by action id."""
    canvas = gui.canvas
    code_button(gui, context, cut_right(footer, code_width(canvas)), side)
    for action, label in {"digits": "All digits", **more}.items():
        rect = cut_right(footer, action_width(canvas, context, action, label) - 4)
        action_button(gui, context, action, rect, label, "flat")


def _draw_note(gui: Gui, room: Rect, side: Side) -> None:
    """How the card's numbers differ from the data's."""
    canvas = gui.canvas
    note = "scaled, rounded" if side.start.prepared.encoder.scales else "rounded"
    if gui.solo or canvas.measure(note, 11) <= room.w:
        canvas.text(note, room.x, room.centery, 11, theme.MUTED)
        return
    for line, word in enumerate(note.split()):
        canvas.text(word, room.x, room.y + 6 + 12 * line, 11, theme.MUTED)


def draw_step_card(
    gui: Gui, context: Context, rect: Rect, side: Side, name: str, with_footer: bool
) -> None:
    canvas = gui.canvas

    def draw_inside(area: Rect) -> None:
        title = cut_top(area, 22, 2)
        cut_left(title, canvas.text(name, title.x, title.centery, 14, bold=True), 8)
        if with_footer:
            area.h += 6
            footer = cut_bottom(area, 24).move(8, 0)
            more = family_of(context.frame.side).step_buttons(context)
            draw_step_buttons(gui, context, footer, side, more)
            _draw_note(gui, Rect(area.x, footer.y, footer.w + 10, footer.h), side)
        else:
            code_button(gui, context, cut_left(title, 42, 2).move(-4, 0), side, main=False)
        draw = family_of(side).step_card or _general_card
        draw(gui, context, title, area, side)

    draw_card(gui, "step" if with_footer else "step:A", rect, draw_inside)
