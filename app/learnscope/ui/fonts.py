"""Text as cached pictures."""

import re
from functools import cache, lru_cache
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import pygame

from learnscope.ui.theme import Colour

# Inter lacks these scripts; pygame_gui ships Noto fonts that have them.
_OTHER_SCRIPTS = {
    "NotoSansKR-Regular.ttf": re.compile("[\uac00-\ud7af]"),
    "NotoSansJP-Regular.otf": re.compile("[\u3040-\u30ff]"),
    "NotoSansSC-Regular.otf": re.compile("[\u2e80-\u9fff\uff00-\uffef]"),
    "NotoSansArabic-Regular.ttf": re.compile("[\u0600-\u06ff]"),
    "NotoSansHebrew-Regular.ttf": re.compile("[\u0590-\u05ff]"),
}
# Inter keeps digits of equal width at these private code points.
_TABULAR_DIGITS = {ord("0") + digit: 0xE071 + digit for digit in range(10)}
LONGEST = 400
"""Characters. No line on screen is longer, and a user's cell may be."""


class Style(NamedTuple):
    size: int
    bold: bool = False
    steady: bool = False
    """Every digit the same width, so that a changing number does not jitter."""


def inter_path(bold: bool) -> str:
    return str(files("learnscope_assets") / f"fonts/Inter-{'SemiBold' if bold else 'Regular'}.otf")


@cache
def _noto_folder() -> Path:
    package = find_spec("pygame_gui")  # found, not imported: importing it is slow
    assert package and package.origin
    return Path(package.origin).with_name("data")


@lru_cache(64)
def _load(noto: str | None, size: int, bold: bool) -> pygame.Font:
    font = pygame.Font(_noto_folder() / noto if noto else inter_path(bold), size)
    if noto and ("Arabic" in noto or "Hebrew" in noto):
        font.set_script(noto[8:12])
        font.set_direction(pygame.DIRECTION_RTL)
    return font


def _typeset(text: str, style: Style) -> tuple[pygame.Font, str]:
    text = text[:LONGEST]
    if not text.isprintable():  # SDL refuses NUL, and would break the line at a newline
        text = "".join(letter if letter.isprintable() else " " for letter in text)
    scripts = (name for name, letters in _OTHER_SCRIPTS.items() if letters.search(text))
    noto = None if text.isascii() else next(scripts, None)
    if style.steady and not noto:
        text = text.translate(_TABULAR_DIGITS)
    return _load(noto, style.size, style.bold), text


@lru_cache(4096)
def width_of(text: str, size: int, bold: bool = False, steady: bool = False) -> int:
    font, text = _typeset(text, Style(size, bold, steady))
    return font.size(text)[0]


@lru_cache(4096)
def height_of(text: str, size: int, bold: bool) -> int:
    """Of its font. The picture of a word with a g may be taller, and would be centred higher."""
    return _typeset(text, Style(size, bold, False))[0].get_height()


@lru_cache(1024)
def lettering(
    text: str, size: int, bold: bool, steady: bool, colour: Colour, room: int | None
) -> pygame.Surface:
    style = Style(size, bold, steady)
    if room is not None:
        text = _shortened(text, style, room)
    if width_of(text, *style) == 0:  # which SDL treats as an error
        return pygame.Surface((0, 0))
    font, text = _typeset(text, style)
    return font.render(text, True, colour)


def _shortened(text: str, style: Style, room: int) -> str:
    if width_of(text, *style) <= room:
        return text
    keep = min(len(text), LONGEST, 3 * room // style.size + 2)
    while keep > 0 and width_of(text[:keep] + "…", *style) > room:
        keep -= 1
    return text[: max(keep, 0)].rstrip() + "…"


@lru_cache(256)
def wrapped(text: str, size: int, room: int) -> tuple[str, ...]:
    lines: list[str] = []
    for word in text[: 5 * LONGEST].split():
        if lines and width_of(f"{lines[-1]} {word}", size) <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return tuple(lines)
