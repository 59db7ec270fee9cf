"""Finds the versions that the page needs of each kernel, by watching what Python calls."""

from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from numba.core.registry import CPUDispatcher

from learnscope.base.kernel_cache import KernelCache
from learnscope.base.precompiled import name_of
from tools.site.unboxing import Version


def versions_used_by(rehearsal: Callable[[], None]) -> list[Version]:
    """It changes numba for good, so it needs a process of its own."""
    KernelCache.load_overload = lambda *_: None  # type: ignore[method-assign]  # it keeps no IR
    KernelCache.save_overload = lambda *_: None  # type: ignore[method-assign]
    called = {}
    call = CPUDispatcher.__call__

    def watched(kernel: Any, *given: Any, **named: Any) -> Any:
        bound = numba.core.utils.pysignature(kernel.py_func).bind(*given, **named)
        bound.apply_defaults()
        # One version takes whole numbers of every size.
        arguments = [int(a) if isinstance(a, np.signedinteger) else a for a in bound.args]
        parameters = tuple(map(kernel.typeof_pyval, arguments))
        kernel.compile(parameters)
        called[kernel, parameters] = kernel.overloads[parameters]
        return call(kernel, *arguments)

    CPUDispatcher.__call__ = watched
    rehearsal()
    return [
        Version(
            kernel=name_of(kernel.py_func),
            parameters=parameters,
            result=compiled.signature.return_type,
            symbol=compiled.fndesc.llvm_func_name,
            code=compiled.library.get_llvm_str(),
        )
        for (kernel, parameters), compiled in called.items()
    ]
