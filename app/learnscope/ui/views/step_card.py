"""The card that explains the last step. One table says how each kind of model does it."""

from collections.abc import Callable

from pygame import FRect

from learnscope.models.explanation import trace_row
from learnscope.models.linear.records import LinearModel, LinearStep
from learnscope.models.network.model import NetworkModel
from learnscope.ui import theme
from learnscope.ui.families.linear.neuron import draw_neuron
from learnscope.ui.families.linear.step import draw_table
from learnscope.ui.families.network.step import draw_network_step
from learnscope.ui.layout import cut_bottom, cut_right, cut_top
from learnscope.ui.views.projection import projection_of
from learnscope.ui.widgets.buttons import action_button, action_width
from learnscope.ui.widgets.card import card
from learnscope.ui.widgets.dropdown import dropdown
from learnscope.ui.widgets.gui import Gui
from learnscope.ui.widgets.scroll import scrolling
from learnscope.workbench.actions import ACTIONS
from learnscope.workbench.app_state import AppState
from learnscope.workbench.playback.frame import Side
from learnscope.workbench.text.wording import brief


def output_shown(step: LinearStep, chosen: int | None) -> int:
    """Unless one is chosen, the output with the largest error; on a tie, the sample's own."""
    if chosen is not None:
        return min(chosen, len(step.sums) - 1)
    return max(range(len(step.sums)), key=lambda k: (abs(step.errors[k]), k == step.label))


def _linear(gui: Gui, app: AppState, title: FRect, area: FRect, side: Side) -> None:
    if not isinstance(step := side.explanation, LinearStep):
        hint = "No step has been taken from these weights yet."
        if "forward" not in gui.locked:
            hint += " Press → to take one, or Space to play."
        gui.canvas.paragraph(hint, area.x, area.y + 10, area.w, 13, theme.MUTED)
        return
    canvas = gui.canvas
    k = output_shown(step, app.output)
    verdict, colour = ("mistake", theme.WRONG) if step.mistake else ("right", theme.RIGHT)
    if step.activation != "sign":  # there is an error even when the class is right
        verdict = "wrong side" if step.mistake else "right side"
    pill = cut_right(title, 66 if step.activation == "sign" else 78, 6)
    canvas.box(pill, theme.mix(colour, 0.12), radius=11)
    canvas.text(verdict, *pill.center, 12, colour, bold=True, align="centre")
    if len(step.sums) > 1:
        names: dict[int | None, str] = {
            None: "auto" if app.output is not None else f"auto: {step.classes[k]}"
        }
        names.update(enumerate(step.classes))
        tip = "There is one output for each class. Auto shows the one with the largest error."
        rect = cut_right(title, min(title.w, 142)).inflate(0, 2)
        dropdown(
            gui,
            f"output:{rect.y:.0f}",
            rect,
            names,
            app.output,
            lambda k: setattr(app, "output", k),
            tip,
        )
    draw = draw_neuron if app.neuron else draw_table
    draw(canvas, area, step, k, projection_of(side, app.axes))


def _any_step(gui: Gui, app: AppState, title: FRect, area: FRect, side: Side) -> None:
    """For a learner with no view here: the same facts as its row of a trace."""
    canvas = gui.canvas
    canvas.text(
        side.experiment.kind.title, title.right, title.centery, 13, theme.MUTED, align="right"
    )
    if side.explanation is None:
        hint = "No step has been taken yet."
        canvas.paragraph(hint, area.x, area.y + 10, area.w, 13, theme.MUTED)
        return
    facts = {name: fact for name, fact in trace_row(side.explanation).items() if fact != ""}
    with scrolling(gui, f"facts:{area.x:.0f},{area.y:.0f}", area) as content:
        for name, fact in facts.items():
            line = cut_top(content, 21)
            used = canvas.text(name.replace("_", " "), line.x, line.centery, 13, theme.MUTED)
            words = brief(fact) if isinstance(fact, float) else str(fact)
            canvas.text(words, line.right, line.centery, align="right", room=line.w - used - 12)


VIEWS: dict[type, Callable[[Gui, AppState, FRect, FRect, Side], None]] = {
    LinearModel: _linear,
    NetworkModel: draw_network_step,
}


def draw_step_card(
    gui: Gui, app: AppState, rect: FRect, side: Side, name: str, with_footer: bool
) -> None:
    with card(gui, rect, "step" if with_footer else "") as area:
        _draw_step(gui, app, area, side, name, with_footer)


def _draw_step(
    gui: Gui, app: AppState, area: FRect, side: Side, name: str, with_footer: bool
) -> None:
    canvas = gui.canvas
    title = cut_top(area, 22, 2)
    used = canvas.text(name, title.x, title.centery, 14, bold=True) + 8
    title.update(title.x + used, title.y, title.w - used, title.h)
    if with_footer:
        area.h += 6
        footer = cut_bottom(area, 24).move(8, 0)
        buttons = {"digits": "All digits", "neuron": "Table" if app.neuron else "Neuron"}
        if app.inspection.walked is not None:
            buttons["walk_back"] = "Back"
        for action, label in buttons.items():
            if not (app.frame and ACTIONS[action].enabled(app.frame)):
                continue
            action_button(
                gui,
                app,
                action,
                cut_right(footer, action_width(canvas, action, label) - 4),
                label,
                "flat",
            )
        note = "scaled, rounded" if side.start.prepared.encoder.scales else "rounded"
        canvas.text(note, area.x, footer.centery, 11, theme.MUTED, room=footer.w + 6)
    VIEWS.get(type(side.model), _any_step)(gui, app, title, area, side)
