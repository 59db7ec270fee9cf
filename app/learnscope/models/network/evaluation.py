"""The loops that only go forward."""

from learnscope.base.arrays import Floats, Index, Reals
from learnscope.base.compiler import kernel
from learnscope.models.network.layouts import AnyBatch, load_inputs, shard
from learnscope.models.network.losses import activate_outputs, largest, loss_of
from learnscope.models.network.passes import forward
from learnscope.models.network.shape import FIRST_UNIT, SIZE, SUM, Shape


@kernel
def score(
    shape: Shape, weights: Reals, batch: AnyBatch, inputs: Reals, labels: Floats, rows: Index
) -> tuple[float, int]:
    """The total loss, and how many rows get the right class."""
    work = batch.work
    outputs = shape.layers[-1, SIZE]
    first = shape.layers[-1, FIRST_UNIT]
    loss = 0.0
    right = 0
    for start in range(0, len(rows), work.shape[2]):
        some = rows[start : start + work.shape[2]]
        load_inputs(batch, shape, inputs, some)
        forward(shape, weights, batch, 0.0)
        for s in range(len(some)):
            loss += loss_of(shape.head, work, first, outputs, s, labels[some[s]])
            guess = largest(work, first, outputs, s) + (outputs == 1 and work[SUM, first, s] >= 0)
            right += guess == labels[some[s]]
    return loss, right


@kernel
def evaluate(
    shape: Shape,
    weights: Reals,
    batch: AnyBatch,
    inputs: Reals,
    rows: Index,
    sheet: int,
    first: int,
    into: Floats,
) -> None:
    """Copy some units of one sheet into `into`, which is (units, rows)."""
    for start in range(0, len(rows), batch.work.shape[2]):
        some = rows[start : start + batch.work.shape[2]]
        load_inputs(batch, shape, inputs, some)
        forward(shape, weights, shard(batch, 0, len(some)), 0.0)
        for unit in range(len(into)):
            source = batch.work[sheet, first + unit]
            target = into[unit][start:]
            for s in range(len(some)):
                target[s] = source[s]


@kernel
def judge(head: int, work: Floats, labels: Floats, losses: Floats) -> None:
    """From a last layer's SUM sheet to its OUTPUT sheet, and each sample's loss."""
    activate_outputs(head, work, 0, work.shape[1])
    for s in range(len(labels)):
        losses[s] = loss_of(head, work, 0, work.shape[1], s, labels[s])
