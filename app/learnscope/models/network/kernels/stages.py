"""The two stages of a step, shared out among threads.

First the batch's samples go forward and back, each on its own. Then each block of weights adds up
its gradient over all the samples, in order, and moves. Threads share out the samples and then the
blocks, so no sum depends on how many threads there are.
"""

from typing import NamedTuple

from learnscope.base.arrays import Ids, Reals
from learnscope.base.compiler import inlined, spliced
from learnscope.base.threads import NOTE, next_task
from learnscope.models.network.backpropagation import backpropagate, find_gradient
from learnscope.models.network.hyperparameters import Hyperparameters
from learnscope.models.network.kernels.batches import Batch, WeightBlock
from learnscope.models.network.kernels.image_layout import START, STOP
from learnscope.models.network.kernels.operations import Workspace, note_update, shard
from learnscope.models.network.optimisers import descend

# Rows of `state`, which is (rows, weights). BEFORE and GRADIENT describe a call's last step.
WEIGHTS, BEFORE, GRADIENT, MOMENT, SQUARES = range(5)
STATE_ROWS = 5

# Beyond these a run has diverged.
WEIGHT_LIMIT = 1e9
GRADIENT_LIMIT = 1e150
FLOAT32_WEIGHT_LIMIT = 1e4
FLOAT32_GRADIENT_LIMIT = 1e18


class Threads(NamedTuple):
    how_many: int
    shard_size: int
    """Samples to a task in the first stage."""
    counters: Ids


class Update(NamedTuple):
    """What the second stage must know of a step, and of the micro-batch that has just gone back."""

    batch_size: int
    rate: float
    t: int
    """How many steps the optimiser has taken, this one included."""
    is_recorded: bool
    """Whether the step card will show this step."""
    samples: int
    is_first: bool
    is_last: bool


@spliced
def backpropagate_shards(
    network: Workspace, settings: Hyperparameters, batch: Batch, threads: Threads, tasks_done: int
) -> int:
    """Returns the new number of tasks done."""
    shards = (len(batch.rows) + threads.shard_size - 1) // threads.shard_size
    task = next_task(threads.counters, tasks_done, shards, False)
    while task >= 0:
        first = task * threads.shard_size
        rows = batch.rows[first : first + threads.shard_size]
        samples = Batch(batch.inputs, batch.labels, rows, batch.key, batch.position + first)
        backpropagate(shard(network, first, first + len(rows)), settings, samples)
        task = next_task(threads.counters, tasks_done, shards, True)
    return tasks_done + shards


@spliced
def update_blocks(
    network: Workspace,
    settings: Hyperparameters,
    state: Reals,
    is_penalised: Reals,
    update: Update,
    threads: Threads,
    tasks_done: int,
) -> int:
    """Add a micro-batch's gradient and, after the last, move. Returns the tasks now done."""
    task = next_task(threads.counters, tasks_done, threads.how_many, False)
    while task >= 0:
        for number in range(task, len(network.blocks), threads.how_many):
            span = slice(network.blocks[number, START], network.blocks[number, STOP])
            w = state[WEIGHTS][span]
            so_far = state[GRADIENT][span]
            g = network.gradient[: len(w)]
            for i in range(len(g)):
                g[i] = 0 if update.is_first else so_far[i]
            block = WeightBlock(
                number, w, is_penalised[span], g, update.samples, update.batch_size, update.is_last
            )
            find_gradient(network, settings, block)
            if update.is_recorded or not update.is_last:
                _copy(so_far, g)
            if update.is_last:
                if update.is_recorded:
                    _copy(state[BEFORE][span], w)
                m = state[MOMENT][span]
                v = state[SQUARES][span]
                descend(settings.optimiser, w, g, m, v, update.rate, update.t)
                note_update(network, number)
                if not _is_within_limits(w, g):
                    threads.counters[NOTE] = update.t
        task = next_task(threads.counters, tasks_done, threads.how_many, True)
    return tasks_done + threads.how_many


@spliced
def has_diverged(threads: Threads, t: int) -> bool:
    """At step t. A thread that started late must still pass through the steps before."""
    return bool(threads.counters[NOTE] == t)


@inlined
def _copy(into: Reals, values: Reals) -> None:
    for i in range(len(into)):
        into[i] = values[i]


@inlined
def _is_within_limits(w: Reals, g: Reals) -> bool:
    real = w.dtype.type
    is_float64 = w.itemsize == 8
    largest = real(WEIGHT_LIMIT if is_float64 else FLOAT32_WEIGHT_LIMIT)
    steepest = real(GRADIENT_LIMIT if is_float64 else FLOAT32_GRADIENT_LIMIT)
    within = True
    for i in range(len(g)):
        within &= (abs(w[i]) < largest) & (abs(g[i]) < steepest)
    return within
