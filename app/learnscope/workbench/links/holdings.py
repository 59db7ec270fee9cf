"""What a link can name: what ships with the program, and the course's own lessons and tables.

A name is only ever looked up among those. It is never taken for a path or an address.
"""

import os
from pathlib import Path

from learnscope.base.errors import InputError, prefixed, suggest
from learnscope.data import material
from learnscope.data.catalogue import TITLES
from learnscope.data.images import mnist
from learnscope.data.images.source import IMAGE_SETS
from learnscope.models.registry import KINDS
from learnscope.runs.experiment import Values
from learnscope.runs.experiment_file import anchored, flatten, read_document, shipped_names
from learnscope.workbench.lessons.lesson import Lesson
from learnscope.workbench.lessons.reading import read_lesson


def sources() -> dict[str, str]:
    """By its name in a link, each one's `data.source`."""
    tables = {name: str(path) for name, path in material.tables().items()}
    return tables | {name: name for name in TITLES}


def experiments() -> dict[str, str]:
    """By its name in a link, what opens each lesson or experiment file."""
    own = {name: str(path) for name, path in material.lessons().items()}
    return own | {name: name for name in shipped_names()}


def name_in(held: dict[str, str], what: str) -> str | None:
    """What a link calls a source or lesson. None if it is the user's own."""
    if what in TITLES or what in shipped_names():
        return what if held.get(what) == what else None
    place = os.path.abspath(what)  # noqa: PTH100 (unlike Path.resolve, it asks no disk or server)
    return next((name for name, path in held.items() if os.path.normpath(path) == place), None)


def look_up(name: str, held: dict[str, str]) -> str:
    if name in held:
        return held[name]
    advice = suggest(name, held)
    if any(sign in name for sign in "/\\:~"):
        advice = " A link cannot name a path or a web address."
    elif "." in name and not advice:
        advice = " A course's own files open on its site."
    raise InputError(f"{name!r:.60} is not among the data and lessons that are here.{advice}")


def check_harmless(values: Values, source: str) -> None:
    """Refuse the settings that would reach beyond a `source` which is held."""
    kind = KINDS.get(str(values.get("model.kind")))
    if "model.rule" in values or (kind and kind.needs_code):
        raise InputError("A link runs no code, so it cannot use a rule of your own.")
    # With the wrong one, the source's name would be read as a folder's or a file's.
    if values.get("data.images", source in IMAGE_SETS) is not (source in IMAGE_SETS):
        raise InputError("data.images follows from the source. Leave it out.")


def check_here(source: str) -> None:
    """A damaged copy would be downloaded again, so it is as good as none."""
    if source == "mnist" and not all(map(mnist.sound_copy, mnist.FILES)):
        raise InputError(
            "It needs the full MNIST, which is not here, and a link downloads nothing. Add "
            "&data.source=mnist-sample to it. Or, on the desktop, choose MNIST once under Digits."
        )


def checked_lesson(what: str, changes: Values) -> Lesson | None:
    """As `read_lesson`, if all the data that its pages name is held. That is found out first."""
    document = read_document(what)
    settings = {**anchored(dict(flatten(document)), what), **changes}
    set_ups = [settings]
    pages = document.get("page")
    for page in pages if isinstance(pages, list) else ():
        keys = dict(flatten(page)) if isinstance(page, dict) else {}
        for prefix in ("set.", "against.", "check.set."):
            own = {key.removeprefix(prefix): keys[key] for key in keys if key.startswith(prefix)}
            set_ups.append({**settings, **anchored(own, what)})
    held = sources()
    named = [str(values.get("data.source", "line")) for values in set_ups]
    with prefixed(f"{Path(what).name}: "):
        for values, source in zip(set_ups, named, strict=True):
            if name_in(held, source) is None:
                raise InputError("it names data that is not among the course's tables.")
            check_harmless(values, source)
    for source in set(named):
        check_here(source)
    return read_lesson(what, changes)
