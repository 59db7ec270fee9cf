"""Other views of an array's memory, which cost compiled code nothing. Neither checks anything."""

from collections.abc import Callable
from typing import Any

from numba.core import cgutils
from numba.extending import intrinsic
from numba.np.arrayobj import populate_array

from learnscope.base.arrays import Reals


def _contiguous(typing_context: object, row: Any) -> Any:
    def generate(context: Any, builder: Any, signature: object, arguments: Any) -> Any:
        return arguments[0]

    return row.copy(layout="C")(row), generate


def _reshaped(typing_context: object, values: Any, shape: Any) -> Any:
    kind = values.copy(ndim=len(shape), layout="C")

    def generate(context: Any, builder: Any, signature: object, arguments: Any) -> Any:
        source = context.make_array(values)(context, builder, arguments[0])
        sizes = cgutils.unpack_tuple(builder, arguments[1])
        strides = [source.itemsize]
        for size in reversed(sizes[1:]):
            strides.insert(0, builder.mul(strides[0], size))
        view = context.make_array(kind)(context, builder)
        populate_array(view, source.data, sizes, strides, source.itemsize, None)
        return view._getvalue()

    return kind(values, shape), generate


contiguous: Callable[[Reals], Reals] = intrinsic(_contiguous)
"""Promise that a row's numbers lie side by side, so that a loop can take several at a time."""
reshaped: Callable[[Reals, tuple[int, ...]], Reals] = intrinsic(_reshaped)
"""`reshaped(values, shape)`: as many of the values as the shape needs, from the first."""
