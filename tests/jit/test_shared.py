from typing import NamedTuple

import numpy as np

from dragonwood.jit.decorators import compiled, shared


class Tables(NamedTuple):
    unread: np.ndarray
    numbers: np.ndarray


@shared
def _scaled_sum(tables, unread, scale, negated):
    total = 0.0
    for index in range(len(tables.numbers)):
        total += tables.numbers[index] * scale
    return -total if negated else total


@compiled
def _caller(tables, scale):
    return _scaled_sum(tables, 7, scale, False) - _scaled_sum(tables, 8, 1.0, True)


def test_a_shared_function_gets_every_argument_that_it_reads():
    assert _caller(Tables(np.ones(3), np.arange(12.0)[::3]), 2.0) == 2 * 18 + 18
