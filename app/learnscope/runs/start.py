"""Step 0 of a run: its settings, its prepared data and the edits that it begins with."""

from dataclasses import dataclass, field

import numpy as np

from learnscope.base.progress import Progress, unwatched
from learnscope.data.carry_edits import on_training_rows
from learnscope.data.catalogue import generate, is_generated, open_table
from learnscope.data.dataset import Dataset
from learnscope.data.edits import Edits
from learnscope.data.images.source import open_images
from learnscope.data.prepared import Prepared, prepare
from learnscope.data.tables.selection import select
from learnscope.data.tables.table import Table
from learnscope.runs.experiment import Experiment

_GENERATING = {"data.source", "seed", "data.points", "data.noise", "data.classes"}
READING = {
    f"data.{name}"
    for name in "source encoding delimiter decimal header sheet categories numbers".split()  # noqa: SIM905
}
SELECTING = READING | {"data.label", "data.features", "data.task"}
_PREPARING = {"seed", "data.test_share", "data.validation_share", "data.scale"}


@dataclass(frozen=True, eq=False)
class Start:
    experiment: Experiment
    prepared: Prepared
    edits: Edits = field(default_factory=dict)
    table: Table | None = None
    """The whole table, if it is to hand, so that other columns can be picked without the file."""

    def __post_init__(self) -> None:
        # Here the settings first meet their data, however the run was begun or opened.
        object.__setattr__(self, "experiment", self.experiment.sized_for(self.prepared.size))

    def whole_table(self) -> Table:
        return self.table or Table.of(self.prepared.dataset)


def start_on(experiment: Experiment, dataset: Dataset, table: Table | None = None) -> Start:
    prepared = prepare(
        dataset,
        experiment.data,
        experiment.seed,
        centre=experiment.centred,
        raw=experiment.kind.raw,
    )
    return Start(experiment, prepared, table=table)


def begin(
    experiment: Experiment, progress: Progress = unwatched, table: Table | None = None
) -> Start:
    """Generate or read the data that an experiment names."""
    if experiment.data.images:
        return start_on(experiment, open_images(experiment.data.source, progress))
    if is_generated(experiment.data.source):
        return start_on(experiment, generate(experiment.data, experiment.seed))
    if table is None:
        table = open_table(experiment.data, progress)
    return start_on(experiment, select(table, experiment.data), table)


def begin_again(
    old: Start, edits: Edits, experiment: Experiment, progress: Progress = unwatched
) -> Start:
    """Start with other settings, keeping all the data and edits that they do not outdate."""
    changes = set(old.experiment.differences(experiment))
    generated = is_generated(experiment.data.source)
    selecting = {"data.source"} if experiment.data.images else SELECTING
    own_split = old.prepared.dataset.test_from is not None  # which no seed changes
    preparing = _PREPARING - {"seed"} if own_split else _PREPARING
    if changes & (_GENERATING if generated else selecting):
        same_table = not generated and not changes & READING
        table = old.whole_table() if same_table else None
        if not same_table and "data.source" not in changes and old.table and old.table.retyped:
            table = old.table.retyped(experiment.data)
        new = begin(experiment, progress, table)
        before = old.prepared.dataset
        after = new.prepared.dataset
        if generated and "data.source" not in changes:  # new points, under the same drawing
            edits = {
                i: r
                for i, r in edits.items()
                if i < 0 and r and (not after.classes or r.label < len(after.classes))
            }
        elif not same_table or (before.label, before.classes) != (after.label, after.classes):
            edits = {}
    elif changes & preparing or old.experiment.encoding != experiment.encoding:
        new = start_on(experiment, old.prepared.dataset, old.table)
    else:
        new = old
    if not np.array_equal(old.prepared.parts, new.prepared.parts):
        edits = on_training_rows(edits, new.prepared.parts)
    return Start(experiment, new.prepared, edits, new.table)
