"""The forward and backward passes: all of backpropagation, for XOR and for digits alike.

For a neuron j with inputs aᵢ from the layer before, and neurons k in the layer after:

    forward     zⱼ = Σᵢ wⱼᵢ aᵢ              aⱼ = g(zⱼ)
    backward    δⱼ = g′(zⱼ) Σₖ wₖⱼ δₖ       ∂L/∂wⱼᵢ = δⱼ aᵢ          where δⱼ means ∂L/∂zⱼ

Each of z, a, g′ and δ is a sheet of `batch.work`, with a row for each unit and a column for each
sample. `batch.flat` is the same memory as unbroken strips. The sums are in `layouts`.
"""

import numpy as np

from learnscope.base.arrays import Floats, Index, Reals
from learnscope.base.compiler import inlined, kernel
from learnscope.models.network.activations import activate
from learnscope.models.network.chance import drop_out
from learnscope.models.network.layouts import AnyBatch, load_inputs, pass_back, vary_inputs, weigh
from learnscope.models.network.losses import activate_outputs, output_delta, smoothed, target_of
from learnscope.models.network.plan import Plan
from learnscope.models.network.shape import DELTA, FIRST_UNIT, KEEP, OUTPUT, SIZE, SLOPE, SUM, Shape


@inlined
def _cells(shape: Shape, batch: AnyBatch, layer: int) -> slice:
    """Where a layer lies in each strip."""
    size = shape.layers[layer, SIZE]
    first = shape.layers[layer, FIRST_UNIT]
    samples = batch.work.shape[2] if len(batch.flat) == 1 else 1
    return slice(first * samples, (first + size) * samples)


@kernel
def forward(shape: Shape, weights: Reals, batch: AnyBatch, dropout: float) -> None:
    """From the inputs' rows of the OUTPUT sheet to every other."""
    last = len(shape.layers) - 1
    for layer in range(1, last + 1):
        weigh(batch, shape, weights, layer)
        cells = _cells(shape, batch, layer)
        for at in range(len(batch.flat) if layer < last else 0):
            strip = batch.flat[at]
            outputs = strip[OUTPUT][cells]
            keep = strip[KEEP][cells]
            activate(shape.activation, strip[SUM][cells], outputs, strip[SLOPE][cells])
            if dropout > 0:
                for i in range(len(outputs)):
                    outputs[i] *= keep[i]
    activate_outputs(
        shape.head, batch.work, shape.layers[last, FIRST_UNIT], shape.layers[last, SIZE]
    )


@inlined
def backward(shape: Shape, weights: Reals, batch: AnyBatch) -> None:
    """From the last layer's δ to every other's. The inputs have none.

    No weight changes here: every δ must be found with the weights that the forward pass used.
    """
    for layer in range(len(shape.layers) - 2, 0, -1):
        pass_back(batch, shape, weights, layer + 1)
        cells = _cells(shape, batch, layer)
        for at in range(len(batch.flat)):
            strip = batch.flat[at]
            delta = strip[DELTA][cells]
            slope = strip[SLOPE][cells]
            keep = strip[KEEP][cells]
            for i in range(len(delta)):
                delta[i] *= slope[i] * keep[i]


@kernel
def find_deltas(
    shape: Shape,
    plan: Plan,
    weights: Reals,
    batch: AnyBatch,
    inputs: Reals,
    labels: Floats,
    rows: Index,
    key: np.uint64,
    position: int,
) -> None:
    """Send some rows forward and back. `position` counts the samples seen before them."""
    work = batch.work
    outputs = shape.layers[-1, SIZE]
    first = shape.layers[-1, FIRST_UNIT]
    load_inputs(batch, shape, inputs, rows)
    vary_inputs(batch, shape, plan, (rows, key, position))
    if plan.dropout > 0:
        drop_out(shape, work, plan.dropout, key, position)
    forward(shape, weights, batch, plan.dropout)
    for k in range(outputs):
        a = work[OUTPUT, first + k]
        slope = work[SLOPE, first + k]
        delta = work[DELTA, first + k]
        for s in range(len(rows)):
            target = target_of(labels[rows[s]], k, outputs)
            if plan.smoothing > 0:
                target = smoothed(target, plan.smoothing, outputs)
            error = output_delta(shape.head, a[s], slope[s], target)
            delta[s] = 0 if abs(a[s] - target) < plan.resolution else error
        for s in range(len(rows), len(delta)):  # spare columns must add nothing
            delta[s] = 0
    backward(shape, weights, batch)
