"""The code of a step: the very functions that run, large enough to project."""

from pathlib import PurePosixPath

from learnscope.ui import theme
from learnscope.ui.dialogs.dock import Dock, docked_panel
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.drawing.typesetting import letters_of
from learnscope.ui.layout import cut_left, cut_top
from learnscope.ui.theme import Colour
from learnscope.ui.widgets.buttons import segmented
from learnscope.ui.widgets.gui import Control, Gui
from learnscope.ui.widgets.scroll import scrolling
from learnscope.workbench.context import Context
from learnscope.workbench.source_code import Listing, Pieces, Role, listings, plain_function

CODE_DOCK = Dock(least_width=880, share=0.62, least_plot=360)
"""Wide enough for a line of 100 letters."""
SIZES = range(22, 12, -1)
"""Of type, from the one that is wanted to the smallest that is allowed."""
GUTTER = 4
"""Columns for a line's number."""
LEADING = 1.4


def _colours() -> dict[Role, Colour]:
    return {
        "plain": theme.INK,
        "keyword": theme.ACCENT,
        "name": theme.INK,
        "number": theme.MUTED,
        "text": theme.MUTED,
        "comment": theme.MUTED,
    }


def draw_code(gui: Gui, context: Context) -> None:
    canvas = gui.canvas
    frame = context.frame
    at = min(context.display.code_side, len(frame.sides) - 1)
    side = frame.sides[at]
    title = f"{side.experiment.kind.title}: the code that runs"
    if frame.comparing:
        title = f"Side {'AB'[at]}, {title[0].lower()}{title[1:]}"
    area = docked_panel(gui, title, context.commands.close_dialog)
    functions = tuple(map(plain_function, side.code))
    found = context.background.latest("code", functions, lambda: (functions, listings(functions)))
    if not found or found[0] != functions:
        return
    files = found[1]
    if not files:
        canvas.prose(area, "This learner names no code.", 13, theme.MUTED)
        return
    shown = _choose_file(gui, cut_top(area, theme.ROW, 8), files)
    canvas.box(area.inflate(16, 4), theme.BACKDROP, radius=8)
    id = f"dialog:code:{shown}"
    size = _size_for(canvas, area.w - 12, files)
    with scrolling(gui, id, area.inflate(-12, -12)) as content:
        _draw_listing(canvas, content, files[shown], size)
    gui.focus = gui.focus or f"{id}:bar"  # so that the arrow and page keys scroll at once


def _choose_file(gui: Gui, line: Rect, files: list[Listing]) -> int:
    """A tab for each file, and the path of the one on show."""
    canvas = gui.canvas
    chosen: dict[str, int] = gui.remember("dialog:code:file", dict)
    shown = min(chosen.get("file", 0), len(files) - 1)
    if len(files) > 1:
        names = {at: PurePosixPath(file.name).name for at, file in enumerate(files)}
        width = len(names) * (max(canvas.measure(name, 13, True) for name in names.values()) + 20)
        tabs = cut_left(line, min(width, 0.62 * line.w), 16)
        segmented(gui, "code file", tabs, names, shown, lambda at: chosen.update(file=at))
    gui.add(Control("code path", line.copy(), tip=files[shown].path))
    canvas.text(files[shown].name, line.x, line.centery, 14, theme.MUTED, room=line.w)
    return shown


def _size_for(canvas: Canvas, width: float, files: list[Listing]) -> int:
    """The largest at which every line fits."""
    lengths = [sum(len(text) for text, _ in line.pieces) for file in files for line in file.lines]
    needed = max(lengths, default=0) + GUTTER
    return next((size for size in SIZES if needed * canvas.column_width(size) <= width), SIZES[-1])


def _folded(pieces: Pieces, room: int) -> list[list[tuple[int, str, Role]]]:
    """Rows of pieces, each with its column. A line that is too long goes on in the next row."""
    rows: list[list[tuple[int, str, Role]]] = [[]]
    column = 0
    for text, role in pieces:
        while column + len(text) > room:
            rows[-1].append((column, text[: room - column], role))
            text = text[room - column :]
            rows.append([])
            column = 0
        rows[-1].append((column, text, role))
        column += len(letters_of(text))
    return rows


def _draw_listing(canvas: Canvas, area: Rect, listing: Listing, size: int) -> None:
    colours = _colours()
    step = canvas.column_width(size)
    left = area.x + GUTTER * step
    room = max(int(area.w / step + 1e-6) - GUTTER, 1)
    for number, pieces in listing.lines:
        for at, row in enumerate(_folded(pieces, room)):
            line = cut_top(area, LEADING * size)
            if not line.colliderect(canvas.visible):
                continue
            if number and at == 0:
                canvas.text(
                    str(number),
                    left - step,
                    line.centery,
                    max(size - 3, 11),
                    theme.FAINT,
                    align="right",
                )
            for column, text, role in row:
                canvas.code(text, left + column * step, line.centery, size, colours[role])
