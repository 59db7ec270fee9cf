"""The arithmetic of one step, as rows of a name, a formula and a value."""

from collections.abc import Iterable
from numbers import Real
from typing import NamedTuple, Protocol

import numpy as np

from learnscope.base.errors import InputError


class Working(NamedTuple):
    """One row, such as `error`, `label − guess`, `2`."""

    name: str
    """Different in each row of a step."""
    formula: str
    """In terms of the other rows' names. Empty for something that is given."""
    value: float | str
    """Empty text for something that does not apply to this step."""


class Explanation(Protocol):
    """The step card, the digits dialog, traces and `Run.explain` all show these rows."""

    def rows(self, detail: bool = True) -> Iterable[Working]:
        """Without `detail`, those for a trace of many steps, which are the same in every step."""


class Arithmetic(tuple[Working, ...]):
    """An explanation that is nothing but its rows."""

    def rows(self, detail: bool = True) -> Iterable[Working]:
        return self


def check_values(rows: Iterable[Working]) -> None:
    for row in rows:
        if not isinstance(row.value, Real | str | np.bool_):
            raise InputError(
                f"The row {row.name!r} holds a {type(row.value).__name__}. A Working's value is "
                "one number or some text: yield a row for each."
            )


def trace_row(step: Explanation) -> dict[str, object]:
    return {row.name: row.value for row in step.rows(detail=False)}
