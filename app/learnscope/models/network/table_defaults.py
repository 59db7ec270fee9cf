"""The network that a table gets, where nobody has chosen one.

It is wide enough to fit the table. Weight decay and early stopping keep it from fitting the noise.
"""

from collections.abc import Callable

from learnscope.data.prepared import TableSize

MANY_ROWS = 2_000
FEW_INPUTS = 2
MANY_INPUTS = 100


def hidden(table: TableSize) -> list[int]:
    """A second layer fits finer detail. It pays where rows lie close enough to show some."""
    width = 32 if table.inputs + table.classes <= 12 else 64
    if table.inputs > MANY_INPUTS:
        return [width]
    is_regression = table.classes == 0
    if table.rows >= MANY_ROWS or table.inputs <= FEW_INPUTS or is_regression:
        return [width, width]
    return [width]


def learning_rate(table: TableSize) -> float:
    """Adam moves every weight by about the rate, so a sum of many inputs needs a lower one."""
    if table.inputs > MANY_INPUTS:
        return 0.001
    if table.rows >= MANY_ROWS:
        return 0.002
    if table.inputs <= FEW_INPUTS:
        return 0.01
    return 0.003


def batch_size(table: TableSize) -> int:
    return 128 if table.rows >= MANY_ROWS else 32


def l2(table: TableSize) -> float:
    """The more rows there are, the more they are trusted over a liking for small weights."""
    # Squared errors are smaller than cross-entropies, so a smaller penalty balances them.
    strength = 2.0 if table.classes else 0.1
    penalty = strength / max(table.rows, 100)
    return float(f"{penalty:.2g}")


TABLE_DEFAULTS: dict[str, Callable[[TableSize], object]] = {
    "model.hidden": hidden,
    "model.activation": lambda table: "relu",
    "training.learning_rate": learning_rate,
    "training.batch_size": batch_size,
    "training.l2": l2,
    "training.early_stopping": lambda table: True,
}
