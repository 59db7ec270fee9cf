"""The training rows: those at the node in focus, or how often a forest's tree drew each."""

from functools import lru_cache, partial

import numpy as np

from learnscope.base.arrays import Floats, Ids
from learnscope.base.words import counted
from learnscope.data.dataset import Column
from learnscope.models.trees.model import ForestModel
from learnscope.runs.start import Start
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.families.trees.examination import examination_of
from learnscope.ui.families.trees.focus import TreeFocus
from learnscope.ui.families.trees.naming import answer
from learnscope.ui.families.trees.row_table import (
    GAP,
    TableColumn,
    column_of,
    draw_headings,
    heading_height,
    headings_for,
    spread,
)
from learnscope.ui.layout import cut_bottom, cut_top
from learnscope.ui.widgets.gui import Control, Gui
from learnscope.ui.widgets.scroll import scrolling
from learnscope.workbench.context import Context
from learnscope.workbench.playback.frame import Side
from learnscope.workbench.text.wording import brief, exact

SMALL_TABLE = 30
MOST_ROWS = 1_000
MOST_COLUMNS = 60
ROW_NAME, TIMES, LABEL = -3, -2, -1
"""The columns that are not features, which go by their own numbers."""


def _cell(column: Column, value: float) -> str:
    if np.isnan(value):
        return "?"
    if column.categories is not None:
        return column.categories[int(value)]
    # What someone wrote down is shown whole, so that it can be compared with a threshold.
    was_written = float(f"{value:.13g}") == value
    return exact(value) if was_written else brief(value)


@lru_cache(2)
def _names(start: Start) -> tuple[Column, Floats] | None:
    """The table's own identifier column, for the rows that have a label."""
    table = start.table
    dataset = start.prepared.dataset
    if table is None:
        return None
    labelled = ~np.isnan(table.cells[table.names.index(dataset.label)])
    for column, cells in zip(table.columns[:2], table.cells, strict=False):
        if column.name in table.left_out and column.categories != ():
            return column, cells[labelled]
    return None


def _row_name(side: Side, row: int) -> str:
    row_id = int(side.points.ids[row]) if side.thinned == 1 else row
    if row_id < 0:
        return "drawn"
    names = _names(side.start)
    return _cell(names[0], names[1][row_id]) if names else str(row_id + 1)


def _listing(context: Context, side: Side) -> tuple[Ids, Ids, str]:
    """The rows to list, how many times each counts, and a caption."""
    assert side.training_rows
    every = side.training_rows.chosen.astype(np.int64)
    model = side.model
    if isinstance(model, ForestModel) and model.trees:
        member = context.state(TreeFocus).member_of(model)
        found = context.background.latest(
            "draw", (side.version, member), lambda: (member, model.draw(member))
        )
        if found and len(found[1]) == len(every):
            left_out = counted(int(np.count_nonzero(found[1] == 0)), "row")
            caption = f"Tree {found[0] + 1}'s draw, with its repeats, and {left_out} left out."
            return every, found[1][:MOST_ROWS].astype(np.int64), caption
    if examined := examination_of(context, side):
        examination = examined.found
        rows = np.sort(examination.rows[:MOST_ROWS]).astype(np.int64)
        caption = f"{counted(len(examination.rows), 'row')} at this node."
        if len(every) <= SMALL_TABLE:
            return every, np.isin(every, rows).astype(np.int64), caption
        return rows, np.ones(len(rows), np.int64), caption
    return every, np.ones(min(len(every), MOST_ROWS), np.int64), ""


def _features_by_interest(focus: TreeFocus, side: Side) -> list[int]:
    """Those on the way to the node in focus come first, in case not all can be shown."""
    count = len(side.start.prepared.dataset.columns)
    wanted = [] if focus.feature is None else [focus.feature]
    if (tree := focus.tree_of(side)) is not None:
        wanted += tree.feature[tree.lineage(focus.node_of(side))[::-1]].tolist()
    wanted += range(min(count, MOST_COLUMNS))
    return [at for at in dict.fromkeys(wanted) if 0 <= at < count]


def draw_rows(gui: Gui, context: Context, area: Rect, side: Side) -> None:
    if side.training_rows is None:
        return
    canvas = gui.canvas
    focus = context.state(TreeFocus)
    dataset = side.start.prepared.dataset
    inputs, labels, _ = side.training_rows
    rows, times, caption = _listing(context, side)
    rows = rows[:MOST_ROWS]
    features = _features_by_interest(focus, side)[: int(area.w // 30)]
    canvas.prose(area, f"{caption} Click one to follow it.", 11, theme.MUTED, gap=2)
    names = headings_for(canvas, [dataset.label, *(dataset.features[at] for at in features)])
    named = dict(zip([LABEL, *features], names, strict=True))
    headings = cut_top(area, heading_height(canvas, names))
    footer = cut_bottom(area, 10).move(0, 6)
    height = min(max(area.h / max(len(rows), 1), 19), 34)
    size = 14 if area.w > 700 else 13 if area.w > 380 else 12

    with scrolling(gui, "rows", area) as content:
        top = cut_top(content, height * len(rows)).y
        first = max(int((area.y - top) / height) - 1, 0)
        in_sight = slice(first, min(first + int(area.h / height) + 4, len(rows)))
        table = _columns(canvas, side, rows[in_sight], times[in_sight], named, area.w, size)
        columns = list(table.values())
        places = spread(canvas, columns, headings)
        for at, (row, count) in enumerate(zip(rows[in_sight], times[in_sight], strict=True)):
            line = Rect(area.x, top + (first + at) * height, area.w, height)
            values = dict(zip(dataset.features, inputs[row].tolist(), strict=True))
            _draw_band(gui, focus, line, int(row), values, int(count))
            for column, place in zip(columns, places, strict=True):
                ink = theme.INK if count else theme.FAINT
                if count and side.classes and column is columns[-1]:
                    ink = theme.mix(theme.class_colour(int(labels[row])), 0.8, theme.INK)
                canvas.text(column.cells[at], place.x, line.centery, size, ink, bold=column.bold)
    draw_headings(canvas, columns, places)
    if left_off := len(dataset.features) - len(table.keys() & features):
        words = f"No room here for {counted(left_off, 'more feature')}."
        canvas.text(words, footer.x, footer.centery - 1, 11, theme.MUTED)


def _columns(
    canvas: Canvas, side: Side, rows: Ids, times: Ids, named: dict[int, str], room: float, size: int
) -> dict[int, TableColumn]:
    """From the left: the rows' names, as many features as there is room for, and the label."""
    assert side.training_rows
    inputs, labels, _ = side.training_rows
    dataset = side.start.prepared.dataset
    table = {ROW_NAME: column_of(canvas, "", [_row_name(side, row) for row in rows], size)}
    if isinstance(side.model, ForestModel):
        table[TIMES] = column_of(canvas, "", [f"×{count}" for count in times], size, bold=True)
    answers = [answer(side, labels[row]) for row in rows]
    last = column_of(canvas, named[LABEL], answers, size, bold=True)
    room -= last.width + sum(column.width + GAP for column in table.values())
    for feature, name in named.items():
        if feature == LABEL:
            continue
        cells = [_cell(dataset.columns[feature], value) for value in inputs[rows, feature]]
        column = column_of(canvas, name, cells, size)
        room -= column.width + GAP
        if room < 0:
            break
        table[feature] = column
    return {**dict(sorted(table.items())), LABEL: last}


def _draw_band(
    gui: Gui, focus: TreeFocus, line: Rect, row: int, values: dict[str, float], count: int
) -> None:
    """Behind a row: deeper the more often it counts, and ringed if it is being followed."""
    is_followed = focus.row is not None and str(values) == focus.row_as_text
    follow = partial(setattr, focus, "row", None if is_followed else values)
    hovered = gui.add(Control(f"row:{row}", line.copy(), follow))
    edge = None
    if is_followed:
        edge = theme.INK
    elif hovered:
        edge = theme.FAINT
    if count or edge:
        tint = theme.mix(theme.ACCENT, min(0.07 * count, 0.28))
        gui.canvas.box(line.inflate(10, -2), tint, edge, 5)
