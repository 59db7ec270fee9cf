"""A table as a rectangle of cells, before any column has a type."""

from array import array
from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path

from learnscope.base.errors import InputError
from learnscope.base.progress import Progress
from learnscope.base.words import counted
from learnscope.data.dataset import MAX_CELLS, MAX_COLUMNS, MAX_ROWS
from learnscope.data.tables.cells import BLOCK_ROWS, SEPARATOR, Cells, TextColumn, without_padding
from learnscope.data.tables.files import open_file
from learnscope.data.tables.layout import Layout, find_layout, name_columns
from learnscope.data.tables.non_data_rows import Shaper
from learnscope.data.tables.raw_rows import Expected, Heading, Row, extent, filled
from learnscope.data.tables.settings import TableSettings
from learnscope.data.tables.table import Reading
from learnscope.data.tables.wording import quote

_SAMPLE_ROWS = 200
_BLOCK_CELLS = 100_000


@dataclass(frozen=True, eq=False)
class Grid:
    columns: Sequence[Cells]
    reading: Reading | None = None
    """None for data from Python."""
    headings: Sequence[Heading] = ()
    notes: Sequence[str] = ()
    blank_rows: Sequence[int] = ()
    """For each row of empty cells between the data rows, how many data rows are above it."""

    def as_shown(self) -> Iterator[Cells]:
        """The columns as a spreadsheet would show them."""
        is_workbook = self.reading is not None and self.reading.sheet is not None
        for cells in self.columns:
            yield without_padding(cells.as_text()) if is_workbook else cells


def read_grid(
    path: Path, settings: TableSettings, progress: Progress, expected: Expected | None = None
) -> Grid:
    """Every data row of a file. Any other row that is not blank is mentioned in the notes."""
    progress(0)
    expected = expected or Expected()
    source = open_file(path, settings, expected)
    # Leave room for a title and a header here. The exact count is checked as rows arrive.
    check_size(source.height - _SAMPLE_ROWS, 1)
    blanks = _Blanks()
    rows = blanks.set_aside(source.rows)
    sample = _take_sample(rows)
    if source.headings:
        layout = Layout([], [heading.name for heading in source.headings], [], sample)
    elif sample:
        layout = find_layout(sample, settings.header, expected.names)
    else:
        raise InputError("The file is empty, apart from blank rows. Choose another.")
    if not layout.body:
        raise InputError("There is a header but no data. If that row is data, set data.header.")
    first = layout.header or layout.body[0][1]
    names = name_columns(layout.header or [""] * len(first))
    check_size(source.height - _SAMPLE_ROWS, extent(first))

    row_numbers = array("I")
    columns = [
        TextColumn(name, bool(layout.header and cell.strip()), row_numbers)
        for name, cell in zip(names, first, strict=True)
    ]
    shaper = Shaper(first, layout.header is not None)
    body = shaper.fit(shaper.without_footer(chain(layout.body, rows)))
    block_rows = max(1, min(BLOCK_ROWS, _BLOCK_CELLS // len(columns)))
    while True:
        # One flat list, since thousands of live row lists would set off the garbage collector.
        block: list[str] = []
        for number, cells in islice(body, block_rows):
            row_numbers.append(number)
            block += cells
        if not block:
            break
        for position, column in enumerate(columns):
            column.blocks.append(SEPARATOR.join(block[position :: len(columns)]))
        check_size(len(row_numbers), extent(first))
        progress(min(1, row_numbers[-1] / source.height))
    if not row_numbers:
        raise InputError("There is a header but no data. Add rows below it.")

    skipped = {
        "above the table": layout.title,
        "of units": layout.units,
        "of comments or repeated headers": shaper.inside,
        "below the table": shaper.footer,
    }
    header_row = sample[len(layout.title)][0] if layout.header and not source.headings else None
    return Grid(
        [
            text
            for text in columns
            if text.named or text.name in expected.names or not text.is_blank()
        ],
        replace(source.reading, header=layout.header is not None),
        [
            replace(heading, name=name)
            for heading, name in zip(source.headings, names, strict=False)
        ],
        [_skipped(found, where) for where, found in skipped.items() if found],
        blanks.places(header_row or row_numbers[0], row_numbers, len(columns)),
    )


class _Blanks:
    """Blank rows are no data. Answers that are pasted back beside a table must allow for them."""

    def __init__(self) -> None:
        self._empty_lines = array("I")
        self._empty_cells = array("I")

    def set_aside(self, rows: Iterator[Row]) -> Iterator[Row]:
        for row in rows:
            number, cells = row
            if cells and (cells[-1].strip() or extent(cells)):
                yield row
            elif len(cells) > 1:
                self._empty_cells.append(number)
            else:
                self._empty_lines.append(number)

    def places(self, top: int, data_rows: Sequence[int], width: int) -> list[int]:
        """An empty line is a row only in a table of one column, where it is all that a row has."""
        numbers = self._empty_lines if width == 1 else self._empty_cells
        return [bisect(data_rows, number) for number in numbers if top < number < data_rows[-1]]


def _take_sample(rows: Iterator[Row]) -> list[Row]:
    sample = []
    for row in islice(rows, _SAMPLE_ROWS):
        check_size(0, extent(row[1]))
        sample.append(row)
    return sample


def check_size(rows: int, columns: int) -> None:
    for count, limit, what in (
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (rows * columns, MAX_CELLS, "cells"),
    ):
        if count > limit:
            raise InputError(f"The table has more than {limit:,} {what}. Use a part of it.")


def _skipped(rows: list[Row], where: str) -> str:
    number, cells = rows[0]
    start = quote(" ".join(filled(cells)))
    return f"Skipped {counted(len(rows), 'row')} {where} (row {number:,}: {start})."
