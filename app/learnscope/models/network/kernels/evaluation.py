"""The loops that only go forward."""

from learnscope.base.arrays import Floats, Index, Reals
from learnscope.base.compiler import kernel
from learnscope.models.network.backpropagation import forward
from learnscope.models.network.kernels.layers import Layer, output_layer
from learnscope.models.network.kernels.operations import Workspace, load_inputs, shard
from learnscope.models.network.losses import activate_outputs, argmax, loss_of


@kernel
def score(network: Workspace, inputs: Reals, labels: Floats, rows: Index) -> tuple[float, int]:
    """The total loss, and how many rows get the right class."""
    output = output_layer(network)
    capacity = network.work.shape[2]
    loss = 0.0
    right = 0
    for start in range(0, len(rows), capacity):
        some = rows[start : start + capacity]
        load_inputs(network, inputs, some)
        forward(network, 0.0)
        for s in range(len(some)):
            label = labels[some[s]]
            loss += loss_of(network.shape.head, output, s, label)
            guess = int(output.z[0, s] >= 0) if len(output.z) == 1 else argmax(output.z, s)
            right += guess == label
    return loss, right


@kernel
def evaluate(
    network: Workspace, inputs: Reals, rows: Index, quantity: int, first: int, into: Floats
) -> None:
    """Copy one quantity of the units from `first` on into `into`, which is (units, rows)."""
    capacity = network.work.shape[2]
    for start in range(0, len(rows), capacity):
        some = rows[start : start + capacity]
        load_inputs(network, inputs, some)
        forward(shard(network, 0, len(some)), 0.0)
        for unit in range(len(into)):
            source = network.work[quantity, first + unit]
            target = into[unit][start:]
            for s in range(len(some)):
                target[s] = source[s]


@kernel
def outputs_and_losses(head: int, output: Layer, labels: Floats, losses: Floats) -> None:
    """From a last layer's z to its a, and each sample's loss."""
    activate_outputs(head, output)
    for s in range(len(labels)):
        losses[s] = loss_of(head, output, s, labels[s])
