"""A run's result as plain data, for scripts, and the sentences that explain how it stands."""

import json
import math
from typing import Any

from learnscope.data.leaks import note_on_repeats
from learnscope.runs.run import Run


def report(run: Run, train_seconds: float, whole: bool = True) -> dict[str, Any]:
    """Scored on every row. Fit for strict JSON."""
    scores = {name: s if math.isfinite(s) else None for name, s in run.scores().items()}
    dataset = run.start.prepared.dataset
    return {
        "status": run.status if run.status in ("converged", "diverged") else "stopped",
        "steps": run.step,
        "rows": sum(len(rows.chosen) for rows in run.source.scored(run.position).values()),
        "label": dataset.label,
        "features": list(dataset.features),
        "classes": list(dataset.classes),
        **dict.fromkeys(["train_accuracy", "test_accuracy", "train_loss", "test_loss"]),
        **scores,
        "train_seconds": train_seconds,
        **(run.learner.summary() if whole else run.learner.outline()),
        "settings": json.loads(json.dumps(settings_in_force(run))),
        "notes": remarks(run),
    }


def settings_in_force(run: Run) -> dict[str, Any]:
    """Those that have an effect at this step, by full key."""
    experiment = run.experiment
    values = {name: value for name, value in experiment.values.items() if name in experiment.used}
    if "data.label" in values:
        values["data.label"] = run.start.prepared.dataset.label
    return values


def standing(run: Run) -> str:
    """What answers, for which label, and from which step."""
    label = run.start.prepared.dataset.label
    head = run.history.head
    model = f"{run.experiment.kind.title} for {label!r}, at step {run.step:,}"
    return f"{model}." if run.step == head else f"{model} of {head:,}: it was saved while rewound."


def obstacle(run: Run) -> str | None:
    """Why the run cannot go on, and what to do about it."""
    if run.status in ("diverged", "waiting") and (own := run.learner.obstacle()):
        return own
    if run.status == "diverged":
        if "training.learning_rate" not in run.experiment.values:
            return "Diverged: the next step would overflow. This is the last finite state."
        rate = run.experiment.values["training.learning_rate"]
        scaling = ", or turn scaling on" if run.experiment.data.scale == "none" else ""
        if run.experiment.values.get("model.init") == "large":
            scaling += ", or start from smaller weights"
        return (
            f"Diverged: at a learning rate of {rate:g} each step overshoots more than the last. "
            f"This is the last finite state. Lower the rate{scaling}."
        )
    if len(run.source.classes) == 1:
        return (
            f"Every row has the class {run.source.classes[0]!r}, so there is nothing to tell "
            "apart. Choose another label column, or add rows of a second class."
        )
    if run.status == "waiting":
        return "There are no points to learn from. Draw some, or choose other data."
    return None


def remarks(run: Run) -> list[str]:
    """Everything that was done, or left undone, without being asked."""
    notes = list(run.start.prepared.notes)
    if unused := run.experiment.unused:
        notes.append(f"Not used by this source and learner: {', '.join(unused)}.")
    parts = run.source.scored(run.position)
    if note := note_on_repeats(run.start.prepared.dataset, parts, run.learner.predict):
        notes.append(note)
    if reason := obstacle(run) or remark(run):
        notes.append(reason)
    return notes


def remark(run: Run) -> str | None:
    return run.learner.remark(
        [point.scores for point in run.history.curve if point.step <= run.step]
    )
