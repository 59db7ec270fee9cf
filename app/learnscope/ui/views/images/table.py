"""Words and a table of numbers, for the Step tab of the Digits scene."""

from collections.abc import Sequence

from learnscope.ui import theme
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.layout import columns, cut_top
from learnscope.ui.widgets.gui import Control, Gui
from learnscope.workbench.text.wording import exact, fixed

Cell = str | float


def _type_size(area: Rect) -> int:
    return 15 if area.w > 800 else 12


def say(gui: Gui, area: Rect, words: str) -> None:
    gui.canvas.prose(area, words, _type_size(area), theme.MUTED, gap=6)


def draw_numbers(
    gui: Gui, area: Rect, headings: Sequence[str], rows: Sequence[Sequence[Cell]]
) -> None:
    """Numbers are rounded, and show every digit when pointed at."""
    canvas = gui.canvas
    size = _type_size(area)
    for at, row in enumerate([headings, *rows]):
        line = cut_top(area, 1.75 * size)
        if not line.colliderect(canvas.visible):
            continue
        canvas.rule(line.x, line.bottom, line.w)
        for column, (cell, value) in enumerate(zip(columns(line, len(row)), row, strict=True)):
            if not isinstance(value, str):
                gui.add(Control(f"number:{at}:{column}", cell.copy(), tip=exact(float(value))))
            canvas.text(
                value if isinstance(value, str) else fixed(value, 5 if cell.w > 66 else 4),
                cell.right if column else cell.x,
                cell.centery,
                size if at else size - 1,
                theme.INK if at else theme.MUTED,
                align="right" if column else "left",
                room=cell.w - 2,
                steady=not isinstance(value, str),
            )
