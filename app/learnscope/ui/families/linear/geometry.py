"""The geometry of the perceptron: w as an arrow, an update as a sum of arrows, and the margin."""

import numpy as np

from learnscope.base.arrays import Floats
from learnscope.base.words import counted
from learnscope.models.linear.records import LinearModel, LinearStep
from learnscope.models.linear.separability import Separation
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect, Vector
from learnscope.ui.families.linear.remarks import BOUND_SET_UP, bound_obstacles
from learnscope.ui.layout import cut_right
from learnscope.ui.theme import Colour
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


def draw_vectors(
    canvas: Canvas, camera: Camera, view: Projection, side: Side, model: LinearModel
) -> None:
    """Drawn from a point on the line, in the units that the learner sees."""
    lines = view.lines(model.live)
    if len(lines) != 1 or not view.is_numeric:
        return
    x, y = view.inputs_shown
    step = side.explanation if isinstance(side.explanation, LinearStep) else None
    moved = step is not None and step.change.any()
    vectors = [model.live[0]]
    if step and moved:
        vectors += [step.before[0], step.change[0]]
    arrows = np.array(vectors)
    longest = np.hypot(arrows[:, x], arrows[:, y]).max()
    if longest == 0:
        return
    reach = 0.3 * min(camera.rect.size)
    ends = camera.segment(lines[0]) or (camera.rect.center, camera.rect.center)
    origin = (Vector(*ends[0]) + ends[1]) / 2

    def arrow(weights: Floats) -> Vector:
        return Vector(weights[x] / longest, -weights[y] / longest) * reach

    after = arrow(model.live[0])
    before = arrow(step.before[0]) if step and moved else after
    inside = camera.rect.inflate(-110, -56)
    for end in (before, after, Vector()):  # slide everything into view
        origin = Vector(*Rect(*(origin + end), 0, 0).clamp(inside).topleft) - end
    middle = origin + (before + after) / 3
    if step and moved:
        _labelled(canvas, origin, origin + before, "w before", theme.MUTED, middle)
        start = origin if step.forget else origin + before
        _labelled(canvas, start, origin + after, "" if step.forget else "Δw", theme.ACCENT, middle)
    _labelled(canvas, origin, origin + after, "w", theme.INK, middle)
    canvas.disc(origin, 3, theme.INK)


def _labelled(
    canvas: Canvas, start: Vector, end: Vector, label: str, colour: Colour, middle: Vector
) -> None:
    """The label goes on the side away from the middle of the triangle that the arrows make."""
    canvas.arrow(start, end, colour, 2.4)
    aside = (end - start).unit().rotate(90) if (end - start).length() > 0.01 else Vector(0, 1)
    if aside.dot(middle - start) > 0:
        aside = -aside
    if label:
        box = Rect(0, 0, canvas.measure(label, 12, True) + 10, 18)
        box.center = start.lerp(end, 0.5) + Vector(aside.x * (box.w / 2 + 7), aside.y * 16)
        canvas.box(box, theme.CARD, radius=5)
        canvas.text(label, *box.center, 12, colour, bold=True, align="centre")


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
