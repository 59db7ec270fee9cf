"""What picture to take, and what else an export can be."""

import re
from dataclasses import dataclass
from importlib.util import find_spec
from typing import Literal, NamedTuple

from learnscope.base.errors import InputError

SMALLEST = 160
LARGEST = 8192
MOST_FRAMES = {".gif": 500, ".mp4": 5000}
MOST_GIF_PIXELS = 300_000_000
"""A GIF is held in memory until it is written."""

Export = Literal[
    "picture", "animation", "steps", "curves", "data", "rules", "lesson", "predictions"
]


class Product(NamedTuple):
    title: str
    suffixes: tuple[str, ...]
    """The usual one first."""
    about: str


EXPORTS: dict[Export, Product] = {
    "picture": Product("Picture", (".png", ".svg"), "The scene or one view, as it is now."),
    "animation": Product(
        "Animation", (".gif", ".mp4"), "A stretch of the run, in evenly spaced frames."
    ),
    "steps": Product("Steps", (".csv",), "A row of arithmetic for each step of a stretch."),
    "curves": Product("Curves", (".csv",), "The points of the curves, up to this step."),
    "data": Product(
        "Data", (".csv",), "Each row with its label, its part and the present prediction."
    ),
    "lesson": Product(
        "Lesson", (".toml",), "These settings and points, with a first page to edit."
    ),
    "rules": Product("Rules", (".txt",), "The tree or model in view, as if/then rules."),
    "predictions": Product("Predictions", (".csv",), "Another table, with an answer for each row."),
}


def parse_size(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"(\d{1,6})\s*[xX×]\s*(\d{1,6})", text.strip())):
        raise InputError(f"The size cannot be {text!r}. It must be WIDTHxHEIGHT, such as 1280x800.")
    return int(match[1]), int(match[2])


@dataclass(frozen=True)
class PictureOptions:
    size: tuple[int, int] = (1280, 800)
    view: str | None = None
    """One card, or else the whole scene."""
    tab: str | None = None
    dark: bool = False
    frames: int = 1

    def __post_init__(self) -> None:
        width, height = self.size
        if not all(SMALLEST <= side <= LARGEST for side in self.size):
            raise InputError(
                f"The size cannot be {width}x{height}. It must be WIDTHxHEIGHT, "
                f"with each from {SMALLEST} to {LARGEST}."
            )

    def check_for(self, suffix: str) -> None:
        """Refuse, before any work is done, an animation that could not be written."""
        if suffix not in MOST_FRAMES:
            return
        if suffix == ".mp4" and not find_spec("av"):
            raise InputError('MP4 needs PyAV. In learnscope\'s folder: pip install ".[video]"')
        width, height = self.size
        most = MOST_FRAMES[suffix]
        if suffix == ".gif":
            most = min(MOST_GIF_PIXELS // (width * height), most)
        if not 1 <= self.frames <= most:
            raise InputError(f"At {width}x{height}, an animation may have 1 to {most:,} frames.")
