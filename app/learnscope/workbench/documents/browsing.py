"""What the file dialog lists."""

from pathlib import Path
from typing import NamedTuple

from learnscope.data.tables.files import SUFFIXES
from learnscope.runs.saving import SUFFIX
from learnscope.workbench.documents.recovery import recovery_folder

OPENABLE = SUFFIXES | {SUFFIX, ".toml"}


class Entry(NamedTuple):
    path: Path
    is_folder: bool


def is_idx_file(path: Path) -> bool:
    return path.name.lower().removesuffix(".gz").endswith("-ubyte")


def list_folder(folder: Path, suffixes: frozenset[str] | set[str]) -> list[Entry] | str:
    """Folders first, or else why they cannot be listed."""
    try:
        entries = [Entry(path, path.is_dir()) for path in folder.iterdir() if path.name[0] != "."]
    except OSError as error:
        return f"This folder cannot be read: {error.strerror}."
    wanted = (
        entry
        for entry in entries
        if entry.is_folder
        or entry.path.suffix.lower() in suffixes
        or (suffixes is OPENABLE and is_idx_file(entry.path))
    )
    if folder == recovery_folder():  # names there start with the date
        return sorted(wanted, reverse=True)
    return sorted(wanted, key=lambda entry: (not entry.is_folder, entry.path.name.lower()))
