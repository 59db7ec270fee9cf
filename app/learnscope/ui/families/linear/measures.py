"""What a lesson's conditions can ask about a linear learner."""

from collections.abc import Callable

from learnscope.models.linear.records import LinearModel
from learnscope.models.linear.separability import examine
from learnscope.workbench.family import Value
from learnscope.workbench.playback.frame import Side


def _weights(side: Side) -> list[float]:
    assert isinstance(side.model, LinearModel)
    return list(side.start.prepared.encoder.weights_to_raw(side.model.weights)[0].tolist())


def _line(side: Side, at: int) -> float | None:
    w = _weights(side)
    return -w[at] / w[1] if len(w) == 3 and w[1] else None


def _bound(side: Side) -> float | None:
    if side.training_rows is None or len(side.classes) != 2:
        return None
    return examine(side.training_rows, 2, side.experiment.model.has_bias).bound


def _updates(side: Side) -> int:
    assert isinstance(side.model, LinearModel)
    return side.model.updates


def weight(side: Side, number: int) -> float | None:
    """Counted from 1, in the data's own units."""
    weights = _weights(side)
    return weights[number - 1] if number <= len(weights) else None


MEASURES: dict[str, Callable[[Side], Value]] = {
    "updates": _updates,
    "slope": lambda side: _line(side, 0),
    "intercept": lambda side: _line(side, 2),
    "bound": _bound,
}
