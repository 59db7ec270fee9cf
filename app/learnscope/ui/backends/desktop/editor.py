"""A field that is being typed into. pygame_gui supplies caret, selection and clipboard."""

from functools import lru_cache
from typing import TYPE_CHECKING

import pygame

from learnscope.runs.opening import is_link
from learnscope.ui import theme
from learnscope.ui.backend import Commit
from learnscope.ui.backends.desktop import fonts
from learnscope.ui.backends.desktop.keys import key_name
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.drawing.renderer import Box
from learnscope.ui.drawing.typesetting import LONGEST
from learnscope.ui.events import Event

if TYPE_CHECKING:
    from pygame_gui import UIManager

# pygame_gui knows these only by their Latin letters.
_CLIPBOARD_KEYS = {f"Ctrl+{letter.upper()}": ord(letter) for letter in "acvx"}


@lru_cache(1)
def _manager(size: tuple[int, int], points: int, paper: theme.Colour) -> "UIManager":
    import pygame_gui  # slow to import, and most sittings never type

    colours = {"dark_bg": paper, "normal_text": theme.INK, "text_cursor": theme.INK}
    colours |= {"selected_bg": theme.mix(theme.ACCENT, 0.25), "selected_text": theme.INK}
    look = {
        "colours": {name: pygame.Color(colour).hex for name, colour in colours.items()},
        "font": {"name": "inter", "size": str(points), "regular_path": fonts.inter_path(False)},
        "misc": {"border_width": "0", "shadow_width": "0", "padding": "2,0", "shape": "rectangle"},
    }
    return pygame_gui.UIManager(size, {"text_entry_line": look}, enable_live_theme_updates=False)


class FieldEditor:
    def __init__(self, id: str, canvas: Canvas, rect: Rect, text: str, commit: Commit) -> None:
        from pygame_gui.elements import UITextEntryLine

        from learnscope.ui.backends.desktop.field_font import FieldFont

        self.id = id
        self._text = text
        self._commit = commit
        self._composing = ""
        """What an input method has made of the keys so far. It is not yet part of the text."""
        self._pasted_link = ""
        """It may be far longer than the field, which then shows its beginning."""
        points = max(canvas.px(13), 4)
        self._manager = _manager(canvas.renderer.size, points, theme.CARD)
        self._manager.clear_and_reset()
        repeat = pygame.key.get_repeat()
        self._entry = UITextEntryLine(self._area(canvas, rect), self._manager, initial_text=text)
        self._entry.font = FieldFont(points)
        self._entry.rebuild()
        self._entry.set_text_length_limit(LONGEST)
        self._entry.focus()
        pygame.key.set_repeat(*repeat)  # which focusing has changed
        self._entry.select_range = [0, len(text)]
        self._entry.edit_position = len(text)
        self._entry.cursor_has_moved_recently = True

    @staticmethod
    def _area(canvas: Canvas, rect: Rect) -> pygame.Rect:
        area = canvas.pixels(rect.inflate(-10, -4))
        return pygame.Rect((area.x, area.y), (max(area.w, 16), max(area.h, 12)))

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        self._entry.set_position(self._area(canvas, rect).topleft)
        self._entry.update(0.05)
        if self._entry.image:
            colours = pygame.surfarray.array3d(self._entry.image).swapaxes(0, 1)
            canvas.renderer.image(Box(*map(round, self._entry.rect)), colours, smooth=False)
        if self._composing:
            self._draw_composing(canvas, rect)

    def _draw_composing(self, canvas: Canvas, rect: Rect) -> None:
        """Underlined, over the place where it will go."""
        start, end = sorted(self._entry.select_range)
        before = self._entry.get_text()[: start if start < end else self._entry.edit_position]
        box = Rect(rect.x + 7, rect.y + 3, canvas.measure(self._composing), rect.h - 6)
        box.x += canvas.measure(before)
        box = box.clamp(rect.inflate(-10, 0))
        canvas.fill(box, theme.CARD)
        canvas.text(self._composing, box.x, box.centery)
        canvas.rule(box.x, box.bottom - 1, box.w, theme.INK)

    def handle(self, event: Event) -> None:
        assert isinstance(event.native, pygame.Event)
        self._handle(event.native)

    def _handle(self, event: pygame.Event) -> None:
        if event.type == pygame.TEXTEDITING:
            self._composing = event.text
        elif event.type == pygame.TEXTINPUT:
            self._composing = ""
        elif event.type == pygame.KEYDOWN:
            if key_name(event) == "Ctrl+V" and is_link(pasted := pygame.scrap.get_text()):
                self._pasted_link = "".join(pasted.splitlines())
                self._entry.set_text(self._pasted_link[:LONGEST])
                self._entry.select_range = [0, 0]
                self._entry.edit_position = len(self._entry.get_text())
                return
            key = _CLIPBOARD_KEYS.get(key_name(event), event.key)
            event = pygame.Event(event.type, event.dict | {"key": key})
        self._entry.process_event(event)
        self._entry.update(0)

    def finish(self, entered: bool) -> None:
        text = self._entry.get_text()
        if text == self._pasted_link[:LONGEST]:
            text = self._pasted_link
        if entered or text != self._text:
            self._commit(text, entered)
