"""Numbers that are all written with one unit, as in `35 min`."""

import re
from collections import Counter
from dataclasses import replace
from itertools import islice

from learnscope.data.tables.grid import SEPARATOR, TextColumn
from learnscope.data.tables.numerals import is_word, tidy

WITH_UNIT = re.compile(r"[-+−]?\d[\d., ]*?(?<=\d) ?((?:°|[^\W\d_])[^\d\s,]{0,11})")
_LETTER_AFTER_DIGIT = re.compile(r"[^\0-@](?<=[\d\s].)")
_CELLS_ASKED = 500


def without_unit(text: TextColumn, least: int) -> tuple[TextColumn, str | None]:
    """The column less its unit, if at least this many different cells have it, and a note.

    A cell in some other unit is left as it is, and so is reported as a word among numbers.
    """
    if not _LETTER_AFTER_DIGIT.search(text.blocks[0], 0, 20 * _CELLS_ASKED):
        return text, None
    cells = set(map(tidy, islice(text, _CELLS_ASKED)))
    units = Counter(found[1] for cell in sorted(cells) if (found := WITH_UNIT.fullmatch(cell)))
    if not units:
        return text, None
    (unit, count), words = units.most_common(1)[0], sum(map(is_word, cells))
    if not words or count < max(least, 0.8 * words):  # 2e5 is a number, and no word
        return text, None
    ending = re.compile(rf"(?<=\d)\s*{re.escape(unit)}\s*(?={SEPARATOR}|$)")
    bare = replace(text, blocks=[ending.sub("", block) for block in text.blocks])
    return bare, f"Column {text.name!r} is read as numbers, without the unit {unit!r}."
