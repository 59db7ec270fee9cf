"""The one training loop for networks.

A step has two stages. First the batch's samples go forward and back, each on its own. Then each
block of weights adds up its gradient over all the samples, in order, and moves. Threads share out
the samples and then the blocks, so no sum depends on how many threads there are.
"""

from typing import NamedTuple

import numpy as np

from learnscope.base.arrays import Floats, Ids, Index, Reals
from learnscope.base.compiler import inlined, kernel
from learnscope.base.threads import NOTE, next_task
from learnscope.models.network.layouts import AnyBatch, add_gradient, note_update, shard
from learnscope.models.network.optimisers import descend, penalty_slope
from learnscope.models.network.passes import find_deltas
from learnscope.models.network.plan import Plan
from learnscope.models.network.shape import Shape
from learnscope.models.schedules import scheduled_rate

# Rows of `state`, which is (rows, weights). BEFORE and GRADIENT describe a call's last step.
WEIGHTS, BEFORE, GRADIENT, MOMENT, SQUARES = range(5)
STATE_ROWS = 5

WEIGHT_LIMIT, SINGLE_LIMIT = 1e9, 1e4
"""Beyond this a run has diverged, in float64 and in float32."""


class Clock(NamedTuple):
    position: int
    """Samples seen."""
    schedule_age: int
    optimiser_age: int


class Crew(NamedTuple):
    tally: Ids
    shard: int
    """Samples to a task in the first stage."""
    teams: int
    """Tasks in the second. Each takes every so-manyth block."""


class Turn(NamedTuple):
    """One roomful of a step's batch. Most batches need only one."""

    samples: int
    is_first: bool
    is_last: bool
    size: int
    """Of the whole batch."""
    rate: float
    t: int
    """How many steps the optimiser has taken, this one included."""
    recording: bool
    """Whether the step card will show this step."""


@inlined
def _copy(into: Reals, values: Reals) -> None:
    for i in range(len(into)):
        into[i] = values[i]


@inlined
def _update(plan: Plan, state: Reals, penalised: Reals, span: slice, g: Reals, now: Turn) -> bool:
    """Turn a block's summed gradient into a mean, and step. False if the block diverged."""
    w = state[WEIGHTS][span]
    is_weight = penalised[span]
    real = g.dtype.type
    share = real(1 / now.size)
    l1 = real(plan.l1)
    l2 = real(plan.l2)
    if l1 > 0 or l2 > 0:
        for i in range(len(g)):
            g[i] = g[i] * share + is_weight[i] * penalty_slope(w[i], l1, l2)
    else:
        for i in range(len(g)):
            g[i] *= share
    descend(plan.optimiser, w, g, state[MOMENT][span], state[SQUARES][span], now.rate, now.t)
    double = g.itemsize == 8
    finite = True
    limit = real(WEIGHT_LIMIT if double else SINGLE_LIMIT)
    steepest = real(1e150 if double else 1e18)
    for i in range(len(g)):
        finite &= (abs(w[i]) < limit) & (abs(g[i]) < steepest)
    return finite


@inlined
def _move_block(
    shape: Shape, plan: Plan, state: Reals, penalised: Reals, batch: AnyBatch, block: int, now: Turn
) -> bool:
    """Add the samples' gradient for a block of weights; after the last of them, take the step."""
    span = slice(batch.blocks[block, 0], batch.blocks[block, 1])
    so_far = state[GRADIENT][span]
    finite = True
    g = batch.gradient[: len(so_far)]
    for i in range(len(g)):
        g[i] = 0 if now.is_first else so_far[i]
    add_gradient(batch, shape, block, now.samples)
    if now.is_last:
        if now.recording:
            _copy(state[BEFORE][span], state[WEIGHTS][span])
        finite = _update(plan, state, penalised, span, g, now)
        note_update(batch, shape, state[WEIGHTS], block)
    if now.recording or not now.is_last:
        _copy(so_far, g)
    return finite


@kernel
def train(
    shape: Shape,
    plan: Plan,
    state: Reals,
    penalised: Reals,
    batch: AnyBatch,
    crew: Crew,
    inputs: Reals,
    labels: Floats,
    order: Index,
    key: np.uint64,
    clock: Clock,
    steps: int,
) -> tuple[int, int, int, float]:
    """Take steps until they or `order` run out. A batch never spans two passes over the data.

    Returns the steps taken, the samples used, and the last step's batch size and rate. That size
    is 0 if the step after these diverged.
    """
    weights = state[WEIGHTS]
    room = batch.work.shape[2]
    tally = crew.tally
    taken = used = size = tasks = 0
    rate = plan.rate
    while taken < steps and used < len(order):
        size = min(plan.batch, plan.epoch - (clock.position + used) % plan.epoch)
        rate = scheduled_rate(plan.rate, plan.schedule, clock.schedule_age + taken, plan.period)
        end = used + size
        t = clock.optimiser_age + taken + 1
        recording = taken + 1 == steps or end >= len(order)
        for start in range(used, end, room):  # a large batch goes through a roomful at a time
            rows = order[start : min(start + room, end)]

            # First stage: forward and back, a shard of the samples at a time.
            shards = (len(rows) + crew.shard - 1) // crew.shard
            task = next_task(tally, tasks, shards, False)
            while task >= 0:
                first = task * crew.shard
                some = rows[first : first + crew.shard]
                seen = clock.position + start + first
                part = shard(batch, first, first + len(some))
                find_deltas(shape, plan, weights, part, inputs, labels, some, key, seen)
                task = next_task(tally, tasks, shards, True)
            tasks += shards

            # Second stage: the gradient and the step, a block of the weights at a time.
            now = Turn(len(rows), start == used, start + room >= end, size, rate, t, recording)
            task = next_task(tally, tasks, crew.teams, False)
            while task >= 0:
                for block in range(task, len(batch.blocks), crew.teams):
                    if not _move_block(shape, plan, state, penalised, batch, block, now):
                        tally[NOTE] = taken + 1
                task = next_task(tally, tasks, crew.teams, True)
            tasks += crew.teams
        if tally[NOTE] == taken + 1:
            return taken, used, 0, rate
        taken = taken + 1
        used = end
    return taken, used, size, rate
