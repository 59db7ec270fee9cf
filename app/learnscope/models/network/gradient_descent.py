"""Mini-batch gradient descent: the one training loop for networks.

    take the next batch of samples
    send them forward and back, to find each neuron's δ
    average δ × input over the batch, and move each weight against that gradient

A batch of one is stochastic descent, and a batch of every row is batch descent.
"""

from typing import NamedTuple

from learnscope.base.arrays import Reals
from learnscope.base.compiler import kernel
from learnscope.models.network.hyperparameters import Hyperparameters
from learnscope.models.network.kernels.batches import Batch
from learnscope.models.network.kernels.operations import Workspace
from learnscope.models.network.kernels.stages import (
    Threads,
    Update,
    backpropagate_shards,
    has_diverged,
    update_blocks,
)
from learnscope.models.schedules import scheduled_rate


class Ages(NamedTuple):
    """How many steps have been taken since each was chosen."""

    schedule: int
    optimiser: int


@kernel
def train(
    network: Workspace,
    settings: Hyperparameters,
    state: Reals,
    is_penalised: Reals,
    data: Batch,
    ages: Ages,
    steps: int,
    threads: Threads,
) -> tuple[int, int, int, float]:
    """Take steps until they or the data's rows run out. Every thread runs this whole loop.

    Returns the steps taken, the samples used, and the last step's batch size and rate. That size
    is 0 if the step after these diverged.
    """
    capacity = network.work.shape[2]
    taken = 0
    used = 0
    tasks = 0
    size = 0
    rate = settings.rate
    while taken < steps and used < len(data.rows):
        left_in_epoch = settings.epoch - (data.position + used) % settings.epoch
        size = min(settings.batch_size, left_in_epoch)
        end = used + size
        age = ages.schedule + taken
        rate = scheduled_rate(settings.rate, settings.schedule, age, settings.period)
        t = ages.optimiser + taken + 1
        is_recorded = taken + 1 == steps or end >= len(data.rows)

        for start in range(used, end, capacity):  # a large batch goes through in micro-batches
            stop = min(start + capacity, end)
            rows = data.rows[start:stop]
            batch = Batch(data.inputs, data.labels, rows, data.key, data.position + start)
            tasks = backpropagate_shards(network, settings, batch, threads, tasks)
            update = Update(size, rate, t, is_recorded, len(rows), start == used, stop == end)
            tasks = update_blocks(network, settings, state, is_penalised, update, threads, tasks)

        if has_diverged(threads, t):
            return taken, used, 0, rate
        taken += 1
        used = end
    return taken, used, size, rate
