"""Reading a column as categories."""

import math
import re
from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

import numpy as np

from learnscope.base.arrays import Floats
from learnscope.base.progress import Progress
from learnscope.data.tables.grid import SEPARATOR, TextColumn
from learnscope.data.tables.numerals import MISSING, read_number, tidy
from learnscope.data.tables.table import MAX_CATEGORIES, Mark

_WHOLE = re.compile(r"(-?\d+)[.,]00?")
_DOUBLED = re.compile(r"(?:(.)\1)+")
_SHORT_WORDS = frozenset({"no", "ok", "si", "sí", "ja", "on", "up"})


@lru_cache(2 * MAX_CATEGORIES)
def category_name(cell: str) -> str | None:
    """The category that a cell stands for, or None if it is missing. 2.0 is the same as 2."""
    name = tidy(cell)
    whole = _WHOLE.fullmatch(name)
    return None if name in MISSING else whole[1] if whole else name


def _folded(name: str) -> str:
    """Words lose their case. Codes keep it: A and a, CO and Co, or genotypes such as AaBb."""
    plain = name.casefold().removesuffix(".")
    is_code = len(plain) < 3 and plain not in _SHORT_WORDS
    usual = (name.lower(), name.upper(), name.capitalize(), name.title())
    return name if is_code or name not in usual or _DOUBLED.fullmatch(plain) else plain


def count_names(text: TextColumn) -> Counter[str] | None:
    """None if there are so many that this is free text."""
    names: Counter[str] = Counter()
    for block in text.blocks:
        for cell, count in Counter(block.split(SEPARATOR)).items():
            if name := category_name(cell):
                names[name] += count
        if len(names) > MAX_CATEGORIES:
            return None
    return names


def usual_spellings(names: Counter[str]) -> list[str]:
    """Of Yes, yes, YES and "Yes.", only the commonest."""
    rarest_first = sorted(sorted(names, reverse=True), key=names.__getitem__)
    return list({_folded(name): name for name in rarest_first}.values())


def coder(categories: Sequence[str]) -> Callable[[str], float]:
    """Gives a name's position, or that of its only twin in another case, or else NaN."""
    exact = {name: float(code) for code, name in enumerate(categories)}
    twins = Counter(map(_folded, categories))
    folded = {_folded(name): code for name, code in exact.items() if twins[_folded(name)] == 1}
    return lambda name: exact.get(name, folded.get(_folded(name), math.nan))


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
