"""From key events to the names that actions and controls use, such as `Ctrl+Z` or `Shift+→`."""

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
# The + sign shares its key with =, and with Ctrl held it arrives as that.
_SIGNS = {
    **dict.fromkeys((pygame.K_EQUALS, pygame.K_PLUS, pygame.K_KP_PLUS), "+"),
    **dict.fromkeys((pygame.K_MINUS, pygame.K_KP_MINUS), "−"),
}


def key_name(event: pygame.Event) -> str:
    ctrl = "Ctrl+" if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI) else ""
    shift = "Shift+" if event.mod & pygame.KMOD_SHIFT else ""
    typed = getattr(event, "unicode", "")
    if typed in ("[", "]"):  # many keyboards need AltGr for these
        return typed
    if event.key in _SIGNS:
        return ctrl + _SIGNS[event.key]
    if event.key in _NAMED:
        return ctrl + shift + _NAMED[event.key]
    if event.mod & pygame.KMOD_LALT or not 32 < event.key < 127:
        return ""
    return (ctrl + shift if ctrl else "") + chr(event.key).upper()
