"""Reading a link, and naming the key of any mistake in it. No data is read, and nothing trained."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import from_json

from learnscope.base.errors import InputError, prefixed, suggest
from learnscope.base.settings import Settings
from learnscope.base.words import counted
from learnscope.runs.experiment import Experiment, Values
from learnscope.runs.opening import experiment_for
from learnscope.runs.setting_keys import KEYS, nearest_setting, parse_assignment
from learnscope.workbench.editing.adapting import is_shared
from learnscope.workbench.lessons.lesson import Lesson
from learnscope.workbench.lessons.reading import check_switches
from learnscope.workbench.links import holdings
from learnscope.workbench.links.address import Fields, fields_in
from learnscope.workbench.links.link import LISTS, PACKED, Link, Look, Timeline
from learnscope.workbench.links.packing import unpack

S = TypeVar("S", bound=Settings)
OWN_KEYS = ("what", "lesson", *Timeline.model_fields, *Look.model_fields)
LONGEST_MESSAGE = 400
MOST_POINTS = 1_000_000
"""With more, a single tree of a forest would keep Cancel waiting too long."""


@contextmanager
def refusing() -> Iterator[None]:
    """Say that it is the link which is at fault. A message may quote it, but not at length."""
    try:
        yield
    except InputError as error:
        words = str(error)
        if len(words) > LONGEST_MESSAGE:
            words = words[:LONGEST_MESSAGE] + "…"
        raise InputError(f"This link cannot be opened. {words}") from None


def read_link(text: str, changes: Values | None = None) -> Link:
    """`changes` are the user's own, from the command line. They win."""
    with refusing():
        return link_of(fields_in(text), changes or {})


def link_of(fields: Fields, changes: Values) -> Link:
    side_b = _under("b.", fields)
    over_lesson = _under("lesson.", fields)
    main = {key: value for key, value in fields.items() if not key.startswith(("b.", "lesson."))}
    look = _validated(Look, main)
    check_switches(look.show or ())
    timeline = _validated(Timeline, main)
    with prefixed("b."):
        packed = {key: value for key, value in main.items() if key in PACKED}
        second = _validated(Timeline, packed | side_b)

    settings = _settings(main, OWN_KEYS)
    what = _what(main, settings)
    if what is None:
        settings.setdefault("data.source", "line")
    lesson, chosen = _lesson(main, what, settings, _settings(over_lesson, ()), changes)
    _check_page(lesson, look)
    settings |= changes
    experiment = experiment_for(what, settings)
    if (experiment.data.points or 0) > MOST_POINTS:
        raise InputError(f"In a link, data.points can be at most {MOST_POINTS:,}.")
    against = _against(side_b, experiment, changes) if side_b else None
    return Link(what, settings, against, (timeline, second), lesson, chosen, look)


def _under(prefix: str, fields: Fields) -> dict[str, str]:
    return {key.removeprefix(prefix): fields[key] for key in fields if key.startswith(prefix)}


def _validated(kind: type[S], fields: Fields) -> S:
    """Of those fields that it has."""
    values: dict[str, Any] = {}
    for key in kind.model_fields:
        if key in fields and (fields[key] or key not in PACKED):
            with prefixed(f"{key}: "):
                values[key] = _value(key, fields[key])
    try:
        return kind.model_validate(values)
    except ValidationError as error:
        problem = error.errors()[0]
    key = str(problem["loc"][0])
    if key in PACKED:
        raise InputError(f"{key}: these are not the records that Share writes.")
    words = problem["msg"].replace("Input should", "it should").removeprefix("Value error, ")
    raise InputError(f"{key} cannot be {fields[key]!r:.40}: {words.partition(', unable')[0]}.")


def _value(key: str, text: str) -> object:
    if key in PACKED:
        return unpack(text)
    if key in LISTS and text.startswith("["):
        try:
            return from_json(text)
        except ValueError:
            text = text.strip("[]")
    if key in LISTS:
        return [item.strip() for item in text.split(",") if item]
    return text.upper() if key == "side" else text


def _settings(fields: Fields, own_keys: tuple[str, ...]) -> dict[str, Any]:
    """All but the `own_keys`, with any source looked up among those that are held."""
    settings = {}
    for key, text in fields.items():
        if key in own_keys:
            continue
        if key not in KEYS:
            hint = suggest(key, own_keys, closeness=0.75) or nearest_setting(key)
            raise InputError(f"There is no key or setting {key!r}.{hint}")
        if not text:
            raise InputError(f"{key} has no value. Has the link been cut short?")
        settings[key] = parse_assignment(f"{key}={text}")[1]
    if "data.source" in settings:
        settings["data.source"] = holdings.look_up(str(settings["data.source"]), holdings.sources())
    return settings


def _what(fields: Fields, settings: dict[str, Any]) -> str | None:
    """The lesson or experiment file that sets the runs up. A source goes into `settings`."""
    name = fields.get("what")
    if name is None and "data.source" not in settings:
        name = fields.get("lesson")
    if name is None:
        return None
    experiments = holdings.experiments()
    found = holdings.look_up(name, holdings.sources() | experiments)
    if name in experiments:
        return found
    settings.setdefault("data.source", found)
    return None


def _lesson(
    fields: Fields, what: str | None, settings: Values, over_lesson: Values, changes: Values
) -> tuple[Lesson | None, frozenset[str]]:
    """The one to show, and the settings put over its own. All that they name is checked here."""
    if what is not None:
        if fields.get("lesson", fields.get("what")) != fields.get("what", fields.get("lesson")):
            raise InputError("what and lesson name two lessons. Leave one out.")
        chosen = {**settings, **changes}
        return holdings.checked_lesson(what, chosen), frozenset(chosen)
    holdings.check_harmless(settings, settings["data.source"])
    holdings.check_here(settings["data.source"])
    if "lesson" not in fields:
        return None, frozenset()
    name = holdings.look_up(fields["lesson"], holdings.experiments())
    return holdings.checked_lesson(name, over_lesson), frozenset(over_lesson)


def _check_page(lesson: Lesson | None, look: Look) -> None:
    if lesson is None:
        if look.page is not None or look.answer is not None:
            raise InputError("page and answer need a lesson, as in what=xor&page=2.")
        return
    number = look.page or 1
    if number > len(lesson.pages):
        raise InputError(f"page: that lesson has {counted(len(lesson.pages), 'page')}.")
    if look.answer not in (None, *lesson.pages[number - 1].choices):
        raise InputError(f"answer: page {number} has no such choice.")


def _against(fields: Fields, first: Experiment, changes: Values) -> Values:
    for key in fields.keys() & KEYS.keys():
        if is_shared(key) and not KEYS[key].setting.live:
            raise InputError(f"Both sides share {key}. Give it without the b.")
    unset = {key: None for key, text in fields.items() if key in KEYS and not text}
    with prefixed("Side B: "):
        settings = _settings(fields, (*Timeline.model_fields, *unset))
        holdings.check_harmless(settings, "line")
        against = {key: new for key, new in (settings | unset).items() if key not in changes}
        first.changed(against)
    return against
