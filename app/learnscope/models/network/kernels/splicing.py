"""A way to give a name to part of a kernel without making the first launch slower."""

from collections.abc import Callable
from typing import TypeVar, cast

import numba

F = TypeVar("F", bound=Callable[..., object])


def spliced(function: F) -> F:
    """Copy a function into its caller before either is compiled.

    An `inlined` function is compiled alone, and then again in every function above it. That is
    best for a small one with many callers, and this for a large one with a single caller. Also,
    only a spliced function can return a view of an array.
    """
    return cast(F, numba.njit(inline="always")(function))
