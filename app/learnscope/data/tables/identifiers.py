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
_DATE = re.compile(
    rf"(\d{{4}}([-/.]{_DAY}){{2}}|({_DAY}[-/.]){{2}}\d{{4}}|({_DAY}[-/]){{2}}\d\d)([ T].*)?"
)
_SAMPLE = 50_000


def reason_to_leave_out(column: Column, cells: Floats) -> str:
    """Why `is_left_out` said yes, in words for a note."""
    if column.categories == ():
        return "free text, with too many different values"
    if np.isnan(cells).all():
        return "empty"
    if is_calendar(column):
        return "dates, which new rows are unlikely to repeat"
    if column.categories and len(column.categories) < np.count_nonzero(~np.isnan(cells)):
        return "different in most rows, like an identifier"
    return "a row identifier, which would teach nothing about new rows"


def is_left_out(column: Column, cells: Floats, *, first: bool, named: bool, header: bool) -> bool:
    """Whether a column names the rows, is free text, holds dates or is empty."""
    count = int(np.count_nonzero(~np.isnan(cells)))
    if count == 0 or is_calendar(column):
        return True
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
    return column.width > 10 and all(map(_DATE.fullmatch, column.categories or ()))


def _are_whole(cells: Floats) -> bool:
    return bool((np.isnan(cells) | (cells == np.floor(cells))).all())
