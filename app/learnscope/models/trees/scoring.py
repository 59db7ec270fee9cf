"""How good some answers are."""

import numpy as np

from learnscope.base.arrays import Targets


def scores_of(answers: Targets, labels: Targets, classes: int) -> dict[str, float]:
    if classes:
        return {"accuracy": int(np.count_nonzero(answers == labels)) / len(labels)}
    squared, variance = float(np.mean((answers - labels) ** 2)), float(labels.var())
    scores = {"loss": squared / 2, "rmse": squared**0.5}
    return scores | ({"r2": 1 - squared / variance} if variance > 0 and np.ptp(labels) else {})
