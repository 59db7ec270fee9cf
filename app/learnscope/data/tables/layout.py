"""Where a table starts, and whether its first row names the columns."""

import math
import re
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from learnscope.data.tables.numerals import MISSING, NO_NUMBER, as_name, is_word, read_either, tidy
from learnscope.data.tables.raw_rows import Row, extent, filled

_LONGEST_TITLE = 30
_COLUMNS_ASKED = 60
_WORD_OVER_NUMBERS = 3
"""The surest sign of a header, so it has this many votes."""


@dataclass(frozen=True)
class Layout:
    title: list[Row]
    """The rows above the table."""
    header: list[str] | None
    units: list[Row]
    """A second row of headings, if there is one."""
    body: list[Row]


def find_layout(sample: list[Row], header: bool | None, expected: Collection[str]) -> Layout:
    """Divide the first rows of a file. A model may tell us which columns are `expected`."""
    start = _table_start([cells for _, cells in sample])
    first, *rest = (cells for _, cells in sample[start:])
    if header is None:
        header = _names_expected(first, rest, expected)
    if header is None:
        header = _is_header(first, rest)
    if not header:
        return Layout(sample[:start], None, [], sample[start:])
    if _has_row_names(first, rest):
        first = ["", *first]
    end = start + 1
    if len(rest) > 2 and rest[0] != first and _is_units(rest[0], rest[1:]):
        end += 1
    return Layout(sample[:start], first, sample[start + 1 : end], sample[end:])


def name_columns(header: list[str]) -> tuple[str, ...]:
    """A different name for each column: `column3` for a blank, `x (2)` for a second `x`."""
    written = [as_name(cell) for cell in header]
    reserved = set(written)
    names: dict[str, None] = {}
    for position, text in enumerate(written, start=1):
        name = stem = text or f"column{position}"
        copy = 1
        while name in names or (name != text and name in reserved):
            copy += 1
            name = f"{stem} ({copy})"
        names[name] = None
    return tuple(names)


def is_remark(cells: list[str]) -> bool:
    """Whether a row is one piece of text, as a title or a footnote is."""
    texts = filled(cells)
    return len(texts) == 1 and is_word(texts[0])


def _table_start(rows: list[list[str]]) -> int:
    """How many rows at the top are a title."""
    wide = [cells for cells in rows if extent(cells) > 1]
    if len(wide) < len(rows) / 5:
        return 0  # a table of one column, in which every row looks like a title
    least = _usual(map(extent, wide))
    most = _usual(map(len, wide))
    top = rows[:_LONGEST_TITLE]
    # Rows of any other shape are a title if a header follows them.
    for start, cells in enumerate(top):
        if least <= extent(cells) <= most and not is_remark(cells):
            if start and sum(_votes(cells, rows[start + 1 :])) > 0:
                return start
            break
    # Otherwise they may be data with cells missing, so only plain remarks are skipped.
    for start, cells in enumerate(top):
        comment = cells[0].startswith("#") and len(cells) != most
        unnamed_index = len(cells) == most == extent(cells) == 2
        is_value = cells[0].strip() and any(cells[0] == other[0] for other in wide)
        if not comment and (unnamed_index or is_value or not is_remark(cells)):
            return start
    return 0


def _usual(counts: Iterable[int]) -> int:
    tally = Counter(counts)
    return max(tally, key=lambda count: (tally[count], count))


def _names_expected(first: list[str], rest: list[list[str]], names: Collection[str]) -> bool | None:
    """Whether the first row is a header, if a model's columns settle that."""
    folded = {name.casefold() for name in names}
    if any(as_name(cell).casefold() in folded for cell in first):
        return True
    # A model that was trained without a header expects none.
    if names and all(re.fullmatch(r"column\d+", name) for name in names):
        return _numbered_names(first) == len(first) > 1 and _has_fractions(rest)
    return None


def _numbered_names(first: list[str]) -> int:
    """pandas calls its columns 0, 1, 2... when they have no names. 0 if these are not those."""
    numbers = [cell.strip() for cell in filled(first) if not is_word(cell)]
    return len(numbers) if numbers == [str(number) for number in range(len(numbers))] else 0


def _has_fractions(rows: list[list[str]]) -> bool:
    numbers = (read_either(cell) for cells in rows for cell in cells)
    return any(number and math.isfinite(number) and not number.is_integer() for number in numbers)


def _is_header(first: list[str], rest: list[list[str]]) -> bool:
    if _has_row_names(first, rest):
        return True
    votes = _votes(first, rest)
    numbered = _numbered_names(first)
    has_a_name = max(votes) > 0.5  # as when a label has been added to numbered columns
    if numbered >= 8 or (has_a_name and (numbered > 2 or (numbered == 2 and _has_fractions(rest)))):
        return True
    if any(map(is_word, first)):
        return sum(votes) > 0 or (sum(votes) == 0 and all(map(is_word, filled(first))))
    return numbered > 2 and not all(cell.strip().isdigit() for row in rest for cell in filled(row))


def _is_units(cells: list[str], rest: list[list[str]]) -> bool:
    """Whether a row has words over the numbers, and nothing that is like the data."""
    if not all(is_word(cell) for cell in filled(cells) if tidy(cell) not in NO_NUMBER):
        return False
    votes = _votes(cells, rest)
    return _WORD_OVER_NUMBERS in votes and min(votes) >= 0


def _votes(first: list[str], rest: list[list[str]]) -> list[float]:
    """For each column: positive if its first cell is unlike the rest, negative if it is alike."""
    if rest.count(first) <= len(rest) / 5:  # files that were joined repeat their header
        rest = [cells for cells in rest if cells != first]
    positions = range(len(first))
    half = _COLUMNS_ASKED // 2
    return [
        _vote(tidy(first[at]), [tidy(cells[at]) for cells in rest if at < len(cells)])
        for at in sorted({*positions[:half], *positions[-half:]})
    ]


def _vote(top: str, below: list[str]) -> float:
    """One column's opinion on whether `top` is its name."""
    below = [cell for cell in below if cell not in MISSING]
    value = read_either(top)
    if not below or (value is not None and math.isnan(value)):
        return 0
    numbers = [n for n in map(read_either, below) if n is not None and math.isfinite(n)]
    if len(numbers) <= len(below) / 2:
        # A word that never comes again is a name, as surely as the other words do come again.
        counts = Counter(below)
        return -1 if top in counts else 1 - list(counts.values()).count(1) / len(below)
    if value is None:
        return -1 if top in below else _WORD_OVER_NUMBERS
    # A number is usually data, but a year or a wavelength far from the rest may be a name.
    low = min(numbers)
    high = max(numbers)
    near = 2 * low - high <= value <= 2 * high - low
    return -1 if near or value < 100 or not value.is_integer() else 0


def _has_row_names(first: list[str], rest: list[list[str]]) -> bool:
    """R writes a header one cell short, over rows that start with their own number."""
    return (
        len(rest) > 1
        and len(first) > 1
        and all(map(is_word, first))
        and all(len(cells) == len(first) + 1 for cells in rest)
        and any(cells[-1].strip() for cells in rest)
        and all(cells[0].strip() == str(number) for number, cells in enumerate(rest, start=1))
    )
