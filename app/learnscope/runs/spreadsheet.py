"""Writing CSV that is safe to open in a spreadsheet."""

import codecs
import csv
import os
import re
from collections.abc import Iterable
from functools import partial
from typing import BinaryIO, TextIO

_PIECE = 1 << 20
_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_HARMLESS = re.compile(r"\s*[+-][\d\s.,]*([eE][+-]?\d+)?%?\s*")
_IN_ROW = re.compile(rf"\0(?={_FORMULA.pattern})(?!{_HARMLESS.pattern}\0)")


def as_text(cell: object) -> object:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    if isinstance(cell, str) and _FORMULA.match(cell) and not _HARMLESS.fullmatch(cell):
        return "'" + cell
    return cell


def _guarded(row: Iterable[object]) -> Iterable[object]:
    """One search of a whole row is far quicker than one for each cell, and seldom finds any."""
    cells = list(row)
    words = [cell for cell in cells if isinstance(cell, str)]
    joined = "\0".join(["", *words, ""])
    is_plain = joined.count("\0") == len(words) + 1 and not _IN_ROW.search(joined)
    return cells if is_plain else map(as_text, cells)


def write_rows(stream: TextIO, rows: Iterable[Iterable[object]]) -> None:
    csv.writer(stream, lineterminator="\n").writerows(map(_guarded, rows))


def mark_unless_ascii(file: BinaryIO) -> None:
    """Put a byte-order mark before any other text, which Excel on Windows would garble without."""
    file.seek(0)
    if all(map(bytes.isascii, iter(partial(file.read, _PIECE), b""))):
        return
    for end in range(file.seek(0, os.SEEK_END), 0, -_PIECE):  # from the back, to make room
        start = file.seek(max(end - _PIECE, 0))
        piece = file.read(end - start)
        file.seek(start + len(codecs.BOM_UTF8))
        file.write(piece)
    file.seek(0)
    file.write(codecs.BOM_UTF8)
