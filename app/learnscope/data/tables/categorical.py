"""Reading a column as categories."""

import math
import re
from array import array
from collections.abc import Callable, Iterable

import numpy as np

from learnscope.base.arrays import Floats
from learnscope.base.progress import Progress
from learnscope.data.tables.grid import SEPARATOR, TextColumn
from learnscope.data.tables.numerals import MISSING, read_number, tidy
from learnscope.data.tables.table import MAX_CATEGORIES, Mark

_WHOLE = re.compile(r"(-?\d+)[.,]00?")


def category_name(cell: str) -> str | None:
    """The category that a cell stands for, or None if it is missing. 2.0 is the same as 2."""
    name = tidy(cell)
    whole = _WHOLE.fullmatch(name)
    return None if name in MISSING else whole[1] if whole else name


def find_categories(text: TextColumn, mark: Mark) -> tuple[str, ...] | None:
    """The sorted categories, or None if there are so many that this is free text."""
    cells: set[str] = set()
    names: set[str] = set()
    for block in text.blocks:
        new = set(block.split(SEPARATOR)) - cells
        cells |= new
        names.update(filter(None, map(category_name, new)))
        if len(names) > MAX_CATEGORIES:
            return None
    return in_order(names, mark)


def encode(text: TextColumn, code_of: Callable[[str], float], progress: Progress) -> Floats:
    """The code of every cell, asking `code_of` only about cells that it has not just seen."""
    codes = array("d")
    known: dict[str, float] = {}
    for block in text.blocks:
        cells = block.split(SEPARATOR)
        if len(known) > 10 * MAX_CATEGORIES:
            known.clear()
        for cell in dict.fromkeys(cells):
            if cell not in known:
                name = category_name(cell)
                known[cell] = math.nan if name is None else code_of(name)
        codes.extend(map(known.__getitem__, cells))
        progress(len(codes) / len(text))
    return np.frombuffer(codes)


def in_order(names: Iterable[str], mark: Mark) -> tuple[str, ...]:
    """Numbers first and by size, so that 2 comes before 10. Then words."""

    def key(name: str) -> tuple[float, str]:
        number = read_number(name, mark)
        return (math.inf if number is None or math.isnan(number) else number), name

    return tuple(sorted(names, key=key))
