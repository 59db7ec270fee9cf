"""The address of the course's page, which the desktop puts before its links.

Only the user sets it. If opening a link did, a stranger could redirect all that they share later.
"""

import re
from contextlib import suppress
from pathlib import Path

import platformdirs

from learnscope.base.errors import InputError
from learnscope.base.files import replacing

_ADDRESS = re.compile(r"https?://[\w\[][\w.:\[\]-]*(/[^\s#]*)?", re.IGNORECASE)


def _path() -> Path:
    return platformdirs.user_state_path("learnscope") / "site.txt"


def recall() -> str | None:
    """None until the user has been asked. Empty if they have no site."""
    with suppress(OSError, ValueError):
        return address_in(_path().read_text("utf-8"))
    return None


def remember(address: str) -> None:
    _path().parent.mkdir(parents=True, exist_ok=True)
    with replacing(_path()) as stream:
        stream.write(address.encode())


def address_in(typed: str) -> str:
    """Any link to the site will do."""
    address = typed.strip().partition("#")[0]
    if address and not _ADDRESS.fullmatch(address):
        raise InputError(
            "That is not a web address. Copy it, with its https://, from the browser's address bar."
        )
    return address
