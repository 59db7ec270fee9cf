"""A field that is being typed into. A real `<input>` lies over it, and reports its text."""

from learnscope.runs.opening import is_link
from learnscope.ui.backend import Commit
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.drawing.typesetting import LONGEST
from learnscope.ui.events import Event, Key, Typed


class InputEditor:
    def __init__(self, id: str, canvas: Canvas, rect: Rect, text: str, commit: Commit) -> None:
        self.id = id
        self.text = text
        self.is_touched = False
        """Until then all its text is selected, and the first letter replaces it."""
        self._first_text = text
        self._commit = commit

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        """The browser does."""

    def handle(self, event: Event) -> None:
        if isinstance(event, Typed):
            self._change(str(event.native))
        elif isinstance(event, Key):  # typed before the browser had heard of this field
            kept = self.text if self.is_touched else ""
            if event.name == "Del":
                self._change(kept[:-1])
            elif event.native:
                self._change(f"{kept}{event.native}")

    def _change(self, text: str) -> None:
        self.text = text if is_link(text) else text[:LONGEST]
        self.is_touched = True

    def finish(self, entered: bool) -> None:
        if entered or self.text != self._first_text:
            self._commit(self.text, entered)
