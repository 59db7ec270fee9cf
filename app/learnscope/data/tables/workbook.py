"""From a sheet of an Excel or OpenDocument workbook to rows of text.

Only stored values are read: no formula is worked out and no macro is run.
"""

from __future__ import annotations

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from learnscope.base.errors import InputError, suggest
from learnscope.data.tables.settings import TableSettings
from learnscope.data.tables.source import Row, Source
from learnscope.data.tables.table import Mark, Reading, spell

if TYPE_CHECKING:
    from python_calamine import CalamineSheet, CalamineWorkbook

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
"""How workbooks start: as a zip archive, or as the compound file of Excel before 2007."""
DAMAGED = "This workbook is damaged, locked by a password or of an unknown kind. Save it as CSV."
_LIKE_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")


def open_workbook(raw: bytes, settings: TableSettings) -> Source:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    with _library_errors():
        book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
        found = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = tuple(sheet.name for sheet in found)
    if settings.sheet is not None and settings.sheet not in names:
        raise InputError(
            f"There is no sheet {settings.sheet!r}.{suggest(settings.sheet, names)} "
            f"Set data.sheet to one of: {', '.join(names)}."
        )
    visible = [sheet.name for sheet in found if sheet.visible == SheetVisibleEnum.Visible]
    sheet = _first_with_data(book, visible if settings.sheet is None else [settings.sheet])
    reading = Reading(None, None, None, header=False, sheet=sheet.name, sheets=names)
    return Source(_rows(sheet, settings.decimal or "point"), sheet.total_height + 1, reading)


def _first_with_data(book: CalamineWorkbook, names: list[str]) -> CalamineSheet:
    """The first sheet shaped like a table, which passes over a cover sheet of a few lines."""
    narrow = None
    for name in names:
        with _library_errors():
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        if sheet.height > 1 and sheet.width > 1:
            return sheet
        if narrow is None and sheet.height:
            narrow = sheet
    if narrow is None:
        raise InputError("The sheet is empty. Choose another file, or set data.sheet.")
    return narrow


def _rows(sheet: CalamineSheet, mark: Mark) -> Iterator[Row]:
    with _library_errors():
        # The empty rows above the data are included, so the count matches the spreadsheet's.
        for number, values in enumerate(sheet.iter_rows(), start=1):
            yield number, [_as_text(value, mark) for value in values]


def _as_text(value: object, mark: Mark) -> str:
    """The cell as it would be saved in a CSV file, so that one set of rules reads both."""
    if isinstance(value, float):
        text = spell(value)
        if _LIKE_THOUSANDS.fullmatch(text):
            text += "0"  # a stored number is never in doubt, so it must not look so
        return text if mark == "point" else text.replace(".", ",")
    if isinstance(value, bool):
        return str(value).upper()
    return str(value).replace("\0", "")


@contextmanager
def _library_errors() -> Iterator[None]:
    try:
        yield
    except BaseException as error:
        if "Cell limit exceeded" in str(error):
            raise InputError(
                "The sheet spans too many cells. Delete any stray ones far from the table."
            ) from error
        # A panic in the library's Rust code is no `Exception`, and has no class to import.
        if isinstance(error, Exception) or type(error).__name__ == "PanicException":
            raise InputError(DAMAGED) from error
        raise
