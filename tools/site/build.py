"""Puts the site together.

All but the front page and the service worker lies in a folder named after its contents. So no
cache, in a browser or on the way to it, can mix two releases.
"""

import json
import shutil
from pathlib import Path

from tools.site import ROOT, Files, cache, node, parts, python_files, read_folder, write_folder

SITE = ROOT / "site"
_ASSETS = ROOT / "assets/learnscope_assets"
# As .js, since a plain host may not know that .mjs is JavaScript.
_FROM_NPM = {
    "vendor/pyodide.js": ("pyodide", "pyodide.mjs"),
    "vendor/pyodide.asm.js": ("pyodide", "pyodide.asm.mjs"),
    "vendor/fflate.js": ("fflate", "esm/browser.js"),
}


def build(out: Path = SITE) -> None:
    release = _scripts_and_fonts() | _python()
    folder = "release-" + cache.digest([*release, *release.values()])
    front = release.pop("index.html").replace(b"RELEASE", folder.encode())
    site = {f"{folder}/{name}": content for name, content in release.items()}
    site["index.html"] = front
    shutil.rmtree(out, ignore_errors=True)
    write_folder(out, site)
    cache.forget_unused()


def _scripts_and_fonts() -> Files:
    files = read_folder(ROOT / "web") | read_folder(_ASSETS / "web")
    files = {name: content for name, content in files.items() if not name.endswith(".d.ts")}
    for name, (package, source) in _FROM_NPM.items():
        files[name] = (node.package(package) / source).read_bytes()
    return files | read_folder(_ASSETS / "fonts", "fonts/")


def _python() -> Files:
    files = python_files.libraries() | python_files.program(cache.FOLDER / "kernels.so")
    packed = parts.divide(files, python_files.imported_at_start(files))
    pyodide = node.package("pyodide")
    wasm = {"pyodide.asm.wasm": (pyodide / "pyodide.asm.wasm").read_bytes()}
    interpreter = parts.pack("start-interpreter", "start", wasm)
    contents = {
        "interpreter": interpreter.entry(),
        "platform": json.loads((pyodide / "pyodide-lock.json").read_bytes())["info"],
        "parts": [part.entry() for part in packed],
    }
    downloads = {part.address: part.packed for part in (interpreter, *packed)}
    return downloads | {"contents.json": json.dumps(contents, separators=(",", ":")).encode()}
