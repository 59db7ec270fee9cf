"""Rows in registers, of both sizes whatever this processor has, against numpy."""

import numba
import numpy as np
import pytest

from learnscope.base import simd
from learnscope.base.simd import added_up, filled, load, store, where_greater, zeros


def _outcomes(monkeypatch, register, width, a, b):
    monkeypatch.setattr(simd, "REGISTER", register)

    @numba.njit
    def larger_of(into, a, b, count):
        x, y = load(zeros(width), a, 0), load(zeros(width), b, 0)
        row = filled(x, 0.5) + x * np.float32(3) + filled(x, 0.5)
        row += x * y
        store(into, 1, where_greater(row, y, row, y), count)
        return added_up(row)

    stored = np.full((width + 1, width + 2), -9, np.float32)
    return stored, [larger_of(into, a, b, count) for count, into in enumerate(stored)]


@pytest.mark.parametrize("width", [8, 40, 48])
def test_the_size_of_a_register_changes_no_result(monkeypatch, width):
    a, b = np.random.default_rng(width).normal(size=(2, width)).astype(np.float32)
    stored, totals = _outcomes(monkeypatch, 8, width, a, b)
    row = 1 + 3 * a + a * b
    for count, into in enumerate(stored):
        assert into[1 : count + 1] == pytest.approx(np.maximum(row, b)[:count], abs=1e-5)
        assert into[0] == -9 and (into[count + 1 :] == -9).all()
    assert totals[0] == pytest.approx(row.sum(), abs=1e-4)
    wider, wider_totals = _outcomes(monkeypatch, 16, width, a, b)
    assert wider.tobytes() == stored.tobytes() and wider_totals == totals
