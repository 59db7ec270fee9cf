"""The last layer: its outputs, their loss, and the δ that starts the backward pass.

    head              outputs        loss                                  δ = ∂L/∂z
    LOGISTIC          sigmoids       −Σ (t ln a + (1 − t) ln(1 − a))       a − t
    SOFTMAX           softmax        −ln a of the true class               a − t
    SQUARED_SIGMOID   sigmoids       ½ Σ (a − t)²                          (a − t) a (1 − a)
    SQUARED_LINEAR    the sum        ½ (a − t)²                            a − t

With cross-entropy the slope cancels, so a confidently wrong output still learns quickly.
The sums z, outputs a and δ are (outputs, samples), and t is the target.
"""

import math

from learnscope.base.arrays import Reals
from learnscope.base.compiler import inlined, spliced
from learnscope.models.network.activations import sigmoid
from learnscope.models.network.hyperparameters import Hyperparameters
from learnscope.models.network.kernels.batches import Batch
from learnscope.models.network.kernels.layers import Layer
from learnscope.models.network.shape import LOGISTIC, SOFTMAX, SQUARED_LINEAR, SQUARED_SIGMOID


@inlined
def activate_outputs(head: int, output: Layer) -> None:
    outputs, samples = output.z.shape
    if head == SOFTMAX:
        for s in range(samples):
            log_total = log_sum_exp(output.z, s)
            for k in range(outputs):
                output.a[k, s] = math.exp(output.z[k, s] - log_total)
    elif head == SQUARED_LINEAR:
        for k in range(outputs):
            for s in range(samples):
                output.a[k, s] = output.z[k, s]
                output.slope[k, s] = 1.0
    else:
        for k in range(outputs):
            for s in range(samples):
                a = sigmoid(output.z[k, s])
                output.a[k, s] = a
                output.slope[k, s] = a * (1 - a)


@inlined
def loss_of(head: int, output: Layer, s: int, label: float) -> float:
    """For sample s. Cross-entropy is worked out from z, since a may have rounded to 0 or 1."""
    if head == SOFTMAX:
        return float(log_sum_exp(output.z, s) - output.z[int(label), s])
    outputs = len(output.z)
    total = 0.0
    for k in range(outputs):
        z = output.z[k, s]
        target = target_of(label, k, outputs)
        if head == LOGISTIC:
            total += z * ((z > 0) - target) + math.log1p(math.exp(-abs(z)))
        else:
            total += (output.a[k, s] - target) ** 2 / 2
    return total


@spliced
def output_deltas(head: int, output: Layer, settings: Hyperparameters, batch: Batch) -> None:
    """δ = ∂L/∂z at the outputs: the error, times the slope if the loss does not cancel it."""
    outputs, capacity = output.a.shape
    for k in range(outputs):
        for s in range(len(batch.rows)):
            target = target_of(batch.labels[batch.rows[s]], k, outputs)
            if settings.smoothing > 0:  # a share of the target is spread over all the outputs
                target += settings.smoothing * (1 / outputs - target)
            delta = output.a[k, s] - target
            if abs(delta) < settings.resolution:
                delta = 0.0
            if head == SQUARED_SIGMOID:
                delta *= output.slope[k, s]
            output.delta[k, s] = delta
        for s in range(len(batch.rows), capacity):  # spare columns must add nothing
            output.delta[k, s] = 0


@inlined
def target_of(label: float, k: int, outputs: int) -> float:
    """A lone output aims at the label itself; of several, the label's own aims at 1."""
    if outputs == 1:
        return label
    return 1.0 if label == k else 0.0


@inlined
def argmax(z: Reals, s: int) -> int:
    best = 0
    for k in range(1, len(z)):
        if z[k, s] > z[best, s]:
            best = k
    return best


@inlined
def log_sum_exp(z: Reals, s: int) -> float:
    """ln Σ eᶻ. The sample's own largest sum is taken out first, so that nothing overflows."""
    largest = z[argmax(z, s), s]
    total = 0.0
    for k in range(len(z)):
        total += math.exp(z[k, s] - largest)
    return float(largest + math.log(total))
