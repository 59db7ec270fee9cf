"""A previewed table's columns: whether each is used, its type, and its first cells."""

from functools import partial

from learnscope.data.dataset import Column
from learnscope.data.tables.table import Table
from learnscope.ui import theme
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.layout import columns, cut_bottom, cut_left, cut_top
from learnscope.ui.widgets.buttons import checkbox, icon_button
from learnscope.ui.widgets.dropdown import dropdown
from learnscope.ui.widgets.gui import Gui
from learnscope.workbench.app_state import AppState
from learnscope.workbench.documents.table_draft import Draft

COLUMN_WIDTH = 128


def draw_columns(gui: Gui, app: AppState, area: Rect, draft: Draft, table: Table) -> None:
    canvas = gui.canvas
    fitting = max(int(area.w // COLUMN_WIDTH), 1)
    count = len(table.columns)
    page = gui.remember("dialog:page", lambda: [0])
    pages = -(-count // fitting)
    first = page[0] % pages * fitting
    shown = range(first, min(first + fitting, count))

    def turn(by: int) -> None:
        page[0] += by

    if pages > 1:
        line = cut_bottom(area, 26, 2)
        icon_button(gui, "columns:back", cut_left(line, 26), "left", partial(turn, -1))
        canvas.text(
            f"Columns {first + 1}–{shown[-1] + 1} of {count:,}",
            *cut_left(line, 170).center,
            12,
            theme.MUTED,
            align="centre",
        )
        icon_button(gui, "columns:next", cut_left(line, 26), "right", partial(turn, 1))

    label = draft.label
    unasked = [name for name in table.names if name != label and name not in table.left_out]
    features = (
        draft.dataset.features
        if draft.dataset is not None
        else draft.settings.get("data.features", unasked)
    )

    def toggle(name: str) -> None:
        chosen = [other for other in table.names if (other in features) != (other == name)]
        app.documents.amend({"data.features": chosen})

    for at, cell in zip(shown, columns(area, min(fitting, max(count, 4)), 6), strict=False):
        column = table.columns[at]
        used = column.name in features or column.name == label
        fill = theme.BACKDROP if used else theme.CARD
        if column.name == label:
            fill = theme.mix(theme.ACCENT, 0.08)
        canvas.box(cell, fill, theme.WRONG if used and column.name in table.faults else None)
        cell = cell.inflate(-14, -10)
        name = cut_top(cell, 24, 4)
        kind = cut_top(cell, 24, 6)
        if column.name == label:
            canvas.text(column.name, name.x, name.centery, 13, theme.ACCENT, bold=True, room=name.w)
            canvas.text("the label", kind.x, kind.centery, 13, theme.ACCENT)
        else:
            checkbox(gui, f"use:{at}", name, column.name, used, partial(toggle, column.name))
            _draw_type(gui, app, kind, draft, column)
        for row in table.preview[: int(cell.h // 20)]:
            canvas.text(
                row[at],
                cell.x,
                cut_top(cell, 20).centery,
                12,
                theme.INK if used else theme.FAINT,
                room=cell.w,
            )


def _draw_type(gui: Gui, app: AppState, rect: Rect, draft: Draft, column: Column) -> None:
    kinds = {"data.numbers": "numbers", "data.categories": "categories"}
    now = "data.numbers" if column.categories is None else "data.categories"
    if column.categories is not None and column.name not in draft.settings.get(now, ()):
        kinds = kinds | {"": "categories", "data.categories": "exact text"}
        now = ""

    def choose(key: str) -> None:
        lists = {
            k: [name for name in draft.settings.get(k, ()) if name != column.name]
            for k in kinds
            if k
        }
        lists.get(key, []).append(column.name)
        app.documents.amend(lists)

    if not draft.from_file:
        gui.canvas.text(kinds[now], rect.x, rect.centery, 12, theme.MUTED)
        return
    doubtful = draft.table is not None and column.name in draft.table.faults
    dropdown(gui, f"type:{column.name}", rect, kinds, None if doubtful else now, choose)
