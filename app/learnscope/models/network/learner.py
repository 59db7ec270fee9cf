"""The network learner: state around the compiled loop."""

from collections.abc import Mapping, Sequence

import numpy as np

from learnscope.base.arrays import Floats, Targets
from learnscope.base.errors import InputError
from learnscope.base.settings import Settings
from learnscope.data.prepared import Part
from learnscope.data.randomness import Purpose, random_for
from learnscope.data.source import BLOCK, Rows, Source
from learnscope.models.learner import Learner, ModelSettings, Snapshot, Stop, Until
from learnscope.models.network import loop
from learnscope.models.network.building import first_weights, inputs_of, penalised, shape_of
from learnscope.models.network.diagnosis import stall
from learnscope.models.network.loop import Batch, Plan
from learnscope.models.network.optimisers import OPTIMISERS
from learnscope.models.network.records import ROOM, NetworkModel, NetworkStep, gradient_sizes
from learnscope.models.network.settings import NetworkSettings, NetworkTraining
from learnscope.models.schedules import SCHEDULES

EXPLAINED = 16
"""How many samples of the last batch are kept for the step card."""

STEPS, POSITION, SCHEDULE_FROM, OPTIMISER_FROM, LAST_BATCH = range(5)
"""Entries of `counts`. LAST_BATCH is 0 unless the present weights came from a step."""


class Network(Learner):
    def __init__(self, model: ModelSettings, training: Settings, source: Source, seed: int) -> None:
        assert isinstance(model, NetworkSettings) and isinstance(training, NetworkTraining)
        self._shape = shape_of(model, training, source.encoder, len(source.classes))
        self._names = tuple(name for _, _, name in inputs_of(model, source.encoder))
        self._state = np.zeros((loop.STATE_ROWS, self._shape.weight_count))
        self._state[loop.WEIGHTS] = first_weights(self._shape, model.init, seed)
        self._penalised, self._scoring = penalised(self._shape), Batch.of(self._shape, ROOM)
        self._key = random_for(seed, Purpose.DROPOUT).integers(2**64, dtype=np.uint64)
        self._counts = np.zeros(5, np.int64)
        # The last step as it was taken: its first samples, each with its label last, and its rate,
        # optimiser, activation, dropout and penalties.
        self._samples = np.zeros((EXPLAINED, len(source.encoder.names) + 1))
        self._taken_with = np.zeros(6)
        self._training = training
        self.configure(model, training, source)

    def configure(self, model: ModelSettings, training: Settings, source: Source) -> None:
        assert isinstance(model, NetworkSettings) and isinstance(training, NetworkTraining)
        if training.schedule != self._training.schedule:
            self._counts[SCHEDULE_FROM] = self.steps
        if training.optimizer != self._training.optimizer:
            self._counts[OPTIMISER_FROM] = self.steps
            self._state[[loop.MOMENT, loop.SQUARES]] = 0
        self._settings, self._training, self._source = model, training, source
        self._shape = shape_of(model, training, source.encoder, len(source.classes))
        epoch = source.epoch or BLOCK  # a stream is made a block at a time
        self._plan = Plan(
            batch=min(training.batch_size, epoch),
            epoch=epoch,
            rate=training.learning_rate,
            schedule=SCHEDULES.index(training.schedule),
            period=training.period,
            optimiser=OPTIMISERS.index(training.optimizer),
            dropout=training.dropout,
            l1=training.l1,
            l2=training.l2,
        )
        self._batch = Batch.of(self._shape, min(self._plan.batch, ROOM))
        self._converted: list[tuple[Targets, Floats]] = []

    def _targets(self, labels: Targets) -> Floats:
        """Labels as the loop takes them: floats, and scaled if they are measurements."""
        for original, converted in self._converted:
            if original is labels:
                return converted
        self._converted = [
            (labels, self._source.encoder.encode_targets(labels)),
            *self._converted[:4],
        ]
        return self._converted[0][1]

    def set_weights(self, weights: list[list[float]]) -> None:
        """A list for each neuron, layer by layer, with its bias last."""
        flat = np.array([weight for neuron in weights for weight in neuron], np.float64)
        if len(flat) != self._shape.weight_count:
            raise InputError(f"This network has {self._shape.weight_count} weights and biases.")
        if not (np.abs(flat) < loop.WEIGHT_LIMIT).all():
            raise InputError(f"A weight must be smaller than {loop.WEIGHT_LIMIT:g}.")
        self._state[loop.WEIGHTS], self._counts[LAST_BATCH] = flat, 0

    @property
    def steps(self) -> int:
        return int(self._counts[STEPS])

    @property
    def position(self) -> int:
        return int(self._counts[POSITION])

    def steps_within(self, samples: int) -> int:
        batch, epoch = self._plan.batch, self._plan.epoch
        rest = epoch - self.position % epoch
        if samples < rest:
            return max(samples, 0) // batch
        passes, extra = divmod(samples - rest, epoch)
        return -(-rest // batch) + passes * -(-epoch // batch) + extra // batch

    @property
    def done(self) -> bool:
        tolerance, epoch = self._training.tolerance, self._source.epoch
        if not (tolerance and epoch) or self.position % epoch:
            return False
        return self.measure(self._source.scored(0)[Part.TRAIN])["loss"] < tolerance

    def advance(self, steps: int, until: Until) -> tuple[int, Stop]:
        taken, plan = 0, self._plan
        watching = until >= Until.DONE and self._training.tolerance > 0
        while not (watching and self.done):
            now, position, schedule_from, optimiser_from, _ = self._counts.tolist()
            if taken == steps:
                return taken, Stop.LIMIT
            if not self._source.ready(position):
                return taken, Stop.WAITING
            inputs, labels, order = self._source.upcoming(position)
            if watching:
                order = order[: plan.epoch - position % plan.epoch]
            targets = self._targets(labels)
            more, used, size, rate = loop.train(
                *(self._shape, plan, self._state, self._penalised, self._batch),
                *(inputs, targets, order, self._key, position),
                *(now - schedule_from, now - optimiser_from, steps - taken),
            )
            taken += more
            self._counts[:] = now + more, position + used, schedule_from, optimiser_from, size
            if size == 0:
                return taken, Stop.DIVERGED
            rows = order[used - size : used][:EXPLAINED]
            self._samples[len(rows) :] = 0
            self._samples[: len(rows), :-1], self._samples[: len(rows), -1] = (
                inputs[rows],
                targets[rows],
            )
            self._taken_with[:] = (
                rate,
                plan.optimiser,
                self._shape.activation,
                plan.dropout,
                plan.l1,
                plan.l2,
            )
        return taken, Stop.DONE

    def model(self, snapshot: Snapshot | None = None) -> NetworkModel:
        if snapshot is None:
            weights = self._state[loop.WEIGHTS].copy()
        else:
            weights = np.asarray(snapshot["state"][loop.WEIGHTS], np.float64)
        source = self._source
        return NetworkModel(self._shape, weights, self._names, len(source.classes), source.encoder)

    def measure(self, rows: Rows) -> dict[str, float]:
        """The loss leaves out penalties and dropout, so that train and test compare fairly."""
        inputs, labels, chosen = rows
        targets, count = self._targets(labels), len(chosen)
        total, right = loop.score(
            self._shape, self._state[loop.WEIGHTS], self._scoring, inputs, targets, chosen
        )
        if classes := len(self._source.classes):
            return {"accuracy": right / count if classes > 1 else 1.0, "loss": total / count}
        loss, variance = total / count, float(targets[chosen].var())
        spread = float(self._source.encoder.target[1])
        scores = {"loss": loss * spread * spread, "rmse": (2 * loss) ** 0.5 * spread}
        return scores | (
            {"r2": 1 - 2 * loss / variance} if variance > 0 and np.ptp(targets[chosen]) else {}
        )

    def gauges(self) -> dict[str, float]:
        return gradient_sizes(self._shape, self._state[loop.GRADIENT]) if self.steps else {}

    def remark(self, curve: Sequence[Mapping[str, float]]) -> str | None:
        return stall(self._settings, curve, self.steps)

    def explain(self) -> NetworkStep | None:
        size = int(self._counts[LAST_BATCH])
        if size <= 0:
            return None
        rate, optimiser, activation, dropout, l1, l2 = self._taken_with.tolist()
        samples, state = self._samples[:size], self._state[: loop.GRADIENT + 1].copy()
        return NetworkStep(
            step=self.steps,
            shape=self._shape._replace(activation=int(activation)),
            batch_size=size,
            rate=rate,
            optimiser=OPTIMISERS[int(optimiser)],
            dropout=dropout,
            penalties=(l1, l2),
            samples=samples[:, :-1].copy(),
            labels=samples[:, -1].copy(),
            key=self._key,
            position=self.position - size,
            before=state[loop.BEFORE],
            gradient=state[loop.GRADIENT],
            after=state[loop.WEIGHTS],
        )

    def summary(self) -> dict[str, object]:
        return {
            "inputs": list(self._names),
            "layers": self._shape.sizes,
            "samples": self.position,
            "gradient_sizes": list(self.gauges().values()),
        }

    def _arrays(self) -> dict[str, Targets]:
        return {
            "state": self._state,
            "counts": self._counts,
            "samples": self._samples,
            "taken_with": self._taken_with,
        }

    def snapshot(self) -> Snapshot:
        return {name: array.copy() for name, array in self._arrays().items()}

    def restore(self, snapshot: Snapshot) -> None:
        for name, array in self._arrays().items():
            array[:] = snapshot[name]
