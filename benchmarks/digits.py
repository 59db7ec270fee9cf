"""Networks on MNIST, against PyTorch on the CPU."""

import statistics
import time
from collections.abc import Iterator
from itertools import product

import numpy as np
import torch

from benchmarks.measuring import Result, duration, seconds
from benchmarks.torch_peer import Peer
from learnscope.data.images.mnist import is_downloaded
from learnscope.data.prepared import Part
from learnscope.models.schedules import ALL_SCHEDULES, scheduled_rate
from learnscope.runs.experiment import Values
from learnscope.runs.opening import experiment_for
from learnscope.runs.run import Run
from learnscope.runs.start import Start, begin

Options = tuple[torch.memory_format, bool, int]
"""PyTorch's memory format, whether its optimiser is fused, and its threads."""
NEEDS_MNIST = Result("MNIST", "not run", "", False, "`learnscope train mnist` downloads it")


def _train_ours(start: Start) -> tuple[float, Run]:
    began, run = time.perf_counter(), Run(start)
    run.advance(run.learner.steps_within(run.learner.planned or 0))
    return time.perf_counter() - began, run


def _train_peer(
    start: Start, options: Options, most_steps: int | None = None
) -> tuple[float, Peer]:
    """The seconds that it took on our own batches, from images that are already tensors."""
    torch.set_num_threads(options[2])
    run, values = Run(start), start.experiment.values
    peer, (pixels, classes, rows) = Peer(run, *options[:2]), run.source.scored(0)[Part.TRAIN]
    images, labels = peer.images(pixels), torch.from_numpy(classes).long()
    passes = [run.source.upcoming(at * len(rows)).chosen for at in range(values["training.epochs"])]
    batches = [
        some
        for order in passes
        for some in torch.from_numpy(order.astype(np.int64)).split(values["training.batch_size"])
    ]
    schedule = ALL_SCHEDULES.index(values["training.schedule"])
    rate_at = scheduled_rate.py_func  # type: ignore[attr-defined]

    def train() -> None:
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
    mine, theirs = [], []
    for _ in range(5):
        took, run = _train_ours(start)
        mine.append(took)
        took, peer = _train_peer(start, best)
        theirs.append(took)
    torch.set_num_threads(cores)
    pixels, labels, rows = test = run.source.scored(0)[Part.TEST]
    with torch.no_grad():
        guesses = peer.network(peer.images(pixels[rows])).argmax(1).numpy()
    accuracy, peers = run.learner.measure(test)["accuracy"], (guesses == labels[rows]).mean()
    own, other = statistics.median(mine), statistics.median(theirs)
    detail = f"{duration(own)} against {duration(other)}; {accuracy:.2%} and {peers:.2%} right"
    met = other / own >= target and accuracy >= least
    return Result(work, f"{other / own:.3g}×", f"{target:g}×", met, detail)


def digits() -> Iterator[Result]:
    if not is_downloaded():
        yield NEEDS_MNIST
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


def best_digits() -> Iterator[Result]:
    """Both are trained in full, once: late steps cost less, so no part can stand for the whole."""
    if not is_downloaded():
        yield NEEDS_MNIST
        return
    times, accuracies = [], []
    for name in ("digits-best", "digits-7"):
        start = begin(experiment_for(name, {}))
        Run(start).advance(2)
        took, run = _train_ours(start)
        times.append(took)
        accuracies.append(run.learner.measure(run.source.scored(0)[Part.TEST])["accuracy"])
    (ours, theirs), (mine, other) = times, accuracies
    detail = f"{duration(ours)} against {duration(theirs)}; {mine:.2%} and {other:.2%} right"
    met = theirs / ours >= 10 and mine >= 0.996
    yield Result("`digits-best` against rung 7", f"{theirs / ours:.3g}×", "10×", met, detail)
