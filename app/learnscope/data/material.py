"""A teacher's own lessons and tables, which the menus list beside those that ship.

They are the files in the folder that LEARNSCOPE_MATERIAL names. A published page has such a folder.
"""

import os
from collections.abc import Container
from functools import cache
from pathlib import Path

from learnscope.data.tables.files import SUFFIXES


def folder() -> Path | None:
    chosen = os.environ.get("LEARNSCOPE_MATERIAL")
    return Path(chosen).expanduser().absolute() if chosen else None


def lessons() -> dict[str, Path]:
    """By file name."""
    return _files_in(folder(), (".toml",))


def tables() -> dict[str, Path]:
    """By file name. A .txt file is more often a note than a table, so it is not listed."""
    return _files_in(folder(), SUFFIXES - {".txt"})


@cache  # menus ask on every frame
def _files_in(home: Path | None, suffixes: Container[str]) -> dict[str, Path]:
    paths = sorted(home.glob("[!.~]*")) if home else []  # not hidden files, nor an editor's locks
    return {path.name: path for path in paths if path.suffix.lower() in suffixes and path.is_file()}
