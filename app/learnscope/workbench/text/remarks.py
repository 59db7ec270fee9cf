"""What is worth saying about a run as it stands: why it stopped, and why it cannot do better."""

from typing import Literal, NamedTuple

import numpy as np

from learnscope.base.words import counted
from learnscope.data.catalogue import is_generated
from learnscope.data.leaks import note_on_repeats
from learnscope.data.prepared import Part
from learnscope.models.linear.records import LinearModel
from learnscope.models.linear.separability import Separation, examine
from learnscope.models.typed_weights import TypeWeights
from learnscope.runs.events import TypeSample
from learnscope.workbench.background import Background
from learnscope.workbench.playback.frame import Side
from learnscope.workbench.text.data_notes import in_window_terms, is_leak
from learnscope.workbench.text.wording import class_name

BOUND_SET_UP = {
    "model.init": "zeros",
    "model.weights": None,
    "model.bias": True,
    "training.update": "+=",
    "training.schedule": "constant",
}


class Remark(NamedTuple):
    tone: Literal["good", "bad", "warning", "plain"]
    text: str


def separation_of(side: Side, background: Background, slot: int) -> Separation | None:
    """None for a stream, and until the test has finished."""
    rows = side.training_rows
    classes = len(side.classes)
    if rows is None or classes < 2 or not isinstance(side.model, LinearModel):
        return None
    if side.experiment.data.images:
        return None
    bias = side.experiment.model.has_bias
    return background.get(("separation", slot, bias), rows, lambda: examine(rows, classes, bias))


def remarks(side: Side, separation: Separation | None) -> list[Remark]:
    """The most pressing first."""
    if side.obstacle:
        return [Remark("bad" if side.status == "diverged" else "plain", side.obstacle)]
    found = []
    if side.snapping:
        text = "This machine replays the saved steps slightly differently, so seeking snaps to "
        found.append(Remark("plain", text + "stored checkpoints."))
    if side.thinned > 1:
        found.append(Remark("plain", f"One row in {side.thinned:,} is drawn and scored."))
    sizes = side.sizes[Part.TRAIN]
    if side.classes and side.training_rows is not None and np.count_nonzero(sizes) == 1:
        found.append(Remark("plain", "The points are all of one class. Draw some of another."))
    elif side.status == "converged" and isinstance(side.model, LinearModel):
        plain = np.array_equal(side.model.weights, side.model.live)
        steps = counted(side.model.last_update if plain else side.step, "step")
        points = f"{side.rows(Part.TRAIN):,} {'training ' if side.rows(Part.TEST) else ''}points"
        updates = counted(side.model.updates, "update")
        found.append(Remark("good", f"All {points} are right, after {steps} and {updates}."))
    elif side.status == "converged":
        kind = side.experiment.kind
        steps = counted(side.step, "step" if kind.counts_samples else kind.unit)
        found.append(Remark("good", f"Finished after {steps}. {side.remark or ''}".strip()))
    elif side.remark:
        found.append(Remark("plain", side.remark))
    elif separation and not all(separation.separable):
        found.append(Remark("plain", _inseparable(side, separation)))
    if side.experiment.data.images or not isinstance(side.model, LinearModel):
        return found
    if reason := _why_rate_is_idle(side):
        found.append(Remark("plain", reason))
    if side.training_rows and not found:
        rows = counted(side.rows(Part.TRAIN), "training point")
        verdict = (
            ". A boundary that gets them all right exists"
            if separation and separation.separable
            else ""
        )
        found.append(Remark("plain", f"Cycling through {rows}{verdict}."))
    return found


def _inseparable(side: Side, separation: Separation) -> str:
    prepared = side.start.prepared
    shape = "line" if len(prepared.encoder.names) <= 2 else "flat boundary"
    if not side.experiment.model.has_bias:
        shape += " through the origin"
    what = "these classes"
    if len(separation.separable) > 1:
        names = prepared.dataset.classes
        stuck = [class_name(names, k) for k, can in enumerate(separation.separable) if not can]
        what = f"{' or '.join(stuck) if len(stuck) <= 3 else f'{len(stuck)} classes'} from the rest"
    outlook = {
        "perceptron": "The plain rule will cycle for ever; a pocket keeps its best.",
        "pocket": "The plain rule (dashed) cycles while the pocket holds its best.",
        "averaged": "The plain rule (dashed) cycles while its average settles.",
    }.get(side.experiment.kind_name, "")
    if not side.experiment.model.has_bias:
        outlook = "The bias is off: it is under More settings."
    return f"No {shape} separates {what} (exact test). {outlook}".strip()


def _starts_from_zero(side: Side) -> bool:
    values = side.start.experiment.values
    typed = values["model.weights"]
    return values["model.init"] == "zeros" if typed is None else not np.any(typed)


def _is_undisturbed(side: Side) -> bool:
    """Whether the present settings and data have held since step 0."""
    past = [(step, event) for step, event in side.events if step <= side.step]
    return all(step == 0 and not isinstance(e, TypeSample | TypeWeights) for step, e in past)


def _why_rate_is_idle(side: Side) -> str | None:
    experiment = side.experiment
    if experiment.kind_name in ("delta", "own"):
        return None
    if experiment.values["training.update"] == "=":
        return (
            "Under w = Δw the line depends only on the last mistake. The rate scales all the "
            "weights alike, so it cannot move the line."
        )
    rate_chosen = "training.learning_rate" in side.start.experiment.given
    constant = experiment.values["training.schedule"] == "constant"
    if rate_chosen and constant and _starts_from_zero(side) and _is_undisturbed(side):
        return "From a zero start the rate only rescales the weights: any rate gives this line."
    return None


def bound_obstacles(side: Side) -> list[str]:
    """What the convergence theorem assumes and this run lacks, apart from separable data."""
    values = side.experiment.values
    needs = {
        "the perceptron rule": side.experiment.kind_name not in ("delta", "own"),
        "a fixed set": not side.experiment.data.streams,
        "a zero start": _starts_from_zero(side),
        "w += Δw": values["training.update"] == "+=",
        "a constant rate": values["training.schedule"] == "constant",
        "no changes mid-run": _is_undisturbed(side),
    }
    return [need for need, met in needs.items() if not met]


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
