"""Weighted sums of rows, leaving out the rows whose weight is zero.

Most pixels are blank, ReLU and dropout silence most neurons, and pooling passes an error back to
one place in four. A general matrix product would multiply all those zeros; listing the other terms
first does a fraction of the work.
"""

import numpy as np

from learnscope.base.arrays import Singles
from learnscope.base.compiler import inlined, kernel
from learnscope.base.simd import Lanes, add_times, added_up, load, store, zeros
from learnscope.models.network.images.batch import ImageBatch, Terms
from learnscope.models.network.shape import DELTA, FIRST_UNIT, SIZE, Shape

NEGLIGIBLE = np.float32(1e-15)
"""Far below what float32 can add to a weight, and far above the denormals that are so slow."""


@inlined
def add_term(terms: Terms, count: int, factor: float, place: int) -> int:
    """Returns the new count. Always writing it spares the processor a guess. NaN is kept."""
    terms.factors[np.uint64(count)] = factor
    terms.places[np.uint64(count)] = place
    return count + (not abs(factor) <= NEGLIGIBLE)


@inlined
def _add_stretch(
    like: Lanes, into: Singles, at: int, source: Singles, terms: Terms, count: int
) -> None:
    total = load(like, into, at)
    for t in range(count):
        total = add_times(total, terms.factors[t], load(like, source, terms.places[t] + at))
    store(into, at, total, len(into) - at)


@inlined
def add_rows(into: Singles, source: Singles, terms: Terms, count: int) -> None:
    """`into` += Σ factor × source[place : place + len(into)]."""
    at = 0
    while len(into) - at > 40:
        _add_stretch(zeros(64), into, at, source, terms, count)
        at += 64
    if len(into) - at > 16:
        _add_stretch(zeros(40), into, at, source, terms, count)
    elif len(into) > at:
        _add_stretch(zeros(16), into, at, source, terms, count)


@inlined
def padded_dot(weights: Singles, at: int, values: Singles) -> float:
    """Σ weights[at + i] × values[i]. Zeros must follow `values`, up to a multiple of 16."""
    long = zeros(32)
    short = zeros(16)
    whole = len(values) // 32 * 32
    for i in range(0, whole, 32):
        long = add_times(long, load(long, values, i), load(long, weights, at + i))
    for i in range(whole, len(values), 16):
        short = add_times(short, load(short, values, i), load(short, weights, at + i))
    return added_up(short) + added_up(long) if whole else added_up(short)


@inlined
def has_error(batch: ImageBatch, shape: Shape, sample: int) -> bool:
    """Late in training most images are answered perfectly, and have nothing to pass back."""
    delta = batch.flat[sample, DELTA][shape.layers[-1, FIRST_UNIT] :]
    found = False
    for k in range(shape.layers[-1, SIZE]):
        found |= delta[k] != 0
    return found


@inlined
def _add_columns(
    like: Lanes,
    into: Singles,
    source: Singles,
    gaps: tuple[int, int],
    at: int,
    wanted: int,
    terms: Terms,
    count: int,
) -> None:
    """Some columns of all five lines of a patch, each line's total in registers of its own."""
    out, gap = gaps
    a = b = c = d = e = like
    for t in range(count):
        factor = terms.factors[t]
        place = terms.places[t] + at
        a = add_times(a, factor, load(like, source, place))
        b = add_times(b, factor, load(like, source, place + gap))
        c = add_times(c, factor, load(like, source, place + 2 * gap))
        d = add_times(d, factor, load(like, source, place + 3 * gap))
        e = add_times(e, factor, load(like, source, place + 4 * gap))
    store(into, at, add_times(load(like, into, at), 1, a), wanted)
    store(into, at + out, add_times(load(like, into, at + out), 1, b), wanted)
    store(into, at + 2 * out, add_times(load(like, into, at + 2 * out), 1, c), wanted)
    store(into, at + 3 * out, add_times(load(like, into, at + 3 * out), 1, d), wanted)
    store(into, at + 4 * out, add_times(load(like, into, at + 4 * out), 1, e), wanted)


@kernel
def add_patches(
    into: Singles, source: Singles, gaps: tuple[int, int], line: int, terms: Terms, count: int
) -> None:
    """As `add_rows`, for patches of five lines of `line` numbers.

    `gaps` is the distance from one line to the next, in `into` and in `source`.
    """
    at = 0
    while line - at > 8:
        _add_columns(zeros(16), into, source, gaps, at, line - at, terms, count)
        at += 16
    if line > at:
        _add_columns(zeros(8), into, source, gaps, at, line - at, terms, count)
