"""From a gradient g to a change of the weights.

    SGD         Δw = −rate × g
    momentum    Δw = −rate × m                 m = 0.9 m + g
    RMSProp     Δw = −rate × g / √v            v = 0.9 v + 0.1 g²
    Adam        Δw = −rate × m̂ / √v̂            m = 0.9 m + 0.1 g,  v = 0.999 v + 0.001 g²

Adam's m and v start at zero, so after t steps they are too small by 1 − 0.9ᵗ and 1 − 0.999ᵗ.
The hats put that right.
"""

import math
from typing import Literal, get_args

from learnscope.base.arrays import Floats
from learnscope.base.compiler import inlined

Optimiser = Literal["sgd", "momentum", "rmsprop", "adam"]
OPTIMISERS: tuple[Optimiser, ...] = get_args(Optimiser)
SGD, MOMENTUM, RMSPROP, ADAM = range(4)
EPSILON = 1e-8


@inlined
def _decayed(value: float, factor: float) -> float:
    """Cut to zero long before it becomes denormal, which would slow the processor right down."""
    return value * factor if abs(value) > 1e-150 else 0.0


@inlined
def descend(kind: int, w: Floats, g: Floats, m: Floats, v: Floats, rate: float, t: int) -> None:
    if kind == SGD:
        for i in range(len(w)):
            w[i] -= rate * g[i]
    elif kind == MOMENTUM:
        for i in range(len(w)):
            m[i] = _decayed(m[i], 0.9) + g[i]
            w[i] -= rate * m[i]
    elif kind == RMSPROP:
        for i in range(len(w)):
            v[i] = _decayed(v[i], 0.9) + 0.1 * g[i] * g[i]
            w[i] -= rate * g[i] / (math.sqrt(v[i]) + EPSILON)
    else:
        m_hat, v_hat = 1 / (1 - math.pow(0.9, float(t))), 1 / (1 - math.pow(0.999, float(t)))
        for i in range(len(w)):
            m[i] = _decayed(m[i], 0.9) + 0.1 * g[i]
            v[i] = _decayed(v[i], 0.999) + 0.001 * g[i] * g[i]
            w[i] -= rate * m[i] * m_hat / (math.sqrt(v[i] * v_hat) + EPSILON)


@inlined
def penalty_slope(w: float, l1: float, l2: float) -> float:
    """The slope of l1 × |w| + ½ l2 × w²."""
    return l1 * (1.0 * (w > 0) - 1.0 * (w < 0)) + l2 * w
