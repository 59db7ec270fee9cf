"""Lets compiled rules say `w @ x`, `error * x * rate` and `w += change`, as numpy would.

numpy makes a new array for each product, which takes far longer than a step of learning. Here a
product is only noted, and is worked out, a register at a time, when it is assigned or added to a
vector. Each number gets just the arithmetic that is written, in that order.

Nothing checks bounds: the arrays must come from `padded_zeros`, and be equally long.
"""

import operator
from collections.abc import Callable
from typing import Any, cast

import numba
import numpy as np
from numba.core import cgutils, types
from numba.core.types.containers import UniTuple
from numba.core.types.misc import SliceType
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from learnscope.base import simd
from learnscope.base.arrays import Floats
from learnscope.base.compiler import F
from learnscope.models.linear.kernels import registers
from learnscope.models.linear.kernels.registers import INDEX, LANES
from learnscope.models.linear.kernels.weighted_sum import weighted_sum

Vector = Any
"""What `vector` or `sample` gives, or a product of that and numbers."""


class _Vector(types.Type):
    """numba's type for an array's numbers. Its parts are the array, and what subclasses add."""

    mutable = True  # or numba would read `w += change` as `w = w + change`

    def __init__(self, *parts: Any) -> None:
        self.parts = parts
        super().__init__(f"{type(self).__name__}{parts}")


class _Sample(_Vector):
    """Also has the rest of the arguments of `weighted_sum`."""


class _Product(_Vector):
    """Its parts are another vector and a factor."""


@register_model(_Vector)
@register_model(_Sample)
@register_model(_Product)
class _Layout(models.StructModel):  # type: ignore[misc]
    def __init__(self, owner: object, kind: _Vector) -> None:
        super().__init__(owner, kind, [(f"part{n}", part) for n, part in enumerate(kind.parts)])


def padded_zeros(*shape: int) -> Floats:
    """Each row is lengthened to fill a whole number of registers."""
    length = -(-shape[-1] // LANES) * LANES
    return simd.with_slack(*shape[:-1], 2 * length).view(np.float64)


def _pack(context: Any, builder: Any, signature: object, parts: Any) -> Any:
    return cgutils.make_anonymous_struct(builder, parts)


def _vector(typing_context: object, values: Any) -> Any:
    return _Vector(values)(values), _pack


def _sample(typing_context: object, values: Any, x: Any, bias: object, neurons: object) -> Any:
    parts = values, x, numba.float64, numba.int64
    return _Sample(*parts)(*parts), _pack


def _array(context: Any, builder: Any, kind: Any, vector: Any) -> Any:
    return context.make_array(kind.parts[0])(context, builder, builder.extract_value(vector, 0))


def _numbers(context: Any, builder: Any, kind: Any, vector: Any, at: Any) -> Any:
    """A register's worth of a vector's numbers."""
    if not isinstance(kind, _Product):
        return registers.load(builder, _array(context, builder, kind, vector), at)
    inner, factor = cgutils.unpack_tuple(builder, vector, 2)
    numbers = _numbers(context, builder, kind.parts[0], inner, at)
    return builder.fmul(numbers, registers.repeated(builder, factor))


def _operator(operation: object, result: Callable[..., object], *kinds: object) -> Callable[[F], F]:
    """Declare what an operator does to these kinds. `result` gives its type, or None for others."""
    type_callable(operation)(lambda context: result)
    return cast(Callable[[F], F], lower_builtin(operation, *kinds))


def _product_type(left: Any, right: Any) -> object:
    for vector, factor in (left, right), (right, left):
        if isinstance(vector, _Vector) and isinstance(factor, types.Number):
            return _Product(vector, numba.float64)
    return None


def _sum_type(w: Any, x: Any) -> object:
    return numba.float64 if type(w) is _Vector and type(x) is _Sample else None


def _added_type(total: Any, more: Any) -> object:
    return total if type(total) is _Vector else None


def _assigned_type(vector: Any, whole: Any, other: Any) -> object:
    return numba.void if type(vector) is _Vector else None


@_operator(operator.mul, _product_type, _Vector, types.Number)
@_operator(operator.mul, _product_type, types.Number, _Vector)
def _product(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    at = 0 if isinstance(signature.args[0], types.Number) else 1
    factor = context.cast(builder, arguments[at], signature.args[at], numba.float64)
    return _pack(context, builder, signature, [arguments[1 - at], factor])


@_operator(operator.matmul, _sum_type, _Vector, _Sample)
def _weighted_sum(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    def of(w: Floats, features: Floats, bias_input: float, neurons: int) -> float:
        return weighted_sum(w, features, bias_input, neurons)

    w, x = signature.args
    rest = cgutils.unpack_tuple(builder, arguments[1], len(x.parts))[1:]
    parts = [builder.extract_value(arguments[0], 0), *rest]
    return context.compile_internal(builder, of, numba.float64(w.parts[0], *x.parts[1:]), parts)


@_operator(operator.iadd, _added_type, _Vector, _Vector)
def _add(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    total = _array(context, builder, signature.args[0], arguments[0])
    with registers.starts(builder, total.nitems) as at:
        more = _numbers(context, builder, signature.args[1], arguments[1], at)
        registers.store(builder, total, at, builder.fadd(registers.load(builder, total, at), more))
    return arguments[0]


@_operator(operator.setitem, _assigned_type, _Vector, SliceType, _Vector)
def _assign(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """Any slice is taken for `[:]`."""
    array = _array(context, builder, signature.args[0], arguments[0])
    with registers.starts(builder, array.nitems) as at:
        numbers = _numbers(context, builder, signature.args[2], arguments[2], at)
        registers.store(builder, array, at, numbers)
    return context.get_dummy_value()


def _copy(typing_context: object, source: object, into: object) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        source, into = registers.arrays(context, builder, signature, arguments)
        with registers.starts(builder, into.nitems) as at:
            registers.store(builder, into, at, registers.load(builder, source, at))
        return context.get_dummy_value()

    return numba.void(source, into), generate


def _fill(typing_context: object, values: Any, features: object, last: object) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        values, features = registers.arrays(context, builder, signature, arguments)
        last = registers.repeated(builder, arguments[2])
        with registers.starts(builder, values.nitems) as at:
            left = builder.sub(features.nitems, at)
            numbers = registers.load_first(builder, features, at, left)
            is_last = registers.lanes_where(builder, "==", left)
            registers.store(builder, values, at, builder.select(is_last, last, numbers))
        return context.get_dummy_value()

    return numba.void(values, features, numba.float64), generate


def _compare(typing_context: object, old: object, new: object, limit: object) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        old, new = registers.arrays(context, builder, signature, arguments)
        limit = registers.repeated(builder, arguments[2])
        none = registers.lanes_where(builder, "<", INDEX(0))
        found = [cgutils.alloca_once_value(builder, none) for _ in range(2)]
        with registers.starts(builder, new.nitems) as at:
            numbers = registers.load(builder, new, at)
            differs = builder.fcmp_unordered("!=", numbers, registers.load(builder, old, at))
            beyond = builder.fcmp_unordered(">=", registers.absolute(builder, numbers), limit)
            for so_far, flags in zip(found, (differs, beyond), strict=True):
                builder.store(builder.or_(builder.load(so_far), flags), so_far)
        answers = [registers.any_lane(builder, builder.load(flags)) for flags in found]
        return context.make_tuple(builder, signature.return_type, answers)

    return UniTuple(numba.boolean, 2)(old, new, numba.float64), generate


vector: Callable[[Floats], Vector] = intrinsic(_vector)
"""`vector(values)`: a row of a padded array, which changes when the vector does."""
sample: Callable[[Floats, Floats, float, int], Vector] = intrinsic(_sample)
"""`sample(values, features, bias_input, neurons)`: a vector that may stand to the right of `@`."""
copy: Callable[..., None] = intrinsic(_copy)
"""`copy(source, into)`, for arrays of any shape."""
fill: Callable[[Floats, Floats, float], None] = intrinsic(_fill)
"""`fill(values, features, last)`: the features, which need no padding, then `last`, then zeros."""
compare: Callable[[Floats, Floats, float], tuple[bool, bool]] = intrinsic(_compare)
"""`compare(old, new, limit)`: whether any number differs, and whether any is NaN or ≥ limit."""
