"""One column's cells as they arrived, from a file or from Python, before it has a type."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, islice

from learnscope.base.arrays import Floats
from learnscope.data.dataset import Mark
from learnscope.data.tables.wording import quote

SEPARATOR = "\0"
"""Joins the cells of a block. No cell can hold it."""
BLOCK_ROWS = 4_000
_LIKE_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")
_PADDED = re.compile(r"(?<![^\0])(-?[1-9]\d{0,2}[.,]\d{3})0(?![^\0])")


@dataclass(eq=False)
class TextColumn:
    """Cells joined in blocks: a string for each cell would take ten times the room."""

    name: str
    named: bool
    """Whether the data gave it that name."""
    row_numbers: Sequence[int]
    blocks: list[str] = field(default_factory=list)
    in_file: bool = True
    """A file's rows are numbered as an editor shows them, and Python's by position from 0."""

    @staticmethod
    def of(name: str, named: bool, cells: list[str]) -> TextColumn:
        """Cells from Python."""
        starts = range(0, len(cells), BLOCK_ROWS)
        blocks = [SEPARATOR.join(cells[start : start + BLOCK_ROWS]) for start in starts]
        return TextColumn(name, named, range(len(cells)), blocks, in_file=False)

    def __len__(self) -> int:
        return len(self.row_numbers)

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(block.split(SEPARATOR) for block in self.blocks)

    def as_text(self) -> TextColumn:
        return self

    def cell(self, position: int) -> str:
        return next(islice(self, position, None))

    def holds(self, text: str) -> bool:
        """Whether this text is anywhere in any cell."""
        return any(text in block for block in self.blocks)

    def is_blank(self) -> bool:
        return not any(block.replace(SEPARATOR, "").strip() for block in self.blocks)

    def locate(self, cell: str) -> str:
        """The start of a message about the first cell with this text."""
        row = next(row for row, text in zip(self.row_numbers, self, strict=True) if text == cell)
        if self.in_file:
            return f"Row {row:,}, column {self.name!r} holds {quote(cell)}"
        return f"Column {self.name!r} holds {quote(cell)} at position {row:,}"


@dataclass(frozen=True, eq=False)
class NumberColumn:
    """Cells that Python already holds as numbers. They become text only to be categories."""

    name: str
    named: bool
    values: Floats

    def __len__(self) -> int:
        return len(self.values)

    def __iter__(self) -> Iterator[str]:
        return map(spell, self.values)

    def as_text(self) -> TextColumn:
        return TextColumn.of(self.name, self.named, list(self))


Cells = TextColumn | NumberColumn


def spell(number: float) -> str:
    """The shortest text that reads back as this number: 2, not 2.0."""
    return repr(float(number) + 0.0).removesuffix(".0")  # adding zero turns −0 into 0


def without_padding(text: TextColumn) -> TextColumn:
    """Takes off the 0 that `stored_number` added, for text that is going to be shown."""
    return replace(text, blocks=[_PADDED.sub(r"\1", block) for block in text.blocks])


def stored_number(number: float, mark: Mark = "point") -> str:
    """A number that was never text, written so that it can be read only one way."""
    text = spell(number)
    if _LIKE_THOUSANDS.fullmatch(text):
        text += "0"
    return text if mark == "point" else text.replace(".", ",")
