"""Cards that keep a fault to themselves: it shows in the card, and the rest is drawn as usual."""

from collections.abc import Iterator
from contextlib import contextmanager

from learnscope.ui import theme
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.layout import cut_top
from learnscope.ui.widgets.gui import Gui


@contextmanager
def card(gui: Gui, rect: Rect, name: str) -> Iterator[Rect]:
    """Yields the room inside it."""
    with guarded(gui, rect):
        yield open_card(gui, rect, name)


def open_card(gui: Gui, rect: Rect, name: str) -> Rect:
    """One of the scene's own cards, with a name from `VIEWS`. Returns the room inside it."""
    canvas = gui.canvas
    gui.cards[name] = rect.copy()
    if gui.solo:
        canvas.clip_to(canvas.rect if name == gui.solo else Rect())
        if name == gui.solo:
            return canvas.rect.inflate(-2 * theme.PAD, -24)
    return canvas.card(rect)


@contextmanager
def guarded(gui: Gui, rect: Rect) -> Iterator[None]:
    """If drawing there fails, a notice takes the place of whatever was half drawn."""
    rect = rect.copy()
    first_control = len(gui.controls)
    try:
        yield
    except Exception as error:
        del gui.controls[first_control:]
        _draw_notice(gui, rect, gui.faults.note(error))


def _draw_notice(gui: Gui, rect: Rect, cause: str) -> None:
    canvas = gui.canvas
    area = rect.inflate(-2 * theme.PAD, -12)
    canvas.box(rect, theme.mix(theme.WRONG, 0.06), theme.mix(theme.WRONG, 0.45), 10)
    with canvas.clipped(area):
        title = cut_top(area, 20)
        canvas.text("This could not be drawn", title.x, title.centery, 14, bold=True, room=area.w)
        canvas.prose(area, "The run is unharmed, and Ctrl+S saves it.", gap=6)
        canvas.prose(area, cause, colour=theme.MUTED)
