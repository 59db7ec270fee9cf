"""A region that scrolls when its content is too tall, by wheel, bar or keyboard focus."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from learnscope.ui import theme
from learnscope.ui.drawing.geometry import Point, Rect
from learnscope.ui.widgets.gui import Control, Drag, Gui

NOTCH = 50


@dataclass
class _Position:
    offset: float = 0
    height: float = 0
    revealed: tuple[str | None, ...] = ()


@contextmanager
def scrolling(gui: Gui, id: str, rect: Rect, reveal: str | None = None) -> Iterator[Rect]:
    """Yields a rectangle to cut the content from, top first.

    The control with the id `reveal` is brought into view whenever that id changes.
    """
    position = gui.remember(id, _Position)

    def scroll_to(offset: float) -> None:
        offset = max(min(offset, position.height - rect.h), 0)
        if abs(offset - position.offset) > 0.01:
            position.offset = offset
            gui.redraw_in(0)

    def scroll_by(distance: float) -> None:
        scroll_to(position.offset + distance)

    def wheel(point: Point, turn: float) -> None:
        scroll_by(-NOTCH * turn)

    gui.add(Control(id, rect.inflate(24, 0), wheel=wheel, scrolls=NOTCH))
    content = Rect(rect.x, rect.y - position.offset, rect.w, 1e5)
    first = len(gui.controls)
    with gui.canvas.clipped(rect.inflate(12, 0)):
        yield content
    position.height = content.y - (rect.y - position.offset)
    scroll_by(0)

    wanted = (gui.focus or gui.pointed, reveal)
    newly_wanted = set(wanted) - set(position.revealed)
    position.revealed = wanted
    if newly_wanted:
        for control in gui.controls[first:]:
            if control.id in newly_wanted:
                y = control.rect.centery
                scroll_by(max(y + 40 - rect.bottom, 0) + min(y - 50 - rect.top, 0))

    if position.height > rect.h + 1:

        def grab(start: Point, button: int) -> Drag:
            was = position.offset
            return lambda point: scroll_to(was + (point[1] - start[1]) * position.height / rect.h)

        def key(name: str) -> bool:
            move = {"↓": NOTCH, "↑": -NOTCH, "PageDown": rect.h, "PageUp": -rect.h}.get(name)
            scroll_by(move or 0)
            return move is not None

        length = max(rect.h * rect.h / position.height, 24)
        top = rect.y + (rect.h - length) * position.offset / (position.height - rect.h)
        bar = Rect(rect.right + 3, top, 10, length)
        gui.add(Control(f"{id}:bar", bar, grab=grab, key=key, label="Scroll bar"))
        gui.canvas.box(Rect(rect.right + 6, top, 4, length), theme.FAINT, radius=2)
