"""Arithmetic on many options at once.

On the CPU a `Lanes` value is a vector of LANES numbers, one an option, and each operator is one
or two instructions. On any other target it is a plain number, and options go one at a time.
"""

from typing import Any

import numpy as np

from dragonwood.jit import vector_code
from dragonwood.jit.bits import count
from dragonwood.jit.decorators import Array, inlined, on_cpu
from dragonwood.jit.lanes import LANES as LANES
from dragonwood.jit.lanes import ROUNDER

Lanes = Any


@on_cpu(vector_code.load)
def load(table: Array, row: int) -> Lanes:
    """A row of a table that has a column for each lane."""
    return table[row, 0]


@on_cpu(vector_code.load_cell)
def load_cell(table: Array, cell: int) -> Lanes:
    """`load` for the row `cell / LANES`, which spares the CPU a shift."""
    return table[cell // LANES, 0]


@on_cpu(vector_code.store)
def store(table: Array, row: int, value: Lanes) -> None:
    """Writes such a row."""
    table[row, 0] = value


@on_cpu(vector_code.load_from)
def load_from(numbers: Array, first: int) -> Lanes:
    """Whole numbers from `first` on, one a lane."""
    return int(numbers[first])


@on_cpu(vector_code.floats_from)
def floats_from(numbers: Array, first: int) -> Lanes:
    """Floats from `first` on, one a lane."""
    return numbers[first]


@on_cpu(vector_code.store_from)
def store_from(numbers: Array, first: int, value: Lanes) -> None:
    """Writes the lanes to `numbers`, from `first` on."""
    numbers[first] = value


@on_cpu(vector_code.look_up)
def look_up(numbers: Array, index: Lanes) -> Lanes:
    """For each lane, the number at that lane's `index`."""
    return numbers[index]


@on_cpu(vector_code.pick)
def pick(numbers: Array, first: int, offset: Lanes) -> Lanes:
    """A quicker `look_up`, among the LANES 64-bit numbers from `first` on."""
    return numbers[first + (offset & LANES - 1)]


@on_cpu(vector_code.spread)
def spread(value: float) -> Lanes:
    """The same float in every lane."""
    return float(value)


@on_cpu(vector_code.lane_numbers)
def lane_numbers() -> Lanes:
    """0, 1, 2 and so on."""
    return 0


@on_cpu(vector_code.if_less)
def if_less(left: Lanes, right: Lanes, then: Lanes, otherwise: Lanes) -> Lanes:
    """For each lane, `then` if `left < right`, or else `otherwise`."""
    return then if left < right else otherwise


@on_cpu(vector_code.if_equal)
def if_equal(left: Lanes, right: Lanes, then: Lanes, otherwise: Lanes) -> Lanes:
    """For each lane, `then` if `left == right`, or else `otherwise`."""
    return then if left == right else otherwise


@on_cpu(vector_code.multiply_add)
def multiply_add(left: Lanes, right: Lanes, addend: Lanes) -> Lanes:
    """`left * right + addend`, which most processors do in one step, and round only once."""
    return left * right + addend


@on_cpu(vector_code.count_each)
def count_each(bits: Lanes) -> Lanes:
    """For each lane, how many of its bits are set."""
    return count(bits)


@on_cpu(vector_code.first_highest)
def first_highest(value: Lanes, lanes: int, floor: float) -> tuple[int, float]:
    """The first highest of the first `lanes`, and its value; or `floor`, if none is above it."""
    return 0, value if value > floor else floor


@on_cpu(vector_code.power_of_two)
def power_of_two(exponent: Lanes) -> Lanes:
    """For each lane, two to a power that is a whole number."""
    return 2.0**exponent


@inlined
def clamp(value: Lanes, low: float, high: float) -> Lanes:
    """`max(low, min(high, value))`, which like Python's turns NaN into `high`."""
    value = if_less(value, high, value, high)
    return if_less(low, value, value, low)


@inlined
def divided(whole: Lanes, divisor: int) -> Lanes:
    """`whole / divisor` to the last bit, for small numbers, without the wait for a division."""
    rough = np.float64(np.float32(1 / divisor))
    return whole * rough + whole * ((1.0 - rough * divisor) / divisor)


@inlined
def magnitude(value: Lanes) -> Lanes:
    """For each lane, its absolute value."""
    return if_less(value, 0.0, 0.0 - value, value)


@inlined
def exp_ratio(value: Lanes) -> tuple[Lanes, Lanes]:
    """Two numbers whose ratio is e to a power from -700 to 700, to about 1e-13.

    It is a power of two times a Pade approximant. Callers fold the division into their own.
    """
    in_doublings = value * 1.4426950408889634
    doublings = (in_doublings + ROUNDER) - ROUNDER
    x = (in_doublings - doublings) * 0.6931471805599453
    x2 = x * x
    even, odd = 30240.0 + x2 * (3360.0 + x2 * 30.0), x * (15120.0 + x2 * (420.0 + x2))
    return (even + odd) * power_of_two(doublings), even - odd
