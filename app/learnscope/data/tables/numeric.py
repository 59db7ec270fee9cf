"""Reading a column as numbers, and telling when it is not one."""

import math
import re
from array import array
from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from learnscope.base.arrays import Floats
from learnscope.base.progress import Progress
from learnscope.base.words import counted
from learnscope.data.dataset import MAX_MAGNITUDE, Mark
from learnscope.data.tables.cells import SEPARATOR, Cells, TextColumn
from learnscope.data.tables.decimals import Choice
from learnscope.data.tables.numerals import (
    MISSING,
    NO_NUMBER,
    OTHER_MARK,
    SIGNS,
    TRUTHS,
    read_number,
    tidy,
)

_AS_NAN = dict.fromkeys(MISSING | NO_NUMBER, "nan")
# Blocks in which every thousands separator stands where it should.
_WELL_GROUPED = {
    mark: re.compile(rf"(?:(?:-?[1-9]\d{{0,2}}(?:[{sep}]\d{{3}})+(?!\d))?[^{sep}\0]*+\0)*+")
    for mark, sep in (("point", ","), ("comma", "."))
}
_SIGN = re.compile(f"[{''.join(SIGNS)}]")
_FEW_WORDS = 3
MANY_VALUES = 20


@dataclass(eq=False)
class Numbers:
    """A column read as numbers. Whatever else it holds is NaN in `values`."""

    text: TextColumn
    choice: Choice
    values: Floats = field(default_factory=lambda: np.empty(0))
    words: Counter[str] = field(default_factory=Counter)
    clashes: Counter[str] = field(default_factory=Counter)
    """Numbers that are written with the other decimal mark."""
    signs: dict[str, str] = field(default_factory=dict)
    """Each of % and the currency signs that occurs, with the first cell that has it."""

    @property
    def sign(self) -> str:
        """Those signs together: in a sound column, one or none."""
        return "".join(self.signs)

    def is_numeric(self) -> bool:
        """Whether any words are strays among numbers, and not categories in their own right."""
        words = self.words.total()
        if not words:
            return True
        present = self.values[np.isfinite(self.values)]
        numbers = len(present) + self.clashes.total()
        if numbers > words and words <= _stray_limit(numbers + words):
            return True
        # A word such as "unknown" may be common, yet measurements are still no categories.
        return len(self.words) <= _FEW_WORDS and len(np.unique(present[:10_000])) > MANY_VALUES

    def fault(self, *, words_are_missing: bool) -> str | None:
        """Why these numbers cannot be trusted, if they cannot."""
        locate = self.text.locate
        mark = self.choice.mark
        doubt = self.choice.doubt
        if doubt:
            return (
                f"{locate(doubt)}, whose mark may be for decimals or for thousands. "
                "Set data.decimal to point or comma."
            )
        if self.clashes and not words_are_missing:
            return (
                f"{locate(next(iter(self.clashes)))}, but the column is read with a decimal "
                f"{mark}. Correct the cell, or set data.decimal."
            )
        if self.words and not words_are_missing:
            return (
                f"{locate(next(iter(self.words)))}, but the column is mostly numbers. Correct the "
                "cell, or name the column in data.numbers (words count as missing) or "
                "data.categories."
            )
        return fault_of_size(self.text, self.values)

    def fault_of_signs(self) -> str | None:
        """$5 beside ¥900 cannot be compared, and 95 beside 57% is a hundred times too large."""
        currencies = [sign for sign in self.signs if sign != "%"]
        if len(currencies) > 1:
            return (
                f"{self.text.locate(self.signs[currencies[1]])}, but the column also has amounts "
                f"in {currencies[0]}. Write them all in one currency."
            )
        if "%" not in self.signs:
            return None
        pairs = list(zip(self.text, np.abs(self.values).tolist(), strict=True))
        shares = [cell for cell, size in pairs if "%" in tidy(cell) and size <= 1]
        bare = [cell for cell, size in pairs if size > 1 and "%" not in tidy(cell)]
        fix = "name the column in data.numbers to take it as it stands."
        if bare and len(shares) >= len(bare):
            locate = self.text.locate(bare[0])
            return f"{locate}, but the rest of the column is in per cent. Add the % sign, or {fix}"
        if bare and shares:
            locate = self.text.locate(shares[0])
            return f"{locate}, but the rest of the column is plain numbers. Drop the %, or {fix}"
        return None

    def note_on_words(self) -> str | None:
        strays = self.words + self.clashes
        if not strays:
            return None
        return (
            f"{self.text.locate(next(iter(strays)))}, which is no number: "
            f"{counted(strays.total(), 'such cell')} counted as missing."
        )


def fault_of_size(cells: Cells, values: Floats) -> str | None:
    too_large = np.abs(values) > MAX_MAGNITUDE
    if not too_large.any():
        return None
    text = cells.as_text()
    return (
        f"{text.locate(text.cell(int(too_large.argmax())))}, but numbers must be within "
        f"±{MAX_MAGNITUDE:g}. Correct the cell, or leave it empty."
    )


def read_numbers(
    text: TextColumn, choice: Choice, progress: Progress, *, insist: bool
) -> Numbers | None:
    """The column as numbers or, unless we insist, None as soon as it is plainly words."""
    numbers = Numbers(text, choice)
    values = array("d")
    any_number = False
    for block in text.blocks:
        part = _read_plain(block, choice.mark) or _read_each(block, numbers, truths_too=insist)
        values += part
        any_number = any_number or not all(map(math.isnan, part))
        progress(len(values) / len(text))
        if insist or not numbers.words:
            continue
        words_only = len(numbers.words) > _FEW_WORDS or not any_number
        if words_only and numbers.words.total() > _stray_limit(len(text)):
            return None
    numbers.values = np.frombuffer(values)
    return numbers if insist or numbers.is_numeric() else None


def _stray_limit(cells: int) -> int:
    return min(max(2, cells // 10), 1_000)


def _read_plain(block: str, mark: Mark) -> "array[float] | None":
    """The fast way, for a block that `float` understands once its marks are swapped."""
    thousands = "," if mark == "point" else "."
    if "_" in block:
        return None  # `float` would take 1_2 for twelve
    if thousands in block:
        if not _WELL_GROUPED[mark].fullmatch(block + SEPARATOR):
            return None
        block = block.replace(thousands, "")
    cells = block.replace(",", ".").replace("−", "-").split(SEPARATOR)
    for attempt in (cells, map(_AS_NAN.get, cells, cells)):
        try:
            return array("d", list(map(float, attempt)))
        except ValueError:
            continue
    return None


def _read_each(block: str, numbers: Numbers, *, truths_too: bool) -> "array[float]":
    """The careful way, once for each different cell."""
    cells = block.split(SEPARATOR)
    mark = numbers.choice.mark
    meanings = {}
    for cell, count in Counter(cells).items():
        number = read_number(cell, mark)
        if number is None and truths_too:
            number = TRUTHS.get(tidy(cell).lower())
        if number is None:
            is_word = read_number(cell, OTHER_MARK[mark]) is None
            (numbers.words if is_word else numbers.clashes)[cell] += count
        elif sign := _SIGN.search(tidy(cell)):
            numbers.signs.setdefault(sign[0], cell)
        meanings[cell] = math.nan if number is None else number
    return array("d", map(meanings.__getitem__, cells))
