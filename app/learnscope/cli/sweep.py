"""`learnscope sweep`."""

import signal
import sys
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from learnscope.base.errors import InputError
from learnscope.base.files import check_destination
from learnscope.base.words import counted
from learnscope.cli.progress_bar import progress_bar
from learnscope.data.tables.wording import listed
from learnscope.runs.experiment import Values
from learnscope.runs.sweep.dispatch import Workers, results_from
from learnscope.runs.sweep.ledger import Ledger, sole_use_of
from learnscope.runs.sweep.plan import Cells, Plan
from learnscope.runs.sweep.summary import Results, has_diverged, scores_in, spread_of
from learnscope.runs.sweep.trial import Trial
from learnscope.workbench.text.wording import percent


def sweep_command(
    what: str | None,
    changes: Values,
    vary: list[str],
    steps: int | None,
    epochs: int | None,
    seeds: int | None,
    out: Path,
    chart: Path | None,
    scheduler: str | None,
) -> None:
    for option, path, suffix in (("--out", out, ".csv"), ("--chart", chart, ".png")):
        if path and path.suffix.lower() != suffix:
            raise InputError(f"{option} must end in {suffix}, as in results{suffix}.")
        if path:
            check_destination(path)
    with progress_bar("Reading") as progress:
        plan = Plan(what, changes, vary, seeds, steps, epochs, progress)
    with sole_use_of(out):
        groups = _complete(plan, out, scheduler).by_combination()
    labels = {row["label"]: None for rows in groups.values() for row in rows if row.get("label")}
    if labels and "data.label" not in plan.keys:
        _say(f"The label is {listed(list(labels))}.")
    print(_summary(plan.keys, groups))
    if chart:
        from learnscope.ui.backends.desktop import DESKTOP
        from learnscope.ui.sweep_chart import save_sweep_chart

        save_sweep_chart(DESKTOP, plan.keys, groups, chart)


def _complete(plan: Plan, out: Path, scheduler: str | None) -> Ledger:
    """Do the runs that the file does not have yet."""
    ledger = Ledger(out, plan)
    missing = ledger.missing()
    total = len(plan.variants) * len(plan.seeds)
    done = total - len(missing)
    if done:
        _say(f"{out} already has {done:,} of {counted(total, 'run')}.")
    if others := len(ledger.rows) - done:
        _say(f"{out} keeps {counted(others, 'other run')}, which the summary leaves out.")
    try:
        with _stopping_on_signals():
            if missing:
                _run(plan, missing, ledger, scheduler)
            ledger.rewrite()
    except KeyboardInterrupt:
        kept = f"{total - len(ledger.missing()):,} of {counted(total, 'run')}"
        _say(f"Interrupted with {kept} in {out}. Run the same command again to resume.")
        sys.exit(1)

    return ledger


def _say(note: str) -> None:
    print(note, file=sys.stderr)


@contextmanager
def _stopping_on_signals() -> Iterator[None]:
    """SIGTERM acts as Ctrl-C does. A second one must not cut short the stopping of workers."""

    def stop(number: int, frame: object) -> None:
        for kind in before:
            signal.signal(kind, signal.SIG_IGN)
        raise KeyboardInterrupt

    before = {kind: signal.getsignal(kind) for kind in (signal.SIGINT, signal.SIGTERM)}
    try:
        for kind in before:
            signal.signal(kind, stop)
        yield
    finally:
        for kind, handler in before.items():
            signal.signal(kind, handler)


def _run(plan: Plan, trials: list[Trial], ledger: Ledger, scheduler: str | None) -> None:
    # Local workers start up while this process tries the runs out, and get no work until then.
    with _workers(plan, trials, scheduler) as workers, progress_bar("Sweeping") as progress:
        plan.try_out(trials)
        for note in plan.notes:
            _say(note)
        for done, (trial, result) in enumerate(results_from(workers, trials), 1):
            ledger.add(trial, result)
            progress(done / len(trials))


def _workers(
    plan: Plan, trials: list[Trial], scheduler: str | None
) -> AbstractContextManager[Workers]:
    supplies = {trial.reading: plan.supplies[trial.reading] for trial in trials}
    if scheduler is None:
        from learnscope.runs.sweep.local import local_workers

        return local_workers(supplies, len(trials))
    from learnscope.runs.sweep.cluster import cluster_workers

    return cluster_workers(scheduler, supplies)


def _summary(keys: tuple[str, ...], groups: Mapping[Cells, Results]) -> str:
    columns = [*scores_in(groups.values()), "steps"]
    lines = [[*keys, "runs", *(name.replace("_", " ") for name in columns), "diverged"]]
    for cells, rows in groups.items():
        spreads = [_spread(rows, column) for column in columns]
        lines.append([*cells, f"{len(rows):,}", *spreads, f"{sum(map(has_diverged, rows)):,}"])
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)


def _spread(rows: Results, column: str) -> str:
    """The median, then the least and the most."""

    def spell(value: float) -> str:
        if column == "steps":
            return f"{value:,.1f}".removesuffix(".0")
        return percent(value) if column.endswith("accuracy") else f"{value:.4g}"

    spread = spread_of(rows, column)
    return "{} ({}–{})".format(*map(spell, spread)) if spread else "–"
