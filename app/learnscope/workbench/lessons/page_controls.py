"""Which controls a page needs: those that it names, or else those that it seems to be about."""

import re
from collections.abc import Iterable, Mapping

from learnscope.runs.setting_keys import KEYS
from learnscope.workbench.lessons.conditions import parse_condition
from learnscope.workbench.lessons.lesson import Page
from learnscope.workbench.lessons.measures import without_side

_REQUEST = re.compile(
    r"\b(add|adjust|change|choose|decrease|give|increase|lower|pick|press|raise|reduce|select|"
    r"set|slide|switch|try|turn|type|vary)\b",
    re.IGNORECASE,
)


def _is_named(label: str, page: Page) -> bool:
    """Labels such as Points are everyday words too, so a passing mention does not count."""
    label = re.escape(label)
    for sentence in re.split(r"(?<=[.?!])\s+", " ".join(f"{page.text} {page.because}".split())):
        if re.search(rf"\s{label}\b", sentence):  # with its capital, as it is on screen
            return True
        if _REQUEST.search(sentence) and re.search(rf"\b{label}\b", sentence, re.IGNORECASE):
            return True
    return bool(re.search(rf"\b{label}\b", page.task, re.IGNORECASE))


def _in_goal(page: Page) -> Iterable[str]:
    for condition in map(parse_condition, page.goal):
        yield without_side(condition.left)
        if condition.right:
            yield without_side(condition.right)


def controls_for(page: Page, labels: Mapping[str, str], usual: Iterable[str]) -> list[str]:
    """`labels` has the words on each control of the scene's panel, by the control's name.

    A goal that gives no hint of how to meet it gets the `usual` ones, unless they are locked.
    """
    pointed = [page.point] if page.point else []
    if page.controls is not None:
        return [*page.controls, *pointed]
    asked = [name for name in _in_goal(page) if name in KEYS]
    if page.check:
        asked += page.check.set
    asked += [name for name, label in labels.items() if _is_named(label, page)]
    if page.goal and not (page.check or asked or page.point in labels):
        asked += usual
    changed = [name for name in (*(page.against or {}), *(page.set or {})) if name in labels]
    return pointed + [name for name in (*asked, *changed) if name not in page.lock]
