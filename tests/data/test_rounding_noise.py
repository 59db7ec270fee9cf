"""Scaling leaves rounding errors small, and real differences whole."""

import numpy as np
import pytest
from builders import dataset_of

import learnscope
from learnscope.data.encoder import Encoder


def scaled(column):
    dataset = dataset_of(np.array(column)[:, None], np.arange(len(column)) % 2)
    encoder = Encoder.fit(dataset, np.arange(len(column)), scale=True, centre=True)
    return encoder.encode(dataset.values)


@pytest.mark.parametrize("kind", ["network", "perceptron", "delta"])
@pytest.mark.parametrize("k", [0.29, 0.31])
def test_a_column_that_is_constant_but_for_rounding_decides_nothing(kind, k):
    rows = [[0.3, 1], [0.1 + 0.2, 2], [0.3, 8], [0.1 + 0.2, 9]]
    run = learnscope.Run(rows, list("aabb"), kind=kind).advance()
    assert run.predict([[k, 1], [k, 9]]).tolist() == ["a", "b"]


@pytest.mark.parametrize(
    "column",
    [
        [0.3, 0.1 + 0.2],
        [-0.3, -0.299999999999999],
        [1.0, 0.9999999999999999, 1.0000000000000002],
        [0.3 * 1e20, (0.1 + 0.2) * 1e20],
        [0.3 * 1e-20, (0.1 + 0.2) * 1e-20],
        [0.0, 0.1 + 0.2 - 0.3],
    ],
)
def test_rounding_errors_stay_small(column):
    assert column[0] != column[1]
    assert np.abs(scaled(column)).max() < 1e-13


@pytest.mark.parametrize(
    "column",
    [
        [1.7e9, 1.7e9 + 0.001],
        [1.7e15, 1.7e15 + 1],
        [1.7e18, 1.7e18 + 1e6],
        [1.6e-19, 3.2e-19],
        [0.0, 1e-15],
        [1.0, 1.000000000001],
    ],
)
def test_small_real_differences_are_scaled_up(column):
    assert scaled(column).std() == pytest.approx(1)
