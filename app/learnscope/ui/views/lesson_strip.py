"""The open page of a lesson, above the scene, and the marks that it puts on the scene."""

from functools import partial

from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect, enclosing
from learnscope.ui.layout import cut_bottom, cut_left, cut_right, cut_top
from learnscope.ui.widgets.buttons import Look, action_button, action_width, button, icon_button
from learnscope.ui.widgets.gui import Control, Gui
from learnscope.workbench.app_state import AppState
from learnscope.workbench.lessons.lesson import Page
from learnscope.workbench.lessons.reading import following
from learnscope.workbench.lessons.tutor import Tutor

SIZE = 13
LINE = 18.2
TASK_SHARE = 0.44
FRAME = 56


def _widths(page: Page, width: float) -> tuple[float, float]:
    inside = width - 2 * theme.PAD
    task = inside * TASK_SHARE if page.question or page.task else 0
    return min(inside - task - 20, 900), task - 24


def strip_height(canvas: Canvas, tutor: Tutor, width: float) -> float:
    """That of the tallest page, so that the scene holds still as pages turn."""

    def height(page: Page) -> float:
        left, right = _widths(page, width)
        needed = LINE * len(canvas.lines(page.text, left, SIZE))
        asked = LINE * len(canvas.lines(page.question or page.task, right - 24, SIZE))
        needed = max(needed, asked + (44 if page.question else 12))
        if right > 0:
            why = LINE * len(canvas.lines(_verdict(page), right - 24, SIZE))
            needed = max(needed, why + 12)
        return needed

    return FRAME + max(map(height, tutor.lesson.pages))


def _verdict(page: Page, choice: str | None = None) -> str:
    if page.goal:
        return f"Done. {page.because}"
    verdict = "Right:" if choice == page.answer else "Not quite. The answer is"
    return f"{verdict} “{page.answer}”. {page.because}"


def draw_lesson(gui: Gui, app: AppState, tutor: Tutor, rect: Rect) -> None:
    canvas = gui.canvas
    context = app.context()
    page = tutor.page
    lesson = tutor.lesson
    canvas.box(rect, theme.CARD, theme.mix(theme.ACCENT, 0.45), 10)
    area = rect.inflate(-2 * theme.PAD, -20)
    line = cut_top(area, 28, 6)
    icon_button(
        gui,
        "lesson:close",
        cut_right(line, 28, 6),
        "close",
        app.commands.close_lesson,
        "Leave the lesson. The run stays.",
    )
    look: Look = "outline" if tutor.is_waiting else "primary"
    if tutor.at + 1 < len(lesson.pages):
        cell = cut_right(line, action_width(canvas, context, "next_page", "Next") + 8, 6)
        action_button(gui, context, "next_page", cell, "Next", look)
    else:
        after = following(lesson.name)
        go_on = partial(app.open_lesson, after) if after else app.commands.close_lesson
        label = "Next lesson" if after else "Finish"
        button(
            gui,
            "lesson:finish",
            cut_right(line, canvas.measure(label) + 24, 6),
            label,
            go_on,
            look=look,
        )
    if tutor.at:
        cell = cut_right(line, action_width(canvas, context, "last_page", "Back"), 2)
        action_button(gui, context, "last_page", cell, "Back", "flat")
    reset = partial(tutor.turn_to, tutor.at, afresh=True)
    button(
        gui,
        "lesson:reset",
        cut_right(line, 54, 8),
        "Reset",
        reset,
        look="flat",
        tip="Set this page up again.",
    )
    place = f"{tutor.at + 1} of {len(lesson.pages)}"
    if page.title:
        place = f"{lesson.heading.title} · {place}"
    used = canvas.text(
        page.title or lesson.heading.title, line.x, line.centery, 15, bold=True, room=line.w
    )
    cut_left(line, used + 14)
    canvas.text(place, line.x, line.centery + 1, 12, theme.MUTED, room=max(line.w, 1))

    left, right = _widths(page, rect.w)
    canvas.paragraph(page.text, area.x, area.y, left, SIZE)
    if right > 0:
        _draw_task(gui, tutor, cut_right(area, right + 24))


def _draw_task(gui: Gui, tutor: Tutor, box: Rect) -> None:
    canvas = gui.canvas
    page = tutor.page
    choice = tutor.answers.get(tutor.at)
    settled = choice is not None or tutor.at in tutor.reached
    if not settled:
        colour = theme.ACCENT
    elif choice in (None, page.answer):
        colour = theme.RIGHT
    else:
        colour = theme.AMBER
    canvas.box(box, theme.mix(colour, 0.1))
    area = box.inflate(-24, -12)
    mark = cut_left(area, 24).move(8, 9).topleft
    canvas.disc(mark, 8, colour if settled else None, colour)
    if settled:
        canvas.icon("tick" if colour == theme.RIGHT else "close", mark, theme.CARD, 12)
    elif page.question:
        canvas.text("?", *mark, 11, colour, bold=True, align="centre")
    words = _verdict(page, choice) if settled else page.question or page.task
    canvas.paragraph(words, area.x, area.y, area.w, SIZE)
    if tutor.is_asking:
        line = cut_bottom(area, 26)
        widths = [canvas.measure(each) + 24 for each in page.choices]
        shrink = min((line.w - 6 * len(widths)) / sum(widths), 1)
        for each, width in zip(page.choices, widths, strict=True):
            cell = cut_left(line, width * shrink, 6)
            button(
                gui,
                f"choice:{each}",
                cell,
                each,
                partial(tutor.predict, each),
                tip=each if shrink < 1 else "",
            )


def draw_marks(gui: Gui, tutor: Tutor) -> None:
    """After the scene: cover what is hidden, veil what is locked, and ring what is pointed at."""
    canvas = gui.canvas
    page = tutor.page
    for name, card in gui.cards.items():
        if name in tutor.hidden:
            canvas.text(
                "Hidden for now", *canvas.card(card).center, 13, theme.MUTED, align="centre"
            )
        if name in tutor.hidden or name in page.lock:
            gui.controls = [c for c in gui.controls if not card.contains(c.rect)]
            gui.add(
                Control(f"locked:{name}", card.copy(), tip=gui.LOCKED if name in page.lock else "")
            )
    for control in gui.controls:
        if control.name in gui.locked:
            canvas.veil(control.rect)
    places = [c.rect for c in gui.controls if c.name == page.point and c.rect]
    if page.point in gui.cards:
        places = [gui.cards[page.point].inflate(-4, -4)]
    if places:
        canvas.box(enclosing(places).inflate(7, 7), None, theme.AMBER, 9, 2.5)
