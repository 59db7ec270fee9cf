"""Where a run stands on each condition of a goal, in words."""

from typing import NamedTuple

from learnscope.runs.setting_keys import KEYS
from learnscope.workbench.family import Value
from learnscope.workbench.lessons.conditions import parse_condition
from learnscope.workbench.lessons.measures import measure, without_side
from learnscope.workbench.playback.frame import Frame
from learnscope.workbench.text.wording import brief, percent, setting_value

_WORDS = {
    "converged": "finished",
    "oob_accuracy": "out-of-bag accuracy",
    "train_rmse": "train RMS error",
    "test_rmse": "test RMS error",
    "slope": "learned slope",
    "intercept": "learned intercept",
    "model.kind": "learner",
    "data.slope": "target slope",
    "data.intercept": "target intercept",
}


class Reading(NamedTuple):
    name: str
    value: str
    holds: bool


def _name_in_words(name: str, frame: Frame) -> str:
    plain = without_side(name)
    if plain in _WORDS:
        words = _WORDS[plain]
    elif plain in KEYS:
        words = frame.side.experiment.keys.get(plain, KEYS[plain]).setting.label.lower()
    else:
        words = plain.replace("_", " ")
    return words if plain == name else f"{name[0].upper()}’s {words}"


def _value_in_words(name: str, value: Value) -> str:
    plain = without_side(name)
    if value is None:
        return "–"
    if plain in KEYS:
        return setting_value(plain, value)
    if isinstance(value, bool):
        return "yes" if value else "not yet"
    if isinstance(value, str):
        return value
    if plain.endswith("accuracy"):
        return percent(value)
    return f"{value:,}" if isinstance(value, int) and value >= 0 else brief(value)


def read_goal(goal: tuple[str, ...], frame: Frame) -> list[Reading]:
    """One for each condition. One that compares two measures gives both."""
    readings = []
    for condition in map(parse_condition, goal):
        value = _value_in_words(condition.left, measure(condition.left, frame))
        if condition.right:
            other = _value_in_words(condition.right, measure(condition.right, frame))
            value += f" ({_name_in_words(condition.right, frame)} {other})"
        name = _name_in_words(condition.left, frame)
        readings.append(Reading(name, value, condition.holds(frame)))
    return readings
