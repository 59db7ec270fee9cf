"""The plane of each run, side by side, with the legend and what is worth saying about them."""

from collections.abc import Sequence
from typing import NamedTuple

from learnscope.base.words import counted
from learnscope.data.prepared import Part
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.family import family_of
from learnscope.ui.layout import centred, columns, cut_bottom, cut_left, cut_right, cut_top
from learnscope.ui.views import axes
from learnscope.ui.views.camera import Camera
from learnscope.ui.views.legend import draw_legend
from learnscope.ui.views.notices import draw_remark_strip
from learnscope.ui.views.plane import backed_off, bounds_for, draw_plane, wanders
from learnscope.ui.views.plot_tools import draw_floating_tools
from learnscope.ui.views.projection import Projection, projection_of
from learnscope.ui.widgets.gui import Gui
from learnscope.workbench.context import Context
from learnscope.workbench.family import family_for
from learnscope.workbench.playback.frame import Frame, Side
from learnscope.workbench.text.remarks import Remark, remarks, warnings_about_table
from learnscope.workbench.text.wording import describe_differences, fixed, percent

BETWEEN = 14
"""Two compared plots."""
BADGE = 20
LINE = 17
HEADLINE = 28


def score_line(side: Side) -> str:
    parts = [part for part in (Part.TRAIN, Part.TEST) if side.rows(part)]
    if side.classes:
        scores = {part.name.lower(): side.accuracy(part) for part in parts}
        if "oob_accuracy" in side.scores:
            scores["out of bag"] = side.scores["oob_accuracy"]
        return "  ".join(f"{name} {percent(score)}" for name, score in scores.items())
    names = [f"{part.name.lower()}_rmse" for part in parts]
    errors = [f"{name[:-5]} {fixed(side.scores[name], 3)}" for name in names if name in side.scores]
    return "  ".join(["RMS error:", *errors])


def draw_remarks(gui: Gui, context: Context, area: Rect, frame: Frame) -> None:
    """Cut from the bottom of `area`."""
    side = frame.side
    family = family_of(side)
    said = remarks(side, family.finished)
    if not side.obstacle:
        said += family.remarks(context, said)
    lesson = context.commands.lesson
    if lesson and lesson.is_asking:  # a remark might give the answer away
        said = []
    if frame.comparing and said:
        said[0] = said[0]._replace(text=f"{'AB'[frame.selected]}: {said[0].text}")
    for at, other in enumerate(frame.sides):
        if other is not side and other.status == "diverged":
            said.insert(0, Remark("bad", f"{'AB'[at]} has diverged."))
    if not side.obstacle:
        said = warnings_about_table(side, context.background, context.player.playing) + said
    if fault := family_for(side.experiment.kind).fault:
        said.insert(0, Remark("warning", fault))
    settings = frame.side.experiment
    draw_remark_strip(
        gui,
        area,
        said,
        (
            settings.data.source,
            settings.data.streams,
            settings.kind.scene,
            settings.values.get("training.update"),
        ),
    )


def draw_plots(gui: Gui, context: Context, area: Rect, frame: Frame, view: Projection) -> None:
    canvas = gui.canvas
    draw_legend(gui, context, area, frame, view)
    left = axes.margin(canvas, view)
    cut_left(area, left)
    cut_bottom(area, axes.BELOW)
    cut_right(area, 4)
    if frame.comparing:
        _draw_headers(gui, context, area, frame)
    else:
        cut_top(area, 4)
    area.h = max(area.h, 40)
    aspect = view.aspect(family_of(frame.side).plane.true_angles(context))
    plots = columns(area, len(frame.sides), BETWEEN)
    is_near_square = max(area.size) < 1.35 * min(area.size)
    # A wide plot has little of its area for the data, and none to spare for backing off.
    if aspect == 1 and not frame.comparing and (is_near_square or wanders(frame)):
        plots = [centred(area, min(area.size), min(area.size))]
    usual = Camera.showing(plots[0], bounds_for(gui, context, frame, view), aspect)
    bounds = backed_off(gui, context, frame, view, usual)
    for at, (side, plot) in enumerate(zip(frame.sides, plots, strict=True)):
        camera = Camera(plot, *bounds)
        own_view = projection_of(side, context.display.axes)
        draw_plane(gui, context, at, camera, own_view, side)
        axes.draw_labels(canvas, camera, (view.x, view.y), left if at == 0 else None)
        if at == frame.selected:
            draw_floating_tools(gui, context, plot, side, view.is_curve)


class _Header(NamedTuple):
    """Over one side of a comparison: how it differs, and how it is doing. Both are in lines."""

    differs: bool
    title: Sequence[str]
    scores: Sequence[str]


def _header_of(canvas: Canvas, frame: Frame, at: int, width: float) -> _Header:
    side = frame.sides[at]
    differences = describe_differences(side.experiment, frame.sides[1 - at].experiment)
    title = differences
    if not differences:
        title = "Change a setting to compare" if at == frame.selected else "Same settings"
    own = family_of(side).plane
    progress = own.progress(side) if own.progress else counted(side.step, side.experiment.kind.unit)
    parts = [part for part in (score_line(side), progress) if part]
    scores: Sequence[str] = [" · ".join(parts)]
    if canvas.measure(scores[0], 12, steady=True) > width:
        scores = [line for part in parts for line in canvas.lines(part, 0.92 * width)]
    lines = canvas.lines(title, width - BADGE - 6, 13, bold=bool(differences))
    return _Header(bool(differences), lines, scores)


def _draw_headers(gui: Gui, context: Context, area: Rect, frame: Frame) -> None:
    """Cut from the top of `area`."""
    canvas = gui.canvas
    cells = columns(area, len(frame.sides), BETWEEN)
    headers = [_header_of(canvas, frame, at, cell.w) for at, cell in enumerate(cells)]
    has_headline = any(family_of(side).plane.headline for side in frame.sides)
    title_lines = max(len(header.title) for header in headers)
    # Scores get longer and shorter as a run plays, and the plots must not jump with them.
    most: dict[object, int] = gui.remember("score lines", dict)
    subject = (area.w, frame.side.start)
    score_lines = max(most.get(subject, 1), *(len(header.scores) for header in headers))
    most.clear()
    most[subject] = score_lines

    for at, (side, header, cell) in enumerate(zip(frame.sides, headers, cells, strict=True)):
        title = cut_top(cell, LINE * title_lines + 3, 1)
        _draw_badge(canvas, Rect(title.x, title.y, BADGE, BADGE), at, at == frame.selected)
        colour = theme.INK if header.differs else theme.MUTED
        for row, words in enumerate(header.title):
            y = title.y + BADGE / 2 + LINE * row
            canvas.text(words, title.x + BADGE + 6, y, 13, colour, bold=header.differs)
        room = cut_top(cell, HEADLINE if has_headline else 2)
        if headline := family_of(side).plane.headline:
            headline(canvas, context, room, side, projection_of(side, context.display.axes))
        scores = cut_top(cell, LINE * score_lines, 4)
        for words in header.scores:
            canvas.text(words, scores.x, cut_top(scores, LINE).centery, 12, steady=True)
    cut_top(area, cells[0].y - area.y)


def _draw_badge(canvas: Canvas, rect: Rect, at: int, selected: bool) -> None:
    colour = theme.SIDES[at]
    canvas.box(rect, colour if selected else theme.CARD, colour, 5)
    ink = theme.CARD if selected else theme.INK
    canvas.text("AB"[at], *rect.center, 12, ink, bold=True, align="centre")
