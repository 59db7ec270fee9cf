"""From a gradient g to a change of the weights.

    SGD         Δw = −rate × g
    momentum    Δw = −rate × m                 m = 0.9 m + g
    RMSProp     Δw = −rate × g / √v            v = 0.9 v + 0.1 g²
    Adam        Δw = −rate × m̂ / √v̂            m = 0.9 m + 0.1 g,  v = 0.999 v + 0.001 g²

Adam's m and v start at zero, so at first they are too small. After t steps, m̂ = m / (1 − 0.9ᵗ) and
v̂ = v / (1 − 0.999ᵗ) put that right. A tiny ε is added to each √v, so that it never divides by 0.

`real` is the weights' own type: a plain 0.1 would turn float32 into float64, at half the speed.
"""

import math
from typing import Literal, get_args

import numpy as np

from learnscope.base.arrays import Reals
from learnscope.base.compiler import inlined, spliced

Optimiser = Literal["sgd", "momentum", "rmsprop", "adam"]
OPTIMISERS: tuple[Optimiser, ...] = get_args(Optimiser)
SGD, MOMENTUM, RMSPROP, ADAM = range(4)
EPSILON = 1e-8
FORMULAS = {
    "sgd": "before − rate × gradient",
    "momentum": "before − rate × m, where m = 0.9 m + gradient",
    "rmsprop": "before − rate × gradient / √v, where v = 0.9 v + 0.1 gradient²",
    "adam": "before − rate × m / √v, the corrected running means of gradient and gradient²",
}
"""For a weight's new value, as a step's rows give it."""


@inlined
def sgd(w: Reals, g: Reals, rate: float) -> None:
    """Step straight down the gradient g."""
    for i in range(len(w)):
        w[i] -= rate * g[i]


@inlined
def momentum(w: Reals, g: Reals, m: Reals, rate: float) -> None:
    """Step along m, a fading sum of the gradients so far."""
    for i in range(len(w)):
        m[i] = decayed(m[i], 0.9) + g[i]
        w[i] -= rate * m[i]


@inlined
def rmsprop(w: Reals, g: Reals, v: Reals, rate: float) -> None:
    """Divide each gradient by its recent size, √v, so that all weights move about as far."""
    real = w.dtype.type  # float32 or float64
    for i in range(len(w)):
        v[i] = decayed(v[i], 0.9) + real(0.1) * g[i] * g[i]
        w[i] -= rate * g[i] / (math.sqrt(v[i]) + real(EPSILON))


@inlined
def adam(w: Reals, g: Reals, m: Reals, v: Reals, rate: float, t: int) -> None:
    """Momentum's m over RMSProp's √v. Both start at zero, so after t steps they need correcting."""
    real = w.dtype.type  # float32 or float64
    m_correction = real(1 / (1 - math.pow(0.9, float(t))))
    v_correction = real(1 / (1 - math.pow(0.999, float(t))))
    for i in range(len(w)):
        m[i] = decayed(m[i], 0.9) + real(0.1) * g[i]
        v[i] = decayed(v[i], 0.999) + real(0.001) * g[i] * g[i]
        w[i] -= rate * m[i] * m_correction / (math.sqrt(v[i] * v_correction) + real(EPSILON))


UPDATES = (sgd, momentum, rmsprop, adam)
"""In the order of `OPTIMISERS`."""


@spliced
def descend(optimiser: int, w: Reals, g: Reals, m: Reals, v: Reals, rate: float, t: int) -> None:
    real_rate = w.dtype.type(rate)
    if optimiser == SGD:
        sgd(w, g, real_rate)
    elif optimiser == MOMENTUM:
        momentum(w, g, m, real_rate)
    elif optimiser == RMSPROP:
        rmsprop(w, g, v, real_rate)
    else:
        adam(w, g, m, v, real_rate, t)


@inlined
def decayed(value: float, factor: float) -> float:
    """value × factor, cut to zero long before it is denormal and slows the processor right down."""
    real = type(value)
    tiny = real(1e-150 if np.finfo(real).bits == 64 else 1e-30)
    return value * real(factor) if abs(value) > tiny else real(0)


@inlined
def penalty_slope(w: float, l1: float, l2: float) -> float:
    """The slope of l1 × |w| + ½ l2 × w²."""
    if w > 0:
        return l1 + l2 * w
    if w < 0:
        return -l1 + l2 * w
    return w  # which is 0, in its own type
