"""One network in training, in either layout: the state around the compiled loop."""

import math

import numpy as np

from learnscope.base.arrays import Floats, Reals, Targets
from learnscope.base.threads import new_counters, thread_pool
from learnscope.data.randomness import Purpose, random_for
from learnscope.data.source import Source
from learnscope.models.explanation import Explanation
from learnscope.models.learner import Snapshot, Stop
from learnscope.models.network.gradient_descent import Ages, train
from learnscope.models.network.hyperparameters import Hyperparameters
from learnscope.models.network.initialisation import first_weights
from learnscope.models.network.kernels.batches import MICRO_BATCH, Batch
from learnscope.models.network.kernels.stages import (
    GRADIENT,
    MOMENT,
    SQUARES,
    STATE_ROWS,
    WEIGHTS,
    Threads,
)
from learnscope.models.network.layout import Counts, Layout
from learnscope.models.network.optimisers import ADAM, MOMENTUM, RMSPROP
from learnscope.models.network.shape import Shape, penalised
from learnscope.models.schedules import ONE_CYCLE

OPTIMISER_MEMORY = {"moment": (MOMENTUM, ADAM), "squares": (RMSPROP, ADAM)}
"""Which optimisers use these parts of a snapshot. With any other, they are saved empty."""


class Network:
    def __init__(
        self,
        layout: Layout,
        shape: Shape,
        init: str,
        settings: Hyperparameters,
        source: Source,
        seed: int,
    ) -> None:
        self._layout = layout
        self._padded_state = layout.new_state(STATE_ROWS, shape.weight_count)
        self._state = self._padded_state[:, : shape.weight_count]
        self.weights = self._state[WEIGHTS]
        self.weights[:] = first_weights(shape, init, seed)
        self.gradient = self._state[GRADIENT]
        self._is_penalised = penalised(shape).astype(self.weights.dtype)
        self._key = random_for(seed, Purpose.DROPOUT).integers(2**64, dtype=np.uint64)
        self._recorder = layout.recorder(shape, self._state, len(source.encoder.names), self._key)
        self.counts = Counts()
        self.settings = settings
        self.configure(shape, settings, source)

    def configure(self, shape: Shape, settings: Hyperparameters, source: Source) -> None:
        if settings.schedule != self.settings.schedule:
            self.counts = self.counts._replace(schedule_from=self.counts.steps)
        if settings.optimiser != self.settings.optimiser:
            self.counts = self.counts._replace(optimiser_from=self.counts.steps)
            self._state[[MOMENT, SQUARES]] = 0
        self.shape = shape
        self.settings = settings
        self._source = source
        self._converted: list[tuple[Targets, Floats]] = []
        samples = min(settings.batch_size, MICRO_BATCH)
        self._workspaces = self._layout.workspaces(shape, self.weights, samples)
        threads = len(self._workspaces)
        shards = threads * math.ceil(samples / (threads * self._layout.largest_shard))
        self._shard_size = math.ceil(samples / shards)

    def set_weights(self, weights: Reals) -> None:
        self.weights[:] = weights
        self._workspaces[0].reread_weights()
        self.counts = self.counts._replace(last_batch=0)

    def targets(self, labels: Targets) -> Floats:
        """Labels as the loop takes them: floats, and scaled if they are measurements."""
        for original, converted in self._converted:
            if original is labels:
                return converted
        converted = self._source.encoder.encode_targets(labels)
        self._converted = [(labels, converted), *self._converted[:4]]
        return converted

    @property
    def left_in_epoch(self) -> int:
        return self.settings.epoch - self.counts.position % self.settings.epoch

    def steps_within(self, samples: int) -> int:
        settings = self.settings
        if samples < self.left_in_epoch:
            return max(samples, 0) // settings.batch_size
        passes, extra = divmod(samples - self.left_in_epoch, settings.epoch)
        steps = settings.steps_for(self.left_in_epoch)
        steps += passes * settings.steps_for(settings.epoch)
        return steps + extra // settings.batch_size

    def advance(self, steps: int) -> tuple[int, Stop]:
        taken = 0
        while taken < steps:
            if not self._source.ready(self.counts.position):
                return taken, Stop.WAITING
            taken += self._train(steps - taken)
            if self.counts.last_batch == 0:
                return taken, Stop.DIVERGED
        return taken, Stop.LIMIT

    def _train(self, steps: int) -> int:
        """Up to this many steps, on the rows that the source has ready. Returns how many."""
        settings = self.settings
        now, position, schedule_from, optimiser_from, _ = self.counts
        inputs, labels, rows = self._source.upcoming(position)
        schedule_age = now - schedule_from
        if settings.schedule == ONE_CYCLE:  # it follows the passes, whenever it was chosen
            passes, seen = divmod(position, settings.epoch)
            schedule_age = passes * settings.steps_for(settings.epoch) + seen // settings.batch_size
            rows = rows[: self.left_in_epoch]
        targets = self.targets(labels)
        data = Batch(inputs, targets, rows, self._key, position)
        ages = Ages(schedule_age, now - optimiser_from)
        threads = Threads(len(self._workspaces), self._shard_size, new_counters())

        job = (settings, self._padded_state, self._is_penalised, data, ages, steps, threads)
        mine, *others = self._workspaces
        for workspace in others:
            thread_pool().submit(train, workspace, *job)
        taken, used, size, rate = train(mine, *job)

        start = used - size
        last_batch = Batch(inputs, targets, rows[start:used], self._key, position + start)
        self._recorder.record(mine, settings, last_batch, rate)
        self.counts = Counts(now + taken, position + used, schedule_from, optimiser_from, size)
        return taken

    def explain(self) -> Explanation | None:
        if self.counts.last_batch == 0:
            return None
        return self._recorder.explain(self.shape, self.counts)

    def _arrays(self) -> Snapshot:
        counts = np.array(self.counts, np.int64)
        return {
            **self._layout.saved_state(self._state),
            "counts": counts,
            **self._recorder.arrays(),
        }

    def snapshot(self) -> Snapshot:
        arrays = dict(self._arrays())
        for name, optimisers in OPTIMISER_MEMORY.items():
            if name in arrays and self.settings.optimiser not in optimisers:
                arrays[name] = arrays[name][:0]
        return {name: array.copy() for name, array in arrays.items()}

    def restore(self, snapshot: Snapshot) -> None:
        for name, array in self._layout.saved_state(self._state).items():
            array[:] = snapshot[name] if len(snapshot[name]) else 0
        self._workspaces[0].reread_weights()
        self.counts = Counts(*snapshot["counts"].tolist())
        self._recorder.restore(snapshot)

    def accepts(self, snapshot: Snapshot) -> bool:
        """Whether a snapshot from a file holds numbers that training could have left."""
        wanted = self._arrays()
        if snapshot.keys() != wanted.keys():
            return False
        for name, array in snapshot.items():
            is_left_out = name in OPTIMISER_MEMORY and array.shape == (0,)
            if array.shape != wanted[name].shape and not is_left_out:
                return False
            if array.dtype != wanted[name].dtype or not np.isfinite(array).all():
                return False
        counts = Counts(*snapshot["counts"].tolist())
        return min(counts) >= 0 and self._recorder.accepts(snapshot, counts)
