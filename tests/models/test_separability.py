import numpy as np
import pytest
from builders import run_of, run_on
from sklearn.svm import LinearSVC

from learnscope.data.prepared import Part
from learnscope.models.learner import Stop
from learnscope.models.linear.separability import examine


def separation(run):
    rows = run.source.scored(0)[Part.TRAIN]
    return examine(rows, len(run.source.classes), run.experiment.model.has_bias)


@pytest.mark.parametrize(
    ("settings", "verdict"),
    [
        ({"data_source": "and-gate"}, (True,)),
        ({"data_source": "or-gate"}, (True,)),
        ({"data_source": "xor-gate"}, (False,)),
        ({"data_source": "and-gate", "model_bias": False}, (False,)),
        ({"data_source": "blobs", "data_noise": 0.5}, (False,)),
        ({"data_source": "iris", "data_test_share": 0}, (True, False, False)),
        ({"data_points": 200_000}, (True,)),
        ({"data_points": 200_000, "data_label_noise": 0.00002}, (False,)),
    ],
)
def test_verdicts(settings, verdict):
    assert separation(run_of(**settings)).separable == verdict


def test_a_thin_gap_far_from_the_origin_is_still_found():
    values = [[1e9 + x, 0] for x in (0, 499.99, 500.01, 1000)]
    assert separation(run_on(values, [0, 0, 1, 1])).separable == (True,)
    assert separation(run_on(values, [0, 1, 0, 1])).separable == (False,)


def test_margin_matches_a_hard_margin_svm():
    run = run_of(data_source="blobs", data_test_share=0)
    inputs, labels, _ = run.source.scored(0)[Part.TRAIN]
    augmented = np.column_stack([inputs, np.ones(len(inputs))])
    peer = LinearSVC(C=1e5, loss="hinge", fit_intercept=False, tol=1e-9, max_iter=10**6).fit(
        augmented, labels
    )
    found = separation(run)
    assert found.margin == pytest.approx(1 / np.linalg.norm(peer.coef_), rel=1e-4)
    assert found.radius == pytest.approx(np.linalg.norm(augmented, axis=1).max())


@pytest.mark.parametrize("seed", range(20))
def test_updates_stay_within_the_convergence_bound(seed):
    run = run_of(seed=seed, data_points=60, model_init="zeros")
    assert run.advance(10**8) is Stop.DONE
    assert 0 < run.learner.summary()["updates"] <= separation(run).bound
