"""Networks on MNIST, against PyTorch on the CPU."""

import statistics
from collections.abc import Iterator
from itertools import product
from unittest import mock

import numba
import torch

from benchmarks.measuring import Result, duration, seconds
from benchmarks.torch_peer import Peer
from learnscope.base.crew import thread_count
from learnscope.data.images.mnist import is_downloaded
from learnscope.data.prepared import Part
from learnscope.models.schedules import ALL_SCHEDULES, scheduled_rate
from learnscope.runs.experiment import Values
from learnscope.runs.ladder import RUNGS, our_result
from learnscope.runs.opening import experiment_for
from learnscope.runs.run import Run
from learnscope.runs.start import Start, begin

Options = tuple[torch.memory_format, bool, int]
"""PyTorch's memory format, whether its optimiser is fused, and its threads."""


def _train_peer(
    start: Start, options: Options, most_steps: int | None = None
) -> tuple[float, Peer]:
    """The seconds that it took, from images that are already tensors."""
    torch.set_num_threads(options[2])
    run, values = Run(start), start.experiment.values
    peer, (pixels, classes, rows) = Peer(run, *options[:2]), run.source.scored(0)[Part.TRAIN]
    rows = rows[: most_steps and most_steps * values["training.batch_size"]]
    images, labels = peer.images(pixels[rows]), torch.from_numpy(classes[rows]).long()
    schedule = ALL_SCHEDULES.index(values["training.schedule"])
    rate_at = scheduled_rate.py_func  # type: ignore[attr-defined]

    def train() -> None:
        passes = (torch.randperm(len(labels)) for _ in range(values["training.epochs"]))
        batches = [some for order in passes for some in order.split(values["training.batch_size"])]
        for t, some in enumerate(batches[:most_steps]):
            for group in peer.optimiser.param_groups:
                group["lr"] = rate_at(values["training.learning_rate"], schedule, t, len(batches))
            peer.step(images[some], labels[some])

    return seconds(train), peer


def _contest(work: str, what: str, changes: Values, target: float, least: float = 0) -> Result:
    start, cores = begin(experiment_for(what, changes)), torch.get_num_threads()
    Run(start).advance(2)
    every = product((torch.contiguous_format, torch.channels_last), (False, True), {1, cores})
    best = min(every, key=lambda options: min(_train_peer(start, options, 60)[0] for _ in "ab"))
    mine, theirs, runs = [], [], list[Run]()

    def ours() -> None:
        runs[:] = [run := Run(start)]
        run.advance(run.learner.steps_within(run.learner.planned or 0))

    for _ in range(3):
        mine.append(seconds(ours))
        took, peer = _train_peer(start, best)
        theirs.append(took)
    torch.set_num_threads(cores)
    pixels, labels, rows = test = runs[0].source.scored(0)[Part.TEST]
    with torch.no_grad():
        guesses = peer.network(peer.images(pixels[rows])).argmax(1).numpy()
    accuracy, peers = runs[0].learner.measure(test)["accuracy"], (guesses == labels[rows]).mean()
    own, other = statistics.median(mine), statistics.median(theirs)
    detail = f"{duration(own)} against {duration(other)}; {accuracy:.2%} and {peers:.2%} right"
    met = other / own >= target and accuracy >= least
    return Result(work, f"{other / own:.3g}×", f"{target:g}×", met, detail)


def digits() -> Iterator[Result]:
    if not is_downloaded():
        yield Result("MNIST", "not run", "", False, "`learnscope train mnist` downloads it")
        return
    for name, maps, targets in (
        ("784-100-10", [], {10: 5.0, 128: 2.0}),
        ("C20-C40-100", [20, 40], {10: 2.5, 64: 2.5}),
    ):
        for batch, target in targets.items():
            changes = {
                "model.convolutions": maps,
                "training.batch_size": batch,
                "training.epochs": 1,
                "training.learning_rate": 0.03,
            }
            yield _contest(f"MNIST {name} epoch, batch {batch}", "mnist", changes, target)
    yield _contest("`digits-fast`", "digits-fast", {}, 2.5, least=0.99)
    yield _best_against_rung_7()


def _gain_from_cores(start: Start, steps: int = 1000) -> float:
    """How many times faster these steps are on all cores than on one."""

    def on(threads: int) -> float:
        with mock.patch.object(numba.config, "NUMBA_NUM_THREADS", threads):
            run = Run(start)
            return seconds(lambda: run.advance(steps))

    return statistics.median(on(1) / on(thread_count()) for _ in range(5))


def _best_against_rung_7() -> Result:
    """Rung 7 takes half an hour, so its recorded time on one core stands in for another run."""
    seventh = next(our_result(rung) for rung in RUNGS if rung.name == "digits-7")
    assert seventh
    gain = max(_gain_from_cores(begin(experiment_for("digits-7", {}))), 1)
    run, theirs = Run(begin(experiment_for("digits-best", {}))), seventh[1] / gain
    ours = seconds(lambda: run.advance(run.learner.steps_within(run.learner.planned or 0)))
    accuracy = run.learner.measure(run.source.scored(0)[Part.TEST])["accuracy"]
    detail = f"{duration(ours)} against {duration(theirs)}; {accuracy:.2%} right"
    detail += f"; rung 7 gains {gain:.2f}× from the other cores"
    met = theirs / ours >= 10 and accuracy >= 0.996
    return Result("`digits-best` against rung 7", f"{theirs / ours:.3g}×", "10×", met, detail)
