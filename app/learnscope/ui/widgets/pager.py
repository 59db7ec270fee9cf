"""Two arrows that turn the pages of something too long to show at once."""

from collections.abc import Sequence
from functools import partial

from learnscope.ui import theme
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.layout import centred, cut_left, cut_right
from learnscope.ui.widgets.buttons import icon_button
from learnscope.ui.widgets.gui import Gui


def pager(gui: Gui, id: str, rect: Rect, titles: Sequence[str]) -> int:
    """Given a title for each page. Returns the one to show, counted from 0."""
    turns = gui.remember(f"{id}:turns", lambda: [0])

    def turn(by: int) -> None:
        turns[0] += by

    page = turns[0] % len(titles)
    line = centred(rect, rect.w, 24)
    icon_button(gui, f"{id}:back", cut_left(line, 20), "left", partial(turn, -1), "The page before")
    icon_button(gui, f"{id}:next", cut_right(line, 20), "right", partial(turn, 1), "The next page")
    gui.canvas.text(titles[page], *line.center, 12, theme.MUTED, align="centre")
    return page
