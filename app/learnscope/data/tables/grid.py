"""A file's rows as a rectangle of text, before any column has a type."""

from __future__ import annotations

from array import array
from collections import deque
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from pathlib import Path

from learnscope.base.errors import InputError
from learnscope.base.progress import Progress
from learnscope.base.words import counted
from learnscope.data.dataset import MAX_CELLS, MAX_COLUMNS, MAX_ROWS
from learnscope.data.tables.layout import find_layout, is_remark, name_columns
from learnscope.data.tables.numerals import is_word, read_either
from learnscope.data.tables.settings import TableSettings
from learnscope.data.tables.source import Row, Source, extent, filled
from learnscope.data.tables.table import Reading
from learnscope.data.tables.text_file import open_text
from learnscope.data.tables.wording import quote
from learnscope.data.tables.workbook import DAMAGED, SIGNATURES, open_workbook

MAX_BYTES = 2_000_000_000
SEPARATOR = "\0"
"""Joins the cells of a block. No cell can hold it."""
_SAMPLE_ROWS = 200
_LONGEST_FOOTER = 10
_BLOCK_ROWS, _BLOCK_CELLS = 4_000, 100_000
_TOTALS = frozenset("total totals subtotal sum totale totaal summe gesamt suma".split())  # noqa: SIM905
_TOTALS |= {"grand total"}
_MEANS = frozenset({"average", "mean", "median", "moyenne", "mittelwert", "promedio"})


@dataclass(eq=False)
class TextColumn:
    """A column's cells, joined in blocks: a string for each cell would take ten times the room."""

    name: str
    named: bool
    """Whether the file gave it that name."""
    row_numbers: array[int]
    blocks: list[str] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.row_numbers)

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(block.split(SEPARATOR) for block in self.blocks)

    def cell(self, position: int) -> str:
        return next(islice(self, position, None))

    def is_blank(self) -> bool:
        return not any(block.replace(SEPARATOR, "").strip() for block in self.blocks)

    def locate(self, cell: str) -> str:
        """The start of a message about the first cell with this text."""
        row = next(row for row, text in zip(self.row_numbers, self, strict=True) if text == cell)
        return f"Row {row:,}, column {self.name!r} holds {quote(cell)}"


@dataclass(frozen=True, eq=False)
class Grid:
    columns: list[TextColumn]
    reading: Reading
    notes: list[str]


def read_grid(
    path: Path, settings: TableSettings, progress: Progress, expected: Collection[str] = ()
) -> Grid:
    """Every data row of a file. Any other row that is not blank is mentioned in the notes."""
    progress(0)
    source = _open(path, settings)
    # Leave room for a title and a header here. The exact count is checked as rows arrive.
    _check_size(source.height - _SAMPLE_ROWS, 1)
    rows = (row for row in source.rows if row[1] and (row[1][-1].strip() or extent(row[1])))
    sample = _take_sample(rows)
    layout = find_layout(sample, settings.header, expected)
    if not layout.body:
        raise InputError("There is a header but no data. If that row is data, set data.header.")
    first = layout.header or layout.body[0][1]
    names = name_columns(layout.header or [""] * len(first))
    _check_size(source.height - _SAMPLE_ROWS, extent(first))

    row_numbers = array("I")
    columns = [
        TextColumn(name, bool(layout.header and cell.strip()), row_numbers)
        for name, cell in zip(names, first, strict=True)
    ]
    shaper = _Shaper(first, layout.header is not None)
    body = shaper.fit(shaper.without_footer(chain(layout.body, rows)))
    block_rows = max(1, min(_BLOCK_ROWS, _BLOCK_CELLS // len(columns)))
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
        _check_size(len(row_numbers), extent(first))
        progress(min(1, row_numbers[-1] / source.height))
    if not row_numbers:
        raise InputError("There is a header but no data. Add rows below it.")

    skipped = {
        "above the table": layout.title,
        "of units": layout.units,
        "of comments or repeated headers": shaper.inside,
        "below the table": shaper.footer,
    }
    notes = [_skipped(found, where) for where, found in skipped.items() if found]
    return Grid(columns, replace(source.reading, header=layout.header is not None), notes)


def _open(path: Path, settings: TableSettings) -> Source:
    try:
        if path.is_dir():
            raise InputError("This is a folder. Choose a table inside it.")
        if not path.exists():  # also false for a name that no file could have
            raise InputError("There is no such file. Check its path.")
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"The file is over {MAX_BYTES / 1e9:g} GB. Save a sample of its rows.")
        raw = path.read_bytes()
    except OSError as error:
        raise InputError(f"The file cannot be opened ({error.strerror}). Check its path.") from None
    if not raw:
        raise InputError("The file is empty. Choose another.")
    # Contents count for more than the suffix: many programs export plain text as ".xls".
    if raw.startswith(SIGNATURES):
        return open_workbook(raw, settings)
    if path.suffix.lower() in (".xlsx", ".xlsm", ".xlsb", ".ods"):
        raise InputError(DAMAGED)
    return open_text(raw, settings)


def _take_sample(rows: Iterator[Row]) -> list[Row]:
    sample = []
    for row in islice(rows, _SAMPLE_ROWS):
        _check_size(0, extent(row[1]))
        sample.append(row)
    if not sample:
        raise InputError("The file is empty, apart from blank rows. Choose another.")
    return sample


def _check_size(rows: int, columns: int) -> None:
    for count, limit, what in (
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (rows * columns, MAX_CELLS, "cells"),
    ):
        if count > limit:
            raise InputError(f"The table has more than {limit:,} {what}. Save a part of it.")


def _skipped(rows: list[Row], where: str) -> str:
    number, cells = rows[0]
    start = quote(" ".join(filled(cells)))
    return f"Skipped {counted(len(rows), 'row')} {where} (row {number:,}: {start})."


def _has_gap(cells: list[str], above: list[Row]) -> bool:
    """Whether it is blank in a column that the rows above all fill."""
    columns = zip(cells, *(other for _, other in above), strict=False)
    return any(not mine.strip() and all(map(str.strip, rest)) for mine, *rest in columns)


def _is_sum(cells: list[str], above: list[Row]) -> bool:
    """Whether some cell is large enough to be the sum of its column."""
    columns = zip(cells, *(other for _, other in above), strict=False)
    numbers = ([read_either(cell) or 0.0 for cell in column] for column in columns)
    return any(total >= 0.999 * sum(rest) > 1.5 * max(rest) > 0 for total, *rest in numbers)


class _Shaper:
    """Gives every row the width of the first, and keeps those that are not data."""

    def __init__(self, first: list[str], is_header: bool) -> None:
        self.header = first if is_header else None
        self.width = len(first)
        self.least = extent(first)
        self.inside: list[Row] = []
        self.footer: list[Row] = []

    def without_footer(self, rows: Iterable[Row]) -> Iterator[Row]:
        held: deque[Row] = deque()
        for row in rows:
            held.append(row)
            if len(held) > _LONGEST_FOOTER:
                yield held.popleft()
        tail = list(held)
        while len(tail) > 1 and self.least > 1 and self._is_footer(tail[-1][1], tail[:-1]):
            self.footer.insert(0, tail.pop())
        yield from tail

    def _is_footer(self, cells: list[str], above: list[Row]) -> bool:
        start = cells[0].strip()
        if any(start == other[0].strip() for _, other in above):
            return False  # one of the first column's values
        under_numbers = not all(is_word(other[0]) for _, other in above if other[0].strip())
        word = start.lower().rstrip(":")
        if word in _TOTALS | _MEANS and not under_numbers:
            under_names = len({other[0] for _, other in above}) == len(above) > 4
            if under_names and (
                _has_gap(cells, above) or (word in _TOTALS and _is_sum(cells, above))
            ):
                return True
        if word in _TOTALS:
            return under_numbers or not cells[-1].strip()
        if word in _MEANS and under_numbers:
            return True
        # Under words, a word or two in a row of full width may be data with the rest missing.
        prose = ":" in start or len(start.split()) > 3
        unlike_data = under_numbers or prose or len(cells) < self.least
        return bool(start) and is_remark(cells) and unlike_data

    def fit(self, rows: Iterable[Row]) -> Iterator[Row]:
        width, header = self.width, self.header
        for row in rows:
            number, cells = row
            if len(cells) == width and cells != header:
                yield row
            elif cells == header or cells[0].startswith("#"):
                self.inside.append(row)
            elif len(cells) >= self.least and extent(cells) <= width:
                yield number, (cells + [""] * width)[:width]  # only trailing blanks differ
            else:
                raise InputError(
                    f"Row {number:,} has {counted(len(cells), 'cell')}, but the "
                    f"{'header' if header else 'first row'} has {self.least:,}. Correct the row "
                    "(put quotes round a cell that holds the separator), or set data.delimiter."
                )
