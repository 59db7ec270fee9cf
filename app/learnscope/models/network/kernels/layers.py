"""A layer's numbers as matrices, and what is done to them element by element."""

from typing import NamedTuple

from learnscope.base.arrays import Reals
from learnscope.base.compiler import inlined, spliced
from learnscope.models.network.activations import activate
from learnscope.models.network.kernels.operations import Workspace
from learnscope.models.network.kernels.views import contiguous
from learnscope.models.network.shape import DELTA, FIRST_UNIT, KEEP, OUTPUT, SIZE, SLOPE, SUM


class Layer(NamedTuple):
    """Each has a number for every neuron and sample."""

    z: Reals
    a: Reals
    slope: Reals
    delta: Reals
    keep: Reals


@inlined
def output_layer(network: Workspace) -> Layer:
    """As (outputs, samples)."""
    first = network.shape.layers[-1, FIRST_UNIT]
    units = slice(first, first + network.shape.layers[-1, SIZE])
    work = network.work
    return Layer(
        work[SUM][units],
        work[OUTPUT][units],
        work[SLOPE][units],
        work[DELTA][units],
        work[KEEP][units],
    )


@inlined
def layer_of(network: Workspace, n: int) -> Layer:
    """In the longest contiguous rows that its layout has, for work that goes element by element."""
    samples_in_row = network.work.shape[2] if len(network.flat) == 1 else 1
    start = network.shape.layers[n, FIRST_UNIT] * samples_in_row
    stop = start + network.shape.layers[n, SIZE] * samples_in_row
    cells = network.flat[:, :, start:stop]
    return Layer(cells[:, SUM], cells[:, OUTPUT], cells[:, SLOPE], cells[:, DELTA], cells[:, KEEP])


@spliced
def apply_activation(g: int, z: Reals, a: Reals, slope: Reals) -> None:
    for row in range(len(z)):
        activate(g, contiguous(z[row]), contiguous(a[row]), contiguous(slope[row]))


@inlined
def multiply(values: Reals, factors: Reals) -> None:
    for row in range(len(values)):
        x = contiguous(values[row])
        y = contiguous(factors[row])
        for i in range(len(x)):
            x[i] *= y[i]


@inlined
def multiply_by_both(values: Reals, factors: Reals, other_factors: Reals) -> None:
    for row in range(len(values)):
        x = contiguous(values[row])
        y = contiguous(factors[row])
        z = contiguous(other_factors[row])
        for i in range(len(x)):
            x[i] *= y[i] * z[i]
