"""The Perceptron scene: controls on the left, the plane in the middle, the numbers on the right."""

from pygame import FRect

from learnscope.data.prepared import Part
from learnscope.models.linear.records import LinearModel
from learnscope.ui import theme
from learnscope.ui.canvas import Canvas
from learnscope.ui.layout import centred, columns, cut_bottom, cut_left, cut_right, cut_top
from learnscope.ui.theme import GAP
from learnscope.ui.views import axes
from learnscope.ui.views.camera import Camera
from learnscope.ui.views.chart import draw_chart
from learnscope.ui.views.controls import draw_controls
from learnscope.ui.views.features import draw_features
from learnscope.ui.views.geometry import BOUND_HEIGHT, draw_bound
from learnscope.ui.views.legend import draw_legend
from learnscope.ui.views.linear_summary import draw_equation, draw_summary, learned_text
from learnscope.ui.views.notices import draw_insights
from learnscope.ui.views.plane import bounds_for, draw_plane
from learnscope.ui.views.plot_tools import draw_floating_tools, draw_tools
from learnscope.ui.views.projection import Projection, projection_of
from learnscope.ui.views.results import draw_results
from learnscope.ui.views.step_card import draw_step_card
from learnscope.ui.widgets.gui import Control, Gui
from learnscope.workbench.bench import Bench
from learnscope.workbench.frame import Frame
from learnscope.workbench.insights import insights, separation_of
from learnscope.workbench.wording import counted, describe_differences, percent

TITLE = "Perceptron"
HEADER = 70


def draw_scene(gui: Gui, bench: Bench, area: FRect, frame: Frame) -> None:
    canvas, view = gui.canvas, projection_of(frame.side, bench.axes)
    draw_controls(gui, bench, cut_left(area, 240, GAP), frame)
    # Two plots need the width of a narrow window, so there the step cards get a page of their own.
    narrow = frame.comparing and area.w < 900
    bench.offer_pages(("plot", "steps", "results") if narrow else ("plot", "features", "results"))
    right = area if narrow else cut_right(area, 328, GAP)
    if frame.comparing and bench.page != "steps":
        draw_chart(canvas, canvas.card(cut_bottom(area, max(0.25 * area.h, 108), GAP)), frame)
    _draw_middle(gui, bench, canvas.card(area), frame, view)

    if not frame.comparing:
        summary = cut_top(right, min(max(0.21 * right.h, 116), 150), GAP)
        chart = cut_bottom(
            right, max(0.32 * right.h, right.h - 420, 108) - (12 if right.h < 400 else 0), GAP
        )
        draw_summary(gui, bench, summary, frame.side, view)
        draw_step_card(gui, bench, right, frame.side, "This step", with_footer=True)
        draw_chart(canvas, canvas.card(chart), frame)
    elif not narrow:
        _draw_both_steps(gui, bench, [cut_top(right, (right.h - GAP) / 2 - 12, GAP), right], frame)


def _draw_both_steps(gui: Gui, bench: Bench, cards: list[FRect], frame: Frame) -> None:
    for name, side, card in zip("AB", frame.sides, cards, strict=True):
        draw_step_card(gui, bench, card, side, f"{name}: this step", with_footer=name == "B")


def _draw_middle(gui: Gui, bench: Bench, area: FRect, frame: Frame, view: Projection) -> None:
    draw_tools(gui, bench, area, frame.side, view)
    if bench.page == "features":
        draw_features(gui, bench, area, frame.side)
    elif bench.page == "steps":
        _draw_both_steps(gui, bench, columns(area, 2, GAP), frame)
    elif bench.page == "results":
        draw_results(gui, area, frame.side)
    else:
        _draw_plots(gui, bench, area, frame, view)


def _draw_plots(gui: Gui, bench: Bench, area: FRect, frame: Frame, view: Projection) -> None:
    canvas = gui.canvas
    found = [separation_of(side, bench.findings, at) for at, side in enumerate(frame.sides)]
    if bench.geometry:
        draw_bound(gui, bench, cut_bottom(area, BOUND_HEIGHT, 8), frame.side, found[frame.selected])
    said = insights(frame.side, found[frame.selected])
    if frame.comparing and said:
        said[0] = said[0]._replace(text=f"{'AB'[frame.selected]}: {said[0].text}")
    settings = frame.side.experiment
    draw_insights(
        gui,
        area,
        said,
        (settings.data.source, settings.data.streams, settings.values["training.update"]),
    )
    draw_legend(canvas, area, frame, view, bench.geometry)
    left, below = axes.margins(view)
    cut_left(area, left)
    cut_bottom(area, below)
    cut_right(area, 4)
    headers = columns(cut_top(area, HEADER if frame.comparing else 4), len(frame.sides), 14)
    area.h = max(area.h, 40)
    aspect, bounds = view.aspect(bench.geometry), bounds_for(gui, bench, frame, view)

    for at, (side, plot) in enumerate(
        zip(frame.sides, columns(area, len(frame.sides), 14), strict=True)
    ):
        if view.is_generated and not frame.comparing and max(plot.size) < 1.35 * min(plot.size):
            plot = centred(plot, min(plot.size), min(plot.size))
        camera, own_view = Camera.showing(plot, bounds, aspect), projection_of(side, bench.axes)
        draw_plane(gui, bench, f"plane:{at}", camera, own_view, side, found[at])
        axes.draw_labels(canvas, camera, view, with_y=at == 0)
        if frame.comparing:
            _draw_header(gui, headers[at], frame, at, own_view)
        if at == frame.selected:
            draw_floating_tools(gui, bench, plot, side)


def _draw_header(gui: Gui, area: FRect, frame: Frame, at: int, view: Projection) -> None:
    """Over each side of a comparison: how it differs, and how it is doing."""
    canvas, side = gui.canvas, frame.sides[at]
    assert isinstance(side.model, LinearModel)
    line = cut_top(area, 20, 2)
    _badge(canvas, cut_left(line, 20, 6), at, selected=at == frame.selected)
    differences = describe_differences(side.experiment, frame.sides[1 - at].experiment)
    text = differences or (
        "Change a setting to compare" if at == frame.selected else "Same settings"
    )
    gui.add(Control(f"differences:{at}", line, tip=text))
    canvas.text(
        text,
        line.x,
        line.centery,
        13,
        theme.SIDES[at] if differences else theme.MUTED,
        bold=bool(differences),
        room=line.w,
    )
    draw_equation(canvas, cut_top(area, 26), learned_text(side.model, view), 15)
    test = f", test {percent(side.accuracy(Part.TEST))}" if side.rows(Part.TEST) else ""
    score = f"{percent(side.accuracy())}{test} · {counted(side.model.updates, 'update')}"
    canvas.text(score, area.x, area.y + 8, 12, room=area.w, steady=True)


def _badge(canvas: Canvas, rect: FRect, at: int, selected: bool) -> None:
    colour = theme.SIDES[at]
    canvas.box(rect, colour if selected else theme.CARD, colour, 5)
    canvas.text(
        "AB"[at], *rect.center, 12, theme.CARD if selected else colour, bold=True, align="centre"
    )
