"""Starting a lesson file from the open runs."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from learnscope.base.errors import InputError
from learnscope.base.files import replacing
from learnscope.data.catalogue import TITLES
from learnscope.runs.drawn_points import as_tables
from learnscope.runs.experiment import Values
from learnscope.runs.experiment_file import MAX_BYTES
from learnscope.runs.run import Run
from learnscope.workbench.family import tabs_for

_MORE_PAGES = """
# To use the pages below, remove the # from their lines. docs/teaching.md lists every key, and
# `learnscope lessons --check FILE` finds mistakes.
#
# [[page]]
# title = "Predict"
# steps = 0
# question = "Will it get every training point right?"
# choices = ["Yes", "No"]
# answer = "Yes"
# because = "Say why."
#
# [[page]]
# title = "Try it"
# point = "restart"
# task = "Get below 5 mistakes."
# goal = "mistakes < 5"
"""


def _nested(values: Values) -> dict[str, Any]:
    tables: dict[str, Any] = {}
    for name, value in values.items():
        section, _, key = name.rpartition(".")
        (tables.setdefault(section, {}) if section else tables)[key] = value
    return tables


def _settings(run: Run, folder: Path) -> dict[str, Any]:
    experiment = run.experiment
    if experiment.kind.needs_code:
        raise InputError("A lesson holds no code, so it cannot use your own rule. Choose another.")
    values = {key: value for key, value in experiment.given.items() if key in experiment.used}
    if (source := experiment.data.source) not in TITLES:
        table = Path(source).expanduser().resolve()
        if not table.exists():
            raise InputError(
                f"A lesson names its data, and there is no file {source}. Export the data, open "
                "that file, and try again."
            )
        source = str(table)
        with suppress(ValueError):  # on Windows, another drive has no relative path
            source = "./" + Path(os.path.relpath(table, folder.resolve())).as_posix()
    return values | {"data.source": source}


def _against(a: Run, b: Run, folder: Path) -> dict[str, Any]:
    theirs = _settings(a, folder)
    mine = _settings(b, folder)
    values = b.experiment.values
    keys = sorted(
        key for key in {*mine, *theirs} if mine.get(key) != theirs.get(key) and key in values
    )
    if unset := [key for key in keys if values[key] is None]:
        raise InputError(
            f"A lesson cannot say that side B has no {unset[0]} when A has one. Give B one, or "
            "swap their settings."
        )
    return {key: values[key] for key in keys}


def write_lesson(runs: Sequence[Run], tab: str, shown: Sequence[str], path: Path) -> None:
    """Its first page trains afresh, with the present settings, to the present step."""
    import tomli_w

    first = runs[0]
    last = runs[-1]
    page: dict[str, Any] = {"title": "Look", "text": "Say what to look at."}
    if last is not first or tab in tabs_for(first.experiment):  # else it is only in a small window
        page["tab"] = tab
    if last.step:
        page["steps"] = min(last.step, 10_000_000)
    if shown:
        page["show"] = list(shown)
    if last is not first:
        page["against"] = _against(first, last, path.parent)
    heading = {"title": path.stem[:60], "summary": "Say what it teaches."}
    points = list(as_tables(first.edits, first.start.prepared))
    parts = [tomli_w.dumps(_nested(_settings(first, path.parent)) | {"lesson": heading})]
    # Written one by one, since a short list of tables would come out on one line.
    tables = [("point", point) for point in points]
    tables.append(("page", page))
    for name, table in tables:
        inline = tomli_w.dumps({name: table}).replace(f"[{name}]", f"[[{name}]]", 1)
        parts.append(inline)
    text = ("\n".join(parts) + _MORE_PAGES).encode()
    if len(text) > MAX_BYTES:
        raise InputError(
            "There are too many drawn points for a lesson. Export them as data instead."
        )
    with replacing(path) as stream:
        stream.write(text)
