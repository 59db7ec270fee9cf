"""Columns that would mislead a learner, and so are left out unless they are asked for.

A tree that splits on a row's name is perfect on its training rows and has learned nothing.
"""

import re

import numpy as np

from learnscope.base.arrays import Floats
from learnscope.data.dataset import Column

_SAYS_ID = re.compile(
    r"(?i:(^|[\W_])(id|uuid|identifier)$|^id[\W_]|^(index|idx|row|#|unnamed: \d+)$|^row.?names?$)"
    r"|[a-z](Id|ID)$"
)
_SAYS_COUNTER = re.compile(
    r"(?i)(^|[\W_])(no|nr|num|number|n[°º]?|№|index|day|sample|case|obs|observation|example|instance"
    r"|record|item|subject|patient|student|participant|serial)\.?$|id$"
)
_DAY = r"(0?[1-9]|[12]\d|3[01])"
_MONTH = r"[^\W\d_]{3,10}\.?"  # a word in any language
_ENGLISH = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_DATE = re.compile(
    rf"""([^\W\d_]{{2,10}}[.,]*\ )?                          # Sat,
    ( \d{{4}}([-/.]{_DAY}){{2}}                               # 2026-01-10
    | ({_DAY}[-/.]\ ?){{2}}\d{{4}} | ({_DAY}[-/]){{2}}\d\d    # 10.01.2026, 1/10/26
    | (\d\d\.){{2}}\d\d                                       # 10.01.26
    | {_DAY}(st|nd|rd|th|er|\.)?[-/\ ]?(de\ |of\ )?{_MONTH},?[-/\ ]?(de\ )?(\d\d){{1,2}}
    | {_MONTH}[-/\ ]{_DAY}(st|nd|rd|th)?,?[-/\ ](\d\d){{1,2}}   # Jan 10, 2026
    | \d{{4}}[-/\ ]{_MONTH}[-/\ ]{_DAY}                       # 2026-Jan-10
    | \d{{4}}[年년]\ ?\d\d?[月월]\ ?\d\d?[日일]
    | (19|20)\d\d-(0[1-9]|1[012]) | {_MONTH}[-\ ](19|20)\d\d  # 2026-01, January 2026
    | {_DAY}-(?i:{_ENGLISH}) | (?i:{_ENGLISH})-\d\d           # 10-Jan, Jan-26
    | \d\d?:\d\d:\d\d                                         # 13:45:00
    )(,?[\ T].*)?""",
    re.VERBOSE,
)
_SAYS_DATE = re.compile(r"(?i:(^|[\W_])(date|datum|fecha)($|[\W_]))|[a-z]Date$")
_SAMPLE = 50_000


def reason_to_leave_out(
    column: Column, cells: Floats, *, first: bool, named: bool, header: bool
) -> str | None:
    """In words for a note. None if the column will do as a feature."""
    count = int(np.count_nonzero(~np.isnan(cells)))
    if column.categories == ():
        return "free text, with too many different values"
    if count == 0:
        return "empty"
    if is_calendar(column) or _are_numbered_days(column, cells):
        return "dates, which new rows are unlikely to repeat"
    if not _names_rows(column, cells, count, first=first, named=named, header=header):
        return None
    if column.categories and len(column.categories) < count:
        return "different in most rows, like an identifier"
    return "a row identifier, which would teach nothing about new rows"


def _names_rows(
    column: Column, cells: Floats, count: int, *, first: bool, named: bool, header: bool
) -> bool:
    # pandas and R save their row index as a first column with a blank in the header.
    says_id = bool(_SAYS_ID.search(column.name)) or (first and header and not named)
    if column.categories is not None:
        different = len(column.categories)
        if different == count:
            return count >= 5 or (says_id and count > 1)
        return different > count / 2 and (says_id or different > 50)

    # Numbers need more than being all different, which any measurement is. Even x = 1, 2, 3...
    # may be a real feature, so the name decides, or the lack of one.
    sample = cells[:_SAMPLE]
    if says_id:
        return _are_whole(sample) and len(np.unique(sample)) > len(sample) / 2
    if not first or len(sample) < 3 or not _are_whole(sample):
        return False
    counts_up = bool((np.diff(np.sort(sample)) == 1).all())
    if named:
        return counts_up and bool(_SAYS_COUNTER.search(column.name))
    return counts_up and len(sample) >= 20


def is_calendar(column: Column) -> bool:
    """Whether it has many different dates, and perhaps a word such as "unknown" among them."""
    dates = sum(bool(_DATE.fullmatch(name)) for name in column.categories or ())
    return dates > 10 and dates >= 0.9 * column.width


def _are_numbered_days(column: Column, cells: Floats) -> bool:
    """Whether it has many dates as a spreadsheet keeps them, 46032, or written as 20260110."""
    if column.categories is not None or not _SAYS_DATE.search(column.name):
        return False
    days = np.unique(cells[:_SAMPLE][~np.isnan(cells[:_SAMPLE])])
    spans = ((10_000, 80_000), (1900_00_00, 2100_00_00))
    return len(days) > 10 and any(low < days[0] and days[-1] < high for low, high in spans)


def _are_whole(cells: Floats) -> bool:
    return bool((np.isnan(cells) | (cells == np.floor(cells))).all())
