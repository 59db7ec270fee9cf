"""The plane of each run, side by side, with the legend and what is worth saying about them."""

from learnscope.base.words import counted
from learnscope.data.prepared import Part
from learnscope.ui import theme
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.family import family_of
from learnscope.ui.layout import centred, columns, cut_bottom, cut_left, cut_right, cut_top
from learnscope.ui.views import axes
from learnscope.ui.views.camera import Camera
from learnscope.ui.views.legend import draw_legend
from learnscope.ui.views.notices import draw_remark_strip
from learnscope.ui.views.plane import bounds_for, draw_plane
from learnscope.ui.views.plot_tools import draw_floating_tools
from learnscope.ui.views.projection import Projection, projection_of
from learnscope.ui.widgets.gui import Control, Gui
from learnscope.workbench.context import Context
from learnscope.workbench.family import family_for
from learnscope.workbench.playback.frame import Frame, Side
from learnscope.workbench.text.remarks import Remark, remarks, warnings_about_table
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
    has_headline = any(family_of(side).plane.headline for side in frame.sides)
    header_height = 70 if has_headline else 44
    draw_legend(gui, context, area, frame, view)
    left = axes.margin(canvas, view)
    cut_left(area, left)
    cut_bottom(area, axes.BELOW)
    cut_right(area, 4)
    headers = columns(cut_top(area, header_height if frame.comparing else 4), len(frame.sides), 14)
    area.h = max(area.h, 40)
    aspect = view.aspect(family_of(frame.side).plane.true_angles(context))
    bounds = bounds_for(gui, context, frame, view)
    for at, (side, plot) in enumerate(
        zip(frame.sides, columns(area, len(frame.sides), 14), strict=True)
    ):
        if aspect == 1 and not frame.comparing and max(plot.size) < 1.35 * min(plot.size):
            plot = centred(plot, min(plot.size), min(plot.size))
        camera = Camera.showing(plot, bounds, aspect)
        own_view = projection_of(side, context.display.axes)
        draw_plane(gui, context, at, camera, own_view, side)
        axes.draw_labels(canvas, camera, (view.x, view.y), left if at == 0 else None)
        if frame.comparing:
            _draw_header(gui, context, headers[at], frame, at, own_view)
        if at == frame.selected:
            draw_floating_tools(gui, context, plot, side, view.is_curve)


def _draw_header(
    gui: Gui, context: Context, area: Rect, frame: Frame, at: int, view: Projection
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
    own = family_of(side).plane
    if own.headline:
        own.headline(canvas, context, cut_top(area, 26), side, view)
    progress = own.progress(side) if own.progress else counted(side.step, side.experiment.kind.unit)
    canvas.text(
        " · ".join(filter(None, (score_line(side), progress))),
        area.x,
        area.y + 8,
        12,
        room=area.w,
        steady=True,
    )
