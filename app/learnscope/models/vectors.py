"""The dot product, which every learner with weights spends most of its time in."""

from learnscope.base.arrays import Floats
from learnscope.base.compiler import keep_apart, vectorised


@vectorised
def dot(w: Floats, x: Floats) -> float:
    """Over the length of `x`."""
    keep_apart()
    total = 0.0
    for i in range(len(x)):
        total += w[i] * x[i]
    return total
