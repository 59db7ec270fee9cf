"""A base for learners that take one sample a step, in plain numpy. It does the bookkeeping."""

from abc import abstractmethod
from collections.abc import Iterable
from typing import Any, TypeVar

import numpy as np

from learnscope.base.arrays import Floats
from learnscope.base.settings import Settings
from learnscope.data.source import Source
from learnscope.models.explanation import Arithmetic, Working, check_values
from learnscope.models.learner import Code, Learner, ModelSettings, Snapshot, Stop, Until
from learnscope.models.model import Model

State = dict[str, Floats]
"""All that has been learned, as arrays whose shapes never change."""

M = TypeVar("M", bound=ModelSettings)


class OnlineLearner(Learner[M, Settings]):
    """Give it `start`, `learn` and `model_of`. Rewinding and saving follow from those."""

    def __init__(self, model: M, training: Settings, source: Source, seed: int) -> None:
        self.configure(model, training, source)
        self.seed = seed
        inputs = len(source.encoder.names)
        self._state = self.start(inputs, len(source.classes))
        self._steps = 0
        # The last step is kept as the state that it met and its sample, with the label last.
        self._before = _copy(self._state)
        self._sample = np.zeros(inputs + 1)

    @abstractmethod
    def start(self, inputs: int, classes: int) -> State:
        """The state at step 0. Any chance must come from `self.seed`."""

    @abstractmethod
    def learn(self, state: State, x: Floats, label: int) -> Iterable[Working]:
        """Change `state` for one sample, and yield the arithmetic, with the same names each time.

        x is already scaled and one-hot, and the label is a class number. A step is explained by
        taking it again on a copy, so change nothing but `state`.
        """

    @abstractmethod
    def model_of(self, state: State) -> Model:
        """`state` is a copy, which the model may keep."""

    def configure(self, model: M, training: Settings, source: Source) -> None:
        self.settings = model
        self.training = training
        self.source = source

    @property
    def steps(self) -> int:
        return self._steps

    def advance(self, steps: int, until: Until) -> tuple[int, Stop]:
        for taken in range(steps):
            if not self.source.ready(self._steps):
                return taken, Stop.WAITING
            inputs, labels, order = self.source.upcoming(self._steps)
            self._sample = np.append(inputs[order[0]], labels[order[0]]).astype(np.float64)
            if taken == steps - 1:
                self._before = _copy(self._state)
            self._take_step(self._state)
            if not all(np.isfinite(array).all() for array in self._state.values()):
                return taken, Stop.DIVERGED
            self._steps += 1
        return steps, Stop.LIMIT

    def _take_step(self, state: State) -> Arithmetic:
        with np.errstate(all="ignore"):  # overflow is reported as divergence
            return Arithmetic(self.learn(state, self._sample[:-1].copy(), int(self._sample[-1])))

    def explain(self) -> Arithmetic | None:
        """By taking the last step again, on a copy, with the very same code."""
        if not self._steps:
            return None
        rows = self._take_step(_copy(self._before))
        check_values(rows)
        return Arithmetic([Working("step", "", self._steps), *rows])

    def code(self) -> Code:
        return (self.learn,)

    def model(self, snapshot: Snapshot | None = None) -> Model:
        state = self._state if snapshot is None else _part(snapshot, "now.")
        return self.model_of(_copy(state))

    def snapshot(self) -> Snapshot:
        return {
            **{f"now.{name}": array.copy() for name, array in self._state.items()},
            **{f"before.{name}": array.copy() for name, array in self._before.items()},
            "sample": self._sample.copy(),
            "steps": np.array([self._steps], np.int64),
        }

    def restore(self, snapshot: Snapshot) -> None:
        self._state = _copy(_part(snapshot, "now."))
        self._before = _copy(_part(snapshot, "before."))
        self._sample = np.array(snapshot["sample"], np.float64)
        self._steps = int(snapshot["steps"].item())

    def accepts(self, snapshot: Snapshot) -> bool:
        if not super().accepts(snapshot):
            return False
        label = snapshot["sample"].tolist()[-1]
        return bool(snapshot["steps"].item() >= 0 and label in range(len(self.source.classes)))


def _copy(state: State) -> State:
    return {name: array.copy() for name, array in state.items()}


def _part(snapshot: Snapshot, prefix: str) -> State:
    found: dict[str, Any] = {
        name: array for name, array in snapshot.items() if name.startswith(prefix)
    }
    return {name.removeprefix(prefix): array for name, array in found.items()}
