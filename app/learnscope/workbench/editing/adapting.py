"""What else must change when a setting is changed in the window, so that the rest still fit."""

from collections.abc import Sequence

from learnscope.data.catalogue import defaults_for, holds_images
from learnscope.models.registry import KINDS
from learnscope.runs.experiment import Experiment, Values, overlay
from learnscope.runs.run import Run
from learnscope.runs.setting_keys import DECLARATIONS, KEYS
from learnscope.runs.start import SELECTING

_OUTDATE_WEIGHTS = {"data.source", "data.label", "data.features", "data.classes", "model.init"}
_NAME_THE_DATA = SELECTING - {"data.features"} | {"data.images"}


def is_shared(key: str) -> bool:
    """Whether both sides of a comparison must agree on it, for the comparison to be fair."""
    return key in ("seed", "training.order") or (key.startswith("data.") and key != "data.scale")


def usual_learner(scene: str) -> str:
    return next(name for name, kind in KINDS.items() if kind.scene == scene)


def without(lesson_settings: Sequence[Values], experiment: Experiment) -> Experiment:
    """In the same scene and on the same data, with only the settings that the user chose."""
    changes: dict[str, object] = {
        key: None
        for key, value in experiment.given.items()
        if key not in _NAME_THE_DATA and any(side.get(key) == value for side in lesson_settings)
    }
    if "model.kind" in changes:
        changes["model.kind"] = usual_learner(KINDS[experiment.kind_name].scene)
    return experiment.changed(changes) if changes else experiment


def adapted(run: Run, changes: Values, lesson_left: Sequence[Values] = ()) -> Experiment:
    experiment = without(lesson_left, run.experiment)
    dropped = []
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
    # Each scene has its own choices for the settings that several declare.
    if KINDS[kind].scene != KINDS[experiment.kind_name].scene:
        dropped += [name for name, keys in DECLARATIONS.items() if len(keys) > 1]
    return experiment.changed(
        {**_typed_bias(run, experiment), **dict.fromkeys(dropped), **changes, "model.kind": kind}
    )


def _typed_bias(run: Run, experiment: Experiment) -> Values:
    """Weights typed with the bias off need one more, once it has been switched on."""
    typed = experiment.values.get("model.weights")
    inputs = len(run.source.encoder.names)
    if typed and len(typed[0]) == inputs and experiment.model.has_bias:
        return {"model.weights": [[*row, 0.0] for row in typed]}
    return {}


def agreeing(experiments: list[Experiment], changed: int) -> list[Experiment]:
    """A learner may bring its own defaults for the data, which both sides must then share."""
    lead = experiments[changed]
    other = experiments[changed - 1]
    needs = other.defaults_of_kind(other.given) | lead.defaults_of_kind(lead.given)
    settled = {
        key: needs.get(key, other.values[key]) for key in lead.differences(other) if is_shared(key)
    }
    return [experiment.changed(settled) for experiment in experiments] if settled else experiments
