"""The shortest w with `rows @ w >= floors`, by Goldfarb and Idnani's dual method.

Start from w = 0. Take the row that w fails worst, and move w until it just meets that row, while
the *tight* rows stay exactly met. A tight row is let go as soon as it no longer holds w back.
If w cannot move and no row can be let go, the rows contradict each other.
"""

import numpy as np

from learnscope.base.arrays import Floats

TOLERANCE = 1e-9
"""A row that falls short by less than this is met."""
_ROUNDING = 1e-14
_MOVES_PER_ROW = 20


class UndecidedError(Exception):
    """Rounding kept the method from settling."""


class _TightRows:
    def __init__(self, width: int) -> None:
        self._axes = np.zeros((0, width))
        """Perpendicular unit vectors that span the tight rows."""
        self._recipes = np.zeros((0, 0))
        """Column j says how much of each tight row makes axis j."""
        self.forces = np.zeros(0)
        """Their Lagrange multipliers: w is the sum of force × row."""

    def resolve(self, row: Floats) -> tuple[Floats, Floats]:
        """How much of each tight row it contains, and the rest, which is perpendicular to them."""
        along = self._axes @ row
        rest = row - along @ self._axes
        missed = self._axes @ rest  # by rounding
        return self._recipes @ (along + missed), rest - missed @ self._axes

    def add(self, amounts: Floats, rest: Floats, force: float) -> None:
        length = np.linalg.norm(rest)
        count = len(amounts)
        recipes = np.zeros((count + 1, count + 1))
        recipes[:count, :count] = self._recipes
        recipes[:, count] = np.append(-amounts, 1) / length
        self._recipes = recipes
        self._axes = np.vstack([self._axes, rest / length])
        self.forces = np.append(self.forces, force)

    def let_go(self, at: int) -> None:
        """Reflect the axes so that only the last needs this row, and drop both."""
        mirror = self._recipes[at].copy()
        mirror[-1] += np.copysign(np.linalg.norm(mirror), mirror[-1])
        mirror /= np.linalg.norm(mirror)
        axes = self._axes - np.outer(2 * mirror, mirror @ self._axes)
        recipes = self._recipes - np.outer(self._recipes @ mirror, 2 * mirror)
        self._axes = axes[:-1]
        self._recipes = np.delete(recipes[:, :-1], at, axis=0)
        self.forces = np.delete(self.forces, at)


def shortest_solution(rows: Floats, floors: Floats) -> Floats | None:
    """None if there is no solution. The rows' numbers should be no larger than about 1."""
    tight = _TightRows(rows.shape[1])
    w: Floats | None = np.zeros(rows.shape[1])
    for _ in range(_MOVES_PER_ROW * len(rows)):
        if w is None:
            return None
        shortfalls = floors - rows @ w
        worst = shortfalls.argmax()
        if shortfalls[worst] <= TOLERANCE + _ROUNDING * np.abs(w).sum():
            return w
        w = _moved_to_meet(rows[worst], floors[worst], w, tight)
    raise UndecidedError


def _moved_to_meet(row: Floats, floor: float, w: Floats, tight: _TightRows) -> Floats | None:
    force = 0.0
    while True:
        amounts, rest = tight.resolve(row)
        can_move = np.linalg.norm(rest) > _ROUNDING * (1 + np.abs(amounts).sum())
        to_meet = (floor - row @ w) / (rest @ rest) if can_move else np.inf
        # The new row takes over the force of those that it contains.
        relieved = np.flatnonzero(amounts > _ROUNDING)
        to_let_go = tight.forces[relieved] / amounts[relieved]
        step = float(min(to_meet, to_let_go.min(initial=np.inf)))
        if step == np.inf:
            return None
        if can_move:
            w = w + step * rest
        tight.forces -= step * amounts
        force += step
        if step == to_meet:
            tight.add(amounts, rest, force)
            return w
        tight.let_go(relieved[to_let_go.argmin()])
