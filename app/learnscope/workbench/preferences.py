"""The window's look and the finished lessons, kept from one launch to the next."""

from contextlib import suppress
from pathlib import Path

import platformdirs
from pydantic import Field, ValidationError

from learnscope.base.errors import InputError
from learnscope.base.files import replacing
from learnscope.base.settings import Settings


class Preferences(Settings):
    dark: bool | None = None
    """None until the user chooses."""
    scale: float = Field(default=1.0, ge=0.5, le=3)
    finished: tuple[str, ...] = ()


def _path() -> Path:
    return platformdirs.user_state_path("learnscope") / "look.json"


def recall() -> Preferences:
    with suppress(OSError, ValidationError):
        if _path().exists():  # which spares a first launch the building of a validator
            return Preferences.model_validate_json(_path().read_bytes())
    return Preferences.model_construct()


def remember(wanted: Preferences) -> None:
    """Nothing of the user's is lost if this fails."""
    with suppress(OSError, InputError):
        _path().parent.mkdir(parents=True, exist_ok=True)
        with replacing(_path()) as stream:
            stream.write(wanted.model_dump_json().encode())
