"""Decorators that compile inner loops with numba, and cache the result on disk.

Exact rewinding needs a function to give the same bits wherever it is called from. So arithmetic
is done in the order in which it is written, except in `vectorised` functions.
"""

import atexit
from collections.abc import Callable, Mapping
from typing import Any, TypeVar, cast

import numba
from llvmlite import ir
from numba.core import compiler_lock
from numba.core.registry import CPUDispatcher

from learnscope.base.kernel_cache import KernelCache
from learnscope.base.precompiled import IN_BROWSER, Precompiled

# A thread that is still compiling when the program ends would crash it, so the end waits.
atexit.register(compiler_lock.global_compiler_lock.acquire)

F = TypeVar("F", bound=Callable[..., object])

# Kernels never allocate, so numba's reference counting of arrays (`_nrt`) is pure cost.
_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def _compiled(function: F, **options: object) -> F:
    """Once for each type of argument. Left alone, numba would compile again for each constant."""
    if IN_BROWSER:
        return function
    compiled = numba.njit(**_OPTIONS, **options)(function)
    template = compiled.get_call_template
    compiled.get_call_template = lambda given, named: template(
        tuple(map(numba.types.unliteral, given)), named
    )
    return cast(F, compiled)


def kernel(function: F) -> F:
    """Compile a function that Python calls."""
    if IN_BROWSER:
        return cast(F, Precompiled(function))
    compiled = _compiled(function)
    cast(Any, compiled)._cache = KernelCache(function)  # what `cache=True` does, with our class
    return compiled


class _Inlined(CPUDispatcher):  # type: ignore[misc]
    def __call__(self, *arguments: object, **named: object) -> object:
        """It has no machine code of its own, so a student who tries it gets the plain Python."""
        return self.py_func(*arguments, **named)


def inlined(function: F) -> F:
    """Compile a function that kernels call, as part of each caller."""
    compiled = _compiled(function, forceinline=True, no_cpython_wrapper=True)
    if not IN_BROWSER:
        cast(Any, compiled).__class__ = _Inlined
    return compiled


def spliced(function: F) -> F:
    """Copy a function into its caller before either is compiled.

    An `inlined` function is compiled alone, and then again in every function above it. That is
    best for a small one with many callers, and this for a large one with a single caller. Also,
    only a spliced function can return a view of an array.
    """
    return cast(F, numba.njit(inline="always")(function))


def by_class(versions: Mapping[type, F]) -> F:
    """One name for several `inlined` functions, chosen by the first argument's class.

    The choice is made while compiling, so it costs nothing and the others are never compiled.
    """

    def choice(*arguments: object) -> None:
        raise TypeError("Only compiled code can call this.")

    def choose(first: Any, *others: object) -> object:
        return cast(Any, versions[first.instance_class]).py_func

    numba.extending.overload(choice, {"forceinline": True, **_OPTIONS}, strict=False)(choose)
    return cast(F, choice)


def _forbid_inlining(typing_context: object) -> tuple[object, Callable[..., object]]:
    def generate(context: Any, builder: Any, signature: object, arguments: object) -> object:
        builder.function.attributes.add("noinline")
        return context.get_dummy_value()

    return numba.void(), generate


keep_apart: Callable[[], None] = numba.extending.intrinsic(_forbid_inlining)
"""Call it in a compiled function to stop that function being inlined."""


def _call_back(typing_context: object, address: object) -> tuple[object, Callable[..., object]]:
    def generate(context: Any, builder: Any, signature: object, arguments: Any) -> object:
        kind = ir.FunctionType(ir.IntType(32), [])
        return builder.call(builder.inttoptr(arguments[0], kind.as_pointer()), [])

    return numba.int32(numba.int64), generate


call_back: Callable[[int], int] = numba.extending.intrinsic(_call_back)
"""Call Python from compiled code, by the address of a `ctypes` callback."""


def vectorised(function: F) -> F:
    """Compile a long sum that may be added up in any order, several terms at a time.

    It must call `keep_apart()`: inlined, each caller could get another order, and other bits.
    """
    return _compiled(
        function, forceinline=False, no_cpython_wrapper=True, fastmath={"reassoc", "contract"}
    )
