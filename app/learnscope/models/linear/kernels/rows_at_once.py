"""Weighing `LANES` short rows at once, to find how many in a row a neuron surely gets right.

A row is surely right if its sum is on the right side of zero by more than rounding could account
for. So the sum may be added up in the quickest order, and no result depends on that order.
"""

from collections.abc import Callable
from functools import reduce
from typing import Any

import numba
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic

from learnscope.base.arrays import Floats, Index, Labels
from learnscope.models.linear.kernels import registers
from learnscope.models.linear.kernels.registers import INDEX, LANES, NUMBERS

ROUNDING = 2.0**-50
"""Two orders of adding n terms differ by less than n × this × Σ |term|, with room to spare."""
UNDERFLOW = 1e-300
"""Among smaller numbers than this, that bound fails."""


class _Batch:
    """Writes the instructions that find `LANES` rows: `inputs[order[at : at + LANES]]`."""

    def __init__(self, context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        self.inputs, self.labels, order, *_ = registers.arrays(
            context, builder, signature, arguments
        )
        places = [builder.add(arguments[3], INDEX(lane)) for lane in range(LANES)]
        self.rows = [
            builder.zext(builder.load(builder.gep(order.data, [p])), INDEX) for p in places
        ]
        self.width = builder.extract_value(self.inputs.shape, 1)
        self.offsets = [builder.mul(row, self.width) for row in self.rows]
        # Where the last register of a row starts. That one may be only partly filled.
        self.last = builder.and_(builder.sub(self.width, INDEX(1)), INDEX(-LANES))


def _sums(builder: Any, batch: _Batch, w: Any) -> tuple[Any, Any]:
    """Σ wᵢxᵢ for each row, and Σ |wᵢxᵢ| over all the rows."""
    sums = [cgutils.alloca_once_value(builder, NUMBERS(None)) for _ in batch.rows]
    size = cgutils.alloca_once_value(builder, NUMBERS(None))

    def add(weights: Any, rows: list[Any]) -> None:
        for total, x in zip(sums, rows, strict=True):
            builder.store(registers.multiply_add(builder, weights, x, builder.load(total)), total)
        x_size = reduce(builder.fadd, [registers.absolute(builder, x) for x in rows])
        w_size = registers.absolute(builder, weights)
        builder.store(registers.multiply_add(builder, w_size, x_size, builder.load(size)), size)

    with registers.starts(builder, batch.last) as at:
        places = [builder.add(offset, at) for offset in batch.offsets]
        rows = [registers.load(builder, batch.inputs, place) for place in places]
        add(registers.load(builder, w, at), rows)
    left = builder.sub(batch.width, batch.last)
    places = [builder.add(offset, batch.last) for offset in batch.offsets]
    rows = [registers.load_first(builder, batch.inputs, place, left) for place in places]
    add(registers.load(builder, w, batch.last), rows)
    by_row = registers.totals(builder, [builder.load(total) for total in sums])
    return by_row, registers.totals(builder, [builder.load(size)])


def _count_sure(
    typing_context: object,
    inputs: Any,
    labels: Any,
    order: Any,
    at: Any,
    w: Any,
    bias: Any,
    own: Any,
) -> Any:
    def generate(context: Any, builder: Any, signature: object, arguments: Any) -> Any:
        batch = _Batch(context, builder, signature, arguments)
        weights = registers.arrays(context, builder, signature, arguments)[-1]
        sums, size = _sums(builder, batch, weights)
        bias = registers.repeated(builder, arguments[5])
        h = builder.fadd(sums, bias)
        size = builder.fadd(size, registers.absolute(builder, bias))
        terms = builder.sitofp(builder.add(batch.width, INDEX(1)), ir.DoubleType())
        rounding = builder.fmul(registers.repeated(builder, terms), NUMBERS(ROUNDING))
        doubt = registers.multiply_add(builder, size, rounding, NUMBERS(UNDERFLOW))

        own = registers.repeated(builder, arguments[6])
        classes = own
        for lane, row in enumerate(batch.rows):
            label = builder.load(builder.gep(batch.labels.data, [row]))
            classes = builder.insert_element(classes, label, INDEX(lane))
        margin = builder.select(builder.icmp_signed("==", classes, own), h, builder.fneg(h))
        return registers.leading(builder, builder.fcmp_ordered(">", margin, doubt))

    return numba.int64(inputs, labels, order, numba.int64, w, numba.float64, labels.dtype), generate


def _fetch_together(builder: Any, batch: _Batch) -> None:
    """Everything from the first row to the last, which takes the fewest instructions."""
    first = batch.offsets[0]
    length = builder.sub(builder.add(batch.offsets[-1], batch.width), first)
    with registers.starts(builder, length) as at:
        registers.prefetch(builder, batch.inputs, builder.add(first, at))


def _fetch_apart(builder: Any, inputs: Any, labels: Any, rows: list[Any]) -> None:
    width = builder.extract_value(inputs.shape, 1)
    offsets = [builder.mul(row, width) for row in rows]
    with registers.starts(builder, width) as at:
        for offset in offsets:
            registers.prefetch(builder, inputs, builder.add(offset, at))
    end = builder.sub(width, INDEX(1))  # which may lie in one more cache line
    for row, offset in zip(rows, offsets, strict=True):
        registers.prefetch(builder, inputs, builder.add(offset, end))
        registers.prefetch(builder, labels, row)


def _fetch_row(typing_context: object, inputs: Any, labels: Any, row: Any) -> Any:
    def generate(context: Any, builder: Any, signature: object, arguments: Any) -> Any:
        found = registers.arrays(context, builder, signature, arguments)
        _fetch_apart(builder, found[0], found[1], [arguments[2]])
        return context.get_dummy_value()

    return numba.void(inputs, labels, numba.int64), generate


def _fetch(typing_context: object, inputs: Any, labels: Any, order: Any, at: Any) -> Any:
    def generate(context: Any, builder: Any, signature: object, arguments: Any) -> Any:
        batch = _Batch(context, builder, signature, arguments)
        span = builder.sub(batch.rows[-1], batch.rows[0])
        in_order = builder.icmp_unsigned("<", span, INDEX(2 * LANES))  # a few may be held out
        with builder.if_else(in_order) as (together, apart):
            with together:
                _fetch_together(builder, batch)
            with apart:
                _fetch_apart(builder, batch.inputs, batch.labels, batch.rows)
        return context.get_dummy_value()

    return numba.void(inputs, labels, order, numba.int64), generate


surely_right: Callable[[Floats, Labels, Index, int, Floats, float, int], int] = intrinsic(
    _count_sure
)
"""`(inputs, labels, order, at, w, bias, own_class)`: how many of the batch, from its first row on,
the neuron surely gets right. `w` must be padded."""
prefetch_row: Callable[[Floats, Labels, int], None] = intrinsic(_fetch_row)
"""`(inputs, labels, row)`: start fetching a row that will be needed soon."""
prefetch_batch: Callable[[Floats, Labels, Index, int], None] = intrinsic(_fetch)
"""`(inputs, labels, order, at)`: start fetching a batch that will be needed soon."""
