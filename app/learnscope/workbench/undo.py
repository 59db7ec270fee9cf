"""Earlier and later states of the bench, within a memory budget."""

from learnscope.runs.run import Record

State = tuple[Record, ...]

DEPTH = 100
BUDGET = 256 * 2**20
"""Bytes that only undo keeps alive. The latest step is kept whatever its size."""


def _sizes(state: State) -> dict[int, int]:
    """The large things in a state, by identity: most are shared between states."""
    sizes: dict[int, int] = {}
    for record in state:
        prepared, history = record.start.prepared, record.history
        sizes |= {id(array): array.nbytes for array in (prepared.inputs, prepared.dataset.values)}
        if history.snapshot_bytes * len(history.checkpoints) > BUDGET / DEPTH:
            sizes |= {id(kept.snapshot): history.snapshot_bytes for kept in history.checkpoints}
    return sizes


class UndoStack:
    def __init__(self) -> None:
        self.past: list[State] = []
        self.future: list[State] = []

    def push(self, state: State) -> None:
        self.past.append(state)
        self.future.clear()
        latest, older = _sizes(state), dict[int, int]()
        for depth, earlier in enumerate(reversed(self.past)):
            older |= {key: size for key, size in _sizes(earlier).items() if key not in latest}
            if depth == DEPTH or sum(older.values()) > BUDGET:
                del self.past[:-depth]
                return
