"""The confusion matrix, and the images behind it."""

from functools import partial

import numpy as np

from learnscope.base.words import counted
from learnscope.data.prepared import Part
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Point, Rect
from learnscope.ui.events import ARROWS
from learnscope.ui.layout import centred, cut_left, cut_right, cut_top
from learnscope.ui.views.images.tiles import Grid, cell_at, fitted, inked
from learnscope.ui.widgets.buttons import button, icon_button, segmented
from learnscope.ui.widgets.dropdown import dropdown
from learnscope.ui.widgets.gui import Control, Gui
from learnscope.workbench.context import Context
from learnscope.workbench.images.evaluation import Evaluation, evaluation_of
from learnscope.workbench.images.focus import image_at
from learnscope.workbench.playback.frame import Side

MARGIN = 30
SMALLEST_TILE = 38
NARROWEST_GALLERY = 128
CAPTION = 16


def draw_mistakes(gui: Gui, context: Context, area: Rect, side: Side) -> None:
    evaluation = evaluation_of(context, context.frame.selected)
    if evaluation is None:
        gui.canvas.text("Marking…", *area.center, 13, theme.MUTED, align="centre")
        return
    focus = context.display.image_focus
    if focus.cell and max(focus.cell) >= len(side.classes):
        focus.cell = None
    size = min(area.w - NARROWEST_GALLERY - 16, area.h)
    matrix = cut_left(area, size, 16)
    matrix.h = size
    parts = {part: part.name.capitalize() for part in reversed(Part) if side.rows(part)}
    chooser = cut_top(area, 26, 2)
    chooser.w = min(chooser.w, 84 * len(parts))
    widget = segmented if chooser.w >= 64 * len(parts) else dropdown
    widget(gui, "part", chooser, parts, evaluation.part, partial(setattr, focus, "part"))
    _draw_matrix(gui, context, matrix, side.classes, evaluation)
    _draw_gallery(gui, context, area, side, evaluation)


def _paint_matrix(
    size: float, canvas: Canvas, classes: tuple[str, ...], evaluation: Evaluation
) -> Canvas:
    sheet = canvas.sheet((size, size))
    step = (size - MARGIN) / len(classes)
    middle = (size + MARGIN) / 2
    counts = evaluation.confusion
    sheet.text("guess", middle, 6, 11, theme.MUTED, align="centre")
    sheet.upright_text("true class", (6, middle), 11, size)
    points = min(max(int(step / 2.6), 11), 20)
    widest = max(sheet.measure(name, 11) for name in classes)
    every = int((widest + 5) // step + 1)  # of many classes, only some can be named
    worst = max(int((counts - np.diag(counts.diagonal())).max()), 1)
    for (label, guess), count in np.ndenumerate(counts):
        cell = Rect(MARGIN + step * guess, MARGIN + step * label, step, step)
        colour = theme.mix(theme.WRONG, 0.1 + 0.45 * min(count / worst, 1))
        if label == guess:
            colour = theme.mix(theme.RIGHT, 0.1 + 0.2 * count / max(int(counts[label].sum()), 1))
            if label % every == 0 and (every == 1 or label < len(classes) - 1):
                sheet.text(classes[label], cell.centerx, MARGIN - 9, 11, align="centre")
                sheet.text(classes[label], MARGIN - 5, cell.centery, 11, align="right")
        sheet.box(cell.inflate(-1, -1), colour if count else theme.WELL, radius=min(3, step / 4))
        number = str(count)
        if count >= 1000 and sheet.measure(number, points) > step:
            number = f"{count / 1000:.2g}k"
        if count and step >= 13 and sheet.measure(number, points) <= step:  # else only in its tip
            sheet.text(number, *cell.center, points, align="centre")
    return sheet


def _draw_matrix(
    gui: Gui, context: Context, area: Rect, classes: tuple[str, ...], evaluation: Evaluation
) -> None:
    canvas = gui.canvas
    focus = context.display.image_focus
    count = len(classes)
    paint = partial(_paint_matrix, area.w, canvas, classes, evaluation)
    if sheet := context.background.latest("matrix", (evaluation, area.w, canvas.medium), paint):
        canvas.paste(sheet, area)
    cells = Rect(area.x + MARGIN, area.y + MARGIN, area.w - MARGIN, area.w - MARGIN)
    step = cells.w / count

    def grab(point: Point, button: int) -> None:
        cell = cell_at(cells, (count, count), point)
        focus.cell = None if cell == focus.cell else cell

    def key(name: str) -> bool:
        if name not in ARROWS:
            return False
        if focus.cell is None:
            focus.cell = 0, 0
        else:
            row, column = focus.cell
            across, down = ARROWS[name]
            focus.cell = (row + down) % count, (column + across) % count
        return True

    under = cell_at(cells, (count, count), gui.mouse)
    images = counted(int(evaluation.confusion[under]), "image")
    tip = f"{images} of {_describe(classes, under)}. Click to see them."
    hovered = gui.add(Control("matrix", cells.copy(), grab=grab, key=key, tip=tip))
    for cell, colour in ((under if hovered else None, theme.MUTED), (focus.cell, theme.ACCENT)):
        if cell:
            box = Rect(cells.x + step * cell[1], cells.y + step * cell[0], step, step)
            canvas.box(box, None, colour, 3, 2)


def _describe(classes: tuple[str, ...], cell: tuple[int, int]) -> str:
    truth, guess = (classes[at] for at in cell)
    return f"{truth}, read rightly" if truth == guess else f"{truth}, read as {guess}"


def _draw_gallery(
    gui: Gui, context: Context, area: Rect, side: Side, evaluation: Evaluation
) -> None:
    canvas = gui.canvas
    focus = context.display.image_focus
    title = cut_top(area, 26, 4)
    places = evaluation.places(focus.cell)
    footer = Rect(area.x, area.bottom - 24, area.w, 24)
    area.h -= 26
    if focus.cell:
        button(
            gui,
            "all",
            cut_right(title, 32, 4).inflate(0, -4),
            "All",
            lambda: setattr(focus, "cell", None),
        )
    heading = _describe(side.classes, focus.cell) if focus.cell else "Worst mistakes"
    size = 13 if canvas.measure(heading, 13, bold=True) <= title.w else 11
    canvas.text(heading, title.x, title.centery, size, bold=True, room=title.w)
    caption = max(canvas.measure(f"{name} as {name}", 11) for name in side.classes)
    least_width = max(SMALLEST_TILE, area.h / 9, caption)
    across = max(int((area.w + 6) // (least_width + 6)), 1)
    width = (area.w + 6) / across - 6
    shape = side.start.prepared.dataset.image or (1, 1)
    grid = Grid(across, width, width * min(shape[0] / shape[1], 1), 6, CAPTION - 4)
    fit = across * max(int((area.h + 6) // (grid.height + CAPTION + 2)), 1)
    pages: dict[object, int] = gui.remember("gallery", dict)
    first = fit * min(pages.get(focus.cell, 0), max(len(places) - 1, 0) // fit)
    shown = places[first : first + fit].tolist()
    for name, turn, possible in (("right", 1, first + fit < len(places)), ("left", -1, first > 0)):
        cell = cut_right(footer, 24)
        to = {focus.cell: first // fit + turn}
        if possible:
            icon_button(gui, f"gallery:{name}", cell, name, partial(pages.update, to))
    count = f"{first + 1:,}–{first + len(shown):,} of {len(places):,}" if shown else "None"
    if canvas.measure(count, 11) > footer.w:
        count = counted(len(places), "image")
    canvas.text(count, footer.x, footer.centery, 11, theme.MUTED)

    def paint() -> Canvas:
        sheet = canvas.sheet(area.size)
        for at, place in enumerate(shown):
            tile = grid.tile(at)
            label = evaluation.labels[place]
            guess = evaluation.guesses[place]
            sheet.image(
                centred(tile, *fitted(shape, tile).size),
                inked(image_at(side, evaluation.rows[place])),
            )
            words = f"{side.classes[label]} as {side.classes[guess]}"
            colour = theme.RIGHT if label == guess else theme.WRONG
            sheet.text(words, tile.centerx, tile.bottom + 8, 11, colour, align="centre")
        return sheet

    key = evaluation, shown, area.size, canvas.medium
    if sheet := context.background.latest("gallery", key, paint):
        canvas.paste(sheet, area)

    def look_inside(row: int) -> None:
        focus.choose(side, row)
        context.display.page = "inside"

    for at, place in enumerate(shown):
        tile = grid.tile(at, area.topleft)
        choose = partial(look_inside, evaluation.rows[place])
        if gui.add(Control(f"mistake:{at}", tile, choose, tip="Look inside.", tab_stop=at == 0)):
            canvas.box(tile.inflate(4, 4), None, theme.ACCENT, 3, 2)
