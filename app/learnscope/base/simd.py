"""A vector of float32 numbers that the processor holds in registers and works on all at once.

numba turns simple loops into such instructions by itself, but it writes each running total back
to memory. These few operations let a kernel keep its totals in registers, which is several times
faster. LLVM maps them onto whatever the processor has (AVX2, AVX-512, NEON). Each element gets the
same arithmetic whatever the size of a register, so the size changes no result. The operators are
`vector + vector` and `vector + vector * factor`, where the factor is a float32 or a vector.

Nothing here checks bounds, and a whole vector is touched even if only part of it is wanted. So the
arrays must come from `with_slack`.
"""

import math
import operator
from collections.abc import Callable
from functools import reduce
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from learnscope.base.arrays import Singles
from learnscope.base.kernel_cache import FEATURES

Vector = Any
REGISTER = 16 if "+avx512f" in FEATURES.split(",") else 8
"""How many numbers the processor works on at once."""
WIDEST = 8 * REGISTER
CACHE_LINE = 16
"""How many numbers the processor fetches from memory at once."""
_INT = ir.IntType(32)


def whole_cache_lines(count: int) -> int:
    """A count of numbers, rounded up."""
    return count + -count % CACHE_LINE


def with_slack(*shape: int) -> Singles:
    """Zeros that start on a cache line, with spare room after them."""
    size = math.prod(shape)
    memory = np.zeros(size + WIDEST + CACHE_LINE, np.float32)
    start = -(memory.ctypes.data // memory.itemsize) % CACHE_LINE
    return memory[start : start + size].reshape(shape)


class _VectorType(types.Type):
    """Kept in parts: LLVM takes a single vector of 24 or 40 apart, number by number."""

    def __init__(self, width: int) -> None:
        self.size = math.gcd(width, REGISTER)
        self.part = ir.VectorType(ir.FloatType(), self.size)
        self.parts = range(width // self.size)
        self.in_llvm = ir.ArrayType(self.part, len(self.parts))
        super().__init__(f"Vector({len(self.parts)} x {self.size})")


register_model(_VectorType)(lambda owner, kind: models.PrimitiveModel(owner, kind, kind.in_llvm))


def _picked(builder: Any, part: Any, elements: list[int]) -> Any:
    return builder.shuffle_vector(part, part, ir.VectorType(_INT, len(elements))(elements))


def _repeated(builder: Any, value: Any, like: Any) -> Any:
    one = builder.insert_element(ir.VectorType(value.type, like.size)(None), value, _INT(0))
    return _picked(builder, one, [0] * like.size)


def _spread(builder: Any, value: Any, like: Any) -> Any:
    return cgutils.pack_array(builder, [_repeated(builder, value, like)] * len(like.parts))


def _addresses(context: Any, builder: Any, kind: Any, array: Any, at: Any, like: Any) -> list[Any]:
    start = builder.gep(context.make_array(kind)(context, builder, array).data, [at])
    first = builder.bitcast(start, like.part.as_pointer())
    return [builder.gep(first, [_INT(part)]) for part in like.parts]


def _each_part(builder: Any, operation: Callable[..., Any], *rows: Any) -> Any:
    parts = zip(*(cgutils.unpack_tuple(builder, row) for row in rows), strict=True)
    return cgutils.pack_array(builder, [operation(*part) for part in parts])


def _zeros(typing_context: object, width: Any) -> Any:
    kind = _VectorType(width.literal_value)
    return kind(width), lambda *_: kind.in_llvm(None)


def _filled(typing_context: object, like: Any, number: object) -> Any:
    def generate(context: Any, builder: Any, signature: object, arguments: Any) -> Any:
        return _spread(builder, arguments[1], like)

    return like(like, numba.float32), generate


def _load(typing_context: object, like: Any, array: object, at: object) -> Any:
    def generate(context: Any, builder: Any, signature: object, arguments: Any) -> Any:
        addresses = _addresses(context, builder, array, arguments[1], arguments[2], like)
        return cgutils.pack_array(builder, [builder.load(each, align=4) for each in addresses])

    return like(like, array, numba.int64), generate


def _store(typing_context: object, array: object, at: object, row: Any, count: object) -> Any:
    def generate(context: Any, builder: Any, signature: object, arguments: Any) -> Any:
        values, start, new, wanted = arguments
        size = row.size
        for part, address in enumerate(_addresses(context, builder, array, values, start, row)):
            ours = builder.extract_value(new, part)
            left = builder.sub(wanted, _INT(size * part))
            fits = builder.icmp_signed(">=", left, _INT(size))
            with builder.if_else(fits, True) as (whole, some):
                with whole:
                    builder.store(ours, address, align=4)
                with some, builder.if_then(builder.icmp_signed(">", left, _INT(0))):
                    places = ir.VectorType(_INT, size)(list(range(size)))
                    mask = builder.icmp_signed("<", places, _repeated(builder, left, row))
                    old = builder.load(address, align=4)
                    builder.store(builder.select(mask, ours, old), address, align=4)
        return context.get_dummy_value()

    return numba.void(array, numba.int64, row, numba.int32), generate


# `vector * factor` only pairs the two. `+` then multiplies and adds in one instruction.
@type_callable(operator.mul)  # type: ignore[untyped-decorator]
def _product_type(typing_context: object) -> Any:
    def typer(vector: Any, factor: Any) -> Any:
        if isinstance(vector, _VectorType) and factor in (vector, numba.float32):
            return numba.types.Tuple((vector, factor))
        return None

    return typer


@lower_builtin(operator.mul, _VectorType, types.Any)  # type: ignore[untyped-decorator]
def _product(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return context.make_tuple(builder, signature.return_type, arguments)


@type_callable(operator.add)  # type: ignore[untyped-decorator]
@type_callable(operator.iadd)  # type: ignore[untyped-decorator]
def _sum_type(typing_context: object) -> Any:
    def typer(total: Any, term: Any) -> Any:
        return total if isinstance(total, _VectorType) else None

    return typer


@lower_builtin(operator.add, _VectorType, types.Any)  # type: ignore[untyped-decorator]
def _sum(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    kind, term_kind = signature.args
    total, term = arguments
    if term_kind == kind:
        return _each_part(builder, builder.fadd, total, term)
    values, factor = cgutils.unpack_tuple(builder, term)
    if term_kind[1] != kind:
        factor = _spread(builder, factor, kind)
    function = ir.FunctionType(kind.part, [kind.part] * 3)
    name = f"llvm.fmuladd.v{kind.size}f32"
    fused = cgutils.get_or_insert_function(builder.module, function, name)
    return _each_part(builder, lambda *part: builder.call(fused, part), factor, values, total)


def _added_up(typing_context: object, row: Any) -> Any:
    def generate(context: Any, builder: Any, signature: object, arguments: Any) -> Any:
        eights = [  # so that the order of adding is the same for any size of register
            _picked(builder, part, list(range(first, first + 8)))
            for part in cgutils.unpack_tuple(builder, arguments[0])
            for first in range(0, row.size, 8)
        ]
        total = reduce(builder.fadd, eights)
        for half in (4, 2, 1):
            total = builder.fadd(total, _picked(builder, total, [i ^ half for i in range(8)]))
        return builder.extract_element(total, _INT(0))

    return numba.float32(row), generate


def _where_greater(typing_context: object, a: Any, b: object, yes: object, no: object) -> Any:
    def generate(context: Any, builder: Any, signature: object, arguments: Any) -> Any:
        def choose(a: Any, b: Any, yes: Any, no: Any) -> Any:
            return builder.select(builder.fcmp_ordered(">", a, b), yes, no)

        return _each_part(builder, choose, *arguments)

    return a(a, a, a, a), generate


zeros: Callable[[int], Vector] = intrinsic(prefer_literal=True)(_zeros)
"""`zeros(width)`, where the width is a constant multiple of 8, at most `WIDEST`."""
filled: Callable[[Vector, float], Vector] = intrinsic(_filled)
"""`filled(like, number)`: the number in every element."""
load: Callable[[Vector, Singles, int], Vector] = intrinsic(_load)
"""`load(like, array, at)`: as many numbers as `like` has."""
store: Callable[[Singles, int, Vector, int], None] = intrinsic(_store)
"""`store(array, at, row, count)`: the first `count` elements. What follows is written back as it
was, so it must not belong to another thread."""
added_up: Callable[[Vector], float] = intrinsic(_added_up)
where_greater: Callable[[Vector, Vector, Vector, Vector], Vector] = intrinsic(_where_greater)
"""`where_greater(a, b, yes, no)`: element by element, `yes` if a > b, else `no`."""
