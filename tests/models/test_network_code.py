"""What a network shows of itself: the functions behind a step, and the step's rows."""

import inspect

import numpy as np
import pytest
from builders import run_of

from learnscope.models.network.gradient_descent import train
from learnscope.runs.events import Change

DENSE = ["forward", "backward", "find_gradient"]
CONVOLUTION = ["convolve_and_pool", "convolve", "max_pool", "add_kernel_gradient"]


def names(run):
    return [function.__name__ for function in run.learner.code()]


def test_the_code_follows_the_live_settings():
    run = run_of(model_kind="network", data_source="moons")
    assert names(run) == [*DENSE, "adam"]
    for optimiser in ("sgd", "momentum", "rmsprop"):
        run.apply(Change({"training.optimizer": optimiser, "training.dropout": 0.2}))
        assert names(run) == [*DENSE, optimiser, "drop_out"]


@pytest.mark.parametrize(
    ("convolutions", "more"), [([], []), ([2], CONVOLUTION), ([2, 2], [*CONVOLUTION, "pass_back"])]
)
def test_images_add_the_convolution_and_every_function_fits_a_screen(convolutions, more):
    run = run_of(data_source="mnist-sample", model_convolutions=convolutions)
    assert names(run) == [*DENSE, "sgd", *more]
    assert max(len(inspect.getsourcelines(f)[0]) for f in run.learner.code()) <= 20


def test_the_rows_can_be_checked_from_one_another():
    run = run_of(
        model_kind="network",
        data_source="moons",
        model_hidden=[2],
        training_batch_size=1,
        training_optimizer="sgd",
    )
    run.advance(3)
    before = {row.name: row.value for row in run.learner.explain().rows()}
    run.advance(1)
    rows = list(run.learner.explain().rows())
    now = {row.name: row.value for row in rows}
    assert len(now) == len(rows) and now.keys() == before.keys()

    hidden, output = "layer 1 neuron 2", "layer 2 neuron 1"
    products = [before[f"{hidden} from {i}"] * now[f"first sample input {i}"] for i in (1, 2)]
    assert now[f"{hidden} sum"] == pytest.approx(sum(products) + before[f"{hidden} bias"])
    assert now[f"{hidden} output"] == pytest.approx(np.tanh(now[f"{hidden} sum"]))
    assert now[f"{output} δ"] == pytest.approx(now[f"{output} output"] - now["first sample target"])
    slope = 1 - now[f"{hidden} output"] ** 2
    delta = slope * before[f"{output} from 2"] * now[f"{output} δ"]
    assert now[f"{hidden} δ"] == pytest.approx(delta)
    weight = f"{hidden} from 1"
    gradient = delta * now["first sample input 1"]
    assert now[weight] == pytest.approx(before[weight] - now["rate"] * gradient)


@pytest.mark.parametrize("source", ["moons", "penguins", "line"])
def test_explaining_a_step_needs_no_compile_of_its_own(source):
    run = run_of(model_kind="network", data_source=source)
    run.advance(1)
    compiled = len(train.signatures)
    assert run.learner.explain().work.any()
    assert len(train.signatures) == compiled
