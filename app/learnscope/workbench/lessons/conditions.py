"""Conditions on a run, such as `mistakes < 5`, which goals and checks are made of.

They are parsed, never executed, so a lesson from anyone is safe to open.
"""

import operator
import re
from collections.abc import Callable
from typing import Any, NamedTuple

from learnscope.base.errors import InputError, suggest
from learnscope.runs.setting_keys import KEYS
from learnscope.workbench.lessons.measures import MEASURES, is_measure, measure, measure_names
from learnscope.workbench.playback.frame import Frame

_COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "<=": operator.le,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
    "~": lambda a, b: abs(a - b) <= 0.005 * max(abs(b), 0.1),
    "<": operator.lt,
    ">": operator.gt,
}
_SPELLINGS = {"≤": "<=", "≥": ">=", "≠": "!=", "≈": "~", "=": "=="}
_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?"
_SHAPE = re.compile(r"([\w.]+)\s*(?:(<=|>=|==|!=|[<>=~≤≥≠≈])\s*(\S.*))?")


class Condition(NamedTuple):
    left: str
    comparison: str
    constant: float | str | bool
    right: str | None = None
    """A measure, which the constant then multiplies."""

    def holds(self, frame: Frame) -> bool:
        """False if a measure does not exist for this run."""
        left = measure(self.left, frame)
        right = self.constant
        if self.right is not None:
            other = measure(self.right, frame)
            if not isinstance(other, int | float):
                return False
            right = float(self.constant) * other
        if left is None or isinstance(left, str) != isinstance(right, str):
            return False
        return _COMPARISONS[self.comparison](left, right)


def _known(name: str) -> str:
    if not is_measure(name):
        hint = (
            suggest(name, [n for n in (*measure_names(), *KEYS) if n != "oob_accuracy"])
            or f" Some are {', '.join(list(MEASURES)[:8])}."
        )
        raise InputError(f"there is no measure or setting {name!r}.{hint}")
    return name


def parse_condition(text: str) -> Condition:
    match = _SHAPE.fullmatch(text.strip().replace("−", "-"))
    if not match:
        raise InputError(f'{text!r} is not a condition. Write one such as "mistakes < 5".')
    left = _known(match[1])
    comparison = _SPELLINGS.get(match[2], match[2])
    right = match[3]
    if comparison is None:
        return Condition(left, "==", True)
    if words := re.fullmatch(r"""(['"])(.*)\1|(true|false)""", right):
        if comparison not in ("==", "!="):
            raise InputError(f"{text!r} compares words, which needs == or !=.")
        return Condition(left, comparison, words[2] if words[1] else words[3] == "true")
    if number := re.fullmatch(rf"({_NUMBER})\s*(%?)", right):
        value = float(number[1]) / (100 if number[2] else 1)
        if left.endswith("accuracy") and value > 1:
            raise InputError(f"an accuracy is from 0 to 1, or a percentage such as {number[1]}%.")
        return Condition(left, comparison, value)
    if scaled := re.fullmatch(rf"({_NUMBER})\s*[*×]\s*(.*)", right):
        return Condition(left, comparison, float(scaled[1]), _known(scaled[2]))
    return Condition(left, comparison, 1, _known(right))
