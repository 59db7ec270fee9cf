"""Fields for text and numbers."""

from collections.abc import Callable

from learnscope.ui import theme
from learnscope.ui.backend import Commit
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.drawing.renderer import Align
from learnscope.ui.widgets.gui import Control, Gui
from learnscope.workbench.text.wording import parse_number


def text_field(
    gui: Gui,
    id: str,
    rect: Rect,
    text: str,
    commit: Commit,
    *,
    boxed: bool = True,
    align: Align = "left",
    tip: str = "",
    start_editing: bool = False,
    size: float = 13,
) -> None:
    canvas = gui.canvas

    def edit() -> None:
        gui.editor = gui.backend.editor(id, canvas, rect, text, commit)

    if start_editing:
        edit()
    hovered = gui.add(Control(id, rect, edit, tip=tip, types=True, role="textbox", value=text))
    if gui.editor and gui.editor.id == id:
        canvas.box(rect, theme.CARD, theme.ACCENT, 6)
        gui.editor.draw(canvas, rect)
        gui.redraw_in(0.05)
        return
    canvas.box(rect, theme.CARD, theme.OUTLINE if boxed or hovered else theme.WELL, 6)
    x = {"left": rect.x + 7, "centre": rect.centerx, "right": rect.right - 5}[align]
    canvas.text(
        text,
        x,
        rect.centery,
        size,
        bold=not boxed,
        align=align,
        room=rect.w - (10 if align == "left" else 4),
    )


def number_field(
    gui: Gui,
    id: str,
    rect: Rect,
    text: str,
    on_number: Callable[[float], object],
    *,
    boxed: bool = True,
    align: Align = "right",
    tip: str = "",
    size: float = 13,
) -> None:
    def commit(typed: str, entered: bool) -> None:
        if typed != text:  # the text may be rounded, and must not replace the true value
            on_number(parse_number(typed))

    text_field(gui, id, rect, text, commit, boxed=boxed, align=align, tip=tip, size=size)
