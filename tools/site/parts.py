"""Packs Python's files into parts, each one download. web/loading/files.js unpacks them.

A part is its files' contents end to end, compressed here because a plain host does not compress.
"""

import gzip
from collections import defaultdict
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Literal

from tools.site import Files, cache
from tools.site.python_files import MATERIAL, PROGRAM, STANDARD

# When a part is fetched: before Python starts; before the program starts; once the sketch moves, or
# sooner if it is opened; only if it is opened.
When = Literal["interpreter", "start", "later", "asked"]
_LARGE = 100_000


@dataclass(frozen=True)
class Part:
    address: str
    when: When
    files: Files
    packed: bytes

    def entry(self) -> dict[str, object]:
        return {"address": self.address, "when": self.when, "bytes": len(self.packed)}

    def listing(self) -> list[tuple[str, int]]:
        return [(f"/{name}", len(content)) for name, content in self.files.items()]


def pack(name: str, when: When, files: Files) -> Part:
    whole = b"".join(files.values())
    path = cache.cached("gzip", [whole], lambda to: to.write_bytes(gzip.compress(whole, mtime=0)))
    # Not .gz, which some hosts would have the browser unpack on the way.
    return Part(f"parts/{name}.bin", when, files, path.read_bytes())


def divide(files: Files, imported_at_start: set[str]) -> list[Part]:
    groups: dict[tuple[str, When], Files] = defaultdict(dict)
    for name, content in files.items():
        groups[_group(name, len(content), imported_at_start)][name] = content
    return [pack(f"{when}-{name}", when, group) for (name, when), group in groups.items()]


def _group(name: str, size: int, imported_at_start: set[str]) -> tuple[str, When]:
    """Files that are needed together travel together."""
    path = PurePosixPath(name)
    if name.startswith(f"{MATERIAL}mnist/"):
        return "mnist", "asked"
    if name.startswith(MATERIAL):
        # Named by a hash, since a teacher's file may have any name.
        return "lessons" if path.suffix == ".toml" else f"table-{cache.digest([name])}", "later"
    if name.startswith(f"{PROGRAM}learnscope_assets/") and path.suffix != ".pyc":
        if size > _LARGE:
            return path.stem, "later"
        return ("thumbnails", "later") if path.suffix == ".png" else ("learnscope", "start")
    if name.startswith(f"{PROGRAM}learnscope"):
        return ("sources", "later") if path.suffix == ".py" else ("learnscope", "start")
    if name.startswith(STANDARD):
        return "python", "interpreter" if name in imported_at_start else "later"
    return PurePosixPath(path.parts[1]).stem, "start" if name in imported_at_start else "later"
