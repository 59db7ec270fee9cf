"""Text as cached pictures."""

import unicodedata
from functools import cache, lru_cache
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import pygame

from learnscope.ui.theme import Colour
from learnscope.ui.writing_systems import NON_JOINER, RIGHT_TO_LEFT, Stretch, stretches

# Inter lacks these scripts; pygame_gui ships Noto fonts that have them.
_NOTO_FILES = {
    "Arabic": "NotoSansArabic-{}.ttf",
    "ArabicDigits": "NotoSansArabic-{}.ttf",
    "Chinese": "NotoSansSC-{}.otf",
    "Georgian": "NotoSansGeorgian-{}.ttf",
    "Hebrew": "NotoSansHebrew-{}.ttf",
    "Japanese": "NotoSansJP-{}.otf",
    "Korean": "NotoSansKR-{}.ttf",
}
_CODE_FILES = ("FiraCode-Regular.ttf", "NotoSans-Regular.ttf")
"""Also from pygame_gui, under the SIL Open Font Licence. The second has signs such as ᵀ."""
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
def _gui_fonts() -> Path:
    package = find_spec("pygame_gui")  # found, not imported: importing it is slow
    assert package and package.origin
    return Path(package.origin).with_name("data")


@lru_cache(64)
def _load(script: str | None, size: int, bold: bool) -> pygame.Font:
    if script is None:
        return pygame.Font(inter_path(bold), size)
    name = _NOTO_FILES[script].format("Bold" if bold else "Regular")
    font = pygame.Font(_gui_fonts() / name, size)
    if script in RIGHT_TO_LEFT:
        font.set_script(script[:4])
        font.set_direction(pygame.DIRECTION_RTL)
    return font


def _typeset(text: str, style: Style) -> list[tuple[pygame.Font, str]]:
    """The pieces of a line from left to right, each with its font."""
    text = text[:LONGEST]
    if not text.isprintable():  # SDL refuses NUL, and would break the line at a newline
        text = "".join(
            letter if letter.isprintable() or letter == NON_JOINER else " " for letter in text
        )
    pieces = []
    for words, script in [Stretch(text, None)] if text.isascii() else stretches(text):
        if style.steady:
            words = words.translate(_TABULAR_DIGITS)
        pieces.append((_load(script, style.size, style.bold), words))
    return pieces


@lru_cache(4096)
def width_of(text: str, size: int, bold: bool = False, steady: bool = False) -> int:
    return sum(font.size(words)[0] for font, words in _typeset(text, Style(size, bold, steady)))


@lru_cache(4096)
def baseline_of(text: str, size: int, bold: bool = False) -> int:
    """How far below the top of its picture the letters stand."""
    return max(font.get_ascent() for font, _ in _typeset(text, Style(size, bold)))


@lru_cache(64)
def baseline_below_middle(size: int, bold: bool) -> int:
    """Of a line in the font. The picture of a word with a g may be taller than that."""
    font = _load(None, size, bold)
    return font.get_ascent() - font.get_height() // 2


@lru_cache(1024)
def lettering(
    text: str, size: int, bold: bool, steady: bool, colour: Colour, room: int | None
) -> pygame.Surface:
    style = Style(size, bold, steady)
    baseline = baseline_of(text, size, bold)
    if room is not None:
        text = _shortened(text, style, room)
    placed = []
    right = 0
    for font, words in _typeset(text, style):
        if font.size(words)[0] > 0:  # SDL treats anything else as an error
            picture = font.render(words, True, colour)
            placed.append((picture, picture.get_rect(x=right, y=baseline - font.get_ascent())))
            right += picture.width
    if len(placed) == 1 and placed[0][1].y == 0:
        return placed[0][0]
    bottom = max((rect.bottom for _, rect in placed), default=0)
    line = pygame.Surface((right, bottom), pygame.SRCALPHA)
    line.blits(placed)
    return line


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


@lru_cache(32)
def _code_font(size: int, name: str = _CODE_FILES[0]) -> pygame.Font:
    return pygame.Font(_gui_fonts() / name, size)


@lru_cache(16)
def column_width(size: int) -> int:
    return _code_font(size).size("0")[0]


def letters_of(text: str) -> list[str]:
    """Each with any accents that follow it."""
    letters: list[str] = []
    for character in text:
        if letters and unicodedata.combining(character):
            letters[-1] += character
        else:
            letters.append(character if character.isprintable() else " ")
    return letters


@lru_cache(512)
def code_font_for(character: str) -> str | None:
    """The first that has it. A font draws the same box for every character that it lacks."""

    def pixels(text: str, name: str) -> bytes:
        return pygame.image.tobytes(_code_font(20, name).render(text, True, (0, 0, 0)), "RGBA")

    if unicodedata.combining(character):
        return None
    having = (name for name in _CODE_FILES if pixels(character, name) != pixels("\uffff", name))
    return next(having, None)


@lru_cache(1024)
def monospaced(text: str, size: int, colour: Colour) -> pygame.Surface:
    """Letter by letter, or the font would join `<=` into a sign that nobody can type."""
    font = _code_font(size)
    step = column_width(size)
    letters = letters_of(text)
    line = pygame.Surface((step * (len(letters) + 1), font.get_height()), pygame.SRCALPHA)
    for column, letter in enumerate(letters):
        if name := code_font_for(letter[0]):
            picture = _code_font(size, name).render(letter, True, colour)
            baseline = _code_font(size, name).get_ascent()
        else:
            picture = lettering(letter, size, False, False, colour, None)
            baseline = baseline_of(letter, size)
        left = column * step + max(step - picture.width, 0) // 2
        line.blit(picture, (left, font.get_ascent() - baseline))
    return line
