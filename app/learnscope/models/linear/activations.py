"""How a neuron turns its weighted sum h into an output, and which output it should aim for."""

import math

from learnscope.base.compiler import inlined

LINEAR, SIGMOID, TANH, SIGN = range(4)


@inlined
def sign(h: float) -> float:
    """The perceptron's step function. A tie counts as +1, everywhere."""
    return 1.0 if h >= 0 else -1.0


@inlined
def activate(g: int, h: float) -> tuple[float, float]:
    """g(h) and its slope g′(h)."""
    if g == SIGMOID:
        output = 1 / (1 + math.exp(-h))
        return output, output * (1 - output)
    if g == TANH:
        output = math.tanh(h)
        return output, 1 - output * output
    return h, 1.0  # linear


@inlined
def own_class(neuron: int, neurons: int) -> int:
    """The class that a neuron says yes to. Two classes have a single neuron, for the later one."""
    return 1 if neurons == 1 else neuron


@inlined
def target_for(g: int, neuron: int, neurons: int, label: int) -> float:
    """+1 for the neuron's own class, else −1. A sigmoid cannot reach −1, so it aims for 0."""
    otherwise = 0.0 if g == SIGMOID else -1.0
    return 1.0 if label == own_class(neuron, neurons) else otherwise
