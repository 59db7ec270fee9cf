"""The widest margin on the plane, and the bound that it puts on the number of updates."""

from learnscope.base.words import counted
from learnscope.models.linear.records import LinearModel
from learnscope.models.linear.separability import Separation
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.families.linear.remarks import BOUND_SET_UP, bound_obstacles
from learnscope.ui.layout import cut_right
from learnscope.ui.views.camera import Camera
from learnscope.ui.views.projection import Projection
from learnscope.ui.widgets.buttons import button
from learnscope.ui.widgets.gui import Gui
from learnscope.workbench.commands import FIXED_POINTS
from learnscope.workbench.context import Context
from learnscope.workbench.editing.session import Session
from learnscope.workbench.playback.frame import Side
from learnscope.workbench.text.wording import brief

BOUND_HEIGHT = 44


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


def draw_bound(
    gui: Gui, context: Context, rect: Rect, side: Side, separation: Separation | None
) -> None:
    """Updates against (R/γ)², where the theorem applies; otherwise what it would take."""
    canvas = gui.canvas
    model = side.model
    assert isinstance(model, LinearModel)
    canvas.box(rect, theme.mix(theme.MARGIN, 0.07))
    area = rect.inflate(-20, -10)
    missing = bound_obstacles(side)
    if separation and not all(separation.separable) and not side.experiment.model.has_bias:
        missing.append("a bias")
    if model.classes != 2:
        text = "The weight vector, margin and convergence bound are shown for two classes."
    elif separation and not all(separation.separable) and "a bias" not in missing:
        text = "No line separates the points, so there is no margin and no bound on updates."
    elif missing:
        rect = cut_right(area, 64, 8).inflate(0, -6)
        button(
            gui, "bound", rect, "Set up", lambda: set_up_for_bound(context), tip="Restarts the run."
        )
        text = f"The bound (R/γ)² on updates needs {', '.join(missing)}."
    elif separation is None:
        text = "Finding the widest margin…" if side.training_rows else "There are no points."
    elif separation.bound is None or separation.margin is None:
        text = "The margin is too thin, or the data too large, to work out a bound."
    else:
        bound = f"{separation.bound:,.0f}" if separation.bound < 1e9 else brief(separation.bound)
        ratio = f"({brief(separation.radius)} / {brief(separation.margin)})²"
        text = (
            f"{counted(model.updates, 'update')} ≤ (R/γ)² = {ratio} ≈ {bound}. R is the longest "
            "input and γ the widest margin, bias included."
        )
    top = area.centery - 8.4 * len(canvas.lines(text, area.w)[:2])
    with canvas.clipped(area):
        canvas.paragraph(text, area.x, top, area.w, 12, theme.mix(theme.MARGIN, 0.6, theme.INK))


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
