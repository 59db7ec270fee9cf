"""Numbers that are all written with one unit, as in `35 min`."""

import re
from collections import Counter
from dataclasses import replace

from learnscope.data.tables.cells import SEPARATOR, TextColumn
from learnscope.data.tables.numerals import NO_NUMBER, tidy

_WITH_UNIT = re.compile(r"[-+−]?\d[\d., ]*?(?<=\d) ?((?:°|[^\W\d_])[^\d\s,]{0,11})")
_LETTER_AFTER_DIGIT = re.compile(r"[^\0-@](?<=[\d\s].)")
_NO_UNITS = frozenset({"am", "pm", "st", "nd", "rd", "th", "k", "M", "bn"})
"""What follows a number and changes its meaning."""
_CELLS_ASKED = 500
FEWEST_AMOUNTS = 6
"""With fewer different values, such as 1A, 2A and 3A, what follows a number may be no unit."""


def unit_of(cell: str) -> str | None:
    """In the singular, so that `1 day` agrees with `2 days`."""
    found = _WITH_UNIT.fullmatch(tidy(cell))
    return found and (found[1].removesuffix("s") if len(found[1]) > 3 else found[1])


def find_unit(text: TextColumn, least: int) -> str:
    """The unit of nine cells in ten, if at least this many different ones have it. Else empty."""
    if not _LETTER_AFTER_DIGIT.search(text.blocks[0], 0, 20 * _CELLS_ASKED):
        return ""
    every = SEPARATOR.join(text.blocks[:: len(text.blocks) // 8 + 1]).split(SEPARATOR)
    cells = Counter(every[:: len(every) // _CELLS_ASKED + 1])
    units = {cell: unit_of(cell) for cell in cells if tidy(cell).lower() not in NO_NUMBER}
    for unit, different in Counter(units.values()).most_common(1):
        share = sum(cells[c] for c in units if units[c] == unit) / sum(cells[c] for c in units)
        if unit and different >= least and share >= 0.9 and unit not in _NO_UNITS:
            return unit
    return ""


def without_unit(text: TextColumn, unit: str) -> TextColumn:
    """A cell in some other unit is left as it is, and so is reported as a word among numbers."""
    if not unit:
        return text
    plural = "s?" if len(unit) > 2 else ""
    ending = re.compile(rf"(?<=\d)\s*{re.escape(unit)}{plural}\s*(?={SEPARATOR}|$)")
    return replace(text, blocks=[ending.sub("", block) for block in text.blocks])
