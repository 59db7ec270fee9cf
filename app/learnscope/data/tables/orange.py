"""Orange's headers: three rows of names, types and roles, or names such as `cD#iris`."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice, zip_longest
from typing import Literal

from learnscope.data.tables.raw_rows import Heading, RawRows, Row

_TYPES: dict[str, Literal["numbers", "categories"] | None] = {
    **dict.fromkeys(("c", "continuous"), "numbers"),
    **dict.fromkeys(("d", "discrete"), "categories"),
    **dict.fromkeys(("s", "string", "text", "t", "time", "")),
}
_TEXT = ("s", "string", "text")
_ROLES: dict[str, Literal["label", "unused"]] = {
    **dict.fromkeys(("c", "class"), "label"),
    **dict.fromkeys(("m", "meta", "i", "ignore", "w", "weight"), "unused"),
}
_GAPS = ("~", ".")
_PREFIXED = re.compile(r"(?!#)(?P<role>[cmi]?)(?P<type>[CDST]?)#(?P<name>[^\W\d].*)")


def with_orange_header(source: RawRows) -> RawRows:
    """The same source, with headings if it has such a header."""
    top = list(islice(source.rows, 3))
    rows = [[cell.strip() for cell in cells] for _, cells in top]
    is_tabbed = source.reading.delimiter == "tab"
    if len(rows) == 3 and _are_types_and_roles(rows[1], rows[2], is_tabbed):
        described = islice(zip_longest(*rows, fillvalue=""), len(rows[0]))
        headings = tuple(_heading(*column) for column in described)
        return replace(source, rows=_with_gaps(source.rows), headings=headings)
    # A lone C#skill is more likely a name than a type and a name.
    names = rows[0] if rows else []
    prefixes = [found for name in names if (found := _PREFIXED.fullmatch(name))]
    if len(prefixes) > 1 or any(found["role"] for found in prefixes):
        headings = tuple(map(_from_prefix, names))
        return replace(source, rows=_with_gaps(chain(top[1:], source.rows)), headings=headings)
    return replace(source, rows=chain(top, source.rows))


def _with_gaps(rows: Iterator[Row]) -> Iterator[Row]:
    for number, cells in rows:
        yield number, ["?" if cell in _GAPS else cell for cell in cells]


def _are_types_and_roles(types: list[str], roles: list[str], is_tabbed: bool) -> bool:
    """A type may also list the categories, and a role may come with remarks such as `unit=cm`."""
    words = [word for cell in roles for word in cell.split()]
    if not all(word in _ROLES or "=" in word for word in words):
        return False
    if not all(cell in _TYPES or " " in cell for cell in types):
        return False
    # Letters such as c, d and m could be data. A full word could not, nor a row that is blank.
    if any(len(word) > 1 and word in (*_ROLES, *_TYPES) for word in (*words, *types)):
        return True
    if not (is_tabbed and len(types) > 1 and all(types)):
        return False
    return "" in roles or (not roles and all(cell in _TYPES for cell in types))


def _heading(name: str, kind: str, roles: str) -> Heading:
    role = next((_ROLES[word] for word in roles.split() if word in _ROLES), None)
    if kind in _TEXT and role is None:
        role = "unused"
    return Heading(name, _TYPES.get(kind, "categories"), role)


def _from_prefix(name: str) -> Heading:
    found = _PREFIXED.fullmatch(name)
    if not found:
        return Heading(name)
    return _heading(found["name"], found["type"].lower(), found["role"])
