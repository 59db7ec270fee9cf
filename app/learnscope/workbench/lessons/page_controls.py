"""Which controls a page needs: those that it names, or else those that it seems to be about."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from learnscope.runs.setting_keys import KEYS
from learnscope.workbench.lessons.conditions import parse_condition
from learnscope.workbench.lessons.lesson import Page
from learnscope.workbench.lessons.measures import without_side

_REQUEST = (
    r"\b(adjust|change|choose|decrease|give|increase|lower|pick|press|raise|reduce|select|set|"
    r"slide|switch|try|turn|type|vary)( [^\s,.;:]+){0,6}"
)
"""A verb that asks for something, and a few more words of its clause."""


@lru_cache(256)  # every frame asks
def _is_named(label: str, words: str) -> bool:
    """Labels such as Points are everyday words too, so a passing mention does not count."""
    as_on_screen = rf"[^.?!] {re.escape(label)}\b"  # with a capital that no full stop explains
    asked_for = rf"{_REQUEST} {re.escape(label.split()[-1])}\b"
    return bool(re.search(as_on_screen, words) or re.search(asked_for, words, re.IGNORECASE))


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
    words = page.words
    asked += [name for name, label in labels.items() if _is_named(label, words)]
    if page.goal and not (page.check or asked or page.point in labels):
        asked += usual
    changed = [name for name in (*(page.against or {}), *(page.set or {})) if name in labels]
    return pointed + [name for name in (*asked, *changed) if name not in page.lock]
