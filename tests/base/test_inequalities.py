"""The shortest solution of linear inequalities, against scipy's solvers."""

import numpy as np
import pytest
from scipy.optimize import linprog, nnls

from learnscope.base.inequalities import shortest_solution


@pytest.mark.parametrize("shape", ["general", "tied", "redundant"])
def test_it_finds_the_shortest_solution_just_when_there_is_one(shape):
    random = np.random.default_rng(0)
    verdicts = set()
    for _ in range(40):
        width = random.integers(1, 12)
        rows = random.uniform(-1, 1, (random.integers(2, 4 * width + 4), width))
        if shape == "tied":
            rows = rows.round()
        if shape == "redundant":
            rows = np.hstack([rows, rows[:, :1]])
        floors = (random.random(len(rows)) < 0.8).astype(float)
        w = shortest_solution(rows, floors)
        program = linprog(np.zeros(rows.shape[1]), -rows, -floors, bounds=(None, None))
        assert (w is not None) == program.success
        verdicts.add(program.success)
        if w is not None:
            shortfalls = floors - rows @ w
            assert shortfalls.max() < 1e-7
            # It is the shortest if it is a sum of the rows that it only just meets.
            tight = np.vstack([rows[shortfalls > -1e-7], np.zeros(len(w))])
            assert nnls(tight.T, w)[1] < 1e-7
    assert verdicts == {True, False}


def test_a_very_narrow_gap_is_told_from_an_overlap():
    def between(gap):
        return shortest_solution(np.array([[0.5 + gap, 1], [-0.5, -1]]), np.ones(2))

    assert between(1e-9)[0] == pytest.approx(2e9, rel=1e-5)
    assert between(0) is None
