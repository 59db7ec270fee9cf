"""Compiles Python ahead of time, with Pyodide's own Python. A browser would take many seconds."""

import tempfile
from pathlib import Path, PurePosixPath

from tools.site import Files, cache, node, write_folder

_SCRIPT = Path(__file__).parent / "in_pyodide/compile_folder.py"
_WITHOUT_DOCSTRINGS = 2


def in_place_of_sources(files: Files) -> Files:
    """For libraries, whose sources nobody reads in the page."""
    others = {name: content for name, content in files.items() if not name.endswith(".py")}
    compiled = _compile(files, _WITHOUT_DOCSTRINGS)
    return others | {f"{name}c": code for name, code in compiled.items()}


def beside_sources(files: Files) -> Files:
    """For our own code, which the Code dialog shows."""
    result = dict(files)
    for name, code in _compile(files, optimise=0).items():
        source = PurePosixPath(name)
        result[f"{source.parent}/__pycache__/{source.stem}.cpython-314.pyc"] = code
    return result


def _compile(files: Files, optimise: int) -> Files:
    """Each source is cached alone, so an edit compiles one file."""
    compiler = cache.digest(
        [node.pyodide_version(), _SCRIPT.read_bytes(), node.RUNNER.read_bytes(), str(optimise)]
    )
    sources = {name: text for name, text in files.items() if name.endswith(".py")}
    places = {name: cache.place("pyc", [compiler, name, text]) for name, text in sources.items()}
    missing = {name: text for name, text in sources.items() if not places[name].exists()}
    if missing:
        with tempfile.TemporaryDirectory(dir=cache.FOLDER) as scratch:
            write_folder(Path(scratch), missing)
            node.run_python(_SCRIPT, str(optimise), folders={"/sources": Path(scratch)})
            for name in missing:
                Path(scratch, f"{name}c").replace(places[name])
    for path in places.values():
        path.touch()
    return {name: path.read_bytes() for name, path in places.items()}
