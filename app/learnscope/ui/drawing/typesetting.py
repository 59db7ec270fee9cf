"""Fitting text to a width: wrapping it, and as a last resort shortening it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from os.path import commonprefix

LONGEST = 400
"""Characters. No line on screen is longer, and a user's cell may be."""
NON_JOINER = "\u200c"
"""Invisible, and a part of many Persian words."""
TABULAR_DIGITS = {ord("0") + digit: 0xE071 + digit for digit in range(10)}
"""Inter keeps digits of equal width at these private code points."""

Fits = Callable[[str], bool]


def printable(text: str) -> str:
    """One line, with a space for anything that has no picture."""
    text = text[:LONGEST]
    if text.isprintable():
        return text
    return "".join(
        letter if letter.isprintable() or letter == NON_JOINER else " " for letter in text
    )


def letters_of(text: str) -> list[str]:
    """Each with any accents that follow it."""
    letters: list[str] = []
    for character in text:
        if letters and unicodedata.combining(character):
            letters[-1] += character
        else:
            letters.append(character if character.isprintable() else " ")
    return letters


def _most(limit: int, possible: Callable[[int], bool]) -> int:
    """The largest count up to `limit` that is possible, or 0, by bisection."""
    low = 0
    high = limit
    while low < high:
        middle = (low + high + 1) // 2
        if possible(middle):
            low = middle
        else:
            high = middle - 1
    return low


def shortened(text: str, fits: Fits) -> str:
    """Without its middle, since names that are alike mostly differ at their start or their end."""

    def keeping(count: int) -> str:
        head = text[: (count + 1) // 2]
        tail = text[len(text) - count // 2 :]
        return f"{head.rstrip()}…{tail.lstrip()}"

    if fits(text):
        return text
    return keeping(_most(min(len(text), LONGEST) - 1, lambda count: fits(keeping(count))))


def told_apart(names: Sequence[str], fits: Fits) -> list[str]:
    """Each name, shortened if it must be, so that no two different ones look the same."""
    shown = {name: shortened(name, fits) for name in names}
    for look, count in Counter(shown.values()).items():
        if count > 1:
            alike = [name for name in shown if shown[name] == look]
            shown |= _by_their_differences(alike, fits)
    if len(set(shown.values())) < len(shown):  # there is no room even for that
        shown = {name: shortened(f"{at} {name}", fits) for at, name in enumerate(shown, 1)}
    return [shown[name] for name in names]


def _by_their_differences(names: Sequence[str], fits: Fits) -> dict[str, str]:
    start = max(len(commonprefix(names)) - 1, 0)  # noqa: RUF071
    return {name: shortened(f"…{name[start:]}", fits) for name in names}


def wrapped(text: str, fits: Fits) -> tuple[str, ...]:
    lines: list[str] = []
    for word in re.findall(r"(?:\S|\xa0)+", text[: 5 * LONGEST]):  # a no-break space joins
        if lines and fits(f"{lines[-1]} {word}"):
            lines[-1] += f" {word}"
        else:
            lines += _broken(word, fits)
    return tuple(lines)


def _broken(word: str, fits: Fits) -> list[str]:
    """A word that is too long for a line breaks after `_`, `-` or `/`, or failing that anywhere."""
    lines = []
    while len(word) > 1 and not fits(word):
        end = max(_longest_start(word, fits), 1)
        if joint := re.match(r".+[_\-/\\]", word[:end]):
            end = joint.end()
        lines.append(word[:end])
        word = word[end:]
    return [*lines, word]


def _longest_start(word: str, fits: Fits) -> int:
    return _most(min(len(word), LONGEST) - 1, lambda count: fits(word[:count]))
