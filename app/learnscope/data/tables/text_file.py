"""From the bytes of a CSV or similar file to rows of text."""

import codecs
import csv
import io
import re
from collections.abc import Iterator
from itertools import chain

from learnscope.base.errors import InputError
from learnscope.data.tables.arff import is_arff, read_arff
from learnscope.data.tables.dialect import Dialect, declared_delimiter, find_dialect
from learnscope.data.tables.orange import with_orange_header
from learnscope.data.tables.raw_rows import Expected, RawRows, Row
from learnscope.data.tables.settings import TableSettings
from learnscope.data.tables.table import Reading
from learnscope.data.tables.text_encoding import NOT_TEXT, find_encoding

_BLOCK = 16_000
"""Characters decoded at a time. The first block shows the dialect."""
_MARKUP = re.compile(r'\s*(<[?!]|<html|<table|\[?\s*\{\s*"|\[\s*\[)', re.IGNORECASE)
_LIBSVM = re.compile(r"[-+]?\d[\d.,]*(\s+(\d+|qid):[-+.\deE]+)*+\s*(#.*\s*)?")


def open_text(raw: bytes, suffix: str, settings: TableSettings, expected: Expected) -> RawRows:
    encoding = settings.encoding or find_encoding(raw, expected.reading.encoding)
    rest = _blocks(raw, encoding)
    first = next(rest, [""])
    first[0] = first[0].removeprefix("\ufeff")
    blocks = chain([first], rest)
    height = _count_lines(raw)
    if is_arff("".join(first)) or (suffix == ".arff" and first[0].startswith("%")):
        headings, rows = read_arff(chain.from_iterable(blocks))
        return RawRows(rows, height, Reading(encoding, None, None, header=True), headings)

    _refuse_other_formats(first)
    declared = declared_delimiter(first[0])
    if declared:
        first[0] = "\n"  # blank, not gone, so that rows keep their numbers
    dialect = find_dialect(first, settings.delimiter or declared, expected)
    reading = Reading(encoding, dialect.delimiter, decimal=None, header=False)
    source = RawRows(_rows(blocks, dialect), height, reading)
    return source if settings.header is False else with_orange_header(source)


def _refuse_other_formats(lines: list[str]) -> None:
    if _MARKUP.match("".join(lines)):
        raise InputError("This is HTML, XML or JSON, not a table. Save it as CSV.")
    data = [line for line in lines if line.strip() and not line.startswith("#")]
    if any(":" in line for line in data) and all(map(_LIBSVM.fullmatch, data)):
        raise InputError(
            "This is in the LIBSVM format (label index:value …), not a table. Save it as CSV; "
            "scikit-learn's load_svmlight_file reads it."
        )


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
                raise InputError(NOT_TEXT)
            yield lines
    except UnicodeError:
        raise InputError(
            f"The text is not valid {encoding}. Set data.encoding to the one it was saved in, "
            "such as utf-8 or cp1252."
        ) from None


def _rows(blocks: Iterator[list[str]], dialect: Dialect) -> Iterator[Row]:
    reader = dialect.reader(blocks)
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
