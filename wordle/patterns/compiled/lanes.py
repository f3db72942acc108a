"""A Numba type for 64 small integers side by side, so that one operation scores 64 guesses.

Numba widens bytes to 64 bits, which keeps LLVM from vectorising loops over them. These intrinsics
emit LLVM's portable vectors instead; it maps them to AVX-512, AVX2 or NEON as the processor allows.
Lanes have the type of the array they were loaded from, and support `+ * & | ^`.
"""

import math
import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, models, register_model, type_callable

from .jit import intrinsic

WIDTH = 64


def aligned(shape: tuple[int, ...], dtype: Any) -> np.ndarray:
    """Zeros that start on a cache line."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    raw = np.zeros(size + 64, np.uint8)
    start = -raw.ctypes.data % 64
    return raw[start : start + size].view(dtype).reshape(shape)


def columns(letters: np.ndarray) -> np.ndarray:
    """Words (one to a row) turned into one row for each place, padded to whole blocks of lanes."""
    count, length = letters.shape
    zeros = aligned if count > WIDTH else np.zeros  # for a single block, aligning costs more than it saves
    result = zeros((length, count + -count % WIDTH), letters.dtype)
    result[:, :count] = letters.T
    return result


class Lanes(types.Type):
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        super().__init__(name=f"Lanes({dtype})")


def _vector(dtype: Any) -> ir.VectorType:
    return ir.VectorType(ir.IntType(dtype.bitwidth), WIDTH)


@register_model(Lanes)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: Lanes) -> None:
        super().__init__(manager, lanes, _vector(lanes.dtype))


def _define_operator(symbols: tuple[Callable[..., Any], ...], instruction: str) -> None:
    for symbol in symbols:
        type_callable(symbol)(lambda context: lambda a, b: a if isinstance(a, Lanes) and a == b else None)
        lower_builtin(symbol, Lanes, Lanes)(lambda _, builder, __, args: getattr(builder, instruction)(*args))


_define_operator((operator.add, operator.iadd), "add")
_define_operator((operator.mul,), "mul")
_define_operator((operator.and_,), "and_")
_define_operator((operator.or_,), "or_")
_define_operator((operator.xor,), "xor")


def _address(context: Any, builder: Any, array: Any, args: Any) -> Any:
    data = context.make_array(array)(context, builder, args[0]).data
    return builder.bitcast(builder.gep(data, [args[1]]), _vector(array.dtype).as_pointer())


@intrinsic
def load(_: Any, array: Any, offset: Any) -> Any:
    """The lanes at a flat offset into a contiguous array."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, array, args), align=1, typ=_vector(array.dtype))

    return Lanes(array.dtype)(array, types.intp), emit


@intrinsic
def store(_: Any, array: Any, offset: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        builder.store(args[2], _address(context, builder, array, args), align=1)

    return types.void(array, types.intp, Lanes(array.dtype)), emit


@intrinsic
def fill(_: Any, like: Any, value: Any) -> Any:
    """`value` in every lane, with the type of the array `like`."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        empty = ir.Constant(_vector(like.dtype), None)
        first = builder.insert_element(empty, args[1], ir.IntType(32)(0))
        return builder.shuffle_vector(first, empty, ir.Constant(_vector(types.int32), None))

    return Lanes(like.dtype)(like, like.dtype), emit


@intrinsic
def least(_: Any, a: Any, b: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.select(builder.icmp_unsigned("<", *args), *args)

    return a(a, a), emit


def _comparison(symbol: str, as_bits: bool) -> Any:
    def compare(_: Any, a: Any, b: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            truth = builder.icmp_unsigned(symbol, *args)
            return builder.bitcast(truth, ir.IntType(WIDTH)) if as_bits else builder.zext(truth, args[0].type)

        return (types.int64 if as_bits else a)(a, a), emit

    return intrinsic(compare)


# These two give 1 or 0 in each lane.
equal = _comparison("==", as_bits=False)
greater = _comparison(">", as_bits=False)
# These two give an integer with one bit for each lane.
where_equal = _comparison("==", as_bits=True)
where_greater = _comparison(">", as_bits=True)
