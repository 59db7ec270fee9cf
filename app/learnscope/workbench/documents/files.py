"""How files reach the program and leave it. A page has its own way, in `ui/backends/page`."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, Protocol


class FileRequest(NamedTuple):
    title: str
    use: Callable[[Path], None]
    """Has the file opened or written, by a job that it gives to the player."""
    name: str = ""
    """To suggest for a file to write. Empty for one to open."""
    other_suffixes: tuple[str, ...] = ()
    """Formats that a typed name may ask for instead."""


class Files(Protocol):
    writes_animations: bool
    saving_label: str
    """For a button, with {} in place of the suffix."""
    about_dismissed_work: str
    """What becomes of recovered work that the user does not restore."""

    def take_over(self, request: FileRequest) -> bool:
        """False leaves the choice of a file to the program's own dialog."""


class DiskFiles:
    """The user's own folders, which Python can reach."""

    writes_animations = True
    saving_label = "Save {} as…"
    about_dismissed_work = "It stays under Open, in Recovered."

    def take_over(self, request: FileRequest) -> bool:
        return False
