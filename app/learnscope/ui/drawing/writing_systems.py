"""A line of text as stretches that each have one script, and so one font and one direction.

The interface reads from left to right. An Arabic or Hebrew name is turned round within its own
stretch, so the numbers and signs beside it stay as they were written.
"""

import re
from typing import NamedTuple

from learnscope.ui.drawing.typesetting import NON_JOINER, printable

RIGHT_TO_LEFT = ("Arabic", "Hebrew")

_LEFT_TO_RIGHT_MARK = "\u200e"
_ARABIC_DIGITS = "\u0660-\u066c\u06f0-\u06f9"
_ARABIC = "\u0600-\u065f\u066d-\u06ef\u06fa-\u06ff\u0750-\u077f\ufb50-\ufdff\ufe70-\ufefc"
_HEBREW = "\u0590-\u05ff\ufb1d-\ufb4f"
_HANGUL = "\u1100-\u11ff\u3130-\u318f\uac00-\ud7af"
_KANA = "\u3040-\u30ff\uff66-\uff9f"
_HAN = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef"


def _phrase(letters: str) -> str:
    """Words, with what joins them into one name."""
    return f"[{letters}]+(?:[ _.'\"/{NON_JOINER}-]+[{letters}]+)*"


_PATTERNS = {
    "Arabic": _phrase(_ARABIC),
    "ArabicDigits": f"[{_ARABIC_DIGITS}]+",  # which run from left to right
    "Hebrew": _phrase(_HEBREW),
    "Georgian": "[\u10a0-\u10ff]+",
    "Korean": f"[{_HANGUL}]+",
    "Japanese": f"[{_HAN}]*[{_KANA}][{_KANA}{_HAN}]*",
    "Chinese": f"(?:(?![{_HANGUL}])[{_HAN}])+",
}
_OTHER_SCRIPT = re.compile("|".join(f"(?P<{name}>{text})" for name, text in _PATTERNS.items()))


class Stretch(NamedTuple):
    text: str
    script: str | None
    """None for Latin, Greek, Cyrillic, digits and signs."""


def stretches(text: str) -> list[Stretch]:
    found = []
    start = 0
    for match in _OTHER_SCRIPT.finditer(text):
        found.append(Stretch(text[start : match.start()], None))
        found.append(Stretch(match[0], match.lastgroup))
        start = match.end()
    found.append(Stretch(text[start:], None))
    return [stretch for stretch in found if stretch.text]


def in_reading_order(text: str) -> str:
    """One line for a program that orders text by itself, marked so that it does so as we do."""
    pieces = []
    for words, script in stretches(printable(text)):
        pieces.append(words)
        if script in RIGHT_TO_LEFT:
            pieces.append(_LEFT_TO_RIGHT_MARK)
    return "".join(pieces)
