"""Writing the link to what a window shows."""

import json
import re
from typing import Any

import numpy as np
from pydantic_core import to_jsonable_python

from learnscope.base.errors import InputError, prefixed
from learnscope.runs.events import EditRows
from learnscope.runs.experiment import Experiment, Values
from learnscope.runs.file_format import event_fields
from learnscope.runs.start import Start, begin
from learnscope.workbench.lessons.tutor import Tutor
from learnscope.workbench.links import holdings
from learnscope.workbench.links.address import LONGEST, Fields, fields_in, fragment_of
from learnscope.workbench.links.link import LISTS, PACKED, Look
from learnscope.workbench.links.packing import pack
from learnscope.workbench.links.reading import link_of
from learnscope.workbench.links.replaying import checked
from learnscope.workbench.playback.frame import Frame, Side

SEND_A_FILE = "Save the run (Ctrl+S) and send that file"


def write_fragment(frame: Frame, look: Look, tutor: Tutor | None = None) -> str:
    """The part of the link after its #."""
    first, *others = frame.sides
    fields = _data(first.start)
    if tutor:
        fields |= _lesson(tutor)
    settings = _settings(first.start)
    timeline = _timeline(first)
    fields |= _spelled(settings)
    packed = {key: timeline.pop(key) for key in PACKED if key in timeline}
    fields |= timeline
    for second in others:
        fields |= _prefixed("b.", _spelled(_differences(settings, _settings(second.start))))
        fields |= _prefixed("b.", _differences(packed, _timeline(second), missing=""))
    fragment = fragment_of(fields | _look(look) | packed)
    if len(fragment) > LONGEST:
        raise InputError(
            f"This run has too many points or changes for a link: it needs {len(fragment):,} "
            f"characters, and the limit is {LONGEST:,}. {SEND_A_FILE}."
        )
    _check_readable(fragment, frame)
    return fragment


def _data(start: Start) -> dict[str, str]:
    experiment = start.experiment
    if experiment.kind.needs_code:
        raise InputError("A link holds no code, so it cannot use your own rule. Send your program.")
    name = holdings.name_in(holdings.sources(), experiment.data.source)
    if name is None or not _is_as_named(start):
        thing = "images never go" if experiment.data.images else "table never goes"
        raise InputError(f"Your own {thing} into a link. {SEND_A_FILE}, which holds the data.")
    # As on the command line, what=xor is the lesson.
    return {"data.source" if name in holdings.experiments() else "what": name}


def _is_as_named(start: Start) -> bool:
    """A saved run brings its own rows, which may not be those that its source has now."""
    if not start.experiment.saved_defaults or start.experiment.data.images:
        return True
    mine = start.prepared
    fresh = begin(start.experiment).prepared
    return (
        mine.dataset.values.shape == fresh.dataset.values.shape
        and np.allclose(mine.dataset.values, fresh.dataset.values, equal_nan=True)
        and np.allclose(mine.dataset.labels, fresh.dataset.labels)
        and np.array_equal(mine.parts, fresh.parts)
    )


def _lesson(tutor: Tutor) -> dict[str, str]:
    name = holdings.name_in(holdings.experiments(), tutor.lesson.name)
    if name is None:
        raise InputError(
            "Your own lesson never goes into a link. Send its file, put it on the course's site, "
            "or close the lesson to share the run alone."
        )
    chosen = tutor.chosen_settings
    if source := chosen.get("data.source"):
        chosen["data.source"] = holdings.name_in(holdings.sources(), source)
    chosen = {key: value for key, value in chosen.items() if value is not None}
    return {"lesson": name} | _prefixed("lesson.", _spelled(chosen))


def _settings(start: Start) -> dict[str, Any]:
    """Those that were chosen, and any default that a saved run has and a new one would not."""
    experiment = start.experiment
    values = experiment.values
    given = {key: values[key] for key in ("seed", *experiment.given) if key in values}
    fresh = Experiment(given).sized_for(start.prepared.size)
    given |= {key: values[key] for key in experiment.differences(fresh)}
    implied = ("data.source", "data.images", "model.rule")
    return {key: value for key, value in given.items() if key not in implied and value is not None}


def _timeline(side: Side) -> dict[str, str]:
    fields = {"step": str(side.step)}
    if side.status == "diverged":
        fields["head"] = str(side.step + 1)  # the step that fails
    elif side.head > side.step:
        fields["head"] = str(side.head)
    if side.start.edits:
        fields["points"] = pack(event_fields(EditRows(dict(side.start.edits)))["rows"])
    if side.events:
        fields["events"] = pack([(step, event_fields(event)) for step, event in side.events])
    return fields


def _look(look: Look) -> dict[str, str]:
    fields = {}
    for key, value in look.model_dump(exclude_defaults=True).items():
        if key in PACKED:
            fields[key] = pack(value)
        elif key in LISTS and all(_is_plain(str(item)) for item in value):
            fields[key] = ",".join(map(str, value))
        else:
            fields[key] = value if isinstance(value, str) else _literal(value)
    return fields


def _differences(first: Values, second: Values, missing: str | None = None) -> dict[str, Any]:
    changed = {key: value for key, value in second.items() if first.get(key) != value}
    return {key: missing for key in first if key not in second} | changed


def _prefixed(prefix: str, fields: Fields) -> dict[str, str]:
    return {prefix + key: value for key, value in fields.items()}


def _spelled(settings: Values) -> dict[str, str]:
    """As for `--set`. None, which is the default, is left empty."""
    fields = {}
    for key, value in settings.items():
        if value is None:
            fields[key] = ""
        else:
            fields[key] = value if isinstance(value, str) and _is_plain(value) else _literal(value)
    return fields


def _is_plain(word: str) -> bool:
    return re.fullmatch(r"[\w.:+=-]+", word) is not None


def _literal(value: object) -> str:
    """Both JSON and TOML. It has no % or &, so that decoding it once too often does no harm."""
    text = json.dumps(to_jsonable_python(value), separators=(",", ":"), ensure_ascii=False)
    return text.replace("%", r"\u0025").replace("&", r"\u0026")


def _check_readable(fragment: str, frame: Frame) -> None:
    """It is the sender who should hear of a link that would not open."""
    with prefixed(f"This run cannot go into a link. {SEND_A_FILE}. "):
        link = link_of(fields_in(fragment), {})
        for side, timeline in zip(frame.sides, link.timelines, strict=False):
            checked(side.start, timeline)
