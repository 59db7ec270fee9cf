"""Writing a file so that a crash or a full disk never leaves half of one."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from learnscope.base.errors import InputError


def check_destination(path: Path) -> None:
    """Refuse a hopeless path before the work whose result would go there."""
    if path.is_dir():
        raise InputError(f"{path} is a folder. Give the name of a file.")
    if not path.parent.is_dir():
        raise InputError(f"Cannot write {path}: the folder {path.parent} does not exist.")
    if not os.access(path if path.exists() else path.parent, os.W_OK):
        raise InputError(f"Cannot write {path}: it is read-only. Choose another place.")


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Write beside `path`, and take its place only once everything is on the disk."""
    check_destination(path)
    if path.exists() and not path.is_file():  # a pipe or device is written to, never replaced
        with path.open("wb") as stream:
            yield stream
        return
    path = path.resolve()
    draft = path.with_name(f".{secrets.token_hex(6)}.part")
    try:
        with draft.open("x+b") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(path)
    except OSError as error:  # which would name the draft, or no file at all
        raise OSError(error.errno, f"Could not write {path}: {error.strerror}") from None
    finally:
        draft.unlink(missing_ok=True)
