"""The JSON half of a saved run. docs/saved-runs.md describes each field."""

from functools import cache
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt, PositiveInt, TypeAdapter

from learnscope.data.dataset import Column, Origin
from learnscope.data.edits import Row
from learnscope.models.kind import Kind
from learnscope.runs.events import GENERAL_EVENTS, Event

VERSION = 4


class _Saved(BaseModel):
    model_config = ConfigDict(extra="forbid", ser_json_inf_nan="strings", defer_build=True)


class Stamp(BaseModel):
    """The part that every version will have, read first."""

    model_config = ConfigDict(defer_build=True)
    format: Literal["learnscope run"]
    version: int


class SavedData(_Saved):
    name: str
    columns: tuple[Column, ...] = Field(min_length=1)
    label: str
    classes: tuple[str, ...]
    notes: tuple[str, ...]
    image: tuple[PositiveInt, PositiveInt] | None = None
    test_from: PositiveInt | None = None
    origin: Origin | None = None


class SavedRun(_Saved):
    settings: dict[str, Any]
    defaults: dict[str, Any]
    edits: dict[int, Row | None]
    events: list[tuple[NonNegativeInt, dict[str, Any]]]
    """Each is checked once the learner is known, since it may have events of its own."""
    curve: list[tuple[NonNegativeInt, NonNegativeInt, dict[str, float]]] = Field(min_length=1)
    states: list[tuple[NonNegativeInt, NonNegativeInt, NonNegativeInt]] = Field(min_length=2)
    """(step, events applied, samples seen) for each checkpoint, and last for the present state."""
    diverged: bool
    forecast: tuple[PositiveInt, str] | None = None


class SavedFile(_Saved):
    format: Literal["learnscope run"]
    version: int
    written_by: str
    data: SavedData
    repeats: dict[str, str]
    """Arrays that are stored once, under the second name."""
    runs: list[SavedRun] = Field(min_length=1, max_length=2)


def event_fields(event: Event) -> dict[str, Any]:
    return dict(_adapter(type(event)).dump_python(event, mode="json"))  # type: ignore[arg-type]


def read_event(fields: dict[str, Any], kind: Kind) -> Event:
    classes = {vars(each)["type"]: each for each in (*GENERAL_EVENTS, *kind.events)}
    event: Event = _adapter(classes[fields["type"]]).validate_python(fields)
    return event


@cache
def _adapter(event: type) -> TypeAdapter[Any]:
    return TypeAdapter(event)
