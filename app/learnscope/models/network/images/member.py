"""One network for images: state around the compiled loop, and the threads that run it."""

import numpy as np

from learnscope.base.arrays import Floats, Index, Reals, Singles, Targets
from learnscope.base.simd import with_slack
from learnscope.base.threads import helpers, new_tally, thread_count
from learnscope.data.source import Source
from learnscope.models.learner import Snapshot
from learnscope.models.network import loop
from learnscope.models.network.building import first_weights, penalised
from learnscope.models.network.descent import EXPLAINED, LAST_BATCH, Descent, is_sound
from learnscope.models.network.images.augmentation import AUGMENTATIONS
from learnscope.models.network.images.batch import ROOM, ImageBatch
from learnscope.models.network.images.building import multiplications
from learnscope.models.network.images.records import ImageStep, LayerStep
from learnscope.models.network.images.settings import ImageTraining
from learnscope.models.network.loop import Clock, Crew
from learnscope.models.network.optimisers import OPTIMISERS
from learnscope.models.network.shape import OUTPUT, Shape
from learnscope.models.schedules import ONE_CYCLE

WORTH_A_THREAD = 1_000_000
"""Multiplications in a step, below which another thread costs more than it saves."""
LARGEST_SHARD = 10
RESOLUTION = 2.0**-24
"""Float32 cannot tell an output this near to 1 from 1, so one this near to 0 counts as 0 too."""
_MEMORY = {
    "moment": (loop.MOMENT, ("momentum", "adam")),
    "squares": (loop.SQUARES, ("rmsprop", "adam")),
}
"""The rows of the state that only some optimisers use, and so only their snapshots hold."""


def copy_of(weights: Reals) -> Singles:
    copy = with_slack(len(weights))
    copy[:] = weights
    return copy


class Member(Descent):
    def __init__(self, shape: Shape, init: str, training: ImageTraining, seed: int) -> None:
        self._begin(training, seed)
        self._seed = seed
        self._count = shape.weight_count
        self._state = with_slack(loop.STATE_ROWS, self._count + -self._count % 16)
        self.weights = self._state[loop.WEIGHTS, : self._count]
        self.weights[:] = first_weights(shape, init, seed)
        self._penalised = penalised(shape).astype(np.float32)
        self._last: dict[str, Reals] = {
            "images": np.zeros((EXPLAINED, shape.sizes[0]), np.uint8),
            "labels": np.zeros(EXPLAINED, np.int32),
            "outputs": np.zeros((EXPLAINED, shape.sizes[-1]), np.float32),
            "layers": np.zeros((len(shape.layers) - 1, len(LayerStep._fields))),
            "taken_with": np.zeros(3),
        }
        self._unwritten: tuple[Floats, float] | None = None
        """The last step's labels and rate, until it is written into `_last`."""

    def configure(self, shape: Shape, training: ImageTraining, source: Source) -> None:
        self._write_down()
        self._replan(training, source.reordered(self._seed))
        plan = self._plan._replace(
            smoothing=training.smoothing,
            augmentation=AUGMENTATIONS.index(training.augment),
            resolution=RESOLUTION,
        )
        self._steps_a_pass = -(-plan.epoch // plan.batch)
        if plan.schedule == ONE_CYCLE:
            plan = plan._replace(period=training.epochs * self._steps_a_pass)
        self._shape = shape
        self._plan = plan
        room = min(plan.batch, ROOM)
        threads = min(room * multiplications(shape) // WORTH_A_THREAD, room, thread_count())
        batch = ImageBatch.of(shape, room, max(threads, 1))
        batch.take_kernels(shape, self.weights)
        self._batches = [batch, *(batch.for_another_thread(shape) for _ in range(threads - 1))]

    def _train(
        self, inputs: Reals, targets: Floats, order: Index, clock: Clock, steps: int
    ) -> tuple[int, int, int]:
        plan = self._plan
        (mine, *others) = self._batches
        if plan.schedule == ONE_CYCLE:  # it follows the passes, whenever it was chosen
            passes, seen = divmod(clock.position, plan.epoch)
            order = order[: plan.epoch - seen]
            clock = clock._replace(schedule_age=passes * self._steps_a_pass + seen // plan.batch)
        room = len(mine.flat)
        threads = len(self._batches)
        shards = threads * -(-room // (threads * LARGEST_SHARD))
        crew = Crew(new_tally(), -(-room // shards), threads)

        def work(batch: ImageBatch) -> tuple[int, int, int, float]:
            return loop.train(
                *(self._shape, plan, self._state, self._penalised, batch, crew),
                *(inputs, targets, order, self._key, clock, steps),
            )

        for batch in others:
            helpers().submit(work, batch)
        taken, used, size, rate = work(mine)
        held = (size - 1) % room + 1  # of a large batch, the last roomful
        self._unwritten = (targets[order[used - held : used]], rate) if size else None
        return taken, used, size

    def _write_down(self) -> None:
        """Only when it is asked for, since it reads every weight."""
        if self._unwritten is None:
            return
        (labels, rate) = self._unwritten
        self._unwritten = None
        shape = self._shape
        last = self._last
        count = min(len(labels), EXPLAINED)
        outputs = self._batches[0].flat[:count, OUTPUT]
        for array in last.values():
            array.fill(0)
        last["images"][:count] = np.rint(255 * outputs[:, shape.units(0)])
        last["labels"][:count] = labels[:count]
        last["outputs"][:count] = outputs[:, shape.units(-1)]
        last["taken_with"][:] = rate, self._plan.optimiser, count
        for layer, row in enumerate(last["layers"], 1):
            before, gradient, after = (
                shape.matrix(self._state[sheet], layer)
                for sheet in (loop.BEFORE, loop.GRADIENT, loop.WEIGHTS)
            )
            sizes = np.abs(gradient[:, :-1])
            neuron = sizes.max(axis=1).argmax()
            at = neuron, sizes[neuron].argmax()
            length = np.sqrt(np.square(gradient[:, -1], dtype=np.float64).sum())
            row[:] = length, *at, before[at], gradient[at], after[at]

    def explain(self) -> ImageStep | None:
        if (size := int(self._counts[LAST_BATCH])) <= 0:
            return None
        self._write_down()
        last = self._last
        rate, optimiser, count = last["taken_with"].tolist()
        images, labels, outputs = (
            last[name][: int(count)].copy() for name in ("images", "labels", "outputs")
        )
        return ImageStep(
            *(self.steps, self._shape, self.position, size, rate, OPTIMISERS[int(optimiser)]),
            *(images, labels, outputs, tuple(map(LayerStep._make, last["layers"].tolist()))),
        )

    def _arrays(self) -> dict[str, Targets]:
        return {"weights": self.weights, "counts": self._counts, **self._last}

    def snapshot(self) -> Snapshot:
        self._write_down()
        memory = {
            name: self._state[row, : self._count * (self._optimiser in users)]
            for name, (row, users) in _MEMORY.items()
        }
        return {name: array.copy() for name, array in (self._arrays() | memory).items()}

    def restore(self, snapshot: Snapshot) -> None:
        self._unwritten = None
        for name, array in self._arrays().items():
            array[:] = snapshot[name]
        for name, (row, _) in _MEMORY.items():
            self._state[row, : self._count] = snapshot[name] if len(snapshot[name]) else 0
        self._batches[0].take_kernels(self._shape, self.weights)

    def accepts(self, snapshot: Snapshot) -> bool:
        wanted = {name: ([array.shape], array.dtype) for name, array in self._arrays().items()}
        wanted |= dict.fromkeys(_MEMORY, ([(0,), (self._count,)], self.weights.dtype))
        fits = snapshot.keys() == wanted.keys() and all(
            snapshot[name].shape in shapes and snapshot[name].dtype == kind
            for name, (shapes, kind) in wanted.items()
        )
        if not fits:
            return False
        _, optimiser, count = snapshot["taken_with"].tolist()
        explains = count in range(int(snapshot["counts"][LAST_BATCH] > 0), EXPLAINED + 1)
        return explains and optimiser in range(len(OPTIMISERS)) and is_sound(snapshot)
