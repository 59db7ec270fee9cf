"""The licences of everything that the site ships, as one text."""

import json
from collections.abc import Iterator
from pathlib import Path

from tools.site import ROOT, node, read_folder, wheels

_TEXTS = Path(__file__).with_name("licence_texts")  # for Pyodide, whose package has none
_ASSETS = ROOT / "assets/learnscope_assets"


def licences() -> str:
    rule = "=" * 80
    return "".join(f"{rule}\n{title}\n{rule}\n\n{text.strip()}\n\n" for title, text in _notices())


def _notices() -> Iterator[tuple[str, str]]:
    yield "learnscope", (ROOT / "LICENSE").read_text("utf-8")
    for path in sorted([*_ASSETS.rglob("LICENSE*"), *_ASSETS.rglob("CREDITS*")]):
        yield f"learnscope's {path.relative_to(_ASSETS).as_posix()}", path.read_text("utf-8")
    for name in ("Pyodide", "Python", "MPL-2.0", "Apache-2.0"):
        yield name, (_TEXTS / f"{name}.txt").read_text("utf-8")
    for name in json.loads((ROOT / "package.json").read_bytes())["dependencies"]:
        if name != "pyodide":
            yield name, (node.package(name) / "LICENSE").read_text("utf-8")
    for folder in sorted(wheels.installed().glob("*.dist-info")):
        yield from _of_wheel(folder)


def _of_wheel(folder: Path) -> Iterator[tuple[str, str]]:
    files = read_folder(folder)
    names = [name for name in files if name.lower().startswith("licen")]
    if not names:
        raise SystemExit(f"{folder.stem} comes with no licence, so it cannot be shipped.")
    for name in names:
        yield f"{folder.stem}: {name.removeprefix('licenses/')}", files[name].decode()
    for path in sorted(folder.glob("sboms/*.json")):
        if components := json.loads(path.read_bytes()).get("components"):
            lines = [
                f"{each['name']} {each['version']}: {each['licenses'][0]['expression']}. "
                + each.get("author", "")
                for each in components
            ]
            yield f"{folder.stem} is built from", "\n".join(lines)
