"""The system's text input, which is on only while it is wanted.

While it is on, an input method for Chinese, Japanese or Korean keeps every letter for itself, and
no shortcut arrives. While it is off, keys arrive, but not the characters that they would type.
"""

import pygame

from learnscope.ui.backend import Editor
from learnscope.ui.backends.desktop.keys import ALT
from learnscope.ui.events import Typed
from learnscope.ui.widgets.gui import Gui


class TextInput:
    def __init__(self, gui: Gui) -> None:
        self._gui = gui
        self._on = False
        self._composing_in: Editor | None = None
        pygame.key.stop_text_input()  # SDL starts with it on

    def takes(self, event: pygame.Event) -> bool:
        """Whether the event belongs to a word that the input method is still composing."""
        editor = self._gui.editor
        if editor is None:
            return False
        if event.type in (pygame.TEXTINPUT, pygame.WINDOWFOCUSLOST):
            self._composing_in = None
        elif event.type == pygame.TEXTEDITING:
            self._composing_in = editor if event.text else None
            editor.handle(Typed(native=event))
            return True
        # A Mac also reports the keys that the input method has used, such as Enter to accept.
        return editor is self._composing_in and event.type == pygame.KEYDOWN

    def follow(self, density: float) -> None:
        """Turn it on or off to suit the frame just drawn, which has `density` pixels to a point."""
        gui = self._gui
        for control in gui.controls:
            if gui.editor and control.id == gui.editor.id:
                # The input method opens its list of candidates beside this.
                pixels = gui.canvas.pixels(control.rect)
                pygame.key.set_text_input_rect(pygame.Rect([side / density for side in pixels]))
        # Many keyboards type [ and ] with AltGr, on keys that only the character reveals.
        wanted = gui.editor is not None or bool(pygame.key.get_mods() & ALT)
        if wanted and not self._on:
            pygame.key.start_text_input()
        elif self._on and not wanted:
            pygame.key.stop_text_input()
        self._on = wanted
