"""Views of linear learners."""

from learnscope.models.learner import Until
from learnscope.ui.families.linear import measures
from learnscope.ui.families.linear.by_hand import BY_HAND_DOCK, draw_by_hand
from learnscope.ui.families.linear.card import draw_all_digits, draw_linear_step
from learnscope.ui.families.linear.images import IMAGES
from learnscope.ui.families.linear.plane import PLANE, updates_made
from learnscope.ui.families.linear.remarks import all_right_words, more_remarks
from learnscope.ui.families.linear.scene import draw_scene
from learnscope.ui.families.linear.view_state import LinearView
from learnscope.ui.family import Family
from learnscope.workbench.context import Action, Context
from learnscope.workbench.playback.frame import Frame


def _line_in_view(frame: Frame) -> bool:
    return not frame.side.experiment.data.images


def _play_to_mistake(context: Context) -> None:
    context.player.set_playing(True, Until.MISTAKE)


def _open_by_hand(context: Context) -> None:
    context.player.set_playing(False)
    context.commands.open_dialog("by_hand")


def _toggle_geometry(context: Context) -> None:
    view = context.state(LinearView)
    view.geometry = not view.geometry


def _toggle_neuron(context: Context) -> None:
    view = context.state(LinearView)
    view.neuron = not view.neuron


def _step_buttons(context: Context) -> dict[str, str]:
    return {"neuron": "Table" if context.state(LinearView).neuron else "Neuron"}


FAMILY = Family(
    introduction=(
        "A perceptron guesses which side of a line each point is on. When it guesses wrong, it "
        "moves its weights a little, and the red line moves with them. Pause, and check any step "
        "by hand."
    ),
    actions=(
        Action("mistake", "Shift+→", "To the next mistake", _play_to_mistake, repeats=True),
        Action("by_hand", "T", "Type weights and a sample", _open_by_hand, _line_in_view),
        Action("geometry", "G", "Show the geometry", _toggle_geometry, _line_in_view),
        Action("neuron", "K", "Step as table or neuron", _toggle_neuron, _line_in_view),
    ),
    switches=("geometry", "neuron"),
    measures=measures.MEASURES,
    numbered_measures={"weight": measures.weight},
    shades_map=False,
    scene=draw_scene,
    plane=PLANE,
    images=IMAGES,
    step_card=draw_linear_step,
    step_buttons=_step_buttons,
    dialogs={"by_hand": draw_by_hand, "digits": draw_all_digits},
    docks={"by_hand": BY_HAND_DOCK},
    position=lambda side: f"Step {side.step:,} · {updates_made(side)}",
    finished=all_right_words,
    remarks=more_remarks,
)
