"""Single instructions that Numba does not expose, and the hash behind every random draw."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import register_jitable

from .jit import intrinsic


@intrinsic
def count_bits(_: Any, value: Any) -> Any:
    return types.int64(types.int64), lambda context, builder, signature, args: builder.ctpop(args[0])


@intrinsic
def lowest_bit(_: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], ir.IntType(1)(0))

    return types.int64(types.int64), emit


def _atomic(operation: str) -> Any:
    def update(_: Any, array: Any, index: Any, value: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            data = context.make_array(array)(context, builder, args[0]).data
            return builder.atomic_rmw(operation, builder.gep(data, [args[1]]), args[2], "seq_cst")

        return types.int64(array, types.intp, types.int64), emit

    return intrinsic(update)


# Each updates `array[index]` of an int64 array that threads share, and returns the old value.
atomic_add = _atomic("add")
atomic_min = _atomic("min")


@register_jitable
def mix(value: Any) -> Any:
    """`streams.mix`, on a uint64."""
    value = (value ^ (value >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    value = (value ^ (value >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return value ^ (value >> np.uint64(31))


@register_jitable
def draw_bits(stream: Any, turn: int) -> Any:
    """The whole number below 2**40 that `streams.draw` takes from this stream at this turn."""
    return np.int64(mix(stream + np.uint64((turn + 1) * 0x9E3779B97F4A7)) >> np.uint64(24))
