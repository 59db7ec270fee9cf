"""The training rows: those at the node in focus, or how often a forest's tree drew each."""

from functools import lru_cache, partial

import numpy as np

from learnscope.base.arrays import Floats, Ids
from learnscope.base.words import counted
from learnscope.data.dataset import Column
from learnscope.models.trees.model import ForestModel
from learnscope.runs.start import Start
from learnscope.ui import theme
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.families.trees.focus import TreeFocus
from learnscope.ui.families.trees.naming import answer
from learnscope.ui.families.trees.split_card import examination_of
from learnscope.ui.layout import cut_left, cut_top
from learnscope.ui.widgets.gui import Control, Gui
from learnscope.ui.widgets.scroll import scrolling
from learnscope.workbench.context import Context
from learnscope.workbench.playback.frame import Side
from learnscope.workbench.text.wording import brief, exact

SMALL_TABLE = 30
MOST_ROWS = 1_000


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


@lru_cache(64)
def _letters(column: Column) -> int:
    """Roughly how wide its heading and cells are."""
    return min(max(len(column.name), *map(len, column.categories or ()), 4), 11) + 1


def _cut(line: Rect, shares: list[int]) -> list[Rect]:
    each = line.w / sum(shares)
    return [cut_left(line, each * share) for share in shares]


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


def draw_rows(gui: Gui, context: Context, area: Rect, side: Side) -> None:
    if side.training_rows is None:
        return
    canvas = gui.canvas
    focus = context.state(TreeFocus)
    dataset = side.start.prepared.dataset
    inputs, labels, _ = side.training_rows
    rows, times, caption = _listing(context, side)
    canvas.prose(area, f"{caption} Click one to follow it.", 11, theme.MUTED, gap=2)
    # The features on the way to this node come first, if they cannot all be shown.
    tree = focus.tree_of(side)
    room = max(int((area.w - 34) // 50) - 1, 1)
    used = (
        []
        if tree is None
        else [
            focus.feature,
            *dict.fromkeys(tree.feature[tree.lineage(focus.node_of(side))[::-1]].tolist()),
        ]
    )
    wanted = dict.fromkeys(
        [
            *(at for at in used if at is not None and 0 <= at < len(dataset.columns)),
            *range(len(dataset.columns)),
        ]
    )
    shown = sorted(list(wanted)[:room])

    is_forest = isinstance(side.model, ForestModel)
    label = Column(dataset.label, dataset.classes or None)
    shares = [_letters(column) for column in (*(dataset.columns[at] for at in shown), label)]

    def cells(
        line: Rect, texts: list[str], ink: theme.Colour, last: theme.Colour, size: int
    ) -> None:
        canvas.text(
            texts[0], cut_left(line, 52 if is_forest else 36).x, line.centery, size, ink, room=32
        )
        for at, (cell, text) in enumerate(zip(_cut(line, shares), texts[1:], strict=True)):
            canvas.text(
                text,
                cell.x,
                cell.centery,
                size,
                last if at == len(shown) else ink,
                bold=at == len(shown),
                room=cell.w - 3,
            )

    cells(
        cut_top(area, 22),
        ["", *(dataset.features[at] for at in shown), dataset.label],
        theme.MUTED,
        theme.MUTED,
        11,
    )
    height = min(max(area.h / len(rows), 22), 34) if len(rows) else 22
    with scrolling(gui, "rows", area) as content:
        top = cut_top(content, height * min(len(rows), MOST_ROWS)).y
        first = max(int((area.y - top) / height) - 1, 0)
        for at in range(first, min(first + int(area.h / height) + 4, len(rows), MOST_ROWS)):
            row = int(rows[at])
            count = int(times[at])
            line = Rect(area.x, top + at * height, area.w, height)
            values = dict(zip(dataset.features, inputs[row].tolist(), strict=True))
            followed = str(values) == str(focus.row)  # as text, since NaN equals nothing
            hovered = gui.add(
                Control(
                    f"row:{row}",
                    line.copy(),
                    partial(setattr, focus, "row", None if followed else values),
                )
            )
            if count or hovered or followed:
                tint = theme.mix(theme.ACCENT, min(0.07 * count, 0.28))
                edge = theme.FAINT if hovered else None
                canvas.box(line.inflate(10, -2), tint, theme.INK if followed else edge, 5)
            colour = (
                theme.mix(theme.class_colour(int(labels[row])), 0.85, theme.INK)
                if side.classes
                else theme.INK
            )
            texts = [_cell(dataset.columns[column], inputs[row, column]) for column in shown]
            if count > 1:
                canvas.text(
                    f"×{count}",
                    line.x + 44,
                    line.centery,
                    11,
                    theme.ACCENT,
                    bold=True,
                    align="right",
                )
            ink = theme.INK if count else theme.FAINT
            cells(
                line,
                [_row_name(side, row), *texts, answer(side, labels[row])],
                ink,
                colour if count else ink,
                12,
            )
