"""What a lesson's page asks of the student: a prediction or a goal, and how that turned out."""

from functools import partial
from typing import NamedTuple

from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.layout import columns, cut_left, cut_top
from learnscope.ui.theme import Colour
from learnscope.ui.widgets.buttons import button, button_width
from learnscope.ui.widgets.gui import Gui
from learnscope.workbench.lessons.tutor import Tutor

INSET = 10
TITLE = 22
CHOICE = 28
CHOICE_GAP = 5
READING_SIZE = 12
TICK = 18


class _Words(NamedTuple):
    title: str
    text: str
    colour: Colour
    icon: str = ""


def _words(tutor: Tutor) -> _Words:
    page = tutor.page
    choice = tutor.answers.get(tutor.at)
    if tutor.is_asking:
        return _Words("Predict", page.question, theme.ACCENT)
    if tutor.is_waiting:
        return _Words("Your turn", page.task, theme.ACCENT)
    if choice is None:
        return _Words("Done", page.because or page.task, theme.RIGHT, "tick")
    explanation = f"The answer is “{page.answer}”. {page.because}"
    if choice == page.answer:
        return _Words("Right", explanation, theme.RIGHT, "tick")
    return _Words("Not quite", explanation, theme.WRONG, "close")


def _choice_rows(canvas: Canvas, choices: tuple[str, ...], room: float) -> list[tuple[str, ...]]:
    """All in one row, or in pairs, or one under another."""
    widest = max(button_width(canvas, choice) for choice in choices)
    across = 1
    for count in (2, len(choices)):
        if count * (widest + CHOICE_GAP) - CHOICE_GAP <= room:
            across = count
    return [choices[first : first + across] for first in range(0, len(choices), across)]


def _row_height(canvas: Canvas, row: tuple[str, ...], room: float) -> float:
    return max(CHOICE, canvas.paragraph_height(row[0], room - 12, 13) + 8)


def draw_task(gui: Gui, tutor: Tutor, area: Rect, size: float) -> None:
    """Cut from the top of `area`, in that size of type."""
    canvas = gui.canvas
    words = _words(tutor)
    room = area.w - 2 * INSET
    rows = _choice_rows(canvas, tutor.page.choices, room) if tutor.is_asking else []
    readings = tutor.readings if tutor.is_waiting else []
    lines = [f"{reading.name}: {reading.value}" for reading in readings]
    height = TITLE + canvas.paragraph_height(words.text, room, size) + 2 * INSET
    height += sum(_row_height(canvas, row, room) + CHOICE_GAP for row in rows)
    height += sum(canvas.paragraph_height(line, room - TICK, READING_SIZE) + 1 for line in lines)
    box = cut_top(area, height, 8)
    canvas.box(box, theme.mix(words.colour, 0.07), theme.mix(words.colour, 0.35), 8)

    inside = box.inflate(-2 * INSET, -14)
    title = cut_top(inside, TITLE)
    if words.icon:
        centre = cut_left(title, 16, 6).center
        canvas.disc(centre, 8, words.colour)
        canvas.icon(words.icon, centre, theme.CARD, 12)
    canvas.text(words.title, title.x, title.centery, size, bold=True)
    canvas.prose(inside, words.text, size, gap=5)
    for row in rows:
        line = cut_top(inside, _row_height(canvas, row, room), CHOICE_GAP)
        for choice, cell in zip(row, columns(line, len(rows[0]), CHOICE_GAP), strict=False):
            button(gui, f"choice:{choice}", cell, choice, partial(tutor.predict, choice))
    left = cut_left(inside, TICK).x
    for reading, text in zip(readings, lines, strict=True):
        centre = (left + 6, inside.y + 8.5)
        if reading.holds:
            canvas.icon("tick", centre, theme.RIGHT, 14)
        else:
            canvas.disc(centre, 2, theme.MUTED)
        canvas.prose(inside, text, READING_SIZE, theme.MUTED, gap=1)
