"""A run's classes as Python values."""

import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

_WHOLE = re.compile(r"[-+]?(0|[1-9]\d{0,17})")
_DECIMAL = re.compile(r"[-+]?(0|[1-9]\d*)(\.0+|\.\d*[1-9])?(e[-+]\d+)?")


def as_values(names: tuple[str, ...]) -> NDArray[Any]:
    """Truth values or numbers, unless that would lose something: 007 and 3.10 stay text."""
    if names and set(names) <= {"False", "True"}:
        return np.array([name == "True" for name in names])
    for kind, pattern in ((int, _WHOLE), (float, _DECIMAL)):
        if all(map(pattern.fullmatch, names)) and len(set(map(kind, names))) == len(names):
            return np.array([kind(name) for name in names])
    return np.array(names)
