"""Giving one column its type: numbers, numbers with a unit, or categories."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from learnscope.base.arrays import Floats
from learnscope.base.progress import Progress
from learnscope.data.dataset import Column
from learnscope.data.tables.categorical import categorise, count_names
from learnscope.data.tables.cells import TextColumn
from learnscope.data.tables.decimals import Choice
from learnscope.data.tables.numerals import MISSING, NO_VALUE, is_word
from learnscope.data.tables.numeric import MANY_VALUES, read_numbers
from learnscope.data.tables.units import FEWEST_AMOUNTS, unit_of
from learnscope.data.tables.wording import quote

Wanted = Literal["numbers", "categories"] | None
"""The type that a setting or the file's own header asks for."""


@dataclass(frozen=True, eq=False)
class Typed:
    column: Column
    cells: Floats
    note: str | None = None
    fault: str | None = None


def read_amounts(
    bare: TextColumn, unit: str, choice: Choice, wanted: Wanted, progress: Progress
) -> Typed | None:
    """None if it does better as categories, as `1yrs` to `9yrs` and `10+yrs` do."""
    found = _as_numbers(bare, choice, progress, insist=wanted == "numbers")
    if found is None or (found.fault and len(np.unique(found.cells[:10_000])) <= MANY_VALUES):
        return None
    note = f"Column {bare.name!r} is read as numbers, without the unit {unit!r}. {found.note or ''}"
    return replace(found, column=replace(found.column, unit=unit), note=note.strip())


def read_column(text: TextColumn, choice: Choice, wanted: Wanted, progress: Progress) -> Typed:
    as_written = wanted == "categories"
    if not as_written and (found := _as_numbers(text, choice, progress, insist=bool(wanted))):
        return found
    names = count_names(text, NO_VALUE if as_written else MISSING)
    if names is None:
        return Typed(Column(text.name, ()), np.broadcast_to(np.nan, len(text)))
    categories, cells, note = categorise(text, names, choice.mark, progress, as_written=as_written)
    if not as_written:
        note = note or _note_on_numbers(text.name, categories)
    return Typed(Column(text.name, categories, decimal=choice.mark), cells, note)


def _as_numbers(
    text: TextColumn, choice: Choice, progress: Progress, *, insist: bool
) -> Typed | None:
    numbers = read_numbers(text, choice, progress, insist=insist)
    if numbers is None:
        return None
    column = Column(text.name, unit=numbers.sign, decimal=choice.mark if choice.matters else None)
    note = numbers.note_on_words() if insist else None
    fault = numbers.fault(words_are_missing=insist)
    if not insist:
        fault = fault or numbers.fault_of_signs()
    return Typed(column, numbers.values, note, fault)


def _note_on_numbers(name: str, categories: tuple[str, ...]) -> str | None:
    """A warning if the data's author may have meant the categories as numbers."""
    words = [category for category in categories if is_word(category)]
    units = set(map(unit_of, words))
    if words and len(words) <= len(categories) / 2 and len(categories) > 2:
        return (
            f"Column {name!r} is read as categories, because of {quote(words[0])} among its "
            "numbers. Name it in data.numbers to count words as missing."
        )
    if len(words) >= FEWEST_AMOUNTS and None not in units and len(units) > 1:
        return (
            f"Column {name!r} is read as categories, because its units differ. To use it as "
            "numbers, write them all in one unit."
        )
    return None
