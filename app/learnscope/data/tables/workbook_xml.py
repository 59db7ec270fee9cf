"""Two things about a sheet that the workbook library does not tell, read from the file's XML."""

import re
from xml.etree import ElementTree
from zipfile import ZipFile

Place = tuple[int, int]
"""A row and a column, each from 0."""

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_FORMULA = re.compile(
    rb'<c r="(?P<column>[A-Z]{1,3})(?P<row>\d+)"(?P<attributes>[^>]*)>\s*'
    rb"<f(?:[^>]*/>|[^>]*>[^<]*</f>)\s*(?:<v>(?P<value>[^<]*))?"
)


def uncalculated_cells(archive: ZipFile, sheet: str) -> list[Place]:
    """The formulas in an Excel sheet that a program wrote and no spreadsheet has worked out."""
    book = archive.read("xl/workbook.xml")
    formulas = list(_FORMULA.finditer(archive.read(_path_of(archive, book, sheet))))
    # XlsxWriter stores 0 for every formula, and asks for them all to be worked out on opening.
    only_zeros = all(formula["value"] == b"0" for formula in formulas)
    if not (only_zeros and b'fullCalcOnLoad="1"' in book):
        # A formula of the type "str" has been worked out, and may well give "".
        formulas = [f for f in formulas if not f["value"] and b't="str"' not in f["attributes"]]
    return [(int(formula["row"]) - 1, _column_of(formula["column"])) for formula in formulas]


def _path_of(archive: ZipFile, book: bytes, sheet: str) -> str:
    sheets = ElementTree.fromstring(book).iterfind(".//{*}sheet")
    entry = next(each for each in sheets if each.get("name") == sheet)
    link = next(value for key, value in entry.items() if key.endswith("}id"))
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    target = next(each.attrib["Target"] for each in links if each.get("Id") == link)
    return target[1:] if target.startswith("/") else f"xl/{target}"


def _column_of(letters: bytes) -> int:
    number = 0
    for letter in letters:
        number = 26 * number + letter - ord("A") + 1
    return number - 1


def opendocument_merges(archive: ZipFile, sheet: str) -> list[tuple[Place, Place]]:
    """The first and the last cell of each merged range."""
    content = archive.read("content.xml")
    if b"-spanned" not in content:
        return []
    tables = ElementTree.fromstring(content).iter(f"{_TABLE}table")
    table = next(each for each in tables if each.get(f"{_TABLE}name") == sheet)
    merges = []
    top = 0
    for row in table.iter(f"{_TABLE}table-row"):
        left = 0
        for cell in row:
            bottom = top + _count(cell, "rows-spanned") - 1
            right = left + _count(cell, "columns-spanned") - 1
            if (bottom, right) != (top, left):
                merges.append(((top, left), (bottom, right)))
            left += _count(cell, "columns-repeated")
        top += _count(row, "rows-repeated")
    return merges


def _count(element: ElementTree.Element, what: str) -> int:
    return int(element.get(f"{_TABLE}number-{what}", 1))
