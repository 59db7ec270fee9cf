"""From whatever the user names (nothing, an experiment, a table, a saved run) to runs."""

import os
import re
from pathlib import Path

from learnscope.base.errors import InputError, suggest
from learnscope.base.progress import Progress, unwatched
from learnscope.data.catalogue import TITLES, check_source
from learnscope.runs.drawn_points import with_points
from learnscope.runs.events import Change
from learnscope.runs.experiment import Experiment, Values
from learnscope.runs.experiment_file import (
    is_experiment,
    read_document,
    read_experiment,
    shipped_names,
)
from learnscope.runs.loading import load
from learnscope.runs.run import Run
from learnscope.runs.saving import SUFFIX
from learnscope.runs.start import begin


def is_link(what: str | None) -> bool:
    """A web address, or the keys that follow the # of one, unless some file has that name."""
    if what is None or not re.search(r"https?://|(#|%23)[\w.]+(=|%3D)|^what=", what, re.I):
        return False
    return "://" in what or not os.path.exists(what)  # noqa: PTH110 (Path's fails on a long name)


def is_saved_run(what: str | None) -> bool:
    return what is not None and not is_link(what) and Path(what).suffix.lower() == SUFFIX


def experiment_for(what: str | None, changes: Values) -> Experiment:
    """For anything but a saved run. Reads no data."""
    values: Values = {}
    if is_link(what):
        raise InputError(
            "A link or web address cannot be used here. The window, train and render open "
            "learnscope's own links. A table must be a file."
        )
    if what is not None:
        path = Path(what).expanduser()
        names = shipped_names()
        if is_experiment(what):
            values = read_experiment(what)
        elif what in TITLES or path.suffix or path.exists():
            values = {"data.source": what}
        else:
            raise InputError(
                f"{what!r} is not a file, a source or a lesson (`learnscope lessons` "
                f"lists them).{suggest(what, [*names, *TITLES])}"
            )
    return Experiment({**values, **changes})


def check_opening(what: str | None, changes: Values) -> None:
    """Raise for any mistake that shows without reading data."""
    if what is None or not is_saved_run(what):
        check_source(experiment_for(what, changes).data.source)
    else:
        check_source(what)
        Experiment(changes)


def drawing_in(what: str | None, changes: Values) -> object:
    """The points that an experiment file has drawn on its own data, if any."""
    if what is None or not is_experiment(what) or "data.source" in changes:
        return None
    return read_document(what).get("point")


def open_runs(what: str | None, changes: Values, progress: Progress = unwatched) -> list[Run]:
    if what is None or not is_saved_run(what):
        return [
            Run(
                with_points(
                    begin(experiment_for(what, changes), progress), drawing_in(what, changes)
                )
            )
        ]
    runs = load(Path(what).expanduser())
    for run in runs:
        wanted = run.experiment.changed(changes)
        if run.experiment.must_restart_for(wanted):
            raise InputError(
                f"Changing {', '.join(run.experiment.differences(wanted))} would restart the saved "
                "run and drop its training. Leave it out, or change it in the window."
            )
        if run.experiment.differences(wanted):
            run.seek(run.history.head)  # a change in the past would replace the later steps
            run.apply(Change(dict(changes)))
    return runs


def side_of(runs: list[Run], side: str | None) -> Run:
    """A or B of a comparison."""
    sides = dict(zip("AB", runs, strict=False))
    if (name := (side or "A").upper()) not in sides:
        raise InputError(f"There is no side {side!r}. This file has {' and '.join(sides)}.")
    return sides[name]
