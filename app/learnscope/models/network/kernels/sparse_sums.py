"""Weighted sums of rows, leaving out the rows whose weight is zero.

Most pixels are blank, ReLU and dropout silence most neurons, and pooling passes an error back to
one place in four. A general matrix product would multiply all those zeros; listing the other terms
first does a fraction of the work.
"""

from typing import NamedTuple

import numpy as np

from learnscope.base.arrays import Index, Singles
from learnscope.base.compiler import inlined, kernel, spliced
from learnscope.base.simd import Vector, added_up, load, store, zeros

NEGLIGIBLE = np.float32(1e-15)
"""Far below what float32 can add to a weight, and far above the denormals that are so slow."""


class Terms(NamedTuple):
    """A sum in the making: factors[t] × the row that starts at places[t], for t below `length`."""

    factors: Singles
    places: Index
    length: int


@inlined
def empty_sum(scratch: Terms) -> Terms:
    return Terms(scratch.factors, scratch.places, 0)


@inlined
def plus(terms: Terms, factor: float, place: int) -> Terms:
    """Writing even a term that is left out spares the processor a guess. NaN is kept."""
    terms.factors[np.uint64(terms.length)] = factor
    terms.places[np.uint64(terms.length)] = place
    is_kept = not abs(factor) <= NEGLIGIBLE
    return Terms(terms.factors, terms.places, terms.length + is_kept)


@inlined
def _add_stretch(like: Vector, into: Singles, at: int, source: Singles, terms: Terms) -> None:
    total = load(like, into, at)
    for t in range(terms.length):
        total += load(like, source, terms.places[t] + at) * terms.factors[t]
    store(into, at, total, len(into) - at)


@spliced
def add_rows(into: Singles, source: Singles, terms: Terms) -> None:
    """`into` += Σ factor × source[place : place + len(into)]."""
    at = 0
    while len(into) - at > 40:
        _add_stretch(zeros(64), into, at, source, terms)
        at += 64
    if len(into) - at > 16:
        _add_stretch(zeros(40), into, at, source, terms)
    elif len(into) > at:
        _add_stretch(zeros(16), into, at, source, terms)


@inlined
def padded_dot(weights: Singles, at: int, values: Singles) -> float:
    """Σ weights[at + i] × values[i]. Zeros must follow `values`, up to a multiple of 16."""
    long = zeros(32)
    short = zeros(16)
    whole = len(values) // 32 * 32
    for i in range(0, whole, 32):
        long += load(long, weights, at + i) * load(long, values, i)
    for i in range(whole, len(values), 16):
        short += load(short, weights, at + i) * load(short, values, i)
    if whole:
        return added_up(short) + added_up(long)
    return added_up(short)


@inlined
def _add_columns(
    like: Vector,
    into: Singles,
    into_stride: int,
    source: Singles,
    source_stride: int,
    at: int,
    count: int,
    terms: Terms,
) -> None:
    """Some columns of all five lines of a patch, each line's total in registers of its own."""
    line0 = line1 = line2 = line3 = line4 = like
    for t in range(terms.length):
        factor = terms.factors[t]
        place = terms.places[t] + at
        line0 += load(like, source, place) * factor
        line1 += load(like, source, place + source_stride) * factor
        line2 += load(like, source, place + 2 * source_stride) * factor
        line3 += load(like, source, place + 3 * source_stride) * factor
        line4 += load(like, source, place + 4 * source_stride) * factor
    for line in (line0, line1, line2, line3, line4):
        store(into, at, load(like, into, at) + line, count)
        at += into_stride


@kernel
def add_patches(
    into: Singles, into_stride: int, source: Singles, source_stride: int, width: int, terms: Terms
) -> None:
    """As `add_rows`, for patches of five lines of `width` numbers, a stride apart."""
    at = 0
    while width - at > 8:
        _add_columns(zeros(16), into, into_stride, source, source_stride, at, width - at, terms)
        at += 16
    if width > at:
        _add_columns(zeros(8), into, into_stride, source, source_stride, at, width - at, terms)
