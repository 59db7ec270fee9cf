"""Running code beside installed plug-ins. The registry is made on import, so in a new process."""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

EXAMPLE = Path(__file__).parents[1] / "examples" / "nearest-mean"


def install(site, name, entry_points, modules):
    """Lay a package out in `site` as pip would. `modules` has each module's source by name."""
    info = site / f"{name.replace('-', '_')}-1.0.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n")
    lines = [f"{key} = {value}" for key, value in entry_points.items()]
    (info / "entry_points.txt").write_text("\n".join(["[learnscope.learners]", *lines, ""]))
    for module, source in modules.items():
        (site / f"{module}.py").write_text(source, "utf-8")


def install_example(site):
    project = tomllib.loads((EXAMPLE / "pyproject.toml").read_text())["project"]
    source = {"nearest_mean": (EXAMPLE / "nearest_mean.py").read_text("utf-8")}
    install(site, project["name"], project["entry-points"]["learnscope.learners"], source)


def python_beside(site, *arguments, cwd=None):
    """`python ARGUMENTS`, which can also import the tests' own helpers, such as `driver`."""
    paths = [site, Path(__file__).parent, *filter(None, [os.environ.get("PYTHONPATH")])]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, paths)), "PYTHONUTF8": "1"}
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(
        command, env=environment, cwd=cwd, capture_output=True, encoding="utf-8", timeout=280
    )
