"""Text as cached pictures."""

import unicodedata
from functools import cache, lru_cache
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import pygame

from learnscope.ui.drawing.renderer import Font
from learnscope.ui.drawing.typesetting import TABULAR_DIGITS, letters_of, printable
from learnscope.ui.drawing.writing_systems import RIGHT_TO_LEFT, Stretch, stretches
from learnscope.ui.theme import Colour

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


class Lettering(NamedTuple):
    picture: pygame.Surface
    middle: int
    """How far below the picture's top the middle of the line is."""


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


def _typeset(text: str, style: Font) -> list[tuple[pygame.Font, str]]:
    """The pieces of a line from left to right, each with its font."""
    text = printable(text)  # SDL refuses NUL, and would break the line at a newline
    pieces = []
    for words, script in [Stretch(text, None)] if text.isascii() else stretches(text):
        if style.steady:
            words = words.translate(TABULAR_DIGITS)
        pieces.append((_load(script, style.size, style.bold), words))
    return pieces


@lru_cache(4096)
def width_of(text: str, style: Font) -> int:
    if style.monospaced:
        return column_width(style.size) * len(letters_of(text))
    return sum(font.size(words)[0] for font, words in _typeset(text, style))


def baseline_of(text: str, style: Font) -> int:
    """How far below the top of its picture the letters stand."""
    return max(font.get_ascent() for font, _ in _typeset(text, style))


@lru_cache(1024)
def lettering(text: str, style: Font, colour: Colour) -> Lettering:
    if style.monospaced:
        picture = monospaced(text, style.size, colour)
        return Lettering(picture, picture.height // 2)
    baseline = baseline_of(text, style)
    # By the font and not by the picture, which is taller for a word with a g.
    inter = _load(None, style.size, style.bold)
    middle = baseline - inter.get_ascent() + inter.get_height() // 2
    placed = []
    right = 0
    for font, words in _typeset(text, style):
        if font.size(words)[0] > 0:  # SDL treats anything else as an error
            picture = font.render(words, True, colour)
            placed.append((picture, picture.get_rect(x=right, y=baseline - font.get_ascent())))
            right += picture.width
    if len(placed) == 1 and placed[0][1].y == 0:
        return Lettering(placed[0][0], middle)
    bottom = max((rect.bottom for _, rect in placed), default=0)
    line = pygame.Surface((right, bottom), pygame.SRCALPHA)
    line.blits(placed)
    return Lettering(line, middle)


@lru_cache(32)
def _code_font(size: int, name: str = _CODE_FILES[0]) -> pygame.Font:
    return pygame.Font(_gui_fonts() / name, size)


@lru_cache(16)
def column_width(size: int) -> int:
    return _code_font(size).size("0")[0]


@lru_cache(512)
def code_font_for(character: str) -> str | None:
    """The first that has it. A font draws the same box for every character that it lacks."""

    def pixels(text: str, name: str) -> bytes:
        return pygame.image.tobytes(_code_font(20, name).render(text, True, (0, 0, 0)), "RGBA")

    if unicodedata.combining(character):
        return None
    having = (name for name in _CODE_FILES if pixels(character, name) != pixels("\uffff", name))
    return next(having, None)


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
            picture = lettering(letter, Font(size), colour).picture
            baseline = baseline_of(letter, Font(size))
        left = column * step + max(step - picture.width, 0) // 2
        line.blit(picture, (left, font.get_ascent() - baseline))
    return line
