"""From the bytes of a CSV or similar file to rows of text."""

import codecs
import csv
import io
import re
from collections.abc import Iterator
from itertools import chain

from learnscope.base.errors import InputError
from learnscope.data.tables.dialect import CHARACTERS, Dialect, declared_delimiter, find_dialect
from learnscope.data.tables.settings import TableSettings
from learnscope.data.tables.source import Row, Source
from learnscope.data.tables.table import Reading

_BLOCK = 16_000
"""Characters decoded at a time. The first block shows the dialect."""
_NOT_TEXT = (
    "The file holds binary data, so it is not a text table. Save it as CSV, or set data.encoding "
    "if it is text."
)


def open_text(raw: bytes, settings: TableSettings) -> Source:
    encoding = settings.encoding or _detect_encoding(raw)
    blocks = _blocks(raw, encoding)
    first = next(blocks, [""])
    first[0] = first[0].removeprefix("\ufeff")
    if re.match(r'\s*(<[?!]|<html|<table|\[?\s*\{\s*"|\[\s*\[)', "".join(first), re.IGNORECASE):
        raise InputError("This is HTML, XML or JSON, not a table. Save it as CSV.")
    declared = declared_delimiter(first[0])
    if declared:
        first[0] = "\n"  # blank, not gone, so that rows keep their numbers
    dialect = find_dialect("".join(first), settings.delimiter or declared)
    reading = Reading(encoding, dialect.delimiter, decimal=None, header=False)
    return Source(_rows(chain([first], blocks), dialect), _count_lines(raw), reading)


def _detect_encoding(raw: bytes) -> str:
    import chardet

    encoding = chardet.detect(
        raw,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        max_bytes=len(raw),  # the first accent may be in the last row
        prefer_superset=True,
        compat_names=False,
    )["encoding"]
    if encoding is None:
        raise InputError(_NOT_TEXT)
    return encoding


def _count_lines(raw: bytes) -> int:
    ending = b"\n" if b"\n" in raw else b"\r"
    step = 1 << 20  # in pieces, so that other threads get their turn
    return 1 + sum(raw.count(ending, start, start + step) for start in range(0, len(raw), step))


def _blocks(raw: bytes, encoding: str) -> Iterator[list[str]]:
    """Whole lines, a few at a time, each ending in a plain newline."""
    try:
        text = io.TextIOWrapper(io.BytesIO(raw), codecs.lookup(encoding).name)
    except (LookupError, ValueError):
        raise InputError(
            f"{encoding!r} is no text encoding. Set data.encoding to utf-8, cp1252 or the like."
        ) from None
    try:
        while lines := text.readlines(_BLOCK):
            if "\0" in "".join(lines):
                raise InputError(_NOT_TEXT)
            yield lines
    except UnicodeError:
        raise InputError(
            f"The text is not valid {encoding}. Set data.encoding to the one it was saved in, "
            "such as utf-8 or cp1252."
        ) from None


def _rows(blocks: Iterator[list[str]], dialect: Dialect) -> Iterator[Row]:
    reader = csv.reader(
        chain.from_iterable(_unpadded(lines, dialect) for lines in blocks),
        delimiter=CHARACTERS[dialect.delimiter],
        quotechar=dialect.quote,
        escapechar=dialect.escape,
        skipinitialspace=True,
        strict=True,  # or a quote left open would swallow the rows after it without a word
    )
    number = 1
    try:
        for cells in reader:
            yield number, cells
            number = reader.line_num + 1
    except csv.Error:
        raise InputError(
            f"Row {number:,} has a quote ({dialect.quote}) that does not close at the end of its "
            "cell, or a cell too long to read. Correct the row, or set data.delimiter."
        ) from None


def _unpadded(lines: list[str], dialect: Dialect) -> list[str]:
    """The lines without spaces after closing quotes, which the strict reader would refuse."""
    if dialect.delimiter == "space" or dialect.quote + " " not in "".join(lines):
        return lines
    padding = re.compile(f"(?<={dialect.quote}) +(?=[{CHARACTERS[dialect.delimiter]}]|$)")
    return [padding.sub("", line) for line in lines]
