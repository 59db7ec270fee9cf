"""Where compiled code is kept between launches. Trouble with it costs a compile, and no more."""

import atexit
import hashlib
import shutil
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
import platformdirs
from numba.core import codegen
from numba.core.caching import FunctionCache

COMPLETE = "complete"
"""A file in the cache which says that nothing more need be compiled ahead of time."""
_CHOSEN = numba.config.CPU_FEATURES  # empty, not None, for the page: no processor in particular
FEATURES: str = codegen.get_host_cpu_features() if _CHOSEN is None else _CHOSEN
"""The instructions that code is compiled for, as `+avx2,-avx512f,…`."""


@cache
def cache_folder() -> Path:
    """Named by a hash of the kernels' sources: numba alone misses a change in another file."""
    package = Path(__file__).parent.parent
    # What is complete for one installation or processor is not for another, in a shared home.
    digest = hashlib.sha256(bytes(package) + f"{numba.__version__} {FEATURES}".encode())
    for path in sorted(
        [
            *(package / "base" / f"{name}.py" for name in ("compiler", "threads", "simd")),
            package / "data" / "shuffling.py",
            *package.glob("models/**/*.py"),
        ]
    ):
        digest.update(path.read_bytes())
    folder = platformdirs.user_cache_path("learnscope") / "compiled" / digest.hexdigest()[:16]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:  # a read-only home folder costs a compile at each start, and nothing more
        folder = Path(tempfile.mkdtemp(prefix="learnscope-"))
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
        (folder / COMPLETE).touch()  # no other process could compile into it
    return folder


class KernelCache(FunctionCache):  # type: ignore[misc]
    """numba's own, which would let a full disk or a damaged file stop the program."""

    def __init__(self, function: Callable[..., object]) -> None:
        # numba picks the folder now; other numba code in this process keeps its own.
        theirs = numba.config.CACHE_DIR
        numba.config.CACHE_DIR = str(cache_folder())
        try:
            super().__init__(function)
        finally:
            numba.config.CACHE_DIR = theirs

    def load_overload(self, signature: Any, context: object) -> object:
        try:
            found = super().load_overload(signature, context)
        except Exception:  # a file cut short by a power failure, say
            with suppress(OSError):
                self.flush()
            return None
        # Two processes that save at once can file one version under the other's name.
        return found if found and tuple(found.signature.args) == tuple(signature) else None

    def save_overload(self, signature: object, compiled: object) -> None:
        with suppress(Exception):
            super().save_overload(signature, compiled)
