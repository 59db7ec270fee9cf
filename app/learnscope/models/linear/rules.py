"""The learning rules of the linear family, for one neuron and one sample.

    x       (inputs + 1,)   the sample, and last the bias input: 1, or 0 when the bias is off
    w       (inputs + 1,)   a weight for each of those
    target                  what the neuron should answer

Two classes need one neuron. More need one each, which learns to tell its class from the rest.
These functions are the code that trains: `apply_rule` calls them for each neuron, and the step
card shows the numbers that they return. `@`, `*` and `+=` mean what they do in numpy.
"""

from typing import NamedTuple

from learnscope.base.arrays import Floats
from learnscope.base.compiler import inlined
from learnscope.data.source import Rows
from learnscope.models.linear.activations import activate, sign
from learnscope.models.linear.kernels.scoring import count_wrong
from learnscope.models.linear.kernels.vector import Vector, copy


class Best(NamedTuple):
    """The best weights so far, the step that found them, and how many rows they get wrong."""

    weights: Floats
    since: int
    wrong: int


@inlined
def perceptron(w: Vector, x: Vector, target: float, rate: float) -> tuple[float, float, Vector]:
    """Rosenblatt's rule: only a wrong guess changes the weights.

        Δw = (target − guess) × x × rate

    w and x have a number for each input, and one for the bias. The target is +1 or −1.
    """
    h = w @ x  # the weighted sum
    guess = sign(h)  # +1 if h ≥ 0, else −1
    error = target - guess
    change = error * x * rate
    return h, guess, change


@inlined
def delta_rule(
    w: Vector, x: Vector, target: float, rate: float, g: int
) -> tuple[float, float, float, Vector]:
    """Gradient descent on the squared error ½ (target − g(h))², for a smooth activation g.

        Δw = (target − g(h)) × g′(h) × x × rate

    w and x have a number for each input, and one for the bias. `g` says which activation.
    """
    h = w @ x  # the weighted sum
    output, slope = activate(g, h)  # g(h) and g′(h)
    error = target - output
    change = error * slope * x * rate
    return h, output, slope, change


@inlined
def update(w: Vector, change: Vector, forget: bool) -> None:
    """w ← w + Δw. The forgetful w ← Δw is there to show why the + matters."""
    if forget:
        w[:] = change
    else:
        w += change


@inlined
def keep_the_best(pocket: Best, w: Floats, rows: Rows, bias_input: float, step: int) -> Best:
    """Gallant's pocket algorithm: after each update, keep the weights if they are the best yet.

    The weights in the pocket are the ones that predict. Training goes on with w, which here has
    a row for each neuron.
    """
    wrong = count_wrong(w, rows, bias_input, enough=pocket.wrong)  # stops once past that
    if wrong < pocket.wrong or wrong == 0:  # a tie keeps the old weights, unless both are perfect
        copy(w, into=pocket.weights)
        return Best(pocket.weights, step, wrong)
    return pocket


@inlined
def add_to_total(total: Vector, w: Vector, lasted: int) -> None:
    """When weights are replaced, count them once for each step that they lasted."""
    total += w * lasted


def average(total: Floats, w: Floats, lasted: int, steps: int) -> Floats:
    """The averaged perceptron predicts with the mean of the weights after every step.

        mean = (w₁ + w₂ + … + wₙ) / n

    `total` holds all but the present weights, w, which have `lasted` so many steps.
    """
    return (total + w * lasted) / steps
