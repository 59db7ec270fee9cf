"""Each activation function g, with its slope g′."""

from typing import Literal, get_args

from learnscope.base.arrays import Reals
from learnscope.base.compiler import inlined, kernel

Activation = Literal["sigmoid", "tanh", "relu", "leaky-relu", "linear", "step"]
ACTIVATIONS: tuple[Activation, ...] = get_args(Activation)
SIGMOID, TANH, RELU, LEAKY_RELU, LINEAR, STEP = range(6)
LEAK = 0.01


@inlined
def exp(x: float) -> float:
    """eˣ to about ten digits, for x held within ±40.

    The library's version takes one number at a time; the processor can do this one four at a
    time. It is (e^(x/256))²⁵⁶: a Taylor series for the small power, then eight squarings.
    """
    held = 40.0 if x > 40 else x
    held = -40.0 if x < -40 else held
    r = held * (1 / 256)
    e = 1 / 120 + r * (1 / 720 + r * (1 / 5040 + r * (1 / 40320)))
    e = 1 + r * (1 + r * (1 / 2 + r * (1 / 6 + r * (1 / 24 + r * e))))
    for _ in range(8):
        e *= e
    return e


@inlined
def sigmoid(z: float) -> float:
    return 1 / (1 + exp(-z))


@kernel
def activate(kind: int, sums: Reals, outputs: Reals, slopes: Reals) -> None:
    """Fill in g(z) and g′(z) for each sum z."""
    if kind == SIGMOID:
        for i in range(len(sums)):
            g = sigmoid(sums[i])
            outputs[i] = g
            slopes[i] = g * (1 - g)
    elif kind == TANH:
        for i in range(len(sums)):
            g = 1 - 2 / (1 + exp(2 * sums[i]))
            outputs[i] = g
            slopes[i] = 1 - g * g
    elif kind == STEP:  # flat everywhere, so no error can pass back through it
        for i in range(len(sums)):
            outputs[i] = 1.0 if sums[i] >= 0 else 0.0
            slopes[i] = 0.0
    else:  # straight on both sides of zero; these three differ only in the slope on the left
        if kind == RELU:
            left = 0.0
        elif kind == LEAKY_RELU:
            left = LEAK
        else:
            left = 1.0
        for i in range(len(sums)):
            slope = 1.0 if sums[i] > 0 else left
            outputs[i] = slope * sums[i]
            slopes[i] = slope
