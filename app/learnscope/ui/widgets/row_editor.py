"""A control for each cell of one row of data."""

import math
from collections.abc import Sequence
from functools import partial

from learnscope.base.errors import InputError
from learnscope.data.dataset import MAX_MAGNITUDE, Column
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.layout import cut_right, cut_top
from learnscope.ui.widgets.dropdown import dropdown
from learnscope.ui.widgets.field import text_field
from learnscope.ui.widgets.gui import Gui
from learnscope.workbench.text.wording import brief, parse_cell


def labelled_line(gui: Gui, area: Rect, name: str) -> Rect | None:
    """Cut a labelled line and return the room for its control, unless it is far out of sight."""
    line = cut_top(area, 28, 6)
    if not line.colliderect(gui.canvas.visible.inflate(0, 100)):
        return None
    control = cut_right(line, 130, 8)
    gui.canvas.text(name, line.x, line.centery, room=line.w)
    return control


def edit_row(
    gui: Gui,
    area: Rect,
    columns: Sequence[Column],
    cells: dict[str, float],
    *,
    may_be_missing: bool = False,
) -> None:
    """Changes `cells` in place. They are in the data's own units, and a category is its code."""

    def typed(name: str, text: str, entered: bool) -> None:
        if math.isnan(value := parse_cell(text)) and not may_be_missing:
            raise InputError(f"{name} needs a number, such as 0.5.")
        if abs(value) > MAX_MAGNITUDE:
            raise InputError(f"{name} must be within ±{MAX_MAGNITUDE:g}.")
        cells[name] = value

    def picked(name: str, code: int | None) -> None:
        cells[name] = math.nan if code is None else float(code)

    for column in columns:
        name = column.name
        value = cells.get(column.name, 0.0)
        if column.categories is not None and value not in range(column.width):
            value = math.nan if may_be_missing else 0.0
        cells[name] = value
        if not (rect := labelled_line(gui, area, name)):
            continue
        if column.categories is None:
            text = "" if math.isnan(value) else brief(value, 10)
            text_field(gui, f"sample:{name}", rect, text, partial(typed, name), align="right")
        else:
            options = dict[int | None, str](enumerate(column.categories))
            options.update({None: "(something else)"} if may_be_missing else {})
            dropdown(
                gui,
                f"sample:{name}",
                rect,
                options,
                None if math.isnan(value) else int(value),
                partial(picked, name),
            )
