"""Which runs a sweep consists of, and all that can be checked before the first one starts."""

import itertools
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from learnscope.base.errors import InputError
from learnscope.base.progress import Progress, unwatched
from learnscope.runs.experiment import Experiment, Values
from learnscope.runs.limits import rehearse, step_limit
from learnscope.runs.loading import load
from learnscope.runs.opening import drawing_in, experiment_for, is_saved_run
from learnscope.runs.sweep.shared_data import (
    Recipe,
    SavedRows,
    Supply,
    digest,
    digest_of,
    read_supply,
    reading_of,
)
from learnscope.runs.sweep.trial import Trial
from learnscope.runs.sweep.varying import parse_variations, to_cell

MOST_RUNS = 100_000
USUAL_SEEDS = 5

Cells = tuple[str, ...]
"""A combination: one value of each varied key, as the results file spells it."""


class Stamp(NamedTuple):
    """Digests of all that decides a row but its seed. They tell one sweep from another."""

    data: str
    limit: str
    settings: str


@dataclass(frozen=True)
class Variant:
    """What the runs of one combination share."""

    recipe: Recipe
    reading: str
    form: str
    stamp: Stamp


class Plan:
    def __init__(
        self,
        what: str | None,
        changes: Values,
        vary: Iterable[str],
        seeds: int | None = None,
        steps: int | None = None,
        epochs: int | None = None,
        progress: Progress = unwatched,
    ) -> None:
        varied = parse_variations(vary)
        _check_options(varied, changes, seeds)
        listed_seeds = varied.pop("seed", None)
        self.keys = tuple(varied)
        self.limit = (steps, epochs)
        self.supplies: dict[str, Supply] = {}
        self.notes: list[str] = []

        # The fixed settings may be valid only together with the varied ones.
        self._base = self._open(what, {**changes, **{k: v[0] for k, v in varied.items()}})
        wanted = listed_seeds or range(self._base.seed, self._base.seed + (seeds or USUAL_SEEDS))
        for seed in listed_seeds or wanted[-1:]:
            Experiment({"seed": seed})
        self.seeds: Sequence[int] = wanted

        experiments = {
            self.cells_of(values): self._experiment(values)
            for values in itertools.product(*varied.values())
        }
        self._check_effect(experiments.values())
        for experiment in experiments.values():
            if (reading := reading_of(experiment)) not in self.supplies:
                self.supplies[reading] = read_supply(experiment, progress)
        self._digests = {r: digest(digest_of(s), self._points) for r, s in self.supplies.items()}
        self.variants = {cells: self._variant(each) for cells, each in experiments.items()}

    def cells_of(self, values: Sequence[object]) -> Cells:
        return tuple(map(to_cell, self.keys, values))

    def trials(self) -> list[Trial]:
        """In the order of the finished file."""
        return [
            Trial(cells, seed, each.recipe, each.reading, each.form, self._points, *self.limit)
            for cells, each in self.variants.items()
            for seed in self.seeds
        ]

    def stamp_for(self, values: Sequence[object]) -> Stamp:
        """Of any combination, planned or not. Its data is blank if this sweep does not read it."""
        planned = self.variants.get(self.cells_of(values))
        return (planned or self._variant(self._experiment(values))).stamp

    def try_out(self, trials: Iterable[Trial]) -> None:
        """Meet the mistakes that show only with the data, and compile once for all workers."""
        for trial in {trial.form: trial for trial in trials}.values():
            run = trial.open(self.supplies[trial.reading])
            if self.limit == (None, None) or step_limit([run], *self.limit):
                rehearse(run)
            self.notes += [note for note in run.start.prepared.notes if note not in self.notes]

    def _open(self, what: str | None, changes: Values) -> Experiment:
        self._saved: Experiment | None = None
        self._changes = changes
        self._points = drawing_in(what, changes)
        if what is None or not is_saved_run(what):
            return experiment_for(what, changes)
        run, *others = load(Path(what).expanduser())
        if others:
            self.notes.append(f"{what} holds a comparison. The sweep uses side A.")
        run.seek(0)
        self._saved = run.experiment
        start = run.start
        rows = SavedRows(Recipe.of(start.experiment), start.prepared, run.every_edit)
        self.supplies[reading_of(start.experiment)] = rows
        return run.experiment.changed(changes)

    def _experiment(self, values: Sequence[object]) -> Experiment:
        chosen = dict(zip(self.keys, values, strict=True))
        if self._saved:
            return self._saved.changed({**self._changes, **chosen})
        return Experiment({**self._base.given, **chosen})

    def _check_effect(self, experiments: Iterable[Experiment]) -> None:
        used = set[str]().union(*(experiment.used for experiment in experiments))
        for key in self.keys:
            if key not in used:
                raise InputError(
                    f"Varying {key} would change nothing: no source and learner in this sweep "
                    "uses it. Leave it out, or set a model.kind or data.source that does."
                )
        if unused := [key for key in self._base.given if key not in used]:
            self.notes.append(f"Not used by any run: {', '.join(unused)}.")

    def _variant(self, experiment: Experiment) -> Variant:
        reading = reading_of(experiment)
        # The source counts by its content, not by its path.
        keys = sorted(experiment.used - {"seed", "data.source"})
        values = {**experiment.values, **dict.fromkeys(experiment.left_to_table, "by size")}
        settings = [(key, values[key]) for key in keys]
        form = digest(reading, [pair for pair in settings if not isinstance(pair[1], float)])
        stamp = Stamp(self._digests.get(reading, ""), digest(self.limit), digest(settings))
        return Variant(Recipe.of(experiment), reading, form, stamp)


def _check_options(varied: Values, changes: Values, seeds: int | None) -> None:
    if both := [key for key in varied if key in changes]:
        raise InputError(f"{both[0]} is in both --set and --vary. Leave out one of them.")
    if seeds is not None and "seed" in varied:
        raise InputError("Give --seeds or --vary seed=..., not both.")
    if seeds is not None and seeds < 1:
        raise InputError(f"--seeds cannot be {seeds}. It must be 1 or more.")
    repeats = 1 if "seed" in varied else seeds or USUAL_SEEDS
    if (count := repeats * math.prod(map(len, varied.values()))) > MOST_RUNS:
        raise InputError(
            f"That would be {count:,} runs, and a sweep may have {MOST_RUNS:,}. "
            "Use fewer values or seeds."
        )
