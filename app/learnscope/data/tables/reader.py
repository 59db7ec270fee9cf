"""Reading a file into a `Table`: first as a grid of text, then one column at a time."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

import numpy as np

from learnscope.base.arrays import Floats
from learnscope.base.errors import InputError
from learnscope.base.progress import Progress, unwatched
from learnscope.data.dataset import Column
from learnscope.data.tables.categorical import coder, count_names, encode, in_order, usual_spellings
from learnscope.data.tables.decimals import Choice, choose_marks
from learnscope.data.tables.grid import TextColumn, read_grid
from learnscope.data.tables.identifiers import is_left_out
from learnscope.data.tables.numerals import is_word, tidy
from learnscope.data.tables.numeric import MANY_VALUES, read_numbers
from learnscope.data.tables.settings import TableSettings
from learnscope.data.tables.stages import while_converting, while_splitting
from learnscope.data.tables.table import PREVIEW_ROWS, Reading, Table, position_of
from learnscope.data.tables.units import find_unit, unit_of, without_unit
from learnscope.data.tables.wording import naming, quote

SUFFIXES = frozenset(
    {".csv", ".tsv", ".tab", ".txt", ".data", ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"}
)
FEWEST_AMOUNTS = 6
"""With fewer different values, such as 1A, 2A and 3A, what follows a number may be no unit."""


@dataclass(frozen=True, eq=False)
class _Typed:
    column: Column
    cells: Floats
    note: str | None = None
    fault: str | None = None


def read_table(path: Path, settings: TableSettings, progress: Progress = unwatched) -> Table:
    """Every column of a text table or workbook. Whatever `settings` leaves open is worked out."""
    with naming(path.name):
        grid = read_grid(path, settings, while_splitting(progress))
        texts = [text for text in grid.columns if text.named or not text.is_blank()]
        _check_types([text.name for text in texts], settings)
    reading = grid.reading
    preview = tuple(islice(zip(*(map(tidy, text) for text in texts), strict=True), PREVIEW_ROWS))
    units = [_unit(text, settings) for text in texts]
    bare = [without_unit(t, unit) if unit else t for t, unit in zip(texts, units, strict=True)]
    choices = choose_marks(bare, reading, settings.decimal)
    typed = []
    for at, (text, choice, unit) in enumerate(zip(texts, choices, units, strict=True)):
        report = while_converting(progress, at, len(texts))
        amounts = _read_amounts(bare[at], unit, choice, settings, report) if unit else None
        typed.append(amounts or _read_column(text, choice, settings, report))
        for done in (text, bare[at]):
            done.blocks.clear()  # the text makes room for the numbers as we go
    identifiers = frozenset(
        text.name
        for text, one in zip(texts, typed, strict=True)
        if not one.fault
        and is_left_out(
            one.column, one.cells, first=text is texts[0], named=text.named, header=reading.header
        )
    )
    progress(1)

    marks = [c.mark for c, one in zip(choices, typed, strict=True) if one.column.categories is None]
    return Table(
        name=path.name,
        columns=tuple(one.column for one in typed),
        cells=tuple(one.cells for one in typed),
        reading=replace(reading, decimal=max(marks, key=marks.count, default=settings.decimal)),
        preview=preview,
        identifiers=identifiers,
        notes=(
            *grid.notes,
            *_notes_on_guesses(texts, reading, settings),
            *(one.note for one in typed if one.note),
        ),
        faults={one.column.name: one.fault for one in typed if one.fault},
    )


def _check_types(names: Sequence[str], settings: TableSettings) -> None:
    for name in settings.categories:
        position_of(name, names, "data.categories")
    for name in settings.numbers:
        position_of(name, names, "data.numbers")
        if name in settings.categories:
            raise InputError(f"{name!r} is in both data.numbers and data.categories. Choose one.")


def _unit(text: TextColumn, settings: TableSettings) -> str | None:
    if text.name in settings.categories:
        return None
    return find_unit(text, 1 if text.name in settings.numbers else FEWEST_AMOUNTS)


def _read_amounts(
    bare: TextColumn, unit: str, choice: Choice, settings: TableSettings, progress: Progress
) -> _Typed | None:
    """None if it does better as categories, as `1yrs` to `9yrs` and `10+yrs` do."""
    found = _read_column(bare, choice, settings, progress)
    if found.column.categories is not None:
        return None
    if found.fault and len(np.unique(found.cells[:10_000])) <= MANY_VALUES:
        return None
    note = f"Column {bare.name!r} is read as numbers, without the unit {unit!r}. {found.note or ''}"
    return replace(found, column=Column(bare.name, unit=unit), note=note.strip())


def _read_column(
    text: TextColumn, choice: Choice, settings: TableSettings, progress: Progress
) -> _Typed:
    name = text.name
    if name not in settings.categories:
        insist = name in settings.numbers
        if numbers := read_numbers(text, choice, progress, insist=insist):
            note = numbers.note_on_words() if insist else None
            return _Typed(
                Column(name), numbers.values, note, numbers.fault(words_are_missing=insist)
            )

    if (names := count_names(text)) is None:
        return _Typed(Column(name, ()), np.broadcast_to(np.nan, len(text)))
    as_written = name in settings.categories
    categories = in_order(names if as_written else usual_spellings(names), choice.mark)
    code_of = coder(categories)
    note = None if as_written else _note_on_categories(name, categories)
    if twin := min(names.keys() - categories, default=None):
        note = (
            f"In column {name!r}, {quote(twin)} counts as "
            f"{quote(categories[int(code_of(twin))])}. To keep them apart, name it in "
            "data.categories."
        )
    return _Typed(Column(name, categories), encode(text, code_of, progress), note)


def _note_on_categories(name: str, categories: tuple[str, ...]) -> str | None:
    """A warning if the categories may not be what the file's author meant."""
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
    spellings: dict[str, str] = {}
    for word in words:
        if (other := spellings.setdefault(word.casefold().rstrip(".,;!"), word)) != word:
            return f"In column {name!r}, {quote(other)} and {quote(word)} are different categories."
    return None


def _notes_on_guesses(
    texts: list[TextColumn], reading: Reading, settings: TableSettings
) -> Iterable[str]:
    if settings.sheet is None and len(reading.sheets) > 1:
        yield f"Read the sheet {reading.sheet!r}. Set data.sheet for another."
    if settings.header is not None:
        return
    if not reading.header:
        yield "The first row is read as data. If it names the columns, set data.header to true."
    elif not all(is_word(text.name) for text in texts):
        yield "The first row is read as column names. If it is data, set data.header to false."
