"""Finds, compiles and links every version of every kernel. `kernels.py` runs it."""

import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from itertools import chain
from multiprocessing import get_context
from pathlib import Path

from learnscope.base.precompiled import symbol_of
from tools.site.rehearsal import rehearsals
from tools.site.signatures import versions_used_by
from tools.site.unboxing import Version
from tools.site.webassembly import object_code


def find_versions() -> dict[str, Version]:
    """By symbol. Each rehearsal gets a fresh process, so that none affects another's code."""
    with ProcessPoolExecutor(None, get_context("spawn"), max_tasks_per_child=1) as pool:
        found = list(chain.from_iterable(pool.map(versions_used_by, rehearsals())))
    by_kernel: dict[str, dict[str, Version]] = {}
    for version in sorted(found, key=Version.precedence):
        by_kernel.setdefault(version.kernel, {}).setdefault(version.takes, version)
    return {
        symbol_of(kernel, number): version
        for kernel, versions in sorted(by_kernel.items())
        for number, version in enumerate(versions.values())
    }


def write_library(versions: dict[str, Version], out: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder) / f"{symbol}.o" for symbol in versions]
        with ProcessPoolExecutor(None, get_context("spawn")) as pool:
            codes = pool.map(object_code, versions, versions.values())
            for path, code in zip(paths, codes, strict=True):
                path.write_bytes(code)
        linker = [sys.executable, "-m", "ziglang", "wasm-ld", "-shared", "--experimental-pic"]
        options = ["--import-memory", "--allow-undefined", "--strip-all"]
        subprocess.run([*linker, *options, *paths, "-o", out], check=True)


def require_all(needed: list[str], versions: dict[str, Version]) -> None:
    compiled = {version.kernel for version in versions.values()}
    if missing := sorted(set(needed) - compiled):
        raise SystemExit(
            f"The page can call {', '.join(missing)}, but no rehearsal does. "
            "Add a call to tools/site/rehearsal.py."
        )


if __name__ == "__main__":
    library, *kernels = sys.argv[1:]
    all_versions = find_versions()
    require_all(kernels, all_versions)
    write_library(all_versions, Path(library))
