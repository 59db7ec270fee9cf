"""Labelled grey images, as they were read."""

from dataclasses import dataclass

from learnscope.base.arrays import Bytes


@dataclass(frozen=True, eq=False)
class ImageSet:
    name: str
    pixels: Bytes
    """(count, height, width), C-ordered and writable. 0 is blank and 255 is full ink."""
    labels: Bytes
    """(count,), as numbered in the files: they need not start at 0."""
    test_from: int | None
    """Where the set's own test images begin, or None if it has no test files."""
    notes: tuple[str, ...] = ()
    """What the reader decided that the user should know."""
