"""Packs Python's files into parts, each one download. web/loading/files.js unpacks them.

A part is its files' contents end to end, compressed here because a plain host does not compress.
"""

import gzip
from collections import defaultdict
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Literal

from tools.site import Files, cache
from tools.site.python_files import PROGRAM, STANDARD

# Before Python starts; once the sketch moves, or sooner if it is opened; only if it is opened.
When = Literal["start", "later", "asked"]
_LARGE = 100_000


@dataclass(frozen=True)
class Part:
    address: str
    when: When
    files: Files
    packed: bytes

    def entry(self) -> dict[str, object]:
        """In the list that the page reads."""
        sizes = [(f"/{name}", len(content)) for name, content in self.files.items()]
        return {
            "address": self.address,
            "when": self.when,
            "bytes": len(self.packed),
            "files": sizes,
        }


def pack(name: str, when: When, files: Files) -> Part:
    whole = b"".join(files.values())
    path = cache.cached("gzip", [whole], lambda to: to.write_bytes(gzip.compress(whole, mtime=0)))
    # Not .gz, which some hosts would have the browser unpack on the way.
    return Part(f"parts/{name}.bin", when, files, path.read_bytes())


def divide(files: Files, imported_at_start: set[str]) -> list[Part]:
    groups: dict[tuple[str, When], Files] = defaultdict(dict)
    for name, content in files.items():
        groups[_group(name, len(content), name in imported_at_start)][name] = content
    return [pack(f"{when}-{name}", when, group) for (name, when), group in groups.items()]


def _group(name: str, size: int, is_imported: bool) -> tuple[str, When]:
    package = "python" if name.startswith(STANDARD) else name.removeprefix(PROGRAM).split("/")[0]
    if package.startswith("learnscope"):
        if name.endswith(".py"):
            return "sources", "later"
        if package == "learnscope_assets" and size > _LARGE:
            return PurePosixPath(name).stem, "later"
        return "learnscope", "start"
    return PurePosixPath(package).stem, "start" if is_imported else "later"
