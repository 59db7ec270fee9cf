"""A previewed table's columns: whether each is used, its type, and its first cells."""

from functools import partial
from itertools import pairwise

from learnscope.data.dataset import Column
from learnscope.data.tables.table import Table
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.layout import cut_bottom, cut_left, cut_top
from learnscope.ui.widgets.buttons import checkbox
from learnscope.ui.widgets.dropdown import dropdown
from learnscope.ui.widgets.gui import Gui
from learnscope.ui.widgets.pager import pager
from learnscope.workbench.app_state import AppState
from learnscope.workbench.documents.table_draft import Draft

NARROWEST = 114
WIDEST = 320
GAP = 6


def _widths(canvas: Canvas, table: Table) -> list[float]:
    """Enough for each column's name and its first cells."""
    widths = []
    for at, name in enumerate(table.names):
        cells = max((canvas.measure(row[at], 12) for row in table.preview), default=0)
        needed = max(canvas.measure(name, bold=True) + 25, cells) + 15
        widths.append(min(max(needed, NARROWEST), WIDEST))
    return widths


def _pages(widths: list[float], room: float) -> list[range]:
    starts = [0]
    used = 0.0
    for at, width in enumerate(widths):
        if used and used + width > room:
            starts.append(at)
            used = 0
        used += width + GAP
    return [range(start, end) for start, end in pairwise([*starts, len(widths)])]


def draw_columns(gui: Gui, app: AppState, area: Rect, draft: Draft, table: Table) -> None:
    canvas = gui.canvas
    # Measured once, since a table may have thousands of columns.
    measured: dict[object, list[float]] = gui.remember("dialog:column widths", dict)
    if (key := (table, canvas.scale)) not in measured:
        measured.clear()
        measured[key] = _widths(canvas, table)
    widths = measured[key]
    pages = _pages(widths, area.w)
    shown = pages[0]
    if len(pages) > 1:
        titles = [f"Columns {page.start + 1}–{page.stop} of {len(widths):,}" for page in pages]
        line = cut_bottom(area, 26, 2)
        shown = pages[pager(gui, "dialog:columns", cut_left(line, 222), titles)]
    spare = area.w + GAP - sum(widths[at] + GAP for at in shown)
    extra = min(spare / max(len(shown), 1), 100)
    names = canvas.names([table.names[at] for at in shown], WIDEST - 40, bold=True)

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

    for at, title in zip(shown, names, strict=True):
        cell = cut_left(area, widths[at] + extra, GAP)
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
            canvas.text(title, name.x, name.centery, 13, theme.ACCENT, bold=True)
            canvas.text("the label", kind.x, kind.centery, 13, theme.ACCENT)
        else:
            checkbox(gui, f"use:{at}", name, title, used, partial(toggle, column.name))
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
