"""What is worth saying about a run as it stands: why it stopped, and why it cannot do better."""

from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np

from learnscope.base.words import counted
from learnscope.data.catalogue import is_generated
from learnscope.data.leaks import note_on_repeats
from learnscope.data.prepared import Part
from learnscope.workbench.background import Background
from learnscope.workbench.playback.frame import Side
from learnscope.workbench.text.data_notes import in_window_terms, is_leak


class Remark(NamedTuple):
    tone: Literal["good", "bad", "warning", "plain"]
    text: str


def has_one_class(side: Side) -> bool:
    sizes = side.sizes[Part.TRAIN]
    return bool(side.classes) and side.training_rows is not None and np.count_nonzero(sizes) == 1


def finished_words(side: Side) -> str:
    kind = side.experiment.kind
    steps = counted(side.step, "step" if kind.counts_samples else kind.unit)
    return f"Finished after {steps}. {side.remark or ''}".strip()


def remarks(side: Side, finished: Callable[[Side], str]) -> list[Remark]:
    """The most pressing first. `finished` words the one for a run with nothing left to learn."""
    if side.obstacle:
        return [Remark("bad" if side.status == "diverged" else "plain", side.obstacle)]
    found = []
    if side.snapping:
        text = "This machine replays the saved steps slightly differently, so seeking snaps to "
        found.append(Remark("plain", text + "stored checkpoints."))
    if side.thinned > 1:
        found.append(Remark("plain", f"One row in {side.thinned:,} is drawn and scored."))
    if has_one_class(side):
        found.append(Remark("plain", "The points are all of one class. Draw some of another."))
    elif side.status == "converged":
        found.append(Remark("good", finished(side)))
    elif side.remark:
        found.append(Remark("plain", side.remark))
    return found


def repeats_in(side: Side, background: Background, playing: bool) -> str | None:
    """The note on test rows that were also trained on. While playing it may be a second old."""
    prepared = side.start.prepared

    def count() -> tuple[object, str | None]:
        return prepared, note_on_repeats(prepared.dataset, side.every_row, side.model.predict)

    version = background.paced("repeats", side.version, 1.0 if playing else 0.0)
    found = background.latest("repeats", (prepared, version), count)
    return found[1] if found and found[0] is prepared else None


def warnings_about_table(side: Side, background: Background, playing: bool) -> list[Remark]:
    """Reasons to distrust a good test score."""
    data = side.experiment.data
    if data.images or is_generated(data.source):
        return []
    notes = [in_window_terms(note) for note in side.start.prepared.notes if is_leak(note)]
    if repeats := repeats_in(side, background, playing):
        notes.append(repeats)
    return [Remark("warning", note) for note in notes]
