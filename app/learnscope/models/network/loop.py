"""The one training loop for networks, and the loops that only evaluate."""

from typing import NamedTuple

import numpy as np

from learnscope.base.arrays import Floats, Index
from learnscope.base.compiler import kernel
from learnscope.models.network.batches import drop_out, load_inputs
from learnscope.models.network.losses import largest, loss_of, output_delta, target_of
from learnscope.models.network.optimisers import descend, penalty_slope
from learnscope.models.network.passes import backward, forward
from learnscope.models.network.shape import DELTA, OUTPUT, SLOPE, SUM, Shape
from learnscope.models.schedules import scheduled_rate

# Rows of `state`, which is (rows, weights).
WEIGHTS, BEFORE, GRADIENT, MOMENT, SQUARES = range(5)
STATE_ROWS = 5

WEIGHT_LIMIT = 1e9
"""Beyond this a run has diverged. Below it, thirteen layers cannot overflow."""


class Plan(NamedTuple):
    batch: int
    epoch: int
    rate: float
    schedule: int
    period: int
    optimiser: int
    dropout: float
    l1: float
    l2: float


class Batch(NamedTuple):
    """Room for the samples that go through the network together."""

    work: Floats
    flat: Floats

    @classmethod
    def of(cls, shape: Shape, samples: int) -> "Batch":
        work = shape.workspace(samples)
        return cls(work, work.reshape(len(work), -1))


@kernel
def add_gradient(
    shape: Shape,
    weights: Floats,
    gradient: Floats,
    batch: Batch,
    inputs: Floats,
    labels: Floats,
    rows: Index,
    dropout: float,
    key: np.uint64,
    position: int,
) -> None:
    """Send as many rows as `batch` has room for forward and back."""
    work, outputs, first = batch.work, shape.layers[-1, 0], shape.layers[-1, 1]
    load_inputs(shape, work, inputs, rows)
    if dropout > 0:
        drop_out(shape, work, dropout, key, position)
    forward(shape, weights, work, batch.flat, dropout)
    for k in range(outputs):
        a, slope, delta = work[OUTPUT, first + k], work[SLOPE, first + k], work[DELTA, first + k]
        for s in range(len(rows)):
            delta[s] = output_delta(
                shape.head, a[s], slope[s], target_of(labels[rows[s]], k, outputs)
            )
        for s in range(len(rows), len(delta)):  # spare columns must add nothing
            delta[s] = 0
    backward(shape, weights, work, gradient)


@kernel
def train(
    shape: Shape,
    plan: Plan,
    state: Floats,
    penalised: Floats,
    batch: Batch,
    inputs: Floats,
    labels: Floats,
    order: Index,
    key: np.uint64,
    position: int,
    schedule_age: int,
    optimiser_age: int,
    steps: int,
) -> tuple[int, int, int, float]:
    """Take steps until they or `order` run out. A batch never spans two passes over the data.

    Returns the steps taken, the samples used, and the last step's batch size and rate. That size
    is 0 if the step after these diverged.
    """
    weights, gradient, room = state[WEIGHTS], state[GRADIENT], batch.work.shape[2]
    taken = used = size = 0
    rate = plan.rate
    while taken < steps and used < len(order):
        size = min(plan.batch, plan.epoch - (position + used) % plan.epoch)
        for i in range(len(weights)):
            gradient[i], state[BEFORE, i] = 0.0, weights[i]
        for start in range(used, used + size, room):
            rows = order[start : min(start + room, used + size)]
            add_gradient(
                shape,
                weights,
                gradient,
                batch,
                inputs,
                labels,
                rows,
                plan.dropout,
                key,
                position + start,
            )
        share = 1 / size
        for i in range(len(weights)):
            gradient[i] = gradient[i] * share + penalised[i] * penalty_slope(
                weights[i], plan.l1, plan.l2
            )
        rate = scheduled_rate(plan.rate, plan.schedule, schedule_age + taken, plan.period)
        descend(
            plan.optimiser,
            weights,
            gradient,
            state[MOMENT],
            state[SQUARES],
            rate,
            optimiser_age + taken + 1,
        )
        finite = 0
        for i in range(len(weights)):
            finite += abs(weights[i]) < WEIGHT_LIMIT and abs(gradient[i]) < 1e150
        if finite < len(weights):
            return taken, used, 0, rate
        taken, used = taken + 1, used + size
    return taken, used, size, rate


@kernel
def score(
    shape: Shape, weights: Floats, batch: Batch, inputs: Floats, labels: Floats, rows: Index
) -> tuple[float, int]:
    """The total loss, and how many rows get the right class."""
    work, outputs, first = batch.work, shape.layers[-1, 0], shape.layers[-1, 1]
    loss, right = 0.0, 0
    for start in range(0, len(rows), work.shape[2]):
        some = rows[start : start + work.shape[2]]
        load_inputs(shape, work, inputs, some)
        forward(shape, weights, work, batch.flat, 0.0)
        for s in range(len(some)):
            loss += loss_of(shape.head, work, first, outputs, s, labels[some[s]])
            guess = largest(work, first, outputs, s) + (outputs == 1 and work[SUM, first, s] >= 0)
            right += guess == labels[some[s]]
    return loss, right


@kernel
def evaluate(
    shape: Shape,
    weights: Floats,
    batch: Batch,
    inputs: Floats,
    rows: Index,
    sheet: int,
    first: int,
    into: Floats,
) -> None:
    """Copy some units of one sheet into `into`, which is (units, rows)."""
    for start in range(0, len(rows), batch.work.shape[2]):
        some = rows[start : start + batch.work.shape[2]]
        load_inputs(shape, batch.work, inputs, some)
        forward(shape, weights, batch.work, batch.flat, 0.0)
        for unit in range(len(into)):
            source, target = batch.work[sheet, first + unit], into[unit][start:]
            for s in range(len(some)):
                target[s] = source[s]
