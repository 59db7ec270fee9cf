"""A field that is being typed into. A real `<input>` lies over it, and reports its text."""

from learnscope.ui.backend import Commit
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.drawing.typesetting import LONGEST
from learnscope.ui.events import Event, Typed


class InputEditor:
    def __init__(self, id: str, canvas: Canvas, rect: Rect, text: str, commit: Commit) -> None:
        self.id = id
        self.text = text
        self.box = canvas.pixels(rect)
        self._first_text = text
        self._commit = commit

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        self.box = canvas.pixels(rect)

    def handle(self, event: Event) -> None:
        if isinstance(event, Typed):
            self.text = str(event.native)[:LONGEST]

    def finish(self, entered: bool) -> None:
        if entered or self.text != self._first_text:
            self._commit(self.text, entered)
