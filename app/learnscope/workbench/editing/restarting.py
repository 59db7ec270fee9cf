"""Starting a run again in the window, with as much of the user's drawing as still applies."""

from dataclasses import replace

import numpy as np

from learnscope.base.progress import Progress
from learnscope.base.words import counted
from learnscope.data.carry_edits import carried_over, on_training_rows
from learnscope.data.catalogue import is_generated
from learnscope.data.tables.table import Table
from learnscope.runs.experiment import Experiment
from learnscope.runs.run import Run
from learnscope.runs.start import Start, begin, begin_again


def start_again(
    run: Run, experiment: Experiment, table: Table | None, progress: Progress
) -> tuple[Start, str | None]:
    """Also returns what to tell the user, if some edits could not stay."""
    old = run.start
    edits = run.every_edit
    source = experiment.data.source
    if table is None:
        new = begin_again(old, edits, experiment, progress)
    else:
        new = begin(experiment, table=table)
    kept = new.edits
    losses = []
    if edits and source == old.experiment.data.source:
        if new.prepared.dataset is old.prepared.dataset:
            kept = edits
        elif not (kept or is_generated(source)):
            kept = carried_over(edits, old.prepared.dataset, new.prepared.dataset)
            if lost := len(edits) - len(kept):
                losses.append(f"Dropped {counted(lost, 'edit')} that the table no longer fits.")
    if not np.array_equal(old.prepared.parts, new.prepared.parts):
        count = len(kept)
        kept = on_training_rows(kept, new.prepared.parts)
        if lost := count - len(kept):
            losses.append(f"Put back {counted(lost, 'moved or erased row')}, now held out.")
    notice = " ".join([*losses, "Ctrl+Z goes back."]) if losses else None
    return replace(new, edits=kept), notice
