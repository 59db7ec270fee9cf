"""Text as cached pictures."""

import re
from functools import cache, lru_cache
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path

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
_DIGIT_OR_REST = re.compile(r"[0-9]|[^0-9]+")
LONGEST = 400
"""Characters. No line on screen is longer, and a user's cell may be."""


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


def _font(text: str, size: int, bold: bool) -> pygame.Font:
    scripts = (name for name, letters in _OTHER_SCRIPTS.items() if letters.search(text))
    return _load(None if text.isascii() else next(scripts, None), size, bold)


def _printable(text: str) -> str:
    """SDL refuses NUL, and would break a line at a newline."""
    text = text[:LONGEST]
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


@lru_cache(4096)
def width_of(text: str, size: int, bold: bool) -> int:
    text = _printable(text)
    return _font(text, size, bold).size(text)[0]


@lru_cache(1024)
def lettering(text: str, size: int, bold: bool, colour: Colour) -> pygame.Surface:
    if width_of(text, size, bold) == 0:  # which SDL treats as an error
        return pygame.Surface((0, 0))
    text = _printable(text)
    return _font(text, size, bold).render(text, True, colour)


@lru_cache(512)
def figures(text: str, size: int, bold: bool, colour: Colour) -> pygame.Surface:
    """With every digit the same width, so that a changing number does not jitter."""
    pieces = _DIGIT_OR_REST.findall(text[:LONGEST])
    pictures = [lettering(piece, size, bold, colour) for piece in pieces]
    cell = width_of("0", size, bold)
    widths = [cell if p.isdigit() else s.width for p, s in zip(pieces, pictures, strict=True)]
    line = pygame.Surface((sum(widths), _load(None, size, bold).get_height()), pygame.SRCALPHA)
    x = 0
    for picture, width in zip(pictures, widths, strict=True):
        line.blit(picture, picture.get_rect(center=(x + width // 2, line.height // 2)))
        x += width
    return line


@lru_cache(1024)
def shortened(text: str, size: int, bold: bool, room: int) -> str:
    if width_of(text, size, bold) <= room:
        return text
    keep = min(len(text), LONGEST, 3 * room // max(size, 1) + 2)
    while keep > 0 and width_of(text[:keep] + "…", size, bold) > room:
        keep -= 1
    return text[:keep].rstrip() + "…"


@lru_cache(256)
def wrapped(text: str, size: int, room: int) -> tuple[str, ...]:
    lines: list[str] = []
    for word in text[: 5 * LONGEST].split():
        if lines and width_of(f"{lines[-1]} {word}", size, False) <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return tuple(lines)
