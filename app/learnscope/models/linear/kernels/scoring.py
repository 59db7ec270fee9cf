"""Applying weights to rows. Colours, accuracies and the pocket all share these few functions.

A single neuron chooses between two classes by the sign of its sum. Among several neurons the
largest sum wins, and the earliest on a tie.
"""

from learnscope.base.arrays import Floats, Labels
from learnscope.base.compiler import kernel, spliced
from learnscope.data.source import Rows
from learnscope.models.linear.activations import activate, sign, target_for
from learnscope.models.linear.kernels.weighted_sum import weighted_sum
from learnscope.models.sums import dot


@spliced
def _class_of(weights: Floats, x: Floats, bias_input: float) -> int:
    neurons = len(weights)
    largest = weighted_sum(weights[0], x, bias_input, neurons)
    if neurons == 1:
        return 1 if sign(largest) > 0 else 0
    winner = 0
    for k in range(1, neurons):
        h = weighted_sum(weights[k], x, bias_input, neurons)
        if h > largest:
            largest = h
            winner = k
    return winner


@spliced
def _is_beaten(weights: Floats, x: Floats, label: int, bias_input: float) -> bool:
    """Whether another neuron wins over the label's own. The first to do so settles it."""
    neurons = len(weights)
    own = weighted_sum(weights[label], x, bias_input, neurons)
    for k in range(neurons):
        if k != label:
            h = weighted_sum(weights[k], x, bias_input, neurons)
            if h > own or (h == own and k < label):
                return True
    return False


@kernel
def count_wrong(weights: Floats, rows: Rows, bias_input: float, enough: int) -> int:
    """Gives up once it has counted more than `enough`."""
    inputs, labels, chosen = rows
    wrong = 0
    for at in range(len(chosen)):
        row = chosen[at]
        if len(weights) == 1:
            wrong += _class_of(weights, inputs[row], bias_input) != labels[row]
        else:
            wrong += _is_beaten(weights, inputs[row], labels[row], bias_input)
        if wrong > enough:
            break
    return wrong


@kernel
def classify(weights: Floats, inputs: Floats, classes: Labels) -> None:
    for row in range(len(inputs)):
        classes[row] = _class_of(weights, inputs[row], 1.0)


@kernel
def squared_error(weights: Floats, rows: Rows, bias_input: float, g: int) -> float:
    """The mean over rows of ½ (target − g(h))², which the delta rule descends."""
    inputs, labels, chosen = rows
    neurons = len(weights)
    total = 0.0
    for row in chosen:
        for k in range(neurons):
            # Not `weighted_sum`: saved curves were rounded as `dot` rounds, at every width.
            h = dot(weights[k], inputs[row]) + weights[k, inputs.shape[1]] * bias_input
            output, _ = activate(g, h)
            total += (target_for(g, k, neurons, labels[row]) - output) ** 2
    return total / (2 * len(chosen))
