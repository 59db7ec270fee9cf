"""The plane of each run, side by side, with the legend and what is worth saying about them."""

from pygame import FRect

from learnscope.base.words import counted
from learnscope.data.prepared import Part
from learnscope.models.linear.records import LinearModel
from learnscope.ui import theme
from learnscope.ui.families.linear.printing import learned_text
from learnscope.ui.families.linear.summary import draw_equation
from learnscope.ui.layout import centred, columns, cut_bottom, cut_left, cut_right, cut_top
from learnscope.ui.views import axes
from learnscope.ui.views.camera import Camera
from learnscope.ui.views.legend import draw_legend
from learnscope.ui.views.notices import draw_remark_strip
from learnscope.ui.views.plane import bounds_for, draw_plane
from learnscope.ui.views.plot_tools import draw_floating_tools
from learnscope.ui.views.projection import Projection, projection_of
from learnscope.ui.widgets.gui import Control, Gui
from learnscope.workbench.app_state import AppState
from learnscope.workbench.playback.frame import Frame, Side
from learnscope.workbench.text.remarks import remarks, separation_of, warnings_about_table
from learnscope.workbench.text.wording import describe_differences, fixed, percent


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


def draw_remarks(gui: Gui, app: AppState, area: FRect, frame: Frame) -> None:
    """Cut from the bottom of `area`."""
    said = remarks(frame.side, separation_of(frame.side, app.background, frame.selected))
    if app.tutor and app.tutor.is_asking:  # a remark might give the answer away
        said = []
    for at, side in enumerate(frame.sides):
        if frame.comparing and at == frame.selected and said:
            said[0] = said[0]._replace(text=f"{'AB'[at]}: {said[0].text}")
        elif at != frame.selected and side.status == "diverged":
            said = [remarks(side, None)[0]._replace(text=f"{'AB'[at]} has diverged."), *said]
    if not frame.side.obstacle:
        said = warnings_about_table(frame.side, app.background, app.player.playing) + said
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


def draw_plots(gui: Gui, app: AppState, area: FRect, frame: Frame, view: Projection) -> None:
    canvas = gui.canvas
    linear = any(isinstance(side.model, LinearModel) for side in frame.sides)
    geometry = app.geometry and isinstance(frame.side.model, LinearModel)
    draw_legend(canvas, area, frame, view, geometry)
    left = axes.margin(view)
    cut_left(area, left)
    cut_bottom(area, axes.BELOW)
    cut_right(area, 4)
    headers = columns(
        cut_top(area, (70 if linear else 44) if frame.comparing else 4), len(frame.sides), 14
    )
    area.h = max(area.h, 40)
    aspect = view.aspect(geometry)
    bounds = bounds_for(gui, app, frame, view)
    for at, (side, plot) in enumerate(
        zip(frame.sides, columns(area, len(frame.sides), 14), strict=True)
    ):
        if aspect == 1 and not frame.comparing and max(plot.size) < 1.35 * min(plot.size):
            plot = centred(plot, min(plot.size), min(plot.size))
        camera = Camera.showing(plot, bounds, aspect)
        own_view = projection_of(side, app.axes)
        draw_plane(gui, app, at, camera, own_view, side)
        axes.draw_labels(canvas, camera, (view.x, view.y), left if at == 0 else None)
        if frame.comparing:
            _draw_header(gui, headers[at], frame, at, own_view, app.player.playing)
        if at == frame.selected:
            draw_floating_tools(gui, app, plot, side, view.is_curve)


def _draw_header(
    gui: Gui, area: FRect, frame: Frame, at: int, view: Projection, playing: bool
) -> None:
    """Over each side of a comparison: how it differs, and how it is doing."""
    canvas = gui.canvas
    side = frame.sides[at]
    selected = at == frame.selected
    line = cut_top(area, 20, 2)
    colour = theme.SIDES[at]
    badge = cut_left(line, 20, 6)
    canvas.box(badge, colour if selected else theme.CARD, colour, 5)
    canvas.text(
        "AB"[at], *badge.center, 12, theme.CARD if selected else colour, bold=True, align="centre"
    )
    differences = describe_differences(side.experiment, frame.sides[1 - at].experiment)
    text = differences or ("Change a setting to compare" if selected else "Same settings")
    gui.add(Control(f"differences:{at}", line.copy(), tip=text))
    canvas.text(
        text,
        line.x,
        line.centery,
        13,
        colour if differences else theme.MUTED,
        bold=bool(differences),
        room=line.w,
    )
    progress = counted(side.step, side.experiment.kind.unit)
    if isinstance(side.model, LinearModel):
        draw_equation(canvas, cut_top(area, 26), learned_text(side, view, playing), 15)
        progress = counted(side.model.updates, "update")
    canvas.text(
        " · ".join(filter(None, (score_line(side), progress))),
        area.x,
        area.y + 8,
        12,
        room=area.w,
        steady=True,
    )
