"""The Python packages that the page ships, built for Pyodide."""

import subprocess
import sys
from pathlib import Path

from tools.site.cache import cached

REQUIREMENTS = Path(__file__).with_name("requirements.txt")
_TARGET = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"]


def installed() -> Path:
    """The folder that holds them."""
    return cached("wheels", [REQUIREMENTS.read_bytes(), *_TARGET], _install)


def _install(folder: Path) -> None:
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--requirement", str(REQUIREMENTS)]
    options = ["--only-binary", ":all:", "--no-deps", "--no-compile", "--ignore-requires-python"]
    subprocess.run([*pip, *_TARGET, *options, "--target", str(folder)], check=True)
