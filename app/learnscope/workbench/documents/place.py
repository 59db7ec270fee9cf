"""Where the user was in a piece of kept work: what a saved run does not say."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic import Field, ValidationError

from learnscope.base.settings import Settings
from learnscope.workbench.display import Tool
from learnscope.workbench.documents.recovery import note_on
from learnscope.workbench.playback.speeds import SPEEDS


class Place(Settings):
    side: int = Field(ge=0, le=1)
    playing: bool
    speed: int = Field(ge=0, lt=len(SPEEDS))
    tabs: tuple[str, ...] = Field(min_length=1)
    tab: str
    tool: Tool
    switches: tuple[str, ...]
    lesson: str | None = None
    chosen: dict[str, Any] = Field(default_factory=dict)
    """The settings that were put over the lesson's own."""
    page: int = Field(default=0, ge=0)
    answers: dict[int, str] = Field(default_factory=dict)
    reached: tuple[int, ...] = ()


def note_place(work: Path, place: Place) -> None:
    note_on(work, "place").write_text(place.model_dump_json(), "utf-8")


def place_in(work: Path) -> Place | None:
    with suppress(OSError, ValidationError):
        content = note_on(work, "place").read_bytes()
        return Place.model_validate_json(content)
    return None
