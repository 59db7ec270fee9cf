"""The learner for small networks: state around the compiled loop."""

from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np

from learnscope.base.arrays import Floats, Index, Targets
from learnscope.base.errors import InputError
from learnscope.base.threads import new_tally
from learnscope.data.prepared import Part
from learnscope.data.source import Rows, Source
from learnscope.models.learner import Learner, LearnerEvent, Snapshot
from learnscope.models.network import loop
from learnscope.models.network.activations import ACTIVATIONS
from learnscope.models.network.building import first_weights, inputs_of, penalised, shape_of
from learnscope.models.network.descent import EXPLAINED, LAST_BATCH, Descent, is_sound
from learnscope.models.network.diagnosis import flaw_in, stall
from learnscope.models.network.early_stopping import EarlyStopping, remark_on
from learnscope.models.network.evaluation import score
from learnscope.models.network.loop import Clock, Crew
from learnscope.models.network.narrow import Batch
from learnscope.models.network.optimisers import OPTIMISERS
from learnscope.models.network.records import ROOM, NetworkModel, NetworkStep, gradient_sizes
from learnscope.models.network.settings import NetworkSettings, NetworkTraining
from learnscope.models.scoring import regression_scores
from learnscope.models.typed_weights import TypeWeights


class Network(Descent, Learner[NetworkSettings, NetworkTraining]):
    def __init__(
        self, model: NetworkSettings, training: NetworkTraining, source: Source, seed: int
    ) -> None:
        self._shape = shape_of(model, training, source.encoder, len(source.classes))
        self._names = tuple(name for _, _, name in inputs_of(model, source.encoder))
        self._state = np.zeros((loop.STATE_ROWS, self._shape.weight_count))
        self._state[loop.WEIGHTS] = first_weights(self._shape, model.init, seed)
        self._penalised, self._scoring = penalised(self._shape), Batch.of(self._shape, ROOM)
        self._begin(training, seed)
        self._seed = seed
        # The last step as it was taken: its first samples, each with its label last, and its rate,
        # optimiser, activation, dropout and penalties.
        self._samples = np.zeros((EXPLAINED, len(source.encoder.names) + 1))
        self._taken_with = np.zeros(6)
        self.configure(model, training, source)

    def configure(self, model: NetworkSettings, training: NetworkTraining, source: Source) -> None:
        self._replan(training, source)
        self._settings = model
        self._training = training
        self._shape = shape_of(model, training, source.encoder, len(source.classes))
        self._batch = Batch.of(self._shape, min(self._plan.batch, ROOM))
        # Other settings or rows may have another best pass.
        self._stopping: EarlyStopping | None = None
        self.forecast = None

    @property
    def planned(self) -> int | None:
        return self.forecast.passes * self._plan.epoch if self.forecast else None

    def look_ahead(self, steps: int | None = None) -> bool:
        training = self._training
        source = self._source
        can_hold_out = (source.epoch or 0) > 1 and source.ready(self.position)
        if self.forecast or not training.early_stopping or training.tolerance or not can_hold_out:
            return False
        if self._stopping is None:
            new_network = partial(Network, self._settings, training, seed=self._seed)
            self._stopping = EarlyStopping(new_network, training, source, self._seed)
        samples_to_best = self._stopping.best_pass * self._plan.epoch - self.position
        if steps is not None and steps < self.steps_within(samples_to_best):
            return False
        self._stopping.take_pass()
        self.forecast = self._stopping.forecast()
        return True

    def apply(self, event: LearnerEvent) -> None:
        assert isinstance(event, TypeWeights)
        flat = np.array([weight for neuron in event.weights for weight in neuron], np.float64)
        if len(flat) != self._shape.weight_count:
            raise InputError(f"This network has {self._shape.weight_count} weights and biases.")
        if not (np.abs(flat) < loop.WEIGHT_LIMIT).all():
            raise InputError(f"A weight must be smaller than {loop.WEIGHT_LIMIT:g}.")
        self._state[loop.WEIGHTS] = flat
        self._counts[LAST_BATCH] = 0

    @property
    def _can_finish(self) -> bool:
        return self._training.tolerance > 0

    @property
    def done(self) -> bool:
        tolerance = self._training.tolerance
        epoch = self._source.epoch
        if not (tolerance and epoch) or self.position % epoch:
            return False
        return self.measure(self._source.scored(0)[Part.TRAIN])["loss"] < tolerance

    def _train(
        self, inputs: Floats, targets: Floats, order: Index, clock: Clock, steps: int
    ) -> tuple[int, int, int]:
        plan = self._plan
        alone = Crew(new_tally(), ROOM, 1)
        taken, used, size, rate = loop.train(
            *(self._shape, plan, self._state, self._penalised, self._batch, alone),
            *(inputs, targets, order, self._key, clock, steps),
        )
        rows = order[used - size : used][:EXPLAINED]
        self._samples[len(rows) :] = 0
        self._samples[: len(rows), :-1] = inputs[rows]
        self._samples[: len(rows), -1] = targets[rows]
        self._taken_with[:] = (
            rate,
            plan.optimiser,
            self._shape.activation,
            plan.dropout,
            plan.l1,
            plan.l2,
        )
        return taken, used, size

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
        targets = self._targets(labels)
        count = len(chosen)
        total, right = score(
            self._shape, self._state[loop.WEIGHTS], self._scoring, inputs, targets, chosen
        )
        if classes := len(self._source.classes):
            return {"accuracy": right / count if classes > 1 else 1.0, "loss": total / count}
        spread = float(
            self._source.encoder.target[1]
        )  # the loss is half a square, of scaled errors
        return regression_scores(2 * total / count * spread**2, labels[chosen])

    def gauges(self) -> dict[str, float]:
        return gradient_sizes(self._shape, self._state[loop.GRADIENT]) if self.steps else {}

    def remark(self, curve: Sequence[Mapping[str, float]]) -> str | None:
        settings = self._settings
        layers = len(settings.hidden)
        if flaw := flaw_in(layers, settings.activation, settings.init):
            return flaw
        if self.forecast and (why := remark_on(self.forecast, self.position / self._plan.epoch)):
            return why
        return stall(layers, settings.activation, settings.init, curve, self.steps)

    def explain(self) -> NetworkStep | None:
        size = int(self._counts[LAST_BATCH])
        if size <= 0:
            return None
        rate, optimiser, activation, dropout, l1, l2 = self._taken_with.tolist()
        samples = self._samples[:size]
        state = self._state[: loop.GRADIENT + 1].copy()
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

    def accepts(self, snapshot: Snapshot) -> bool:
        if not (super().accepts(snapshot) and is_sound(snapshot)):
            return False
        _, optimiser, activation, dropout, *_ = snapshot["taken_with"].tolist()
        known = optimiser in range(len(OPTIMISERS)) and activation in range(len(ACTIVATIONS))
        return bool(known and 0 <= dropout < 1)
