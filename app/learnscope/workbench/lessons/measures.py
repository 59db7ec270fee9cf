"""What a lesson's conditions can ask about a run. None means that it has no such thing."""

import re
from collections.abc import Callable

from learnscope.data.prepared import Part
from learnscope.models.explanation import trace_row
from learnscope.models.linear.records import LinearModel
from learnscope.models.linear.separability import examine
from learnscope.models.network.images.model import ImageModel
from learnscope.models.network.model import NetworkModel
from learnscope.models.trees.model import TreeModel
from learnscope.runs.keys import KEYS
from learnscope.workbench.playback.frame import Frame, Side

Value = float | str | bool | None


def _wrong(side: Side, part: Part) -> int | None:
    """Of every row, whatever the frame had time for."""
    if not side.classes or not side.rows(part):
        return None
    if side.confusion is not None and (side.thinned == 1 or not side.every_row):
        return side.rows(part) - int(side.confusion[part].trace())
    inputs, labels, rows = side.every_row[part]
    return int((side.model.predict(inputs[rows]) != labels[rows]).sum())


def _accuracy(side: Side, part: Part) -> float | None:
    count = len(side.every_row[part].chosen) if part in side.every_row else side.rows(part)
    return None if (wrong := _wrong(side, part)) is None else (count - wrong) / count


def _weights(side: Side) -> list[float]:
    if not isinstance(side.model, LinearModel):
        return []
    return list(side.start.prepared.encoder.weights_to_raw(side.model.weights)[0].tolist())


def _line(side: Side, at: int) -> float | None:
    w = _weights(side)
    return -w[at] / w[1] if len(w) == 3 and w[1] else None


def _bound(side: Side) -> float | None:
    if side.training_rows is None or len(side.classes) != 2 or side.experiment.kind.raw:
        return None
    return examine(side.training_rows, 2, side.experiment.model.has_bias).bound


def _of_tree(name: str) -> Callable[[Side], Value]:
    return lambda s: s.model.tree.outline()[name] if isinstance(s.model, TreeModel) else None


def _of_step(name: str) -> Callable[[Side], Value]:
    def read(side: Side) -> Value:
        value = trace_row(side.explanation).get(name) if side.explanation else None
        return value if isinstance(value, int | float | str) else None

    return read


def _score(name: str) -> Callable[[Side], Value]:
    return lambda side: side.scores.get(name)


MEASURES: dict[str, Callable[[Side], Value]] = {
    "mistakes": lambda side: _wrong(side, Part.TRAIN),
    "test_mistakes": lambda side: _wrong(side, Part.TEST),
    "train_accuracy": lambda side: _accuracy(side, Part.TRAIN),
    "test_accuracy": lambda side: _accuracy(side, Part.TEST),
    "validation_accuracy": lambda side: _accuracy(side, Part.VALIDATION),
    "steps": lambda side: side.step,
    "samples": lambda side: side.now.position,
    "converged": lambda side: side.status == "converged",
    "diverged": lambda side: side.status == "diverged",
    "points": lambda side: int(side.sizes.sum()) * side.thinned,
    "features": lambda side: len(side.start.prepared.dataset.features),
    **{
        name: _score(name)
        for name in ("train_loss", "test_loss", "train_rmse", "test_rmse", "oob_accuracy")
    },
    "updates": lambda side: side.model.updates if isinstance(side.model, LinearModel) else None,
    "slope": lambda side: _line(side, 0),
    "intercept": lambda side: _line(side, 2),
    "bound": _bound,
    "weights": lambda s: (
        s.model.shape.weight_count if isinstance(s.model, NetworkModel | ImageModel) else None
    ),
    **{name: _of_tree(name) for name in ("nodes", "leaves", "depth")},
    **{name: _of_step(name) for name in ("sum", "error", "feature", "impurity", "gain")},
}
_NAME = re.compile(r"(?:([ab])\.)?(?:(weight|gradient)_([1-9]\d{0,3})|(.*))")


def is_measure(name: str) -> bool:
    match = _NAME.fullmatch(name)
    return bool(match and (match[2] or match[4] in MEASURES or match[4] in KEYS))


def measure(name: str, frame: Frame) -> Value:
    """Of the side in control, or of the one that `a.` or `b.` names."""
    match = _NAME.fullmatch(name)
    assert match
    which, series, number, plain = match.groups()
    if which == "b" and not frame.comparing:
        return None
    side = frame.sides["ab".index(which)] if which else frame.side
    if series == "gradient":
        return side.scores.get(f"gradient_{number}")
    if series:
        return dict(enumerate(_weights(side), 1)).get(int(number))
    if plain in MEASURES:
        return MEASURES[plain](side)
    value = side.experiment.values.get(plain)
    return len(value) if isinstance(value, tuple | list) else value
