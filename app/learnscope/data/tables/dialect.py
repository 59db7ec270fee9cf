"""What separates the cells of a text file, and how they are quoted."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from learnscope.data.tables.numerals import is_word, tidy
from learnscope.data.tables.raw_rows import Expected
from learnscope.data.tables.table import Delimiter

if TYPE_CHECKING:
    from _csv import Reader

# Rarest in ordinary text first, which settles ties.
CHARACTERS: dict[Delimiter, str] = {
    "tab": "\t",
    "semicolon": ";",
    "bar": "|",
    "comma": ",",
    "space": " ",
}
_NAMES = {character: name for name, character in CHARACTERS.items()}
_DECLARATION = re.compile(r'"?sep=([\t;|, ])"?[\t;|, ]*$', re.IGNORECASE)
_IN_QUOTES = re.compile(r'"[^"]*"')


@dataclass(frozen=True)
class Dialect:
    delimiter: Delimiter
    quote: str = '"'
    escape: str | None = None

    def reader(self, blocks: Iterable[list[str]]) -> "Reader":
        return csv.reader(
            (line for lines in blocks for line in self._unpadded(lines)),
            delimiter=CHARACTERS[self.delimiter],
            quotechar=self.quote,
            escapechar=self.escape,
            skipinitialspace=True,
            strict=True,  # or a quote left open would swallow the rows after it without a word
        )

    def _unpadded(self, lines: list[str]) -> list[str]:
        """Tabs count among spaces. The strict reader would refuse spaces after a closing quote."""
        if self.delimiter == "space":
            return [line.replace("\t", " ") for line in lines]
        if self.quote + " " not in "".join(lines):
            return lines
        padding = re.compile(f"(?<={self.quote}) +(?=[{CHARACTERS[self.delimiter]}]|$)")
        return [padding.sub("", line) for line in lines]


def declared_delimiter(first_line: str) -> Delimiter | None:
    """Excel lets a file name its separator in a first line such as `sep=;`."""
    declaration = _DECLARATION.match(first_line.rstrip("\r\n"))
    return _NAMES[declaration[1]] if declaration else None


def find_dialect(lines: list[str], given: Delimiter | None, expected: Expected) -> Dialect:
    """Of the likely dialects, the one that makes the best table of a file's first lines."""
    candidates = [given] if given else _candidates("".join(lines), expected)
    dialects = [_with_quotes(lines, delimiter) for delimiter in candidates]
    if len(dialects) == 1:
        return dialects[0]
    return max(dialects, key=lambda dialect: _merit(lines, dialect))


def _candidates(sample: str, expected: Expected) -> list[Delimiter]:
    """The separators that are on many lines. A space counts only when nothing else does."""
    lines = [line.strip(" ") for line in _IN_QUOTES.sub("q", sample).splitlines() if line.strip()]
    lines = [line for line in lines if not line.startswith("#")] or lines
    counts = {name: sum(mark in line for line in lines) for name, mark in CHARACTERS.items()}
    if lines and tidy(lines[0]) in expected.names:  # one column, so nothing separates its cells
        return [min(counts, key=counts.__getitem__)]
    if (known := expected.reading.delimiter) and counts[known] >= 0.9 * len(lines):
        return [known]
    spaces = counts.pop("space")
    if spaces == len(lines) and _has_only_decimal_commas(lines):
        counts["comma"] = 0
    most = max(counts.values())
    if not most or most < len(lines) / 3:
        return ["space"] if spaces > len(lines) / 2 else ["comma"]
    found = [name for name, count in counts.items() if count >= 0.7 * most]
    if found == ["tab"] and sum(map(_has_spaced_cells, lines)) > len(lines) / 2:
        return ["space", "tab"]
    return found


def _has_only_decimal_commas(lines: list[str]) -> bool:
    """Whether all commas are like those in `1,5 2,5 yes`."""
    words = [word for line in lines for word in line.split() if "," in word]
    return all(re.fullmatch(r"-?\d+,\d+", word) for word in words)


def _has_spaced_cells(line: str) -> bool:
    """Whether a cell between tabs is really several, as `18.0 8` is and `1 200` is not."""
    for cell in line.split("\t"):
        are_numbers = is_word(cell) and not any(map(is_word, cell.split()))
        if are_numbers or "  " in cell.strip():
            return True
    return False


def _with_quotes(lines: list[str], delimiter: Delimiter) -> Dialect:
    sample = "".join(lines)
    separator = re.escape(CHARACTERS[delimiter])

    def cells_like(pattern: str) -> int:
        return len(re.findall(rf"(?:^|{separator}) ?{pattern}", sample, re.MULTILINE))

    # An apostrophe may only begin a cell, as in 'tis. Quotes also end it.
    closed = cells_like(rf"'(?:\\.|''|[^'\\\n])*'(?= *(?:{separator}|$))")
    dialect = Dialect(delimiter)
    if closed > cells_like('"') and closed > cells_like("'") / 2:
        dialect = Dialect(delimiter, quote="'")
    if "\\" + dialect.quote not in sample:
        return dialect
    escaping = replace(dialect, escape="\\")
    return max(dialect, escaping, key=lambda each: len(list(_rows(lines, each))))


def _rows(lines: list[str], dialect: Dialect) -> Iterator[list[str]]:
    """As far as they can be read."""
    with suppress(csv.Error):
        yield from filter(None, dialect.reader([lines]))


def _merit(lines: list[str], dialect: Dialect) -> tuple[int, float]:
    """How many rows have one length, and then the share of cells with no separator left inside."""
    rows = [cells for cells in _rows(lines, dialect) if len(cells) > 1]
    if not rows:
        return 0, 0
    alike = max(Counter(map(len, rows)).values())
    cells = [cell for cells in rows for cell in cells]
    unsplit = sum(bool(re.search(r"[\t;|,]", cell)) and is_word(cell) for cell in cells)
    return alike, 1 - unsplit / len(cells)
