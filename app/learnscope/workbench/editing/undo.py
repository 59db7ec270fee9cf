"""Earlier and later states of the session, within a memory budget."""

from typing import NamedTuple

from learnscope.runs.experiment import Values
from learnscope.runs.run import Record


class State(NamedTuple):
    records: tuple[Record, ...]
    lesson_settings: tuple[Values, ...]


DEPTH = 100
BUDGET = 192 * 2**20
"""Bytes of checkpoints, and of data other than the latest step's. That step is always kept."""


def _data(state: State) -> dict[int, int]:
    """Sizes by identity: most are shared between states."""
    every = [record.start.prepared for record in state.records]
    return {
        id(a): a.nbytes for prepared in every for a in (prepared.inputs, prepared.dataset.values)
    }


def _checkpoints(state: State) -> dict[int, int]:
    """The same, where they are large enough to matter."""
    sizes: dict[int, int] = {}
    for record in state.records:
        checkpoints = record.history.checkpoints
        size = record.history.snapshot_bytes
        if size * len(checkpoints) > BUDGET / DEPTH:
            sizes |= {id(kept.snapshot): size for kept in (*checkpoints, record.now)}
    return sizes


class UndoStack:
    def __init__(self) -> None:
        self.past: list[State] = []
        self.future: list[State] = []

    def push(self, state: State) -> None:
        self.past.append(state)
        self.future.clear()
        latest = _data(state)
        held = dict[int, int]()
        for depth, earlier in enumerate(reversed(self.past)):
            held |= {key: size for key, size in _data(earlier).items() if key not in latest}
            held |= _checkpoints(earlier)
            if depth == DEPTH or sum(held.values()) > BUDGET:
                del self.past[: -max(depth, 1)]
                return
