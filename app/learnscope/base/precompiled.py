"""Kernels in a browser, where there is no numba: `tools/site/kernels.py` has compiled them.

The library has a version of each kernel for each list of types that our code calls it with.
"""

import ctypes
import inspect
import sys
from collections.abc import Callable, Iterator
from functools import cache, cached_property, update_wrapper
from pathlib import Path
from typing import Any, ClassVar

import numpy as np

from learnscope.base.arrays import Ids

IN_BROWSER = sys.platform == "emscripten"
LIBRARY = Path(__file__).with_name("kernels.so")
_METH_VARARGS = 1
_REFUSAL = object()


class _PyMethodDef(ctypes.Structure):
    _fields_ = (
        ("name", ctypes.c_char_p),
        ("function", ctypes.c_void_p),
        ("flags", ctypes.c_int),
        ("doc", ctypes.c_char_p),
    )


def name_of(function: Callable[..., object]) -> str:
    return f"{function.__module__}.{function.__name__}"


def symbol_of(kernel: str, version: int) -> str:
    return f"{kernel.replace('.', '_')}_{version}"


@cache
def _library() -> ctypes.CDLL:
    return ctypes.CDLL(str(LIBRARY))


class Precompiled:
    give_way: ClassVar[Callable[[], None]] = staticmethod(lambda: None)
    """Called after every kernel, which is also where a desktop's threads take turns."""

    def __init__(self, function: Callable[..., object]) -> None:
        update_wrapper(self, function)
        self.py_func = function
        self._definitions: list[_PyMethodDef] = []
        """Python's built-in functions point into these."""

    def __call__(self, *arguments: object, **named: object) -> object:
        result = _REFUSAL if named else self._versions(*arguments)
        if result is _REFUSAL:
            call = inspect.signature(self.py_func).bind(*arguments, **named)
            call.apply_defaults()
            result = self._call_on_copies(call.arguments)
        Precompiled.give_way()
        return self._as_declared(result) if type(result) is tuple else result

    @cached_property
    def _versions(self) -> Callable[..., object]:
        """Built-in functions, far quicker than ctypes. Each passes on what does not suit it."""
        new_function = ctypes.pythonapi.PyCFunction_NewEx
        new_function.restype = ctypes.py_object
        name = name_of(self.py_func)
        while found := getattr(_library(), symbol_of(name, len(self._definitions)), None):
            address = ctypes.cast(found, ctypes.c_void_p)
            self._definitions.append(_PyMethodDef(name.encode(), address, _METH_VARARGS))
        chain: Callable[..., object] = _refuse
        for definition in reversed(self._definitions):
            chain = new_function(ctypes.byref(definition), ctypes.py_object(chain), None)
        return chain

    @cached_property
    def _as_declared(self) -> Callable[[tuple[object, ...]], object]:
        """A named tuple comes back as a plain one."""
        return getattr(self.py_func.__annotations__["return"], "_make", tuple)

    def _call_on_copies(self, arguments: dict[str, object]) -> object:
        """Where numba would compile another version, this suits the arrays to one that there is."""
        found = list(_arrays_in(arguments, self.py_func.__annotations__))
        arrays = [array for array, _ in found]
        copies = {}
        for array, declared in found:
            # numpy's default integer, which is `Ids` on a desktop, has 32 bits here.
            dtype = np.int64 if declared == Ids else array.dtype
            is_suited = array.flags.c_contiguous and array.dtype == dtype
            if not is_suited and not _overlaps(array, arrays):
                copies[id(array)] = np.ascontiguousarray(array, dtype)
        given = tuple(arguments.values())
        result = self._versions(*_plain(given, copies))
        if result is _REFUSAL:
            raise TypeError(
                f"{name_of(self.py_func)} was not compiled for {_describe(given)}. "
                "Give its arrays explicit types, or make such a call in tools/site/rehearsal.py."
            )
        for array in arrays:
            if id(array) in copies and array.flags.writeable:
                array[...] = copies[id(array)]
        return result


def _refuse(*arguments: object) -> object:
    return _REFUSAL


def _arrays_in(values: dict[str, Any], declared: dict[str, Any]) -> Iterator[tuple[Any, object]]:
    """Each with its annotation."""
    for name, value in values.items():
        if isinstance(value, np.ndarray):
            yield value, declared.get(name)
        elif hasattr(value, "_asdict"):
            yield from _arrays_in(value._asdict(), type(value).__annotations__)


def _overlaps(array: Any, arrays: list[Any]) -> bool:
    """A view of another argument must stay one: the kernel may write through either."""
    return any(np.shares_memory(array, other) for other in arrays if other is not array)


def _plain(value: Any, copies: dict[int, Any]) -> Any:
    if isinstance(value, tuple):
        rebuild = getattr(value, "_make", tuple)
        return rebuild(_plain(part, copies) for part in value)
    if isinstance(value, np.ndarray):
        return np.asarray(copies.get(id(value), value))
    return bool(value) if isinstance(value, np.bool_) else value


def _describe(value: Any) -> str:
    if isinstance(value, tuple):
        return f"{type(value).__name__}({', '.join(map(_describe, value))})"
    if isinstance(value, np.ndarray):
        order = "" if value.flags.c_contiguous else " strided"
        return f"{value.dtype.name}[{value.ndim}{order}]"
    return type(value).__name__
