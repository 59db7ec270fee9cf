"""What the interface needs from the place where it runs, beside a renderer to draw on."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from learnscope.base.arrays import Bytes
from learnscope.base.errors import InputError
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.drawing.renderer import Renderer
from learnscope.ui.events import Event


class Raster(Renderer, Protocol):
    """A renderer whose result is pixels."""

    def pixels(self) -> Bytes:
        """(rows, columns, 3)."""


class Editor(Protocol):
    """A text field that is being typed into. Caret, selection and clipboard are the system's."""

    id: str

    def draw(self, canvas: Canvas, rect: Rect) -> None: ...
    def handle(self, event: Event) -> None: ...
    def finish(self, entered: bool) -> None: ...


Commit = Callable[[str, bool], object]
"""Gets a field's new text, and whether Enter ended it. It may raise `InputError`."""


def _no_clipboard(text: str) -> None:
    raise InputError("There is no clipboard here.")


class Backend(NamedTuple):
    raster: Callable[[tuple[int, int]], Raster]
    """Makes one of that size, off the screen."""
    png: Callable[[Bytes], bytes]
    """Encodes (rows, columns, 3), or 4 with opacity, as a PNG file's content."""
    editor: Callable[[str, Canvas, Rect, str, Commit], Editor]
    """Starts editing, given the field's id, place and text."""
    copy: Callable[[str], None] = _no_clipboard
    """Puts text on the clipboard."""
