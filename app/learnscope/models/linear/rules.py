"""The learning rules of the linear family, for one neuron and one sample.

    h     = w · x + bias                     the weighted sum
    guess = +1 if h ≥ 0 else −1              (a tie counts as +1, everywhere)

    perceptron    Δw = (target − guess) × x × rate
    delta rule    Δw = (target − g(h)) × g′(h) × x × rate

The perceptron is the delta rule with the step function for g and 1 in place of its slope: the
true slope is zero, and would learn nothing.

`w` holds one weight for each input, then the bias weight. The bias input is 1, or 0 when off.

`wide` is None for two inputs and one output, else True. numba compiles a separate version for an
argument that is None, without the branches it rules out, which halves the time of the usual case.
"""

import math

from learnscope.base.arrays import Floats
from learnscope.base.compiler import inlined
from learnscope.models.vectors import dot

LINEAR, SIGMOID, TANH, SIGN = range(4)


@inlined
def weighted_sum(w: Floats, x: Floats, bias_input: float, wide: bool | None) -> float:
    if wide is None:
        return float(w[0] * x[0] + w[1] * x[1] + w[2] * bias_input)
    return float(dot(w, x) + w[len(x)] * bias_input)


@inlined
def says_yes(h: float) -> bool:
    return h >= 0


@inlined
def activate(activation: int, h: float) -> tuple[float, float]:
    """g(h) and g′(h)."""
    if activation == SIGN:
        return (1.0 if says_yes(h) else -1.0), 1.0
    if activation == SIGMOID:
        g = 1 / (1 + math.exp(-h))
        return g, g * (1 - g)
    if activation == TANH:
        g = math.tanh(h)
        return g, 1 - g * g
    return h, 1.0


@inlined
def target_for(activation: int, yes: bool) -> float:
    """+1 or −1; but a sigmoid cannot reach −1, so it aims for 1 or 0."""
    if yes:
        return 1.0
    return 0.0 if activation == SIGMOID else -1.0


@inlined
def update(
    w: float, x: float, error: float, slope: float, rate: float, forget: bool
) -> tuple[float, float]:
    """Δw for one weight, and the new weight: w += Δw, or the forgetful w = Δw."""
    change = error * slope * x * rate
    if forget and error != 0:  # a right guess must not replace the weights with zeros
        return change, change
    return change, w + change
