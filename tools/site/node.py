"""The npm packages, and Pyodide's Python under Node."""

import json
import shutil
import subprocess
from functools import cache
from pathlib import Path

from tools.site import ROOT

RUNNER = Path(__file__).with_name("run_python.js")


def _program(name: str) -> str:
    path = shutil.which(name)
    if not path:
        raise SystemExit(f"Building the site needs {name}. Install Node.js 20 or newer, with npm.")
    return path


@cache
def package(name: str) -> Path:
    """Installs the packages first, if they are not those of the lock file."""
    wanted = (ROOT / "package-lock.json").read_bytes()
    installed = ROOT / "node_modules/.installed"
    if not installed.exists() or installed.read_bytes() != wanted:
        options = ["--ignore-scripts", "--no-audit", "--no-fund"]
        subprocess.run([_program("npm"), "ci", *options], cwd=ROOT, check=True)
        installed.write_bytes(wanted)
    return ROOT / "node_modules" / name


def pyodide_version() -> str:
    return str(json.loads((package("pyodide") / "package.json").read_bytes())["version"])


def run_python(script: Path, *arguments: str, folders: dict[str, Path]) -> str:
    """Gives what the script prints. It sees `folders` at the paths that are their keys."""
    package("pyodide")
    mounts = json.dumps({inside: str(outside) for inside, outside in folders.items()})
    command = [_program("node"), str(RUNNER), mounts, str(script), *arguments]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout
