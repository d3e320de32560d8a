"""The LLVM code behind each function of `simd`, under the same name."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.registry import cpu_target

from dragonwood.jit.lanes import (
    FLOAT_VECTOR,
    FLOATS,
    LANES,
    ROUNDER,
    WHOLE_VECTOR,
    WHOLES,
    common_type,
    is_equal,
    is_less,
)

_I32 = cgutils.int32_t


class _Numbers:
    """An array taken as flat. Like Numba's own indexing, it obeys NUMBA_BOUNDSCHECK."""

    def __init__(self, context: Any, builder: Any, kind: Any, value: Any) -> None:
        self._context, self._builder = context, builder
        self._array = context.make_array(kind)(context, builder, value)
        self.vector = ir.VectorType(self._array.data.type.pointee, LANES)

    def address(self, first: Any, count: int) -> Any:
        builder = self._builder
        if self._context.enable_boundscheck:
            firsts = builder.sub(self._array.nitems, first.type(count - 1))
            cgutils.do_boundscheck(self._context, builder, first, firsts)
        return builder.gep(self._array.data, [first])


def _operation(
    result: Any, emit: Callable[..., Any], *operands: tuple[Any, Any]
) -> tuple[Any, Callable[..., Any]]:
    """Each operand is its type, and the one that `emit` takes. An array comes as `_Numbers`."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        taken = [
            _Numbers(context, builder, given, value)
            if isinstance(given, types.Array)
            else context.cast(builder, value, given, wanted)
            for value, given, (_, wanted) in zip(values, signature.args, operands, strict=True)
        ]
        value = emit(builder, *taken)
        return context.get_dummy_value() if result == types.none else value

    return result(*(types.unliteral(given) for given, _ in operands)), generate


def _call(builder: Any, name: str, result: Any, *values: Any) -> Any:
    kind = ir.FunctionType(result, [value.type for value in values])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), values)


def _vector_at(builder: Any, data: Any, index: Any) -> Any:
    return builder.bitcast(data.address(index, LANES), data.vector.as_pointer())


def _load(builder: Any, data: Any, index: Any) -> Any:
    return builder.load(_vector_at(builder, data, index), align=1)


def _store(builder: Any, data: Any, index: Any, value: Any) -> None:
    builder.store(value, _vector_at(builder, data, index), align=1)


def _shuffled(builder: Any, left: Any, right: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(left, right, ir.VectorType(_I32, len(order))(order))


def load(context: Any, table: Any, row: Any) -> Any:
    def emit(builder: Any, data: Any, row: Any) -> Any:
        return _load(builder, data, builder.mul(row, row.type(LANES)))

    return _operation(FLOATS, emit, (table, table), (row, types.int64))


def load_cell(context: Any, table: Any, cell: Any) -> Any:
    return _operation(FLOATS, _load, (table, table), (cell, types.int64))


def store(context: Any, table: Any, row: Any, value: Any) -> Any:
    def emit(builder: Any, data: Any, row: Any, value: Any) -> None:
        _store(builder, data, builder.mul(row, row.type(LANES)), value)

    return _operation(types.none, emit, (table, table), (row, types.int64), (value, FLOATS))


def load_from(context: Any, numbers: Any, first: Any) -> Any:
    def emit(builder: Any, data: Any, first: Any) -> Any:
        vector = _load(builder, data, first)
        return vector if vector.type == WHOLE_VECTOR else builder.sext(vector, WHOLE_VECTOR)

    return _operation(WHOLES, emit, (numbers, numbers), (first, types.int64))


def floats_from(context: Any, numbers: Any, first: Any) -> Any:
    return _operation(FLOATS, _load, (numbers, numbers), (first, types.int64))


def store_from(context: Any, numbers: Any, first: Any, value: Any) -> Any:
    def emit(builder: Any, data: Any, first: Any, value: Any) -> None:
        _store(builder, data, first, builder.trunc(value, data.vector))

    operands = (numbers, numbers), (first, types.int64), (value, common_type(numbers.dtype))
    return _operation(types.none, emit, *operands)


def _gather(builder: Any, data: Any, index: Any) -> Any:
    """Lane by lane, which is quicker than the gather instructions of most processors."""
    result = data.vector(None)
    for lane in map(_I32, range(LANES)):
        number = builder.load(data.address(builder.extract_element(index, lane), 1))
        result = builder.insert_element(result, number, lane)
    return result


def look_up(context: Any, numbers: Any, index: Any) -> Any:
    return _operation(common_type(numbers.dtype), _gather, (numbers, numbers), (index, WHOLES))


def _permute_avx2(builder: Any, table: Any, offset: Any) -> Any:
    """AVX2 permutes only eight 32-bit numbers, so each half is blended from two permutations."""
    words = ir.VectorType(_I32, 2 * LANES)
    even = builder.shl(offset, WHOLE_VECTOR([1] * LANES))
    odd = builder.shl(builder.add(even, WHOLE_VECTOR([1] * LANES)), WHOLE_VECTOR([32] * LANES))
    low_word = builder.and_(even, WHOLE_VECTOR([0xFFFFFFFF] * LANES))

    def halves(vector: Any) -> list[Any]:
        vector = builder.bitcast(vector, words)
        return [_shuffled(builder, vector, vector, [*range(n, n + LANES)]) for n in (0, LANES)]

    places, found = halves(builder.or_(low_word, odd)), []
    for source in halves(table):
        parts = [_call(builder, "llvm.x86.avx2.permd", source.type, source, p) for p in places]
        whole = _shuffled(builder, parts[0], parts[1], [*range(2 * LANES)])
        found.append(builder.bitcast(whole, WHOLE_VECTOR))
    in_upper_half = is_less(
        builder, builder.shl(offset, WHOLE_VECTOR([61] * LANES)), WHOLE_VECTOR(None)
    )
    return builder.select(in_upper_half, found[1], found[0])


def pick(context: Any, numbers: Any, first: Any, offset: Any) -> Any:
    features = cpu_target.target_context.codegen().magic_tuple()[2].split(",")

    def emit(builder: Any, data: Any, first: Any, offset: Any) -> Any:
        if "+avx2" not in features:
            offset = builder.and_(offset, WHOLE_VECTOR([LANES - 1] * LANES))
            first = builder.insert_element(offset, first, _I32(0))
            index = builder.add(_shuffled(builder, first, first, [0] * LANES), offset)
            return _gather(builder, data, index)
        table = _load(builder, data, first)
        bits = builder.bitcast(table, WHOLE_VECTOR)
        if "+avx512f" in features:
            bits = _call(builder, "llvm.x86.avx512.permvar.di.512", WHOLE_VECTOR, bits, offset)
        else:
            bits = _permute_avx2(builder, bits, offset)
        return builder.bitcast(bits, table.type)

    operands = (numbers, numbers), (first, types.int64), (offset, WHOLES)
    return _operation(common_type(numbers.dtype), emit, *operands)


def spread(context: Any, value: Any) -> Any:
    return _operation(FLOATS, lambda builder, vector: vector, (value, FLOATS))


def lane_numbers(context: Any) -> Any:
    return _operation(WHOLES, lambda builder: WHOLE_VECTOR([*range(LANES)]))


def _choice(test: Callable[..., Any], left: Any, right: Any, then: Any, otherwise: Any) -> Any:
    def emit(builder: Any, x: Any, y: Any, yes: Any, no: Any) -> Any:
        return builder.select(test(builder, x, y), yes, no)

    compared, result = common_type(left, right), common_type(then, otherwise)
    operands = (left, compared), (right, compared), (then, result), (otherwise, result)
    return _operation(result, emit, *operands)


def if_less(context: Any, left: Any, right: Any, then: Any, otherwise: Any) -> Any:
    return _choice(is_less, left, right, then, otherwise)


def if_equal(context: Any, left: Any, right: Any, then: Any, otherwise: Any) -> Any:
    return _choice(is_equal, left, right, then, otherwise)


def multiply_add(context: Any, left: Any, right: Any, addend: Any) -> Any:
    def emit(builder: Any, *vectors: Any) -> Any:
        return _call(builder, f"llvm.fmuladd.v{LANES}f64", FLOAT_VECTOR, *vectors)

    return _operation(FLOATS, emit, (left, FLOATS), (right, FLOATS), (addend, FLOATS))


def count_each(context: Any, bits: Any) -> Any:
    def emit(builder: Any, vector: Any) -> Any:
        return _call(builder, f"llvm.ctpop.v{LANES}i64", WHOLE_VECTOR, vector)

    return _operation(WHOLES, emit, (bits, WHOLES))


def first_highest(context: Any, value: Any, lanes: Any, floor: Any) -> Any:
    def emit(builder: Any, value: Any, lanes: Any, floor: Any) -> Any:
        in_use = is_less(builder, WHOLE_VECTOR([*range(LANES)]), lanes)
        above = builder.and_(in_use, is_less(builder, floor, value))
        highest = value = builder.select(above, value, floor)
        for distance in (4, 2, 1):
            other = _shuffled(builder, highest, highest, [n ^ distance for n in range(LANES)])
            highest = builder.select(is_less(builder, highest, other), other, highest)
        holders = builder.bitcast(is_equal(builder, value, highest), ir.IntType(LANES))
        lane = builder.cttz(builder.zext(holders, ir.IntType(64)), ir.IntType(1)(0))
        return cgutils.pack_struct(builder, [lane, builder.extract_element(highest, _I32(0))])

    result = types.Tuple([types.int64, types.float64])
    return _operation(result, emit, (value, FLOATS), (lanes, WHOLES), (floor, FLOATS))


def power_of_two(context: Any, exponent: Any) -> Any:
    def emit(builder: Any, whole: Any) -> Any:
        biased = builder.fadd(whole, FLOAT_VECTOR([ROUNDER + 1023] * LANES))
        shifted = builder.shl(builder.bitcast(biased, WHOLE_VECTOR), WHOLE_VECTOR([52] * LANES))
        return builder.bitcast(shifted, FLOAT_VECTOR)

    return _operation(FLOATS, emit, (exponent, FLOATS))
