"""The nearest-mean classifier: keep each class's mean, and answer with the class of the closest.

A sample x moves only its own class's mean:    mean += (x − mean) / count
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Literal

import numpy as np

from learnscope.plugin import (
    Floats,
    Kind,
    Model,
    ModelSettings,
    OnlineLearner,
    Setting,
    State,
    Working,
)


class MeanSettings(ModelSettings):
    distance: Annotated[
        Literal["euclidean", "manhattan"],
        Setting("Distance", "How far a point is from a mean.", live=True),
    ] = "euclidean"


@dataclass(frozen=True)
class Means(Model):
    means: Floats
    """(classes, inputs)."""
    power: int

    scores_are_shares = False

    def scores(self, inputs: Floats) -> Floats:
        """Minus the distance, so that the nearest scores highest."""
        distances = [np.linalg.norm(inputs - mean, self.power, axis=1) for mean in self.means]
        return -np.column_stack(distances)


class NearestMean(OnlineLearner[MeanSettings]):
    def start(self, inputs: int, classes: int) -> State:
        return {"means": np.zeros((classes, inputs)), "counts": np.zeros(classes)}

    def learn(self, state: State, x: Floats, label: int) -> Iterator[Working]:
        old = state["means"][label].copy()
        count = state["counts"][label] + 1
        new = old + (x - old) / count
        state["means"][label] = new
        state["counts"][label] = count

        yield Working("label", "", self.source.classes[label])
        yield Working("count", "samples of that class", count)
        for i, name in enumerate(self.source.encoder.names[:4]):  # enough to see the idea
            yield Working(f"input {name}", "", x[i])
            yield Working(f"old mean {name}", "", old[i])
            yield Working(f"mean {name}", "old + (input − old) / count", new[i])

    def model_of(self, state: State) -> Means:
        return Means(state["means"], 2 if self.settings.distance == "euclidean" else 1)


KIND = Kind(
    "Nearest mean",
    NearestMean,
    MeanSettings,
    about="Each class is remembered as its mean. A point gets the class of the nearest one.",
    limit=lambda rows: rows or 10_000,  # one pass is enough
)
