"""A student's own update rule: a plain Python function that the compiled loop calls at each step.

    def my_rule(w, x, target, rate):
        guess = 1 if w @ x >= 0 else -1
        return w + rate * (target - guess) * x

`x` ends with the bias input, and `target` is +1 or −1. The function is never compiled, so it may
use any Python, and its mistakes raise ordinary exceptions.
"""

import ctypes
import traceback
from collections.abc import Callable
from typing import Annotated, Any

import numpy as np
from pydantic import Field, WrapValidator

from learnscope.base.arrays import Floats
from learnscope.base.settings import Setting
from learnscope.data.source import Source
from learnscope.models.learner import Code, Stop, Until
from learnscope.models.linear.apply_rule import FAILED, MOVED, UNCHANGED, PythonRule
from learnscope.models.linear.learner import Perceptron
from learnscope.models.linear.records import LinearStep
from learnscope.models.linear.settings import LinearSettings, LinearTraining
from learnscope.models.linear.state import WEIGHT_LIMIT

RuleFunction = Callable[[Floats, Floats, float, float], Any]


class Rule(str):
    """A function that passes for its name. So settings, and files made of them, hold no code."""

    function: RuleFunction

    @classmethod
    def of(cls, function: RuleFunction) -> "Rule":
        rule = cls(getattr(function, "__name__", type(function).__name__))
        rule.function = function
        return rule


class OwnRuleSettings(LinearSettings):
    rule: Annotated[
        str,
        Field(max_length=200),
        WrapValidator(lambda rule, check: rule if isinstance(rule, Rule) else check(rule)),
        Setting("Your rule", "The name of the function that was given through the Python API."),
    ] = ""


class OwnRule(Perceptron):
    learns_from_mistakes_only = False

    def __init__(
        self, model: OwnRuleSettings, training: LinearTraining, source: Source, seed: int
    ) -> None:
        self._callback = ctypes.CFUNCTYPE(ctypes.c_int32)(self._update)
        self._address = ctypes.cast(self._callback, ctypes.c_void_p).value or 0
        self._settings = model
        super().__init__(model, training, source, seed)

    def _rule(self) -> object:
        return PythonRule(self._address)

    def code(self) -> Code:
        """Nothing, in a saved run that was opened without its function."""
        rule = self._settings.rule
        return (rule.function,) if isinstance(rule, Rule) else ()

    @property
    def is_able(self) -> bool:
        return isinstance(self._settings.rule, Rule)

    def advance(self, steps: int, until: Until) -> tuple[int, Stop]:
        if not self.is_able:
            return 0, Stop.WAITING
        if until != Until.LIMIT:  # and so not the replay that follows a failure
            self.failure = None
        return super().advance(steps, until)

    def _new_weights(self, w: Floats, x: Floats, target: float) -> Floats:
        rule = self._settings.rule
        assert isinstance(rule, Rule)
        answer = rule.function(w.copy(), x.copy(), target, float(self._tally["rate"]))
        if answer is None or np.shape(answer) != w.shape:
            found = "nothing" if answer is None else f"an array of shape {np.shape(answer)}"
            raise ValueError(f"it must return the {len(w)} new weights, but returned {found}")
        if np.isnan(new := np.asarray(answer, np.float64)).any():
            raise ValueError("it returned NaN, as dividing 0 by 0 does")
        return new

    def _update(self) -> int:
        """Called from the loop, which no exception may pass through."""
        try:
            live = self._weights.live
            x = self._state.x[: live.shape[1]]
            targets = self._state.working["target"].tolist()
            new = np.array([self._new_weights(w, x, t) for w, t in zip(live, targets, strict=True)])
            if not np.abs(new).max() < WEIGHT_LIMIT:
                self.failure = None
                return FAILED
            change = new - live
            self._weights.before[:] = live
            self._weights.change[:] = change
            live[:] = new
            return MOVED if change.any() else UNCHANGED
        except BaseException as error:
            self.failure = error
            return FAILED

    def obstacle(self) -> str | None:
        name = self._settings.rule
        if not self.is_able:
            return (
                f"A saved run holds no code, so {name} is missing. It can predict and show its "
                f"history. To go on, open it from Python: learnscope.load(path, rule={name})."
            )
        if self.failure is None:
            return None
        theirs = [
            f for f in traceback.extract_tb(self.failure.__traceback__) if f.filename != __file__
        ]
        where = f" at line {theirs[0].lineno}" if theirs else ""
        line = f" ({theirs[0].line})" if theirs and theirs[0].line else ""
        return f"{name} failed{where}{line}: {type(self.failure).__name__}: {self.failure}"

    def explain(self) -> LinearStep | None:
        step = super().explain()
        return step and step._replace(rule=str(self._settings.rule), forget=False)
