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
from learnscope.data.dataset import Mark
from learnscope.data.tables.cells import SEPARATOR, TextColumn, spell
from learnscope.data.tables.numerals import TRUTHS, as_name, read_number
from learnscope.data.tables.table import MAX_CATEGORIES
from learnscope.data.tables.wording import quote

Coder = Callable[[str], float]
"""From a name to its position among some categories, or NaN if it is none of them."""

_DOUBLED = re.compile(r"(?:(.)\1)+")
_SHORT_WORDS = frozenset({"no", "ok", "si", "sí", "ja", "on", "up"})
_EXACT_DIGITS = 15
"""Two numbers with more digits than this may differ and yet be the same float."""


def _value(name: str, mark: Mark) -> float | None:
    number = read_number(name, mark) if len(name) <= _EXACT_DIGITS else None
    return number if number is not None and math.isfinite(number) else None


@lru_cache(4 * MAX_CATEGORIES)
def _meaning(name: str, mark: Mark) -> str:
    """The same for all spellings of one category: 1 and 1.0, or Yes, yes and "Yes.".

    3.1 and 3.10 may be two versions or chapters, so fractions stay as written. So do codes, such
    as A and a, CO and Co, or the genotype AaBb.
    """
    if (number := _value(name, mark)) is not None:
        return spell(number) if number.is_integer() else name
    plain = name.casefold().removesuffix(".")
    is_code = len(plain) < 3 and plain not in _SHORT_WORDS
    usual = (name.lower(), name.upper(), name.capitalize(), name.title())
    return name if is_code or name not in usual or _DOUBLED.fullmatch(plain) else plain


def loose_meaning(name: str, mark: Mark) -> str:
    """What is left of a name once pandas has read it: TRUE is 1, and 1.50 is 1.5."""
    number = TRUTHS.get(name.lower(), _value(name, mark))
    return _meaning(name, mark) if number is None else spell(number)


def count_names(text: TextColumn, missing: frozenset[str]) -> Counter[str] | None:
    """None if there are so many that this is free text."""
    names: Counter[str] = Counter()
    for block in text.blocks:
        for cell, count in Counter(block.split(SEPARATOR)).items():
            if (name := as_name(cell)) not in missing:
                names[name] += count
        if len(names) > MAX_CATEGORIES:
            return None
    return names


def usual_spellings(names: Counter[str], mark: Mark) -> list[str]:
    """Of the names that mean the same, only the commonest."""
    rarest_first = sorted(sorted(names, reverse=True), key=names.__getitem__)
    return list({_meaning(name, mark): name for name in rarest_first}.values())


def coder(categories: Sequence[str], their_mark: Mark = "point", mark: Mark = "point") -> Coder:
    """A name that is no category takes the place of the only one that means the same."""
    exact = {name: float(code) for code, name in enumerate(categories)}
    exact = {as_name(name): code for name, code in exact.items()} | exact
    twins: dict[str, list[float]] = {}
    for code, name in enumerate(categories):
        twins.setdefault(loose_meaning(name, their_mark), []).append(float(code))

    def code_of(name: str) -> float:
        if name in exact:
            return exact[name]
        found = twins.get(loose_meaning(name, mark), [])
        return found[0] if len(found) == 1 else math.nan

    return code_of


def encode(text: TextColumn, code_of: Coder, progress: Progress) -> Floats:
    """The code of every cell, asking `code_of` only about cells that it has not just seen."""
    codes = array("d")
    known: dict[str, float] = {}
    for block in text.blocks:
        cells = block.split(SEPARATOR)
        if len(known) > 10 * MAX_CATEGORIES:
            known.clear()
        for cell in dict.fromkeys(cells):
            if cell not in known:
                known[cell] = code_of(as_name(cell))
        codes.extend(map(known.__getitem__, cells))
        progress(len(codes) / len(text))
    return np.frombuffer(codes)


def categorise(
    text: TextColumn, names: Counter[str], mark: Mark, progress: Progress, *, as_written: bool
) -> tuple[tuple[str, ...], Floats, str | None]:
    """The sorted categories, each cell's code, and a note if spellings were taken together."""
    categories = in_order(names if as_written else usual_spellings(names, mark), mark)
    usual = {_meaning(name, mark): name for name in categories}
    codes = {name: float(code) for code, name in enumerate(categories)}
    note = None
    for twin in sorted(names.keys() - codes.keys()):
        category = usual[_meaning(twin, mark)]
        codes[twin] = codes[category]
        note = note or (
            f"In column {text.name!r}, {quote(twin)} counts as {quote(category)}. To keep them "
            "apart, name it in data.categories."
        )
    cells = encode(text, lambda name: codes.get(name, math.nan), progress)
    if not (note or as_written):
        note = _note_on_near_twins(text.name, categories, mark)
    return categories, cells, note


def _note_on_near_twins(column: str, categories: Sequence[str], mark: Mark) -> str | None:
    seen: dict[str, str] = {}
    for name in categories:
        likeness = loose_meaning(name, mark).casefold().rstrip(".,;!")
        if (other := seen.setdefault(likeness, name)) != name:
            return (
                f"In column {column!r}, {quote(other)} and {quote(name)} are different categories."
            )
    return None


def in_order(names: Iterable[str], mark: Mark) -> tuple[str, ...]:
    """Numbers first and by size, so that 2 comes before 10. Then words."""

    def key(name: str) -> tuple[float, str]:
        number = read_number(name, mark)
        return (math.inf if number is None or math.isnan(number) else number), name

    return tuple(sorted(names, key=key))
