"""The learner for points and tables: one small network, which may stop early."""

from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np

from learnscope.base.errors import InputError
from learnscope.data.prepared import Part
from learnscope.data.source import Rows, Source
from learnscope.models.learner import LearnerEvent, Snapshot, Stop, Until
from learnscope.models.network.building import hyperparameters_of, inputs_of, small_shape
from learnscope.models.network.diagnosis import flaw_in
from learnscope.models.network.early_stopping import EarlyStopping, remark_on
from learnscope.models.network.ensemble import Ensemble
from learnscope.models.network.explanation import SampleRecorder, gradient_sizes
from learnscope.models.network.kernels.batches import MICRO_BATCH
from learnscope.models.network.kernels.evaluation import score
from learnscope.models.network.kernels.small_layout import SmallWorkspace
from learnscope.models.network.kernels.stages import WEIGHT_LIMIT, WEIGHTS
from learnscope.models.network.layout import Layout
from learnscope.models.network.model import NetworkModel
from learnscope.models.network.network import Network
from learnscope.models.network.settings import NetworkSettings, NetworkTraining
from learnscope.models.scoring import regression_scores
from learnscope.models.weights_event import TypeWeights

SMALL_LAYOUT = Layout(
    new_state=lambda rows, weights: np.zeros((rows, weights)),
    saved_state=lambda state: {"state": state},
    workspaces=lambda shape, weights, samples: [SmallWorkspace.of(shape, weights, samples)],
    largest_shard=MICRO_BATCH,
    recorder=SampleRecorder,
)


class NetworkLearner(Ensemble[NetworkSettings, NetworkTraining]):
    def __init__(
        self, model: NetworkSettings, training: NetworkTraining, source: Source, seed: int
    ) -> None:
        shape = small_shape(model, training.loss, source.encoder, len(source.classes))
        settings = hyperparameters_of(training, source)
        network = Network(SMALL_LAYOUT, shape, model.init, settings, source, seed)
        super().__init__({"": network}, model.init)
        self._names = tuple(name for _, _, name in inputs_of(model, source.encoder))
        self._seed = seed
        self._adopt(model, training, source)

    def configure(self, model: NetworkSettings, training: NetworkTraining, source: Source) -> None:
        shape = small_shape(model, training.loss, source.encoder, len(source.classes))
        self._first.configure(shape, hyperparameters_of(training, source), source)
        self._adopt(model, training, source)

    def _adopt(self, model: NetworkSettings, training: NetworkTraining, source: Source) -> None:
        self._settings = model
        self._training = training
        self._source = source
        self._scoring = SmallWorkspace.of(self._first.shape, self._first.weights, MICRO_BATCH)
        # Other settings or rows may have another best pass.
        self._stopping: EarlyStopping | None = None
        self.forecast = None

    @property
    def _epoch(self) -> int:
        return self._first.settings.epoch

    @property
    def planned(self) -> int | None:
        return self.forecast.passes * self._epoch if self.forecast else None

    def look_ahead(self, steps: int | None = None) -> bool:
        training = self._training
        source = self._source
        can_hold_out = (source.epoch or 0) > 1 and source.ready(self.position)
        if self.forecast or not training.early_stopping or training.tolerance or not can_hold_out:
            return False
        if self._stopping is None:
            new_network = partial(NetworkLearner, self._settings, training, seed=self._seed)
            self._stopping = EarlyStopping(new_network, training, source, self._seed)
        samples_to_best = self._stopping.best_pass * self._epoch - self.position
        if steps is not None and steps < self.steps_within(samples_to_best):
            return False
        self._stopping.take_pass()
        self.forecast = self._stopping.forecast()
        return True

    def apply(self, event: LearnerEvent) -> None:
        assert isinstance(event, TypeWeights)
        flat = np.array([weight for neuron in event.weights for weight in neuron], np.float64)
        if len(flat) != len(self._first.weights):
            raise InputError(f"This network has {len(self._first.weights)} weights and biases.")
        if not (np.abs(flat) < WEIGHT_LIMIT).all():
            raise InputError(f"A weight must be smaller than {WEIGHT_LIMIT:g}.")
        self._first.set_weights(flat)

    @property
    def done(self) -> bool:
        tolerance = self._training.tolerance
        epoch = self._source.epoch
        if not (tolerance and epoch) or self.position % epoch:
            return False
        return self.measure(self._source.scored(0)[Part.TRAIN])["loss"] < tolerance

    def advance(self, steps: int, until: Until) -> tuple[int, Stop]:
        network = self._first
        if not self._training.tolerance or until < Until.DONE:
            return network.advance(steps)
        taken = 0
        while not self.done:  # which can only turn true at the end of a pass
            if taken == steps:
                return taken, Stop.LIMIT
            rest_of_pass = network.settings.steps_for(network.left_in_epoch)
            more, stop = network.advance(min(steps - taken, rest_of_pass))
            taken += more
            if stop is not Stop.LIMIT:
                return taken, stop
        return taken, Stop.DONE

    def model(self, snapshot: Snapshot | None = None) -> NetworkModel:
        if snapshot is None:
            weights = self._first.weights.copy()
        else:
            weights = np.asarray(snapshot["state"][WEIGHTS], np.float64)
        classes = len(self._source.classes)
        return NetworkModel(self._first.shape, weights, self._names, classes, self._source.encoder)

    def measure(self, rows: Rows) -> dict[str, float]:
        """The loss leaves out penalties and dropout, so that train and test compare fairly."""
        inputs, labels, chosen = rows
        count = len(chosen)
        total, right = score(self._scoring, inputs, self._first.targets(labels), chosen)
        classes = len(self._source.classes)
        if classes:
            return {"accuracy": right / count if classes > 1 else 1.0, "loss": total / count}
        # The loss is half the square of a scaled error.
        spread = float(self._source.encoder.target[1])
        return regression_scores(2 * total / count * spread**2, labels[chosen])

    def gauges(self) -> dict[str, float]:
        return gradient_sizes(self._first.shape, self._first.gradient) if self.steps else {}

    def remark(self, curve: Sequence[Mapping[str, float]]) -> str | None:
        settings = self._settings
        if flaw := flaw_in(len(settings.hidden), settings.activation, settings.init):
            return flaw
        if self.forecast and (why := remark_on(self.forecast, self.position / self._epoch)):
            return why
        return super().remark(curve)

    def summary(self) -> dict[str, object]:
        return {
            "inputs": list(self._names),
            "layers": self._first.shape.sizes,
            "samples": self.position,
            "gradient_sizes": list(self.gauges().values()),
        }
