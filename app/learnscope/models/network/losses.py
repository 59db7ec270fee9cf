"""The last layer: its outputs, their loss, and the δ that starts the backward pass.

    head              outputs        loss                                  δ = ∂L/∂z
    LOGISTIC          sigmoids       −Σ (t ln a + (1 − t) ln(1 − a))       a − t
    SOFTMAX           softmax        −ln a of the true class               a − t
    SQUARED_SIGMOID   sigmoids       ½ Σ (a − t)²                          (a − t) a (1 − a)
    SQUARED_LINEAR    the sum        ½ (a − t)²                            a − t

With cross-entropy the slope cancels, so a confidently wrong output still learns quickly.
"""

import math

from learnscope.base.arrays import Reals
from learnscope.base.compiler import inlined
from learnscope.models.network.activations import sigmoid
from learnscope.models.network.shape import (
    LOGISTIC,
    OUTPUT,
    SLOPE,
    SOFTMAX,
    SQUARED_LINEAR,
    SQUARED_SIGMOID,
    SUM,
)


@inlined
def target_of(label: float, output: int, outputs: int) -> float:
    """A lone output aims at the label itself; of several, the label's own aims at 1."""
    return label if outputs == 1 else 1.0 * (label == output)


@inlined
def largest(work: Reals, first: int, outputs: int, sample: int) -> int:
    best = 0
    for k in range(1, outputs):
        if work[SUM, first + k, sample] > work[SUM, first + best, sample]:
            best = k
    return best


@inlined
def _log_total(work: Reals, first: int, outputs: int, sample: int) -> float:
    """ln Σ eᶻ. The sample's own largest sum is taken out first, so that nothing overflows."""
    top = work[SUM, first + largest(work, first, outputs, sample), sample]
    total = 0.0
    for k in range(first, first + outputs):
        total += math.exp(work[SUM, k, sample] - top)
    return float(top + math.log(total))


@inlined
def activate_outputs(head: int, work: Reals, first: int, outputs: int) -> None:
    if head == SOFTMAX:
        for s in range(work.shape[2]):
            log_total = _log_total(work, first, outputs, s)
            for k in range(first, first + outputs):
                work[OUTPUT, k, s] = math.exp(work[SUM, k, s] - log_total)
    else:
        for k in range(first, first + outputs):
            z = work[SUM, k]
            a = work[OUTPUT, k]
            slope = work[SLOPE, k]
            for s in range(len(z)):
                g = sigmoid(z[s])
                a[s] = z[s] if head == SQUARED_LINEAR else g
                slope[s] = 1.0 if head == SQUARED_LINEAR else g * (1 - g)


@inlined
def smoothed(target: float, smoothing: float, outputs: int) -> float:
    """Label smoothing: a share of the target is spread evenly over the outputs."""
    return target + smoothing * (1 / outputs - target)


@inlined
def output_delta(head: int, output: float, slope: float, target: float) -> float:
    return (output - target) * (slope if head == SQUARED_SIGMOID else 1.0)


@inlined
def loss_of(head: int, work: Reals, first: int, outputs: int, sample: int, label: float) -> float:
    """Cross-entropy is worked out from the sums, since an output may have rounded to 0 or 1."""
    if head == SOFTMAX:
        return float(
            _log_total(work, first, outputs, sample) - work[SUM, first + int(label), sample]
        )
    total = 0.0
    for k in range(outputs):
        z = work[SUM, first + k, sample]
        target = target_of(label, k, outputs)
        if head == LOGISTIC:
            total += z * ((z > 0) - target) + math.log1p(math.exp(-abs(z)))
        else:
            total += (work[OUTPUT, first + k, sample] - target) ** 2 / 2
    return total
