"""Kernels in a browser, where there is no numba: `tools/site/kernels.py` has compiled them."""

import ctypes
import sys
from collections.abc import Callable
from functools import cache, cached_property, update_wrapper
from pathlib import Path
from typing import Any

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


def entry_name(function: Callable[..., object]) -> str:
    return f"{function.__module__}.{function.__name__}".replace(".", "_")


@cache
def _library() -> ctypes.CDLL:
    return ctypes.CDLL(str(LIBRARY))


class Precompiled:
    def __init__(self, function: Callable[..., object]) -> None:
        update_wrapper(self, function)
        self.py_func = function

    def __call__(self, *arguments: object) -> object:
        result = self._entry(*arguments)
        if result is _REFUSAL:
            kinds = ", ".join(map(_describe, arguments))
            raise TypeError(f"{entry_name(self.py_func)} was not compiled for {kinds}.")
        return result

    @cached_property
    def _entry(self) -> Any:
        """As one of Python's own built-in functions, which is called far faster than by ctypes."""
        address = ctypes.cast(_library()[entry_name(self.py_func)], ctypes.c_void_p)
        self._definition = _PyMethodDef(self.py_func.__name__.encode(), address, _METH_VARARGS)
        make = ctypes.pythonapi.PyCFunction_NewEx
        make.restype = ctypes.py_object
        return make(ctypes.byref(self._definition), ctypes.py_object(_REFUSAL), None)


def _describe(value: Any) -> str:
    if isinstance(value, tuple):
        return f"{type(value).__name__}({', '.join(map(_describe, value))})"
    if getattr(value, "ndim", 0):
        order = "" if value.flags.c_contiguous else " strided"
        return f"{value.dtype.name}[{value.ndim}{order}]"
    return type(value).__name__
