"""Where a linear learner's weights come from: the seed, or the user."""

import numpy as np

from learnscope.base.arrays import Floats
from learnscope.base.errors import InputError
from learnscope.data.randomness import Purpose, random_for
from learnscope.data.source import Source
from learnscope.models.linear.settings import LinearSettings

LARGEST_TYPED = 1e30


def _shape(source: Source) -> tuple[int, int]:
    classes = len(source.classes)
    return (classes if classes > 2 else 1), len(source.encoder.names) + 1


def starting_weights(settings: LinearSettings, source: Source, seed: int) -> Floats:
    if settings.weights is not None:
        return typed_weights(settings.weights, source, settings.bias)
    if settings.init == "zeros":
        return np.zeros(_shape(source))
    lowest = 1 if settings.init == "1-to-2" else 0
    return lowest + random_for(seed, Purpose.WEIGHTS).random(_shape(source))


def typed_weights(rows: list[list[float]], source: Source, bias: bool) -> Floats:
    """From the data's own units to encoded inputs. With the bias off, its weight is optional."""
    neurons, width = _shape(source)
    rows = [[*row, 0.0] if not bias and len(row) == width - 1 else row for row in rows]
    if len(rows) != neurons or any(len(row) != width for row in rows):
        names = [*source.encoder.names, *(["the bias"] if bias else [])]
        listed = ", ".join(names if len(names) <= 8 else [*names[:6], "…", names[-1]])
        each = f" for each of the {neurons} classes, as a list of lists" if neurons > 1 else ""
        raise InputError(f"model.weights needs {len(names)} numbers ({listed}){each}.")
    weights = np.array(rows, np.float64)
    if not (np.abs(weights) <= LARGEST_TYPED).all():
        raise InputError(f"model.weights must be numbers within ±{LARGEST_TYPED:g}.")
    return source.encoder.weights_from_raw(weights)
