"""From a grid of cells to a `Table`, one column at a time. Files and Python data both come here."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

from learnscope.base.errors import InputError
from learnscope.base.progress import Progress, unwatched
from learnscope.data.dataset import MAX_CLASSES, Column, Origin
from learnscope.data.tables.cells import SEPARATOR, Cells, NumberColumn, TextColumn
from learnscope.data.tables.column_types import Typed, Wanted, read_amounts, read_column
from learnscope.data.tables.decimals import choose_marks
from learnscope.data.tables.grid import Grid, read_grid
from learnscope.data.tables.identifiers import reason_to_leave_out
from learnscope.data.tables.numerals import is_word, tidy
from learnscope.data.tables.numeric import fault_of_size
from learnscope.data.tables.own_output import headings_of_own_output
from learnscope.data.tables.progress import while_converting, while_splitting
from learnscope.data.tables.settings import TableSettings
from learnscope.data.tables.table import PREVIEW_ROWS, Table, position_of
from learnscope.data.tables.units import FEWEST_AMOUNTS, find_unit, without_unit
from learnscope.data.tables.wording import naming
from learnscope.data.tables.workbook import fault_of_formulas


def read_table(path: Path, settings: TableSettings, progress: Progress = unwatched) -> Table:
    """Every column of a text table or workbook. Whatever `settings` leaves open is worked out."""
    with naming(path.name):
        grid = read_grid(path, settings, while_splitting(progress))
    table = type_columns(path.name, grid, settings, progress)
    assert grid.reading
    origin = Origin(
        str(path.absolute()), grid.reading.encoding, grid.reading.sheet, grid.reading.delimiter
    )
    return replace(table, origin=origin)


def type_columns(
    name: str, grid: Grid, settings: TableSettings, progress: Progress = unwatched
) -> Table:
    grid = replace(grid, headings=grid.headings or headings_of_own_output(grid))
    with naming(name):
        wanted = _wanted_types(grid, settings)
    rows = zip(*(map(tidy, cells) for cells in grid.as_shown()), strict=True)
    preview = tuple(islice(rows, PREVIEW_ROWS))
    typed = list(_typed(grid, wanted, settings, progress))
    progress(1)

    numeric = [one.column for one in typed if one.column.categories is None]
    marks = [column.decimal or "point" for column in numeric]
    usual_mark = max(marks, key=marks.count, default=settings.decimal)
    label, unused = _roles(grid)
    return Table(
        name=name,
        columns=tuple(one.column for one in typed),
        cells=tuple(one.cells for one in typed),
        reading=grid.reading and replace(grid.reading, decimal=usual_mark),
        preview=preview,
        left_out=_identifiers(grid, typed) | unused,
        label=label,
        spellings={
            cells.name: cells
            for cells, one in zip(grid.as_shown(), typed, strict=True)
            if isinstance(cells, TextColumn) and _may_be_classes(cells, one.column)
        },
        notes=(*grid.notes, *_notes_on_guesses(grid, settings), *(t.note for t in typed if t.note)),
        faults={one.column.name: one.fault for one in typed if one.fault},
    )


def _wanted_types(grid: Grid, settings: TableSettings) -> dict[str, Wanted]:
    """The settings come before what the file says of itself."""
    names = [cells.name for cells in grid.columns]
    wanted: dict[str, Wanted] = dict.fromkeys(names)
    wanted |= {heading.name: heading.type for heading in grid.headings}
    for name in settings.categories:
        position_of(name, names, "data.categories")
        wanted[name] = "categories"
    for name in settings.numbers:
        position_of(name, names, "data.numbers")
        if name in settings.categories:
            raise InputError(f"{name!r} is in both data.numbers and data.categories. Choose one.")
        wanted[name] = "numbers"
    return wanted


def _typed(
    grid: Grid, wanted: dict[str, Wanted], settings: TableSettings, progress: Progress
) -> Iterator[Typed]:
    columns = [c.as_text() if wanted[c.name] == "categories" else c for c in grid.columns]
    texts = [cells for cells in columns if isinstance(cells, TextColumn)]
    units = {text.name: _unit(text, wanted[text.name]) for text in texts}
    bare = {text.name: without_unit(text, units[text.name]) for text in texts}
    choices = choose_marks(list(bare.values()), grid.reading, settings.decimal, {})
    for at, cells in enumerate(columns):
        name = cells.name
        report = while_converting(progress, at, len(columns))
        if isinstance(cells, NumberColumn):
            yield Typed(Column(name), cells.values, fault=fault_of_size(cells, cells.values))
            continue
        typed = None
        if units[name]:
            typed = read_amounts(bare.pop(name), units[name], choices[name], wanted[name], report)
        typed = typed or read_column(cells, choices[name], wanted[name], report)
        yield replace(typed, fault=fault_of_formulas(cells) or typed.fault)
        if cells.in_file and not _may_be_classes(cells, typed.column):
            cells.blocks.clear()  # the text makes room for the numbers as we go


def _unit(text: TextColumn, wanted: Wanted) -> str:
    if wanted == "categories":
        return ""
    return find_unit(text, 1 if wanted == "numbers" else FEWEST_AMOUNTS)


def _may_be_classes(text: TextColumn, column: Column) -> bool:
    """Whether it is numbers, but so few different ones that their spelling may be needed."""
    if column.categories is not None or not text.blocks:
        return False
    return len(set(text.blocks[0].split(SEPARATOR))) <= 2 * MAX_CLASSES


def _roles(grid: Grid) -> tuple[str | None, dict[str, str]]:
    """The label that the table itself names, and the columns that it says are no features."""
    label = next((heading.name for heading in grid.headings if heading.role == "label"), None)
    unused = [heading.name for heading in grid.headings if heading.role and heading.name != label]
    return label, dict.fromkeys(unused, "the file marks it as no feature")


def _identifiers(grid: Grid, typed: Sequence[Typed]) -> dict[str, str]:
    reasons = {}
    for cells, one in zip(grid.columns, typed, strict=True):
        if one.fault or _is_plain_array(grid, cells, one):
            continue
        header = grid.reading is None or grid.reading.header
        first = cells is grid.columns[0]
        reason = reason_to_leave_out(
            one.column, one.cells, first=first, named=cells.named, header=header
        )
        if reason:
            reasons[cells.name] = reason
    return reasons


def _is_plain_array(grid: Grid, cells: Cells, typed: Typed) -> bool:
    """An array's columns are matched by position, so each is kept unless it cannot be used."""
    return grid.reading is None and not cells.named and typed.column.categories != ()


def _notes_on_guesses(grid: Grid, settings: TableSettings) -> Iterator[str]:
    if (reading := grid.reading) is None:
        return
    if note := reading.note_on_sheet(settings):
        yield note
    if settings.header is not None or len(grid.headings) == len(grid.columns):
        return
    if not reading.header:
        yield "The first row is read as data. If it names the columns, set data.header to true."
    elif not all(is_word(cells.name) for cells in grid.columns):
        yield "The first row is read as column names. If it is data, set data.header to false."
