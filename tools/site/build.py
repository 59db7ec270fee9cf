"""Puts the site together.

All but the front page and the service worker lies in a folder named after its contents. So no
cache, in a browser or on the way to it, can mix two releases.
"""

import base64
import hashlib
import json
import shutil
from pathlib import Path

from tools.site import ROOT, Files, cache, node, parts, python_files, read_folder, write_folder
from tools.site.kernels import kernel_library
from tools.site.licences import licences

SITE = ROOT / "site"
_ASSETS = ROOT / "assets/learnscope_assets"
# As .js, since a plain host may not know that .mjs is JavaScript.
_FROM_NPM = {
    "vendor/pyodide.js": ("pyodide", "pyodide.mjs"),
    "vendor/fflate.js": ("fflate", "esm/browser.js"),
}


def build(out: Path = SITE, material: Files | None = None) -> None:
    files = python_files.libraries() | python_files.program(kernel_library())
    packed = parts.divide(files | (material or {}), python_files.imported_at_start(files))
    release = _scripts_and_fonts() | _downloads(packed)
    folder = "release-" + cache.digest([*release, *release.values()])
    front = release.pop("index.html").replace(b"RELEASE", folder.encode())
    worker = release.pop("service-worker.js")
    on_request = {part.address for part in packed if part.when == "asked"}
    described = {
        "folder": folder,
        "front": front.decode(),
        "kept": [name for name in release if name not in on_request],
        "hashes": {name: _hash(release[name]) for name in release if name.startswith("parts/")},
    }
    site = {f"{folder}/{name}": content for name, content in release.items()}
    site["index.html"] = front
    site["service-worker.js"] = f"const release = {json.dumps(described)};\n".encode() + worker
    site["licences.txt"] = licences().encode("utf-8-sig")  # marked, since a host may not say
    shutil.rmtree(out, ignore_errors=True)
    write_folder(out, site)
    cache.forget_unused()


def _hash(content: bytes) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()


def _scripts_and_fonts() -> Files:
    files = read_folder(ROOT / "web") | read_folder(_ASSETS / "web")
    files = {name: content for name, content in files.items() if not name.endswith(".d.ts")}
    for name, (package, source) in _FROM_NPM.items():
        files[name] = (node.package(package) / source).read_bytes()
    return files | read_folder(_ASSETS / "fonts", "fonts/")


def _downloads(packed: list[parts.Part]) -> Files:
    """The parts, the interpreter, and the list of them all that web/loading/supplies.js reads."""
    pyodide = node.package("pyodide")
    listing = json.dumps({part.address: part.listing() for part in packed}).encode()
    special = {
        "module": (pyodide / "pyodide.asm.wasm").read_bytes(),
        "runtime": (pyodide / "pyodide.asm.mjs").read_bytes(),
        "listing": listing,
    }
    alone = {
        name: parts.pack(name, "interpreter", {name: content}) for name, content in special.items()
    }
    contents = {
        **{name: part.entry() for name, part in alone.items()},
        "platform": json.loads((pyodide / "pyodide-lock.json").read_bytes())["info"],
        "parts": [part.entry() for part in packed],
    }
    downloads = {part.address: part.packed for part in (*alone.values(), *packed)}
    return downloads | {"contents.json": json.dumps(contents).encode()}
