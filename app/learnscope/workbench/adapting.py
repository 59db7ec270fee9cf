"""What else must change when a setting is changed in the window, so that the rest still fit."""

from learnscope.data.catalogue import defaults_for, holds_images
from learnscope.models.registry import KINDS
from learnscope.runs.experiment import Experiment, Values, overlay
from learnscope.runs.keys import DECLARATIONS, KEYS
from learnscope.runs.run import Run

_OUTDATE_WEIGHTS = {"data.source", "data.label", "data.features", "data.classes", "model.init"}


def is_shared(key: str) -> bool:
    """Whether both sides of a comparison must agree on it, for the comparison to be fair."""
    return key in ("seed", "training.order") or (key.startswith("data.") and key != "data.scale")


def adapted(run: Run, changes: Values) -> Experiment:
    experiment, dropped = run.experiment, []
    if "data.source" in changes:
        dropped += [key for key in KEYS if key.startswith("data.")]
        dropped += ["training.order", "model.bias"]
        if holds_images(changes["data.source"]) != experiment.data.images:
            dropped += [key for key in KEYS if key not in ("seed", "model.kind", "model.rule")]
    if changes.keys() & _OUTDATE_WEIGHTS:
        dropped.append("model.weights")

    given = overlay(experiment.given, {**dict.fromkeys(dropped), **changes})
    task = given.get("data.task", defaults_for(given.get("data.source", "line")).get("data.task"))
    kind = changes.get("model.kind", experiment.kind_name)
    if task == "regress" and "model.kind" not in changes and not experiment.kind.regresses:
        kind = next(name for name, other in KINDS.items() if other.regresses)
    if (
        KINDS[kind].family != KINDS[experiment.kind_name].family
    ):  # each family has its own choices for these
        dropped += [name for name, keys in DECLARATIONS.items() if len(keys) > 1]
    return experiment.changed(
        {**_typed_bias(run), **dict.fromkeys(dropped), **changes, "model.kind": kind}
    )


def _typed_bias(run: Run) -> Values:
    """Weights typed with the bias off need one more, once it has been switched on."""
    typed, inputs = run.experiment.values.get("model.weights"), len(run.source.encoder.names)
    if typed and len(typed[0]) == inputs and run.experiment.model.has_bias:
        return {"model.weights": [[*row, 0.0] for row in typed]}
    return {}


def agreeing(experiments: list[Experiment], changed: int) -> list[Experiment]:
    """A learner may bring its own defaults for the data, which both sides must then share."""
    lead, other = experiments[changed], experiments[changed - 1]
    needs = other.kind.defaults(other.given) | lead.kind.defaults(lead.given)
    settled = {
        key: needs.get(key, other.values[key]) for key in lead.differences(other) if is_shared(key)
    }
    return [experiment.changed(settled) for experiment in experiments] if settled else experiments
