"""Reading a lesson file, and naming the key of any mistake in it."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import TypeVar

from pydantic import ValidationError

from learnscope.base.errors import InputError, prefixed, suggest
from learnscope.base.settings import Settings
from learnscope.runs.experiment import Experiment, Values
from learnscope.runs.experiment_file import (
    anchored,
    is_experiment,
    read_document,
    read_experiment,
    shipped_names,
)
from learnscope.runs.setting_keys import KEYS
from learnscope.workbench.actions import ACTIONS
from learnscope.workbench.display import SWITCHES
from learnscope.workbench.editing.adapting import is_shared
from learnscope.workbench.family import every_family, tabs_for
from learnscope.workbench.lessons.conditions import parse_condition
from learnscope.workbench.lessons.lesson import (
    MOST_PAGES,
    PANEL_ACTIONS,
    PICTURES,
    VIEWS,
    Check,
    Heading,
    Lesson,
    Page,
)

S = TypeVar("S", bound=Settings)
EXTRAS_FROM = 100
"""Lessons numbered from here on stand apart from the course."""


def _validated(kind: type[S], table: object) -> S:
    if not isinstance(table, dict):
        raise InputError("it must be a table of keys.")
    try:
        return kind.model_validate(table)
    except ValidationError as error:
        problem = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
    key = ".".join(part for part in problem["loc"] if isinstance(part, str))
    if problem["type"] == "value_error":  # a rule about several keys, which words its own message
        raise InputError(str(problem["ctx"]["error"]))
    if problem["type"] != "extra_forbidden":
        words = problem["msg"].replace("Input should", "it should").replace("String", "it")
        raise InputError(f"{key or 'a key'}: {words}.")
    known = (Check if "." in key else kind).model_fields
    hint = suggest(key.rpartition(".")[2], known) or f" The keys are {', '.join(known)}."
    if any(key in name.split(".") for name in KEYS):
        hint = " Settings go at the top of the file, or in a page's `set`."
    raise InputError(f"{key}: there is no such key.{hint}")


def _family_action_ids() -> Iterator[str]:
    for family in every_family():
        yield from (action.id for action in family.actions)


def _switches() -> Iterator[str]:
    yield from SWITCHES
    for family in every_family():
        yield from family.switches


def _suggest_name(name: str, known: list[str]) -> str:
    same = [other for other in KEYS if other.endswith(f".{name}")]
    return f" Did you mean {same[0]!r}?" if same else suggest(name, known)


def _check_names(page: Page) -> None:
    general = [*KEYS, *ACTIONS, *VIEWS]
    for key, names in (("point", [page.point]), ("hide", page.hide), ("lock", page.lock)):
        for name in filter(None, names):
            if name in general or name in _family_action_ids():
                continue
            hint = _suggest_name(name, [*general, *_family_action_ids()])
            raise InputError(f"{key}: {name!r} is not a setting, an action or a view.{hint}")
    if page.view not in (None, *PICTURES):
        raise InputError(f"view: {page.view!r} is not one of {', '.join(PICTURES)}.")
    for name in page.controls or ():
        if name not in KEYS and name not in PANEL_ACTIONS:
            hint = _suggest_name(name, [*KEYS, *PANEL_ACTIONS])
            raise InputError(f"controls: {name!r} is not a setting, nor on the panel.{hint}")
    check_switches(page.show)


def check_switches(names: Iterable[str]) -> None:
    for name in names:
        if name not in _switches():
            raise InputError(f"show: {name!r} is not one of {', '.join(_switches())}.")


def _page(table: object, settings: Values, before: list[Page], what: str) -> Page:
    page = _validated(Page, table)
    _check_names(page)
    if page.set:
        page = page.model_copy(update={"set": dict(anchored(page.set, what))})
    set_up = next((each for each in (page, *before[::-1]) if each.starts_afresh), page)
    with prefixed("set: "):
        experiment = Experiment({**settings, **(set_up.set or {})})
    tabs = tabs_for(experiment)
    if page.tab not in (None, *tabs) and set_up.against is None:
        raise InputError(f"tab: the {experiment.scene} scene has {', '.join(tabs)}.")
    with prefixed("against: "):
        experiment.changed(page.against or {})
        if key := next(filter(is_shared, page.against or {}), None):
            raise InputError(f"both sides share {key}. Put it in `set`.")
    check = page.check or Check()
    with prefixed("check.set: "):
        experiment.changed(check.set)
    for key, conditions in (
        ("goal", page.goal),
        ("check.before", check.before),
        ("check.expect", check.expect),
    ):
        with prefixed(f"{key}: "):
            for condition in conditions:
                parse_condition(condition)
    return page


def read_lesson(what: str | None, changes: Values | None = None) -> Lesson | None:
    """None for anything that has no pages."""
    if what is None or not is_experiment(what):
        return None
    document = read_document(what)
    settings = {**read_experiment(what), **(changes or {})}
    if document.keys().isdisjoint({"lesson", "page"}):
        return None
    tables = document.get("page")
    name = Path(what).name
    if not isinstance(tables, list) or not 0 < len(tables) <= MOST_PAGES:
        raise InputError(
            f"{name} needs 1 to {MOST_PAGES} pages, each under [[page]] in double brackets."
        )
    with prefixed(f"{name}, [lesson], "):
        heading = _validated(Heading, document.get("lesson", {"title": Path(what).stem[:60]}))
    pages: list[Page] = []
    for number, table in enumerate(tables, 1):
        with prefixed(f"{name}, page {number}, "):
            pages.append(_page(table, settings, pages, what))
    return Lesson(what, heading, settings, document.get("point", []), tuple(pages))


def is_recipe(lesson: Lesson) -> bool:
    """A rung of the digit ladder, whose settings are there to be tried on other images too."""
    return lesson.name in shipped_names() and lesson.heading.number >= EXTRAS_FROM


def following(name: str) -> str | None:
    """The next lesson of the course, or the next rung of the ladder."""
    for (earlier, before), (later, after) in pairwise(course().items()):
        if earlier == name and (before.number < EXTRAS_FROM) == (after.number < EXTRAS_FROM):
            return later
    return None


@cache
def course() -> dict[str, Heading]:
    """The shipped lessons, in order."""
    headings = {name: Heading(**read_document(name)["lesson"]) for name in shipped_names()}
    return dict(sorted(headings.items(), key=lambda pair: pair[1].number))
