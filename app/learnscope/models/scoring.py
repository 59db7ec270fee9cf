"""How good some answers are."""

import numpy as np

from learnscope.base.arrays import Targets


def scores_of(answers: Targets, labels: Targets) -> dict[str, float]:
    if labels.dtype.kind != "f":  # classes, not measurements
        return {"accuracy": int(np.count_nonzero(answers == labels)) / len(labels)}
    return regression_scores(float(np.mean((answers - labels) ** 2)), labels)


def regression_scores(squared: float, labels: Targets) -> dict[str, float]:
    """From the mean squared error."""
    variance = float(labels.var())
    scores = {"loss": squared / 2, "rmse": squared**0.5}
    return scores | ({"r2": 1 - squared / variance} if variance > 0 and np.ptp(labels) else {})
