"""Running ahead over right guesses, from which a perceptron learns nothing."""

from typing import Any, NamedTuple

import numpy as np

from learnscope.base.arrays import Floats
from learnscope.base.compiler import by_class, inlined, kernel, spliced
from learnscope.data.source import Rows
from learnscope.models.linear.activations import own_class, sign
from learnscope.models.linear.kernels.registers import LANES
from learnscope.models.linear.kernels.rows_at_once import prefetch_batch, prefetch_row, surely_right
from learnscope.models.linear.kernels.weighted_sum import weighted_sum

MOST_BATCHED = 48
"""With more weights than this, the rest of a batch is too much work to lose at each mistake."""
ROWS_AHEAD = 64
"""How many short rows are on their way from memory while a batch is being weighed."""
NUMBERS_AHEAD = 1500
"""The same for long rows, counted in numbers."""


class Never(NamedTuple):
    """This and the next two are the ways to run ahead. Only the one in use is compiled."""


class InBatches(NamedTuple):
    pass


class RowByRow(NamedTuple):
    pass


def quickest_way(neurons: int, inputs: int) -> InBatches | RowByRow:
    return InBatches() if 0 < neurons * inputs <= MOST_BATCHED else RowByRow()


@inlined
def _never(way: Never, weights: Floats, rows: Rows, bias_input: float, start: int) -> int:
    return start


@inlined
def _in_batches(way: InBatches, weights: Floats, rows: Rows, bias_input: float, start: int) -> int:
    """Rows that are too near the line, or too few to fill a batch, are left to the rule."""
    inputs, labels, order = rows
    neurons = len(weights)
    width = inputs.shape[1]
    at = start
    while at + LANES < len(order):
        prefetch_batch(inputs, labels, order, min(at + ROWS_AHEAD, len(order) - LANES))
        sure = LANES
        for k in range(neurons):
            bias = weights[k, np.uint64(width)] * bias_input  # unsigned: no index from the end
            own = own_class(k, neurons)
            sure = min(sure, surely_right(inputs, labels, order, at, weights[k], bias, own))
        if sure < LANES:
            return at + sure
        at += LANES
    return at


@inlined
def _row_by_row(way: RowByRow, weights: Floats, rows: Rows, bias_input: float, start: int) -> int:
    inputs, labels, order = rows
    last = len(order) - 1
    ahead = min(NUMBERS_AHEAD // (inputs.shape[1] + 1) + 2, 32)
    for at in range(start, last):
        prefetch_row(inputs, labels, order[np.uint64(min(at + ahead, last))])
        row = order[np.uint64(at)]
        if not is_right(weights, inputs[row], labels[row], bias_input):
            return at
    return last


_WAYS: dict[type, Any] = {Never: _never, InBatches: _in_batches, RowByRow: _row_by_row}
run_ahead = by_class(_WAYS)
"""`run_ahead(way, weights, rows, bias_input, start)`: the first place in `rows`, from `start`,
where a neuron may guess wrong. It is never past the last row, whose step the card will show."""


@spliced
def is_right(weights: Floats, x: Floats, label: int, bias_input: float) -> bool:
    neurons = len(weights)
    for k in range(neurons):
        h = weighted_sum(weights[k], x, bias_input, neurons)
        if (sign(h) > 0) != (label == own_class(k, neurons)):
            return False
    return True


@kernel
def all_right(weights: Floats, rows: Rows, bias_input: float) -> bool:
    """Whether every neuron guesses every row right, so that the perceptron rule has finished."""
    for at in range(len(rows.chosen)):
        row = rows.chosen[at]
        if not is_right(weights, rows.inputs[row], rows.labels[row], bias_input):
            return False
    return True
