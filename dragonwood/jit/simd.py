"""Arithmetic on many options at once.

On the CPU a `Lanes` value is a vector of LANES numbers, one an option, and each operator is one
or two instructions. On any other target it is a plain float, and options go one at a time.
Nothing is fused or reordered, so every target and every CPU gives the same bits.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

from dragonwood.jit.decorators import Array, inlined, on_cpu

LANES = 8
Lanes = Any
_VECTOR = ir.VectorType(ir.DoubleType(), LANES)
_INTEGERS = ir.VectorType(ir.IntType(64), LANES)
_ROUNDER = 1.5 * 2.0**52  # adding it leaves the nearest whole number in the low bits


class _LanesType(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(name="Lanes")


_LANES = _LanesType()


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, lanes_type: Any) -> None:
        super().__init__(manager, lanes_type, _VECTOR)


def _elementwise(emit: Callable[..., Any], *operands: Any) -> Any:
    """The signature and code of an operation whose scalar operands are spread over all lanes."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        # Without this LLVM splits 512-bit vectors in two on some processors that have them.
        set.add(builder.function.attributes, '"min-legal-vector-width"="512"')
        vectors = []
        for value, kind in zip(values, signature.args, strict=True):
            if kind != _LANES:
                number = context.cast(builder, value, kind, types.float64)
                value = builder.insert_element(_VECTOR(None), number, cgutils.int32_t(0))
                first_lane = ir.VectorType(cgutils.int32_t, LANES)(None)
                value = builder.shuffle_vector(value, value, first_lane)
            vectors.append(value)
        return emit(builder, *vectors)

    return _LANES(*operands), generate


def _define_operator(symbols: tuple[Any, ...], instruction: str) -> None:
    def definition(context: Any, left: Any, right: Any) -> Any:
        return _elementwise(lambda builder, x, y: getattr(builder, instruction)(x, y), left, right)

    apply = intrinsic(definition)

    def select(left, right):  # type: ignore[no-untyped-def]
        return (lambda left, right: apply(left, right)) if _LANES in (left, right) else None

    select.__qualname__ = instruction
    for symbol in symbols:
        overload(symbol, inline="always")(select)


_define_operator((operator.add, operator.iadd), "fadd")
_define_operator((operator.sub, operator.isub), "fsub")
_define_operator((operator.mul, operator.imul), "fmul")
_define_operator((operator.truediv,), "fdiv")


def _row_pointer(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    table = context.make_array(signature.args[0])(context, builder, values[0])
    return builder.gep(builder.bitcast(table.data, _VECTOR.as_pointer()), [values[1]])


def _vector_load(context: Any, table: Any, row: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_row_pointer(context, builder, signature, values), align=8)

    return _LANES(table, types.int64), generate


def _vector_store(context: Any, table: Any, row: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        builder.store(values[2], _row_pointer(context, builder, signature, values), align=8)
        return context.get_dummy_value()

    return types.none(table, types.int64, _LANES), generate


def _vector_spread(context: Any, value: Any) -> Any:
    return _elementwise(lambda builder, vector: vector, value)


def _vector_if_less(context: Any, left: Any, right: Any, then: Any, otherwise: Any) -> Any:
    def emit(builder: Any, x: Any, y: Any, yes: Any, no: Any) -> Any:
        return builder.select(builder.fcmp_ordered("<", x, y), yes, no)

    return _elementwise(emit, left, right, then, otherwise)


def _vector_power_of_two(context: Any, exponent: Any) -> Any:
    def emit(builder: Any, whole: Any) -> Any:
        biased = builder.fadd(whole, _VECTOR([_ROUNDER + 1023] * LANES))
        shifted = builder.shl(builder.bitcast(biased, _INTEGERS), _INTEGERS([52] * LANES))
        return builder.bitcast(shifted, _VECTOR)

    return _elementwise(emit, exponent)


@on_cpu(_vector_load)
def load(table: Array, row: int) -> Lanes:
    return table[row, 0]


@on_cpu(_vector_store)
def store(table: Array, row: int, value: Lanes) -> None:
    table[row, 0] = value


@on_cpu(_vector_spread)
def spread(value: float) -> Lanes:
    return float(value)


@on_cpu(_vector_if_less)
def if_less(left: Lanes, right: Lanes, then: Lanes, otherwise: Lanes) -> Lanes:
    return then if left < right else otherwise


@on_cpu(_vector_power_of_two)
def power_of_two(exponent: Lanes) -> Lanes:
    return 2.0**exponent


@inlined
def clamp(value: Lanes, low: float, high: float) -> Lanes:
    """`max(low, min(high, value))`, which like Python's turns NaN into `high`."""
    value = if_less(value, high, value, high)
    return if_less(low, value, value, low)


@inlined
def magnitude(value: Lanes) -> Lanes:
    return if_less(value, 0.0, 0.0 - value, value)


@inlined
def exp_ratio(value: Lanes) -> tuple[Lanes, Lanes]:
    """Two numbers whose ratio is e to a power from -700 to 700, to about 1e-13.

    It is a power of two times a Pade approximant. Callers fold the division into their own.
    """
    in_doublings = value * 1.4426950408889634
    doublings = (in_doublings + _ROUNDER) - _ROUNDER
    x = (in_doublings - doublings) * 0.6931471805599453
    x2 = x * x
    even, odd = 30240.0 + x2 * (3360.0 + x2 * 30.0), x * (15120.0 + x2 * (420.0 + x2))
    return (even + odd) * power_of_two(doublings), even - odd
