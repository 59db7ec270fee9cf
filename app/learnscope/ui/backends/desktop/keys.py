"""From key events to the names that actions and controls use, such as `Ctrl+Z` or `Shift+→`.

A key is known by what is printed on it (`key`). If that is no shortcut, as with every letter of a
Russian keyboard, it is known by its place (`scancode`), as the key that a US keyboard has there.
"""

from string import ascii_uppercase

import pygame

_NAMED = {
    pygame.K_SPACE: "Space",
    pygame.K_LEFT: "←",
    pygame.K_RIGHT: "→",
    pygame.K_UP: "↑",
    pygame.K_DOWN: "↓",
    pygame.K_RETURN: "Enter",
    pygame.K_KP_ENTER: "Enter",
    pygame.K_ESCAPE: "Esc",
    pygame.K_BACKSPACE: "Del",
    pygame.K_DELETE: "Del",
    pygame.K_TAB: "Tab",
    pygame.K_HOME: "Home",
    pygame.K_END: "End",
    pygame.K_PAGEUP: "PageUp",
    pygame.K_PAGEDOWN: "PageDown",
    pygame.K_F10: "F10",
    pygame.K_F11: "F11",
}
ALT = pygame.KMOD_ALT | pygame.KMOD_MODE
"""Alt, AltGr or Option. With these held, many keys type another character."""
_ALT_GR = pygame.KMOD_RALT | pygame.KMOD_MODE

_BY_LABEL = {
    **{ord(letter.lower()): letter for letter in ascii_uppercase},
    # The + sign shares its key with =, and Shift does not change which of them is reported.
    **dict.fromkeys((pygame.K_EQUALS, pygame.K_PLUS, pygame.K_KP_PLUS), "+"),
    **dict.fromkeys((pygame.K_MINUS, pygame.K_KP_MINUS), "−"),
    **dict.fromkeys(map(ord, "[{"), "["),
    **dict.fromkeys(map(ord, "]}"), "]"),
}
_BRACKETS_BY_PLACE = {pygame.KSCAN_LEFTBRACKET: "[", pygame.KSCAN_RIGHTBRACKET: "]"}
_SIGNS_BY_PLACE = {pygame.KSCAN_MINUS: "−", pygame.KSCAN_EQUALS: "+", **_BRACKETS_BY_PLACE}
_LETTERS_BY_PLACE = dict(enumerate(ascii_uppercase, pygame.KSCAN_A))
# Punctuation in a letter's place is not that letter (think of Dvorak), except in Greek and Hebrew.
_PUNCTUATION_FOR_LETTERS = {(";", pygame.KSCAN_Q), ("/", pygame.KSCAN_Q), ("'", pygame.KSCAN_W)}

# SDL reports the digit row as digits, whatever a layout types there. Digits are no shortcuts, so
# each can stand for the sign that some layout has on it.
_SIGNS_ON_DIGITS = {
    pygame.K_6: "−",  # French
    pygame.K_8: "−",  # French, the bépo layout
    pygame.K_1: "+",  # Czech and Slovak; with Shift, Swiss
}
_SIGNS_ON_SHIFTED_DIGITS = dict.fromkeys(
    (pygame.K_1, pygame.K_3, pygame.K_4),  # Swiss, Hungarian, Turkish
    "+",
)
# For a chord so quick that the character which it types is not reported: see `text_input.py`.
_BRACKETS_WITH_ALT_GR = {
    **_BRACKETS_BY_PLACE,  # Swiss, Spanish, Italian, Belgian
    **{pygame.KSCAN_8: "[", pygame.KSCAN_9: "]"},  # German, Nordic, Portuguese, Turkish
    **{pygame.KSCAN_5: "[", pygame.KSCAN_MINUS: "]"},  # French
    **{pygame.KSCAN_F: "[", pygame.KSCAN_G: "]"},  # Czech, Hungarian, Croatian
}


def key_name(event: pygame.Event) -> str:
    ctrl = "Ctrl+" if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI) else ""
    shift = "Shift+" if event.mod & pygame.KMOD_SHIFT else ""
    if event.key in _NAMED:
        return ctrl + shift + _NAMED[event.key]
    if event.mod & ALT:
        return _bracket_with_alt(event)
    character = _character(event)
    if ctrl and character.isalpha():
        return ctrl + shift + character
    return ctrl + character if character else ""


def _bracket_with_alt(event: pygame.Event) -> str:
    typed: str = getattr(event, "unicode", "")
    if typed in ("[", "]"):
        return typed
    if event.mod & _ALT_GR:
        return _BRACKETS_WITH_ALT_GR.get(getattr(event, "scancode", 0), "")
    return ""


def _character(event: pygame.Event) -> str:
    """The letter or sign that the key stands for, if any."""
    on_digits = _SIGNS_ON_SHIFTED_DIGITS if event.mod & pygame.KMOD_SHIFT else _SIGNS_ON_DIGITS
    if character := _BY_LABEL.get(event.key) or on_digits.get(event.key):
        return character
    place = getattr(event, "scancode", 0)
    if place in _SIGNS_BY_PLACE:
        return _SIGNS_BY_PLACE[place]
    if event.key > 127 or (chr(event.key), place) in _PUNCTUATION_FOR_LETTERS:
        return _LETTERS_BY_PLACE.get(place, "")
    return ""
