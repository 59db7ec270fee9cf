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

from learnscope.base.arrays import Reals
from learnscope.base.compiler import inlined

Optimiser = Literal["sgd", "momentum", "rmsprop", "adam"]
OPTIMISERS: tuple[Optimiser, ...] = get_args(Optimiser)
SGD, MOMENTUM, RMSPROP, ADAM = range(4)
EPSILON = 1e-8


@inlined
def _decayed(value: float, factor: float, tiny: float) -> float:
    """Cut to zero long before it becomes denormal, which would slow the processor right down."""
    return value * factor if abs(value) > tiny else tiny - tiny


@inlined
def descend(kind: int, w: Reals, g: Reals, m: Reals, v: Reals, rate: float, t: int) -> None:
    real = w.dtype.type  # a plain 0.9 would turn float32 arithmetic into float64, at half speed
    step = real(rate)
    tiny = real(1e-150 if w.itemsize == 8 else 1e-30)
    most = real(0.9)
    rest = real(0.1)
    epsilon = real(EPSILON)
    if kind == SGD:
        for i in range(len(w)):
            w[i] -= step * g[i]
    elif kind == MOMENTUM:
        for i in range(len(w)):
            m[i] = _decayed(m[i], most, tiny) + g[i]
            w[i] -= step * m[i]
    elif kind == RMSPROP:
        for i in range(len(w)):
            v[i] = _decayed(v[i], most, tiny) + rest * g[i] * g[i]
            w[i] -= step * g[i] / (math.sqrt(v[i]) + epsilon)
    else:
        m_hat = real(1 / (1 - math.pow(0.9, float(t))))
        v_hat = real(1 / (1 - math.pow(0.999, float(t))))
        for i in range(len(w)):
            m[i] = _decayed(m[i], most, tiny) + rest * g[i]
            v[i] = _decayed(v[i], real(0.999), tiny) + real(0.001) * g[i] * g[i]
            w[i] -= step * m[i] * m_hat / (math.sqrt(v[i] * v_hat) + epsilon)


@inlined
def penalty_slope(w: float, l1: float, l2: float) -> float:
    """The slope of l1 × |w| + ½ l2 × w²."""
    return (l1 if w > 0 else -l1 if w < 0 else w) + l2 * w
