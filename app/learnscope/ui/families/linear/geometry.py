"""The widest margin on the plane, and the bound that it puts on the number of updates."""

from functools import partial

from learnscope.base.words import counted
from learnscope.models.linear.records import LinearModel
from learnscope.models.linear.separability import Separation
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import LINE_SPACING, Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.families.linear.remarks import BOUND_SET_UP, bound_obstacles, separation_of
from learnscope.ui.layout import centred, cut_bottom, cut_right
from learnscope.ui.views.camera import Camera
from learnscope.ui.views.projection import Projection
from learnscope.ui.widgets.buttons import button
from learnscope.ui.widgets.gui import Gui
from learnscope.workbench.commands import FIXED_POINTS
from learnscope.workbench.context import Context
from learnscope.workbench.editing.session import Session
from learnscope.workbench.text.wording import brief

LINE = 12 * LINE_SPACING
SET_UP_WIDTH = 68


def draw_margin(
    canvas: Canvas, camera: Camera, view: Projection, separation: Separation | None
) -> None:
    """The corridor around the widest separator, whose walls touch the nearest points."""
    if separation and separation.widest is not None and separation.margin and not view.is_slice:
        for wall in (-separation.margin, separation.margin):
            weights = separation.widest[None].copy()
            weights[0, -1] += wall
            for line in view.lines(weights):
                if ends := camera.segment(line):
                    canvas.dashes(*ends, theme.MARGIN, 1.4, 4)


def _bound_words(context: Context) -> tuple[str, bool]:
    """Updates against (R/γ)², or else what it would take; and whether Set up can provide that."""
    side = context.frame.side
    model = side.model
    assert isinstance(model, LinearModel)
    separation = separation_of(side, context.background, context.frame.selected)
    missing = bound_obstacles(side)
    is_inseparable = separation is not None and not all(separation.separable)
    if is_inseparable and not side.experiment.model.has_bias:
        missing.append("a bias")
    if model.classes != 2:
        return "The weight vector, margin and convergence bound are shown for two classes.", False
    if is_inseparable and "a bias" not in missing:
        return "No line separates the points, so there is no margin and no bound on updates.", False
    if missing:
        return f"The bound (R/γ)² on updates needs {', '.join(missing)}.", True
    if separation is None:
        words = "Finding the widest margin…" if side.training_rows else "There are no points."
        return words, False
    if separation.bound is None or separation.margin is None:
        return "The margin is too thin, or the data too large, to work out a bound.", False
    return _theorem(model.updates, separation.radius, separation.margin, separation.bound), False


def _theorem(updates: int, radius: float, margin: float, bound: float) -> str:
    limit = f"{bound:,.0f}" if bound < 1e9 else brief(bound)
    ratio = f"({brief(radius)} / {brief(margin)})²"
    return (
        f"{counted(updates, 'update')} ≤ (R/γ)² = {ratio} ≈ {limit}. R is the longest "
        "input and γ the widest margin, bias included."
    )


def bound_height(canvas: Canvas, context: Context, width: float) -> float:
    """Enough for the theorem whatever it says now, so that the plot holds still during a drag."""
    words, can_set_up = _bound_words(context)
    room = width - 20
    theorem = canvas.lines(_theorem(1000, 1.234, 0.001234, 1e6), room)
    present = canvas.lines(words, room - SET_UP_WIDTH if can_set_up else room)
    return max(LINE * max(len(theorem), len(present)) + 10, 34)


def draw_bound(gui: Gui, context: Context, area: Rect) -> None:
    """Cut from the bottom of `area`."""
    canvas = gui.canvas
    rect = cut_bottom(area, bound_height(canvas, context, area.w), 6)
    canvas.box(rect, theme.WELL)
    inside = rect.inflate(-20, 0)
    words, can_set_up = _bound_words(context)
    if can_set_up:
        place = centred(cut_right(inside, SET_UP_WIDTH), 64, 26).move(6, 0)
        set_up = partial(set_up_for_bound, context)
        button(gui, "bound", place, "Set up", set_up, tip="Restarts the run.")
    top = inside.centery - LINE * len(canvas.lines(words, inside.w)) / 2
    canvas.paragraph(words, inside.x, top, inside.w)


def set_up_for_bound(context: Context) -> None:
    def set_up(session: Session) -> None:
        experiment = session.run.experiment
        changes = dict[str, object](BOUND_SET_UP)
        if experiment.data.streams:
            changes["data.points"] = FIXED_POINTS
        if experiment.kind_name == "delta":
            changes["model.kind"] = "perceptron"
        session.change(changes, restart=True)

    context.player.send(set_up)
