"""Every file that Python sees in the page, and which of them it needs in order to start."""

import re
import tempfile
import zipfile
from pathlib import Path

from tools.site import ROOT, Files, bytecode, cache, node, read_folder, wheels, write_folder

STANDARD = "lib/python3.14/"
PROGRAM = "program/"
MATERIAL = "material/"
_TRACER = Path(__file__).parent / "in_pyodide/trace_start.py"
_PRELUDE = _TRACER.with_name("prelude.py")
_NEVER_USED = re.compile(
    r"/tests/|_tests\.|\.dist-info/|^program/bin/|\.(pyi|pxd|pyx|h|c|a|typed)$"
    r"|/numpy/(f2py|testing|_pyinstaller|random/_examples)/|/pydantic/(v1/|mypy)"
    r"|^lib/python3.14/(_pyrepl|xmlrpc|wsgiref)/"
    r"|/learnscope/ui/backends/desktop/|/learnscope_assets/(web|fonts)/"
)


def libraries() -> Files:
    with zipfile.ZipFile(node.package("pyodide") / "python_stdlib.zip") as archive:
        names = [name for name in archive.namelist() if not name.endswith("/")]
        files = {STANDARD + name: archive.read(name) for name in names}
    files |= read_folder(wheels.installed(), PROGRAM)
    files[PROGRAM + _PRELUDE.name] = _PRELUDE.read_bytes()
    return bytecode.in_place_of_sources(_trimmed(files))


def program(kernels: Path) -> Files:
    files = read_folder(ROOT / "app", PROGRAM)
    files |= read_folder(ROOT / "assets/learnscope_assets", f"{PROGRAM}learnscope_assets/")
    files[f"{PROGRAM}learnscope/base/kernels.so"] = kernels.read_bytes()
    return bytecode.beside_sources(_trimmed(files))


def _trimmed(files: Files) -> Files:
    return {name: content for name, content in files.items() if not _NEVER_USED.search(name)}


def imported_at_start(files: Files) -> set[str]:
    """Found by starting the program under Node, whenever an import has changed."""

    def trace(result: Path) -> None:
        with tempfile.TemporaryDirectory() as scratch:
            write_folder(Path(scratch), files)
            folders = {"/program": Path(scratch, PROGRAM)}
            result.write_text(node.run_python(_TRACER, folders=folders), "utf-8")

    imports = [
        name.encode() + line
        for name, content in files.items()
        if name.endswith(".py")
        for line in re.findall(rb"^ *(?:from \S+|import .*)", content, re.MULTILINE)
    ]
    tools = [path.read_bytes() for path in (wheels.REQUIREMENTS, _TRACER, _PRELUDE)]
    kept = cache.cached("imports", [node.pyodide_version(), *tools, *imports], trace)
    # Under Node the standard library is Pyodide's own archive of sources.
    traced = re.sub(
        r"^/lib/python314\.zip/(.*)\.py$",
        rf"/{STANDARD}\1.pyc",
        kept.read_text("utf-8"),
        flags=re.M,
    )
    return {line.removeprefix("/") for line in traced.splitlines()}
