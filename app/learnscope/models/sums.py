"""Long sums, such as the dot product, in which learners with weights spend most of their time."""

from learnscope.base.arrays import Reals
from learnscope.base.compiler import keep_apart, vectorised


@vectorised
def dot(w: Reals, x: Reals) -> float:
    """Over the length of `x`."""
    keep_apart()
    total: float = w.dtype.type(0)
    for i in range(len(x)):
        total += w[i] * x[i]
    return total


@vectorised
def total(x: Reals) -> float:
    keep_apart()
    so_far: float = x.dtype.type(0)
    for i in range(len(x)):
        so_far += x[i]
    return so_far
