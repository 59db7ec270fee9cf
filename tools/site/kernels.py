"""Every kernel, compiled ahead of time to one WebAssembly library that Pyodide loads.

numba writes LLVM's language for no processor in particular, and LLVM then optimises it for
WebAssembly. That needs numba set up differently, so it happens in other processes.
"""

import os
import subprocess
import sys
from functools import cache, partial
from importlib.metadata import version
from pathlib import Path

from tools.site import ROOT
from tools.site.cache import cached
from tools.site.kernel_uses import kernels_called

_PACKAGE = ROOT / "app/learnscope"
_BASE = ("compiler", "kernel_cache", "simd", "threads")
_TOOLS = ("kernels", "kernel_build", "rehearsal", "signatures", "unboxing", "webassembly")
_ENVIRONMENT = {
    "NUMBA_OPT": "0",  # or the size of this machine's pointers would be built into the code
    "NUMBA_CPU_NAME": "generic",
    "NUMBA_CPU_FEATURES": "",
    "NUMBA_LOOP_VECTORIZE": "0",
    "NUMBA_SLP_VECTORIZE": "0",
    "NUMBA_NUM_THREADS": "1",
    "PYTHONHASHSEED": "0",
}


@cache
def kernel_library() -> Path:
    """Compiled only if the kernels or the compiler have changed."""
    needed = kernels_called(_PACKAGE.parent)
    sources = {
        *_PACKAGE.glob("models/**/*.py"),
        *(_PACKAGE / f"base/{name}.py" for name in _BASE),
        _PACKAGE / "data/source.py",  # for `Rows`
        *(Path(__file__).with_stem(name) for name in _TOOLS),
        *needed.values(),
    }
    ingredients = [
        *map(version, ("numba", "llvmlite", "ziglang")),
        *needed,
        *(path.read_text("utf-8") for path in sorted(sources)),
    ]
    return cached("kernels", ingredients, partial(_compile, list(needed)))


def _compile(needed: list[str], out: Path) -> None:
    print("Compiling the kernels for WebAssembly…", file=sys.stderr)
    command = [sys.executable, "-m", "tools.site.kernel_build", str(out), *needed]
    subprocess.run(command, cwd=ROOT, env=os.environ | _ENVIRONMENT, check=True)
