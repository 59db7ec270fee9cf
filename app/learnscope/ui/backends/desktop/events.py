"""From pygame's events to the interface's own."""

from pathlib import Path

import pygame

from learnscope.ui import events
from learnscope.ui.backends.desktop.keys import key_name


class Translator:
    def __init__(self) -> None:
        self._held: set[int] = set()

    def translate(self, event: pygame.Event) -> events.Event | None:
        """None for what means nothing to the interface."""
        match event.type:
            case pygame.KEYDOWN:
                repeated = event.key in self._held
                self._held.add(event.key)
                return events.Key(key_name(event), repeated, native=event)
            case pygame.KEYUP:
                self._held.discard(event.key)
            case pygame.TEXTINPUT | pygame.TEXTEDITING:
                return events.Typed(native=event)
            case pygame.MOUSEMOTION:
                return events.Move(event.pos, native=event)
            case pygame.MOUSEBUTTONDOWN if event.button <= pygame.BUTTON_RIGHT:  # not the wheel
                return events.Press(event.pos, event.button, native=event)
            case pygame.MOUSEBUTTONUP:
                return events.Release(event.pos, native=event)
            case pygame.MOUSEWHEEL:
                return events.Wheel(event.y)
            case pygame.WINDOWLEAVE:
                return events.Leave()
            case pygame.WINDOWFOCUSLOST:
                return events.Blur()
            case pygame.DROPFILE:
                return events.Drop(Path(event.file))
        return None
