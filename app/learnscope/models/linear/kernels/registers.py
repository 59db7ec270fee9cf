"""Writing LLVM's instructions for several float64 numbers at once, for `vector` and `batches`.

numba does so by itself only for long loops. Rows of a table are short, and here a row of up to
`LANES` numbers takes one instruction, with no version compiled for its width.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types

from learnscope.base import simd

LANES = simd.REGISTER // 2
"""How many float64 numbers a register holds."""
NUMBERS = ir.VectorType(ir.DoubleType(), LANES)
INDEX = ir.IntType(64)
_INT = ir.IntType(32)


def arrays(context: Any, builder: Any, signature: Any, arguments: Any) -> list[Any]:
    """Those of an intrinsic's arguments that are arrays."""
    if any(isinstance(kind, types.Array) and kind.layout != "C" for kind in signature.args):
        raise TypeError("Registers are filled from C-ordered arrays only.")
    return [
        context.make_array(kind)(context, builder, argument)
        for kind, argument in zip(signature.args, arguments, strict=True)
        if isinstance(kind, types.Array)
    ]


def call(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    """One of LLVM's own functions."""
    kind = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), arguments)


def repeated(builder: Any, value: Any) -> Any:
    first = builder.insert_element(ir.VectorType(value.type, LANES)(None), value, _INT(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_INT, LANES)(None))


def absolute(builder: Any, numbers: Any) -> Any:
    return call(builder, f"llvm.fabs.v{LANES}f64", NUMBERS, numbers)


def multiply_add(builder: Any, a: Any, b: Any, total: Any) -> Any:
    return call(builder, f"llvm.fmuladd.v{LANES}f64", NUMBERS, a, b, total)


def totals(builder: Any, rows: Sequence[Any]) -> Any:
    """A register whose lane r is the total of `rows[r]`. Of one row, every lane is its total."""
    evens = ir.VectorType(_INT, LANES)(list(range(0, 2 * LANES, 2)))
    odds = ir.VectorType(_INT, LANES)(list(range(1, 2 * LANES, 2)))
    for _ in range(LANES.bit_length() - 1):
        pairs = zip(rows[::2], rows[1::2] or rows, strict=True)
        rows = [
            builder.fadd(builder.shuffle_vector(a, b, evens), builder.shuffle_vector(a, b, odds))
            for a, b in pairs
        ]
    return rows[0]


def any_lane(builder: Any, flags: Any) -> Any:
    return call(builder, f"llvm.vector.reduce.or.v{LANES}i1", ir.IntType(1), flags)


def leading(builder: Any, flags: Any) -> Any:
    """How many flags are true before the first that is false."""
    bits = builder.zext(builder.bitcast(flags, ir.IntType(LANES)), INDEX)
    return builder.cttz(builder.not_(bits), cgutils.true_bit)


def lanes_where(builder: Any, comparison: str, number: Any) -> Any:
    """Flags for the lanes whose place compares so with the number."""
    places = ir.VectorType(INDEX, LANES)(list(range(LANES)))
    return builder.icmp_signed(comparison, places, repeated(builder, number))


def _address(builder: Any, array: Any, at: Any) -> Any:
    kind = ir.VectorType(array.data.type.pointee, LANES)
    return builder.bitcast(builder.gep(array.data, [at]), kind.as_pointer())


def _widened(builder: Any, numbers: Any) -> Any:
    """Pixels are float32."""
    return numbers if numbers.type == NUMBERS else builder.fpext(numbers, NUMBERS)


def load(builder: Any, array: Any, at: Any) -> Any:
    return _widened(builder, builder.load(_address(builder, array, at), align=4))


def load_first(builder: Any, array: Any, at: Any, count: Any) -> Any:
    """`count` numbers, then zeros. Memory beyond those numbers is not touched."""
    address = _address(builder, array, at)
    kind = address.type.pointee
    name = f"llvm.masked.load.v{LANES}{kind.element.intrinsic_name}.p0"
    wanted = lanes_where(builder, "<", count)
    return _widened(builder, call(builder, name, kind, address, _INT(4), wanted, kind(None)))


def store(builder: Any, array: Any, at: Any, numbers: Any) -> None:
    builder.store(numbers, _address(builder, array, at), align=8)


@contextmanager
def starts(builder: Any, stop: Any) -> Iterator[Any]:
    """Write a loop over 0, LANES, 2 × LANES… below `stop`.

    It is short, as are the loops around it, so unrolling them would only take time to compile.
    """
    builder.function.attributes.add("optsize")
    with cgutils.for_range_slice(builder, INDEX(0), stop, INDEX(LANES)) as (at, _):
        yield at
        last_block = builder.block
    module = builder.module
    hint = module.add_metadata([ir.MetaDataString(module, "llvm.loop.unroll.disable")])
    loop = ir.MDValue(module, [hint], name=str(len(module.metadata)))
    loop.operands = (loop, hint)  # LLVM knows a loop's hints by their naming themselves first
    last_block.terminator.set_metadata("llvm.loop", loop)


def prefetch(builder: Any, array: Any, at: Any) -> None:
    """Start fetching the cache line that holds `array[at]`."""
    address = builder.bitcast(builder.gep(array.data, [at]), ir.IntType(8).as_pointer())
    call(builder, "llvm.prefetch.p0", ir.VoidType(), address, _INT(0), _INT(3), _INT(1))
