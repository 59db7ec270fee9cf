"""From a sheet of an Excel or OpenDocument workbook to rows of text.

Only stored values are read: no formula is worked out and no macro is run.
"""

from __future__ import annotations

import io
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple, TypeGuard
from zipfile import ZipFile

from learnscope.base.errors import InputError, suggest
from learnscope.data.dataset import Mark
from learnscope.data.tables.cells import SEPARATOR, TextColumn, stored_number
from learnscope.data.tables.raw_rows import Expected, RawRows, Row, filled
from learnscope.data.tables.settings import TableSettings
from learnscope.data.tables.table import Reading
from learnscope.data.tables.workbook_xml import Place, opendocument_merges, uncalculated_cells

if TYPE_CHECKING:
    from python_calamine import CalamineSheet, CalamineWorkbook

_ZIP = b"PK\x03\x04"
SIGNATURES = (_ZIP, b"\xd0\xcf\x11\xe0")
"""How workbooks start: as a zip archive, or as the compound file of Excel before 2007."""
DAMAGED = "This workbook is damaged, locked by a password or of an unknown kind. Save it as CSV."
_UNCALCULATED = "=(not calculated)"
"""Stands for a formula that has no stored value."""

Merge = tuple[Place, Place]


def open_workbook(raw: bytes, settings: TableSettings, expected: Expected) -> RawRows:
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
    choices = [sheet.name for sheet in found if sheet.visible == SheetVisibleEnum.Visible]
    if (wanted := settings.sheet or expected.reading.sheet) in names:
        choices = [wanted]
    with _library_errors():
        archive = ZipFile(io.BytesIO(raw)) if raw.startswith(_ZIP) else None
    sheet = _first_with_data(book, choices, load_merges=not _has(archive, "content.xml"))
    with _library_errors():
        merges, uncalculated = _details(archive, sheet)
    rows = _rows(sheet, settings.decimal or expected.reading.decimal or "point", uncalculated)
    reading = Reading(None, None, None, header=False, sheet=sheet.name, sheets=names)
    return RawRows(_with_merges(rows, merges), sheet.total_height + 1, reading)


def fault_of_formulas(text: TextColumn) -> str | None:
    if not text.holds(_UNCALCULATED):
        return None
    return (
        f"Column {text.name!r} holds formulas with no stored values, as when a program wrote the "
        "workbook. Open it in a spreadsheet and save it, so that they are worked out."
    )


def _first_with_data(book: CalamineWorkbook, names: list[str], load_merges: bool) -> CalamineSheet:
    """The first sheet shaped like a table, which passes over a cover sheet of a few lines."""
    narrow = None
    for name in names:
        with _library_errors():
            sheet = book.get_sheet_by_name(name, load_merged_cells=load_merges)
        if sheet.height > 1 and sheet.width > 1:
            return sheet
        if narrow is None and sheet.height:
            narrow = sheet
    if narrow is None:
        raise InputError("The sheet is empty. Choose another file, or set data.sheet.")
    return narrow


def _has(archive: ZipFile | None, member: str) -> TypeGuard[ZipFile]:
    return archive is not None and member in archive.namelist()


def _details(archive: ZipFile | None, sheet: CalamineSheet) -> tuple[list[Merge], list[Place]]:
    """Its merged ranges and its formulas without values, counting columns from its first in use."""
    if _has(archive, "content.xml"):
        merges = opendocument_merges(archive, sheet.name)
    else:
        merges = sheet.merged_cell_ranges
    uncalculated = []
    if _has(archive, "xl/workbook.xml"):
        uncalculated = uncalculated_cells(archive, sheet.name)
    margin = (sheet.start or (0, 0))[1]

    def shifted(place: Place) -> Place:
        return place[0], place[1] - margin

    return [(shifted(a), shifted(b)) for a, b in merges], list(map(shifted, uncalculated))


def _rows(sheet: CalamineSheet, mark: Mark, uncalculated: list[Place]) -> Iterator[Row]:
    formulas = defaultdict(list)
    for row, column in uncalculated:
        formulas[row].append(column)
    with _library_errors():
        # The empty rows above the data are included, so the count matches the spreadsheet's.
        for row, values in enumerate(sheet.iter_rows()):
            cells = [_as_text(value, mark) for value in values]
            for column in formulas.get(row, ()):
                if 0 <= column < len(cells):
                    cells[column] = _UNCALCULATED
            yield row + 1, cells


class _Fill(NamedTuple):
    left: int
    right: int
    last_row: int
    value: str


def _with_merges(rows: Iterator[Row], merges: list[Merge]) -> Iterator[Row]:
    """A merged range stores its value in its first cell. Here every cell of it gets that value."""
    starting = defaultdict(list)
    for (top, left), (bottom, right) in merges:
        starting[top + 1].append((left, right, bottom + 1))
    in_force: list[_Fill] = []
    for number, cells in rows:
        continuing = [fill for fill in in_force if fill.last_row >= number]
        in_force = list(continuing)
        for left, right, last in starting.get(number, ()):
            is_title = right > left and len(filled(cells)) == 1 and not continuing
            if 0 <= left < len(cells) and not is_title:
                in_force.append(_Fill(left, min(right, len(cells) - 1), last, cells[left]))
        for left, right, _, value in in_force:
            cells[left : right + 1] = [value] * (right + 1 - left)
        yield number, cells


def _as_text(value: object, mark: Mark) -> str:
    """The cell as it would be saved in a CSV file, so that one set of rules reads both."""
    if isinstance(value, float):
        return stored_number(value, mark)
    if isinstance(value, bool):
        return str(value).upper()
    return str(value).replace(SEPARATOR, "")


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
