"""Telling a table's data rows from the totals, footnotes and comments among them."""

from collections import deque
from collections.abc import Iterable, Iterator

from learnscope.base.errors import InputError
from learnscope.base.words import counted
from learnscope.data.tables.layout import is_remark
from learnscope.data.tables.numerals import is_word, read_either
from learnscope.data.tables.raw_rows import Row, extent

_LONGEST_FOOTER = 10
_TOTALS = frozenset("total totals subtotal sum totale totaal summe gesamt suma".split())  # noqa: SIM905
_TOTALS |= {"grand total"}
_MEANS = frozenset({"average", "mean", "median", "moyenne", "mittelwert", "promedio"})


def _has_gap(cells: list[str], above: list[Row]) -> bool:
    """Whether it is blank in a column that the rows above all fill."""
    columns = zip(cells, *(other for _, other in above), strict=False)
    return any(not mine.strip() and all(map(str.strip, rest)) for mine, *rest in columns)


def _is_sum(cells: list[str], above: list[Row]) -> bool:
    """Whether some cell is large enough to be the sum of its column."""
    columns = zip(cells, *(other for _, other in above), strict=False)
    numbers = ([read_either(cell) or 0.0 for cell in column] for column in columns)
    return any(total >= 0.999 * sum(rest) > 1.5 * max(rest) > 0 for total, *rest in numbers)


class Shaper:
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
        width = self.width
        header = self.header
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
