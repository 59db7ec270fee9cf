"""What every network does between calls of the compiled loop: count steps and fetch samples."""

from abc import ABC, abstractmethod

import numpy as np

from learnscope.base.arrays import Floats, Index, Reals, Targets
from learnscope.data.randomness import Purpose, random_for
from learnscope.data.source import BLOCK, Source
from learnscope.models.learner import Snapshot, Stop, Until
from learnscope.models.network import loop
from learnscope.models.network.loop import Clock
from learnscope.models.network.optimisers import OPTIMISERS
from learnscope.models.network.plan import Plan
from learnscope.models.network.settings import DescentTraining
from learnscope.models.schedules import ALL_SCHEDULES

EXPLAINED = 16
"""How many samples of the last batch are kept for the step card."""

STEPS, POSITION, SCHEDULE_FROM, OPTIMISER_FROM, LAST_BATCH = range(5)
"""Entries of `counts`. LAST_BATCH is 0 unless the present weights came from a step."""


def is_sound(snapshot: Snapshot) -> bool:
    """Whether a snapshot from a file holds numbers that training could have left."""
    numbers = all(np.isfinite(array).all() for array in snapshot.values())
    return numbers and bool((np.asarray(snapshot["counts"], np.int64) >= 0).all())


class Descent(ABC):
    _state: Reals

    def _begin(self, training: DescentTraining, seed: int) -> None:
        self._key = random_for(seed, Purpose.DROPOUT).integers(2**64, dtype=np.uint64)
        self._counts = np.zeros(5, np.int64)
        self._schedule = training.schedule
        self._optimiser = training.optimizer

    def _replan(self, training: DescentTraining, source: Source) -> None:
        if training.schedule != self._schedule:
            self._counts[SCHEDULE_FROM] = self.steps
        if training.optimizer != self._optimiser:
            self._counts[OPTIMISER_FROM] = self.steps
            self._state[[loop.MOMENT, loop.SQUARES]] = 0
        self._schedule = training.schedule
        self._optimiser = training.optimizer
        epoch = source.epoch or BLOCK  # a stream is made a block at a time
        self._plan = Plan(
            batch=min(training.batch_size, epoch),
            epoch=epoch,
            rate=training.learning_rate,
            schedule=ALL_SCHEDULES.index(training.schedule),
            period=training.period,
            optimiser=OPTIMISERS.index(training.optimizer),
            dropout=training.dropout,
            l1=training.l1,
            l2=training.l2,
        )
        self._source = source
        self._converted: list[tuple[Targets, Floats]] = []

    def _targets(self, labels: Targets) -> Floats:
        """Labels as the loop takes them: floats, and scaled if they are measurements."""
        for original, converted in self._converted:
            if original is labels:
                return converted
        converted = self._source.encoder.encode_targets(labels)
        self._converted = [(labels, converted), *self._converted[:4]]
        return converted

    @property
    def steps(self) -> int:
        return int(self._counts[STEPS])

    @property
    def position(self) -> int:
        return int(self._counts[POSITION])

    def steps_within(self, samples: int) -> int:
        batch = self._plan.batch
        epoch = self._plan.epoch
        rest = epoch - self.position % epoch
        if samples < rest:
            return max(samples, 0) // batch
        passes, extra = divmod(samples - rest, epoch)
        return -(-rest // batch) + passes * -(-epoch // batch) + extra // batch

    @property
    def _can_finish(self) -> bool:
        """Whether `done` may turn true at the end of a pass."""
        return False

    @property
    def done(self) -> bool:
        return False

    @abstractmethod
    def _train(
        self, inputs: Reals, targets: Floats, order: Index, clock: Clock, steps: int
    ) -> tuple[int, int, int]:
        """Call the loop. Returns the steps taken, the samples used and the last batch's size."""

    def advance(self, steps: int, until: Until) -> tuple[int, Stop]:
        taken = 0
        epoch = self._plan.epoch
        watching = until >= Until.DONE and self._can_finish
        while not (watching and self.done):
            now, position, schedule_from, optimiser_from, _ = self._counts.tolist()
            if taken == steps:
                return taken, Stop.LIMIT
            if not self._source.ready(position):
                return taken, Stop.WAITING
            inputs, labels, order = self._source.upcoming(position)
            if watching:
                order = order[: epoch - position % epoch]
            clock = Clock(position, now - schedule_from, now - optimiser_from)
            more, used, size = self._train(
                inputs, self._targets(labels), order, clock, steps - taken
            )
            taken += more
            self._counts[:] = now + more, position + used, schedule_from, optimiser_from, size
            if size == 0:
                return taken, Stop.DIVERGED
        return taken, Stop.DONE
