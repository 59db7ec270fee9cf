"""The inspected neuron's part in the last step, with every digit."""

from learnscope.models.network.explanation import NetworkStep
from learnscope.models.network.model import NetworkModel
from learnscope.models.network.shape import DELTA, OUTPUT, SLOPE, SUM
from learnscope.ui.dialogs.unrounded import NeuronWorking, draw_neuron_unrounded, draw_unrounded
from learnscope.ui.families.network.inspection import Inspection
from learnscope.ui.families.network.naming import neuron_name
from learnscope.ui.widgets.gui import Gui
from learnscope.workbench.context import Context
from learnscope.workbench.playback.frame import Side


def _working(context: Context, side: Side, step: NetworkStep) -> NeuronWorking:
    look = context.state(Inspection)
    shape = step.shape
    model = side.model
    assert isinstance(model, NetworkModel)
    look.fit(shape.sizes)
    work = step.work[:, :, look.sample % len(step.samples)]
    unit = shape.units(look.layer).start + look.neuron
    inputs = work[OUTPUT, shape.units(look.layer - 1, with_bias=True)].tolist()
    names = [neuron_name(model, look.layer - 1, at) for at in range(len(inputs))]
    before, gradient, after = (
        shape.matrix(w, look.layer)[look.neuron] for w in (step.before, step.gradient, step.after)
    )
    totals = dict(
        zip(("sum", "output", "slope", "δ"), work[[SUM, OUTPUT, SLOPE, DELTA], unit], strict=True)
    )
    totals |= {f"gradient of {names[look.weight]}": gradient[look.weight], "rate": step.rate}
    return NeuronWorking(
        f"Neuron {neuron_name(model, look.layer, look.neuron)}",
        names,
        inputs,
        before,
        after - before,
        after,
        totals,
    )


def draw_all_digits(gui: Gui, context: Context) -> None:
    side = context.frame.side
    if isinstance(side.explanation, NetworkStep):
        draw_neuron_unrounded(gui, context, _working(context, side, side.explanation))
    else:
        draw_unrounded(gui, context)
