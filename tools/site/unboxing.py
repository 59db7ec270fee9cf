"""Writes, in LLVM's language, the function through which Pyodide's Python calls a kernel.

It does what numba's own wrapper does on a desktop: it checks that a version of the kernel suits
the arguments' types, and takes numbers and addresses out of Python's objects.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba.core import types as numba_types
from numba.np.numpy_support import as_dtype

types: Any = numba_types  # its annotations leave out the kinds of tuple

BYTE = ir.IntType(8)
INT = ir.IntType(32)
LONG = ir.IntType(64)
DOUBLE = ir.DoubleType()
POINTER = ir.PointerType()

# Where things lie in CPython's and numpy's objects, in bytes, with pointers of 32 bits.
TYPE = 4
LENGTH = 8
TYPE_NAME = 12
ARRAY_DATA = 8
ARRAY_DIMENSIONS = 12
ARRAY_SHAPE = 16
ARRAY_STRIDES = 20
ARRAY_DTYPE = 28
ARRAY_FLAGS = 32
RECORD_DATA = 12
RECORD_DTYPE = 16
DTYPE_KIND = 12
DTYPE_SIZE = 32
CONTIGUOUS = {"A": 0, "C": 1, "F": 2}
"""The flag that an array of each layout must have."""
RETURNED_NONE = -2
"""A status that means success, as 0 does."""


class Version(NamedTuple):
    """A kernel, compiled for one list of types."""

    kernel: str
    parameters: tuple[Any, ...]
    result: Any
    symbol: str
    code: str
    """In LLVM's language, with all that it calls."""

    @property
    def takes(self) -> str:
        """The same for versions that `Entry` cannot tell apart."""
        return ", ".join(map(str, self.parameters)).replace("readonly ", "")

    def precedence(self) -> tuple[int, int, str]:
        """The strictest first: any strides include contiguous ones, and floats whole numbers."""
        return self.takes.count(", A)"), self.takes.count("float"), self.takes


def _is_number(kind: Any) -> bool:
    return isinstance(kind, types.Integer | types.Float | types.Boolean)


def _count_of(result: Any) -> int:
    return len(result) if isinstance(result, types.BaseTuple) else 1


def _stored(kind: Any) -> Any:
    """How numba holds a number."""
    if isinstance(kind, types.Float):
        return DOUBLE if kind.bitwidth == 64 else ir.FloatType()
    return BYTE if isinstance(kind, types.Boolean) else ir.IntType(kind.bitwidth)


class Entry:
    """A `METH_VARARGS` function. It passes arguments that do not suit it on to its `self`."""

    def __init__(self, module: Any, name: str, version: Version) -> None:
        self._module = module
        self._kernel = version.kernel
        function = ir.Function(module, ir.FunctionType(POINTER, [POINTER, POINTER]), name)
        next_version, arguments = function.args
        self._builder = builder = ir.IRBuilder(function.append_basic_block())
        self._result = builder.bitcast(builder.alloca(LONG, _count_of(version.result)), POINTER)
        self._exception = builder.bitcast(builder.alloca(POINTER), POINTER)
        self._unsuited = function.append_basic_block()
        self._call_version(version, arguments)
        builder.position_at_end(self._unsuited)
        self._call("PyErr_Clear", ir.VoidType())
        builder.ret(self._call("PyObject_CallObject", POINTER, next_version, arguments))

    def _call_version(self, version: Version, arguments: Any) -> None:
        builder = self._builder
        values = self._items(arguments, version.parameters)
        self._require_equal(self._call("PyErr_Occurred", POINTER), POINTER(None))
        status = self._call(version.symbol, INT, self._result, self._exception, *values)
        succeeded = [builder.icmp_signed("==", status, INT(code)) for code in (0, RETURNED_NONE)]
        with builder.if_then(builder.or_(*succeeded)):
            builder.ret(self._boxed(version.result))
        builder.ret(POINTER(None))  # which Python reports as a SystemError

    def _unboxed(self, value: Any, kind: Any) -> list[Any]:
        """What numba passes for one Python object."""
        builder = self._builder
        if isinstance(kind, types.Array):
            return self._array(value, kind)
        if isinstance(kind, types.BaseTuple):
            named = isinstance(kind, types.BaseNamedTuple)
            self._require_class(value, kind.instance_class.__name__ if named else "tuple")
            return self._items(value, list(kind))
        if isinstance(kind, types.Record):
            self._require_class(value, "numpy.void")
            self._require_dtype(self._field(value, RECORD_DTYPE), as_dtype(kind))
            return [self._field(value, RECORD_DATA)]
        if isinstance(kind, types.NoneType):
            self._require_class(value, "NoneType")
            return [POINTER(None)]
        if not _is_number(kind):
            raise TypeError(f"The page cannot pass {kind} to {self._kernel}.")
        if isinstance(kind, types.Boolean):
            return [builder.trunc(self._call("PyObject_IsTrue", INT, value), BYTE)]
        if isinstance(kind, types.Float):
            return [builder.fptrunc(self._call("PyFloat_AsDouble", DOUBLE, value), _stored(kind))]
        whole = self._call("PyLong_AsUnsignedLongLongMask", LONG, value)
        return [builder.trunc(whole, _stored(kind))]

    def _items(self, row: Any, kinds: Sequence[Any]) -> list[Any]:
        self._require_equal(self._field(row, LENGTH, INT), INT(len(kinds)))
        values = []
        for at, kind in enumerate(kinds):
            values += self._unboxed(self._call("PyTuple_GetItem", POINTER, row, INT(at)), kind)
        return values

    def _array(self, array: Any, kind: Any) -> list[Any]:
        builder = self._builder
        dtype = as_dtype(kind.dtype)
        flag = INT(CONTIGUOUS[kind.layout])
        self._require_class(array, "numpy.ndarray")
        self._require_equal(self._field(array, ARRAY_DIMENSIONS, INT), INT(kind.ndim))
        self._require_equal(builder.and_(self._field(array, ARRAY_FLAGS, INT), flag), flag)
        self._require_dtype(self._field(array, ARRAY_DTYPE), dtype)

        def for_each_axis(offset: int) -> list[Any]:
            numbers = self._field(array, offset)
            return [builder.sext(self._field(numbers, 4 * n, INT), LONG) for n in range(kind.ndim)]

        shape = for_each_axis(ARRAY_SHAPE)
        count = LONG(1)
        for length in shape:
            count = builder.mul(count, length)
        owners = [POINTER(None), POINTER(None)]  # kernels count no references
        data = self._field(array, ARRAY_DATA)
        return [*owners, count, LONG(dtype.itemsize), data, *shape, *for_each_axis(ARRAY_STRIDES)]

    def _boxed(self, kind: Any) -> Any:
        builder = self._builder
        if isinstance(kind, types.NoneType):
            return self._call("Py_GetConstant", POINTER, INT(0))
        is_tuple = isinstance(kind, types.BaseTuple)
        parts = list(kind) if is_tuple else [kind]
        if not all(map(_is_number, parts)):
            raise TypeError(f"The page cannot take {kind} from {self._kernel}.")
        layout = ir.LiteralStructType([_stored(part) for part in parts])
        result = builder.load(self._result, typ=layout)
        boxes = [self._box(builder.extract_value(result, n), part) for n, part in enumerate(parts)]
        if not is_tuple:
            return boxes[0]
        row = self._call("PyTuple_New", POINTER, INT(len(boxes)))
        for at, box in enumerate(boxes):
            self._call("PyTuple_SetItem", INT, row, INT(at), box)
        return row

    def _box(self, number: Any, kind: Any) -> Any:
        builder = self._builder
        if isinstance(kind, types.Float):
            return self._call("PyFloat_FromDouble", POINTER, builder.fpext(number, DOUBLE))
        if isinstance(kind, types.Boolean):
            return self._call("PyBool_FromLong", POINTER, builder.zext(number, INT))
        if kind.signed:
            return self._call("PyLong_FromLongLong", POINTER, builder.sext(number, LONG))
        return self._call("PyLong_FromUnsignedLongLong", POINTER, builder.zext(number, LONG))

    def _require_class(self, value: Any, name: str) -> None:
        found = self._field(self._field(value, TYPE), TYPE_NAME)
        self._require_equal(self._call("strcmp", INT, found, self._string(name)), INT(0))

    def _require_dtype(self, found: Any, dtype: np.dtype[Any]) -> None:
        self._require_equal(self._field(found, DTYPE_KIND, BYTE), BYTE(ord(dtype.kind)))
        self._require_equal(self._field(found, DTYPE_SIZE, INT), INT(dtype.itemsize))

    def _require_equal(self, found: Any, wanted: Any) -> None:
        builder = self._builder
        suited = builder.append_basic_block()
        builder.cbranch(builder.icmp_unsigned("==", found, wanted), suited, self._unsuited)
        builder.position_at_end(suited)

    def _field(self, address: Any, offset: int, kind: Any = POINTER) -> Any:
        place = self._builder.gep(address, [INT(offset)], source_etype=BYTE)
        return self._builder.load(place, typ=kind)

    def _string(self, text: str) -> Any:
        name = f"text.{text}"
        if name not in self._module.globals:
            content = bytearray(text.encode() + b"\0")
            letters = ir.Constant(ir.ArrayType(BYTE, len(content)), content)
            variable = ir.GlobalVariable(self._module, letters.type, name)
            variable.initializer = letters
            variable.global_constant = True
        return self._builder.inttoptr(self._module.globals[name].ptrtoint(INT), POINTER)

    def _call(self, name: str, result: Any, *arguments: Any) -> Any:
        kind = ir.FunctionType(result, [argument.type for argument in arguments])
        function = self._module.globals.get(name) or ir.Function(self._module, kind, name)
        return self._builder.call(function, arguments)
