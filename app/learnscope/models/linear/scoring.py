"""Applying weights to rows. Colours, accuracies and training all share these few functions.

Two classes need one output, which says yes to the later class. More need one output each, which
says yes to its own class, and the largest sum wins.
"""

import numpy as np

from learnscope.base.arrays import Floats, Index, Labels
from learnscope.base.compiler import inlined, kernel, prefetch
from learnscope.models.linear.rules import activate, says_yes, target_for, weighted_sum

READ_AHEAD = 1500
"""About how many numbers are on their way from memory while a row is being weighed."""


def wide_flag(weights: Floats) -> bool | None:
    return None if weights.shape[-2:] == (1, 3) else True


@inlined
def shape_of(weights: Floats, wide: bool | None) -> tuple[int, int]:
    """(outputs, inputs)."""
    if wide is None:
        return 1, 2
    return weights.shape[0], weights.shape[1] - 1


@inlined
def should_say_yes(output: int, outputs: int, label: int) -> bool:
    return label == (1 if outputs == 1 else output)


@inlined
def class_of(weights: Floats, x: Floats, bias_input: float, wide: bool | None) -> int:
    outputs, _ = shape_of(weights, wide)
    largest = weighted_sum(weights[0], x, bias_input, wide)
    if outputs == 1:
        return 1 if says_yes(largest) else 0
    winner = 0
    for output in range(1, outputs):
        h = weighted_sum(weights[output], x, bias_input, wide)
        if h > largest:
            largest = h
            winner = output
    return winner


@inlined
def next_mistake(
    weights: Floats,
    inputs: Floats,
    labels: Labels,
    rows: Index,
    start: int,
    stop: int,
    bias_input: float,
    wide: bool | None,
) -> int:
    """The first place in `rows[start:stop]` where some output guesses wrong, or else `stop`."""
    outputs, width = shape_of(weights, wide)
    ahead = min(READ_AHEAD // (width + 1) + 2, 32)
    for at in range(start, stop):
        row = rows[np.uint64(at)]  # unsigned, or numba checks for an index from the end
        if wide is not None:
            soon = rows[np.uint64(min(at + ahead, stop - 1))]
            prefetch(inputs[soon])
            prefetch(labels[soon:][:1])
        for output in range(outputs):
            h = weighted_sum(weights[output], inputs[row], bias_input, wide)
            if says_yes(h) != should_say_yes(output, outputs, labels[row]):
                return at
    return stop


@kernel
def never_corrected(
    weights: Floats, inputs: Floats, labels: Labels, rows: Index, bias: float, wide: bool | None
) -> bool:
    """Whether the perceptron rule would leave these weights alone on all these rows."""
    return next_mistake(weights, inputs, labels, rows, 0, len(rows), bias, wide) == len(rows)


@inlined
def is_wrong(weights: Floats, x: Floats, label: int, bias_input: float, wide: bool | None) -> bool:
    """Whether `class_of` is not `label`. Of many outputs, the first to beat its own settles it."""
    outputs, _ = shape_of(weights, wide)
    if wide is None or outputs == 1:
        return class_of(weights, x, bias_input, wide) != label
    own = weighted_sum(weights[label], x, bias_input, wide)
    for output in range(outputs):
        h = own if output == label else weighted_sum(weights[output], x, bias_input, wide)
        if h > own or (h == own and output < label):
            return True
    return False


@kernel
def count_wrong(
    weights: Floats,
    inputs: Floats,
    labels: Labels,
    rows: Index,
    bias: float,
    wide: bool | None,
    enough: int,
) -> int:
    """Gives up once it has counted more than `enough`."""
    wrong = 0
    for at in range(len(rows)):
        wrong += is_wrong(weights, inputs[rows[at]], labels[rows[at]], bias, wide)
        if wrong > enough:
            break
    return wrong


@kernel
def classify(weights: Floats, inputs: Floats, classes: Labels, wide: bool | None) -> None:
    for row in range(len(inputs)):
        classes[row] = class_of(weights, inputs[row], 1.0, wide)


@kernel
def squared_error(
    weights: Floats, inputs: Floats, labels: Labels, rows: Index, bias: float, activation: int
) -> float:
    """The mean over rows of ½ (target − g(h))², which the delta rule descends."""
    outputs, _ = shape_of(weights, True)
    total = 0.0
    for row in rows:
        for output in range(outputs):
            g, _ = activate(activation, weighted_sum(weights[output], inputs[row], bias, True))
            total += (target_for(activation, should_say_yes(output, outputs, labels[row])) - g) ** 2
    return total / (2 * len(rows))
