"""Views of networks."""

from functools import partial

from learnscope.models.kind import Pace
from learnscope.models.network.model import NetworkModel
from learnscope.ui.families.network.answers import network_layers, network_legend
from learnscope.ui.families.network.inspection import Inspection
from learnscope.ui.families.network.scene import TABS, draw_scene
from learnscope.ui.families.network.step import draw_network_step
from learnscope.ui.families.network.unrounded import draw_all_digits
from learnscope.ui.family import Family, PlaneViews
from learnscope.workbench.context import Action, Context
from learnscope.workbench.playback.frame import Side

TINY_MODEL = 50
"""Below this cost, a network would be done before anyone could watch it."""
SMALL_TABLE = 1_000
"""And so it would be with fewer training rows than this, if it stops early."""


def _pace(side: Side) -> Pace:
    if side.model.cost < TINY_MODEL:
        return Pace(1)
    is_small = side.start.prepared.size.rows < SMALL_TABLE
    if is_small and side.experiment.values.get("training.early_stopping"):
        return Pace(3)
    return side.experiment.kind.pace


def _walk(context: Context, direction: int) -> None:
    """One stage of one step: forward through a layer, back through one, or the update."""
    side = context.frame.side
    assert isinstance(side.model, NetworkModel)
    context.player.set_playing(False)
    context.display.page = "network"
    needs_step = context.state(Inspection).walk(direction, len(side.model.shape.layers))
    if needs_step or not side.explanation:
        context.commands.step_by(1)


def _toggle_step_card(context: Context) -> None:
    inspection = context.state(Inspection)
    inspection.open = not inspection.open
    inspection.walked = None


def _step_buttons(context: Context) -> dict[str, str]:
    return {} if context.state(Inspection).walked is None else {"walk_back": "Back"}


def _weight_count(side: Side) -> int:
    assert isinstance(side.model, NetworkModel)
    return side.model.shape.weight_count


FAMILY = Family(
    introduction=(
        "Each square is a neuron, showing what it outputs across the plane: teal is positive and "
        "brown negative, as for the weights. Click one to see its arithmetic and edit its "
        "weights."
    ),
    tabs=TABS,
    actions=(
        Action("walk", "W", "Walk through one step", partial(_walk, direction=1), repeats=True),
        Action("walk_back", "Q", "Walk back", partial(_walk, direction=-1), repeats=True),
        Action("inspect", "I", "Step card or decision map", _toggle_step_card),
    ),
    switches=("inspect",),
    measures={"weights": _weight_count},
    numbered_measures={"gradient": lambda side, layer: side.scores.get(f"gradient_{layer}")},
    pace=_pace,
    scene=draw_scene,
    plane=PlaneViews(layers=network_layers, legend=network_legend),
    step_card=draw_network_step,
    step_buttons=_step_buttons,
    dialogs={"digits": draw_all_digits},
)
