"""What is worth saying of a linear learner: whether a line exists, and what the rate does."""

from collections.abc import Sequence

import numpy as np

from learnscope.base.words import counted
from learnscope.data.prepared import Part
from learnscope.models.linear.records import LinearModel
from learnscope.models.linear.separability import Separation, examine
from learnscope.models.weights_event import TypeWeights
from learnscope.runs.events import TypeSample
from learnscope.workbench.background import Background
from learnscope.workbench.context import Context
from learnscope.workbench.playback.frame import Side
from learnscope.workbench.text.remarks import Remark, has_one_class
from learnscope.workbench.text.wording import class_name

BOUND_SET_UP = {
    "model.init": "zeros",
    "model.weights": None,
    "model.bias": True,
    "training.update": "+=",
    "training.schedule": "constant",
}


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
        return "Under w = Δw only the last mistake counts, and the rate cannot move the line."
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


def all_right_words(side: Side) -> str:
    model = side.model
    assert isinstance(model, LinearModel)
    is_plain = np.array_equal(model.weights, model.live)
    steps = counted(model.last_update if is_plain else side.step, "step")
    points = "training points" if side.rows(Part.TEST) else "points"
    updates = counted(model.updates, "update")
    return f"All {side.rows(Part.TRAIN):,} {points} are right, after {steps} and {updates}."


def more_remarks(context: Context, said: Sequence[Remark]) -> list[Remark]:
    side = context.frame.side
    if side.experiment.data.images:
        return []
    separation = separation_of(side, context.background, context.frame.selected)
    is_explained = has_one_class(side) or side.status == "converged" or side.remark
    found = []
    if separation and not all(separation.separable) and not is_explained:
        found.append(Remark("plain", _inseparable(side, separation)))
    if reason := _why_rate_is_idle(side):
        found.append(Remark("plain", reason))
    if side.training_rows and not said and not found:
        text = f"Cycling through {counted(side.rows(Part.TRAIN), 'training point')}."
        if separation and separation.separable:
            text += " A boundary that gets them all right exists."
        found.append(Remark("plain", text))
    return found
