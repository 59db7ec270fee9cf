"""The Lessons menu: the teacher's own, and the shipped course with a picture of each lesson."""

from functools import lru_cache, partial
from pathlib import Path

from learnscope.data import material
from learnscope.runs.experiment_file import SHIPPED
from learnscope.ui import theme
from learnscope.ui.dialogs.panel import panel
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.layout import columns, cut_bottom, cut_right, cut_top
from learnscope.ui.widgets.buttons import button
from learnscope.ui.widgets.gui import Control, Gui
from learnscope.ui.widgets.scroll import scrolling
from learnscope.workbench.app_state import AppState
from learnscope.workbench.lessons.reading import EXTRAS_FROM, course
from learnscope.workbench.lessons.teachers import heading_of
from learnscope.workbench.playback.frame import Frame

THUMBNAIL = (320, 200)


@lru_cache(32)
def _thumbnail(name: str) -> bytes:
    return (SHIPPED / f"{name}.png").read_bytes()


def draw_lessons(gui: Gui, app: AppState, frame: Frame) -> None:
    canvas = gui.canvas
    area = panel(gui, "Lessons", 1180, 670, app.commands.close_dialog)
    footer = cut_bottom(area, theme.ROW, 8)
    for id, label, dialog in (
        ("save", "Save as lesson…", "save_lesson"),
        ("open", "Open a lesson file…", "open"),
    ):
        cell = cut_right(footer, canvas.measure(label) + 24, 8)
        button(gui, f"lessons:{id}", cell, label, partial(app.commands.open_dialog, dialog))
    hint = "A lesson is one text file, so teachers can write their own."
    canvas.text(hint, footer.x, footer.centery, 12, theme.MUTED, room=footer.w)

    main = [name for name, heading in course().items() if heading.number < EXTRAS_FROM]
    extras = [name for name in course() if name not in main]
    across = 6 if area.w >= 940 else 5
    with scrolling(gui, "dialog:lessons", area) as content:
        if material.lessons():
            _draw_teachers(gui, app, content)
            _draw_heading(gui, content, "THE COURSE")
        height = (content.w / across - 22) * THUMBNAIL[1] / THUMBNAIL[0] + 54
        for first in range(0, len(main), across):
            cells = columns(cut_top(content, height, 6), across, 10)
            for name, cell in zip(main[first : first + across], cells, strict=False):
                _draw_tile(gui, app, cell, name)
        _draw_heading(gui, content, "THE DIGIT LADDER, RUNG BY RUNG")
        for name, cell in zip(
            extras,
            columns(cut_top(content, theme.ROW, 4).inflate(-12, 0), len(extras), 6),
            strict=True,
        ):
            heading = course()[name]
            tip = f"{heading.title}. {heading.summary}"
            button(gui, f"lesson:{name}", cell, name, partial(app.open_lesson, name), tip=tip)


def _draw_heading(gui: Gui, content: Rect, words: str) -> None:
    gui.canvas.text(words, content.x + 6, cut_top(content, 26).centery, 11, theme.MUTED, bold=True)


def _draw_teachers(gui: Gui, app: AppState, content: Rect) -> None:
    _draw_heading(gui, content, "FROM YOUR TEACHER")
    paths = list(material.lessons().values())
    across = 3
    for first in range(0, len(paths), across):
        cells = columns(cut_top(content, theme.ROW, 6).inflate(-12, 0), across, 6)
        for path, cell in zip(paths[first : first + across], cells, strict=False):
            heading = heading_of(path)
            begin = partial(_open, app, path)
            button(gui, f"lesson:{path.name}", cell, heading.title, begin, tip=heading.summary)


def _open(app: AppState, path: Path) -> None:
    app.commands.close_dialog()
    app.open(path)


def _draw_tile(gui: Gui, app: AppState, cell: Rect, name: str) -> None:
    canvas = gui.canvas
    heading = course()[name]
    if gui.add(
        Control(f"lesson:{name}", cell.copy(), partial(app.open_lesson, name), tip=heading.summary)
    ):
        canvas.box(cell, theme.mix(theme.ACCENT, 0.1), radius=9)
    cell = cell.inflate(-12, -12)
    picture = cut_top(cell, cell.w * THUMBNAIL[1] / THUMBNAIL[0], 4)
    canvas.png(picture, _thumbnail(name))
    canvas.box(picture, None, theme.OUTLINE, 2)
    if name in app.display.finished_lessons:
        corner = picture.right - 14, picture.y + 14
        canvas.disc(corner, 10, theme.RIGHT)
        canvas.icon("tick", corner, theme.CARD, 14)
    canvas.text(str(heading.number), cell.x, cell.y + 9, 13, theme.ACCENT, bold=True)
    canvas.paragraph(heading.title, cell.x + 22, cell.y, cell.w - 22, 13)
