"""The points as the last hidden layer places them, brought down to two dimensions.

This runs on every frame of training. Large matrix products and `eigh` would wake the threads of
numpy's linear algebra library, which then spin on every core. `einsum` does not.
"""

from typing import NamedTuple

import numpy as np

from learnscope.base.arrays import Floats
from learnscope.models.network import activations
from learnscope.models.network.model import NetworkModel
from learnscope.ui.families.network.naming import neuron_name
from learnscope.ui.views.camera import Line
from learnscope.ui.views.chart_axes import Axis

_RANGES = {
    activations.SIGMOID: (-0.15, 1.15),
    activations.STEP: (-0.3, 1.3),
    activations.TANH: (-1.25, 1.25),
}
POWER_ITERATIONS = 100


class Flattened(NamedTuple):
    places: tuple[Floats, Floats]
    lines: list[Line]
    """Each output's sum, in terms of the two axes."""
    across: Axis
    up: Axis
    note: str


def flatten(model: NetworkModel, inputs: Floats) -> Flattened:
    shape = model.shape
    last = len(shape.layers) - 2
    outputs = np.nan_to_num(model.unit_values(inputs, shape.units(last)), posinf=0, neginf=0)
    onward = shape.matrix(model.weights, last + 1)
    if len(outputs) <= 2 or len(inputs) < 2:
        return _first_two_neurons(model, outputs, onward)
    sums = np.einsum("on,np->op", onward[:, :-1], outputs) + onward[:, -1:]
    if len(sums) == 1:
        return _along_the_output(outputs, sums[0])
    return _between_the_outputs(sums, len(outputs))


def _first_two_neurons(model: NetworkModel, outputs: Floats, onward: Floats) -> Flattened:
    last = len(model.shape.layers) - 2
    has_two = len(outputs) > 1
    xs = outputs[0]
    ys = outputs[1] if has_two else np.zeros_like(xs)
    lines = [(w[0], w[1] if has_two else 0.0, w[-1]) for w in onward]
    low, high = _RANGES.get(model.shape.activation) or _steady_range(outputs)
    across = Axis(neuron_name(model, last, 0), low, high)
    up = Axis(neuron_name(model, last, 1) if has_two else "", low, high)
    return Flattened((xs, ys), lines, across, up, "")


def _along_the_output(outputs: Floats, sums: Floats) -> Flattened:
    """Across is the one direction that the output reads, so its line is exact."""
    centred = outputs - outputs.mean(axis=1, keepdims=True)
    along = sums - sums.mean()
    rest = centred - np.outer(centred @ along / (along @ along or 1), along)
    ys = _principal_direction(rest) @ rest
    across = Axis("the output's sum z", *_steady_range(sums))
    up = Axis("first principal component of the rest", *_steady_range(ys))
    note = f"Its {len(outputs)} dimensions are turned so that the line is seen exactly."
    return Flattened((sums, ys), [(1.0, 0.0, 0.0)], across, up, note)


def _between_the_outputs(sums: Floats, neurons: int) -> Flattened:
    """Only differences between the sums decide. For three classes those fit a plane exactly."""
    leads = sums - sums.mean(axis=0)
    middle = leads.mean(axis=1)
    centred = leads - middle[:, None]
    first = _principal_direction(centred)
    xs = first @ centred
    rest = centred - np.outer(first, xs)
    second = _principal_direction(rest)
    ys = second @ rest
    lines = [(a, b, c) for a, b, c in np.column_stack([first, second, middle]).tolist()]
    across = Axis("first principal component of the output sums", *_steady_range(xs))
    up = Axis("second component", *_steady_range(ys))
    note = f"Its {neurons} dimensions are turned so that the lines are seen exactly."
    if len(sums) > 3:
        note = f"Two dimensions can show the lines of {len(sums)} classes only roughly."
    return Flattened((xs, ys), lines, across, up, note)


def _principal_direction(centred: Floats) -> Floats:
    """That in which the points, each a column of `centred`, are most spread out."""
    scaled = centred / (np.abs(centred).max() or 1)
    scatter = np.einsum("ip,jp->ij", scaled, scaled)
    # The power method: each product turns a direction towards the one that is stretched most.
    direction = scatter[scatter.diagonal().argmax()]
    for _ in range(POWER_ITERATIONS):
        direction = scatter @ direction
        direction /= np.linalg.norm(direction) or 1
    # Either sign would do. Choosing by a rule keeps the picture from flipping between frames.
    if np.arange(len(direction)) @ direction < 0:
        direction = -direction
    return np.asarray(direction)


def _steady_range(values: Floats) -> tuple[float, float]:
    """Around the values and zero. It grows in jumps, so that the ticks do not creep."""
    low = float(values.min(initial=0))
    high = float(values.max(initial=0))
    step = 2.0 ** np.ceil(np.log2(max(high - low, 1e-3) / 8))
    return step * np.floor(low / step - 0.3), step * np.ceil(high / step + 0.3)
