"""`learnscope train`."""

import json
import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Any, NamedTuple

from learnscope.base.errors import InputError
from learnscope.base.files import check_destination
from learnscope.base.words import counted
from learnscope.cli.training import open_with_progress, train_for
from learnscope.runs.experiment import Values
from learnscope.runs.exports import (
    check_not_an_input,
    curve_rows,
    data_rows,
    training_files,
    write_csv,
    writing_csv,
)
from learnscope.runs.opening import is_link, is_saved_run
from learnscope.runs.report import report
from learnscope.runs.rules_export import write_rules
from learnscope.runs.run import Run
from learnscope.runs.saving import SUFFIX, save
from learnscope.workbench.text.wording import describe_weights, percent


class Files(NamedTuple):
    trace: Path | None
    rules: Path | None
    curves: Path | None
    data: Path | None


def train_command(
    what: str | None,
    changes: Values,
    steps: int | None,
    epochs: int | None,
    out: Path | None,
    files: Files,
    *,
    as_json: bool,
) -> None:
    if out and out.suffix.lower() != SUFFIX:
        raise InputError(f"--out must end in {SUFFIX}, as in {out.stem or 'run'}{SUFFIX}.")
    trace, rules, curves, data = files
    outputs = [path for path in (out, *files) if path]
    for destination in outputs:
        check_destination(destination)
    runs, is_at_its_step, _ = open_with_progress(what, changes)
    if is_at_its_step and steps is None and epochs is None:
        steps = 0
    tables = training_files(runs[0], Path(what) if what and is_saved_run(what) else None)
    for at, path in enumerate(outputs):
        if path is not out:
            check_not_an_input(path, [None if is_link(what) else what, *tables, *outputs[:at]])
    dataset = runs[0].start.prepared.dataset
    if rules and runs[0].learner.model().rules(dataset) is None:
        raise InputError("Only a tree has rules. Add --set model.kind=tree.")

    with writing_csv(trace) if trace else nullcontext() as text:
        outcome = train_for(runs, steps, epochs, text)
    if out:
        save([run.record() for run in runs], out)
    for wanted, rows in ((curves, curve_rows), (data, data_rows)):
        if wanted:
            write_csv(wanted, rows(runs[0]))
    if rules:
        write_rules(runs[0].learner.model().rules(dataset) or (), rules)

    result, *others = [report(run, outcome.seconds, whole=as_json) for run in runs]
    for note in result["notes"]:
        print(note, file=sys.stderr)
    if as_json:
        print(json.dumps(result | ({"compared": others[0]} if others else {}), allow_nan=False))
    else:
        summaries = list(map(_summary, runs, [result, *others]))
        print("Side A\n{}\n\nSide B\n{}".format(*summaries) if others else summaries[0])
    if outcome.interrupted:
        kept = f" Saved to {out}; `learnscope train {out}` goes on from there." if out else ""
        print(f"Interrupted at step {runs[0].step:,}.{kept}", file=sys.stderr)
        sys.exit(1)


def _summary(run: Run, result: dict[str, Any]) -> str:
    lines = {
        "learner": run.experiment.kind.title,
        "data": f"{run.start.prepared.dataset.name}, {result['rows']:,} rows",
        "label": result["label"],
        "status": f"{result['status']} after {counted(result['steps'], 'step')}",
    }
    if run.step < run.history.head:
        lines["status"] += f" of {run.history.head:,} (it was saved while rewound)"
    for name, value in result.items():
        if name.endswith("accuracy") and value is not None:
            lines[name.replace("_", " ")] = percent(value)
        elif name.endswith(("loss", "rmse", "r2")) and value is not None:
            lines[name.replace("_", " ")] = f"{value:.4g}"
    lines |= {name: f"{result[name]:,}" for name in ("updates", "nodes", "depth") if name in result}
    if "weights" in result and len(result["weights"]) <= 12:
        lines["weights"] = describe_weights(run, result["weights"])
    lines["time"] = f"{result['train_seconds']:.3g} s"
    width = max(map(len, lines))
    return "\n".join(f"{name:<{width}}  {text}" for name, text in lines.items())
