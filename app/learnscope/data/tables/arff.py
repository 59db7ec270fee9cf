"""Weka's ARFF: an `@attribute` line for each column, then `@data` and the rows."""

import re
from collections.abc import Iterable, Iterator

from learnscope.base.errors import InputError
from learnscope.data.tables.raw_rows import Heading, Row
from learnscope.data.tables.wording import quote

_START = re.compile(r"(?:\s*%.*)*+\s*@(relation|attribute)\s", re.IGNORECASE)
_VALUE = re.compile(r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|%.*|[^,\s{}]+""")
"""Quoted text, a comment or a bare word. Commas and spaces both separate values."""
_WEIGHT = re.compile(r",\s*\{[\d.]+\}\s*$")
"""Weka may give a row a weight, which is no column."""
_NUMERIC = ("numeric", "real", "integer")


def is_arff(start: str) -> bool:
    return bool(_START.match(start))


def read_arff(lines: Iterable[str]) -> tuple[tuple[Heading, ...], Iterator[Row]]:
    numbered = enumerate(lines, start=1)
    headings: list[Heading] = []
    zeros: list[str] = []
    for number, line in numbered:
        keyword, *rest = _values(line) or [""]
        if keyword.lower() == "@data" and headings:
            return tuple(headings), _rows(numbered, zeros)
        if keyword.lower() == "@attribute":
            heading, zero = _attribute(number, line, rest)
            headings.append(heading)
            zeros.append(zero)
    raise InputError("This ARFF file needs @attribute lines, and then @data above its rows.")


def _attribute(number: int, line: str, words: list[str]) -> tuple[Heading, str]:
    """Its heading, and the value that a sparse row means by leaving it out."""
    if len(words) > 1 and "{" in line.partition(words[0])[2].partition("%")[0]:
        return Heading(words[0], "categories"), words[1]
    kind = words[1].lower() if len(words) > 1 else ""
    if kind.startswith(_NUMERIC):  # a range may follow, as in integer[1,5]
        return Heading(words[0], "numbers"), "0"
    if kind in ("string", "date"):
        return Heading(words[0]), ""
    raise InputError(
        f"Row {number:,} declares {quote(line)}. An attribute must be numeric, string, date or a "
        "list in braces."
    )


def _rows(lines: Iterator[tuple[int, str]], zeros: list[str]) -> Iterator[Row]:
    for number, line in lines:
        values = _values(_WEIGHT.sub("", line))
        if line.lstrip().startswith("{"):
            values = _filled_in(number, values, zeros)
        yield number, values


def _filled_in(number: int, pairs: list[str], zeros: list[str]) -> list[str]:
    """A sparse row, such as `{0 1.5, 3 yes}`, gives the position of each value that is not zero."""
    values = list(zeros)
    try:
        for position, value in zip(pairs[::2], pairs[1::2], strict=True):
            values[range(len(zeros)).index(int(position))] = value
    except ValueError:
        raise InputError(
            f"Row {number:,} must hold pairs of a position, from 0 to {len(zeros) - 1:,}, and a "
            "value. Correct the row."
        ) from None
    return values


def _values(line: str) -> list[str]:
    return [_unquoted(value) for value in _VALUE.findall(line) if not value.startswith("%")]


def _unquoted(value: str) -> str:
    if len(value) > 1 and value[0] in "'\"" and value[-1] == value[0]:
        return re.sub(r"\\(.)", r"\1", value[1:-1])
    return value
