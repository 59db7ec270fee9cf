"""What a lesson's conditions can ask about a run. None means that it has no such thing."""

import re
from collections.abc import Callable

from learnscope.data.prepared import Part
from learnscope.models.explanation import trace_row
from learnscope.runs.setting_keys import KEYS
from learnscope.workbench.family import FamilyBase, Value, every_family, family_for
from learnscope.workbench.playback.frame import Frame, Side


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
    **{name: _of_step(name) for name in ("sum", "error", "feature", "impurity", "gain")},
}
_NAME = re.compile(r"(?:([ab])\.)?(.*)")
_NUMBERED = re.compile(r"(\w+)_([1-9]\d{0,3})")


def measure_names() -> list[str]:
    """The general ones, and then each family's."""
    return [*MEASURES, *(name for family in every_family() for name in family.measures)]


def _parts(name: str) -> tuple[str | None, str]:
    """The letter of a side, if there is one, and the rest."""
    match = _NAME.fullmatch(name)
    assert match
    return match[1], match[2]


def without_side(name: str) -> str:
    return _parts(name)[1]


def _own_measure(family: FamilyBase, name: str) -> Callable[[Side], Value] | None:
    numbered = _NUMBERED.fullmatch(name)
    if numbered and numbered[1] in family.numbered_measures:
        series = family.numbered_measures[numbered[1]]
        return lambda side: series(side, int(numbered[2]))
    return family.measures.get(name)


def is_measure(name: str) -> bool:
    _, plain = _parts(name)
    if plain in MEASURES or plain in KEYS:
        return True
    return any(_own_measure(family, plain) for family in every_family())


def measure(name: str, frame: Frame) -> Value:
    """Of the side in control, or of the one that `a.` or `b.` names."""
    which, plain = _parts(name)
    if which == "b" and not frame.comparing:
        return None
    side = frame.sides["ab".index(which)] if which else frame.side
    if read := MEASURES.get(plain) or _own_measure(family_for(side.experiment.kind), plain):
        return read(side)
    value = side.experiment.values.get(plain)
    return len(value) if isinstance(value, tuple | list) else value
