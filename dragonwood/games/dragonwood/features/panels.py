"""Sums for nodes that read many of the same inputs, as a small dense matrix: a *panel*.

Link by link, each addition to a node must wait for the one before. A panel loads each input once
for six nodes, whose sums do not wait for each other, and adds the position's inputs only once for
each decision. The order of additions changes, so scores differ from neat-python's in the last bits.
"""

import functools
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from dragonwood.games.dragonwood.features import catalog as row
from dragonwood.jit.decorators import Record, compiled, record_dtype
from dragonwood.jit.simd import (
    LANES,
    floats_from,
    load_cell,
    multiply_add,
    spread,
    store,
    store_from,
)
from dragonwood.networks.genes import Link, Node

PANEL_NODES = 6  # their sums fill twelve of the sixteen registers that AVX2 has
PANEL = record_dtype(
    weights=("f8", row.FIRST_NODE * PANEL_NODES + LANES),  # by input, then by node
    cells=("i8", row.FIRST_NODE),  # each input's row times LANES; the position's come first
    rows=("i8", PANEL_NODES),  # the nodes' own
    position_inputs="i8",
    inputs="i8",
)
# What each takes, in cycles of the processor.
_PANEL_COST, _PANEL_INPUT_COST, _LINK_COST = 30, 6, 2.5


@functools.lru_cache(maxsize=64)  # a league seats the same players in generation after generation
def split_into_panels(
    nodes: tuple[Node, ...], links: tuple[Link, ...], input_rows: tuple[int, ...]
) -> tuple[Sequence[Link], Sequence[bytes]]:
    """The links that are left, and the panels that take the place of the others.

    A panel leaves each sum in its node's own row, so that node gains a link from itself.
    """
    summing = {node.key for node in nodes if node.aggregation == "sum"}
    weights: dict[int, dict[int, float]] = defaultdict(dict)  # by node and by input's row
    for source, target, weight, _ in links:
        if source < 0 and target in summing:
            weights[target][input_rows[-1 - source]] = weight
    widest_first = sorted(weights, key=lambda key: -len(weights[key]))
    row_of = {node.key: place for place, node in enumerate(nodes, row.FIRST_NODE)}
    panels, taken = [], []
    for first in range(0, len(widest_first), PANEL_NODES):
        keys = widest_first[first : first + PANEL_NODES]
        if _pays([weights[key] for key in keys]):
            taken += keys
            keys += keys[-1:] * (PANEL_NODES - len(keys))  # a spare place repeats the last node
            panels.append(_panel([weights[key] for key in keys], [row_of[key] for key in keys]))
    rest = [link for link in links if link.source >= 0 or link.target not in taken]
    if taken:  # a sum need then wait for the node before it only at its last link
        rest.sort(key=lambda link: row_of.get(link.source, 0))
    return [*(Link(key, key, 1.0) for key in taken), *rest], panels


def _pays(weights: Sequence[dict[int, float]]) -> bool:
    option_inputs = set().union(*weights) - row.POSITION_ROWS
    links = sum(map(len, weights))
    return _PANEL_COST + _PANEL_INPUT_COST * len(option_inputs) < _LINK_COST * links


def _panel(weights: Sequence[dict[int, float]], node_rows: Sequence[int]) -> bytes:
    read = set().union(*weights)
    inputs = [*sorted(read & row.POSITION_ROWS), *sorted(read - row.POSITION_ROWS)]
    matrix = [of_node.get(source, 0.0) for source in inputs for of_node in weights]
    panel = np.zeros(1, PANEL)
    panel["weights"][0, : len(matrix)] = matrix
    panel["cells"][0, : len(inputs)] = np.multiply(inputs, LANES)
    panel["rows"] = node_rows
    panel["position_inputs"] = len(read & row.POSITION_ROWS)
    panel["inputs"] = len(inputs)
    return panel.tobytes()


@compiled
def sum_position_inputs(panel: Record, work: Record, at: int) -> None:
    """Puts the nodes' sums in `position_sums` from `at` on. Here each lane is a node."""
    for first in range(0, PANEL_NODES, work.values.shape[1]):
        total = spread(0.0)
        for index in range(panel.position_inputs):
            weights = floats_from(panel.weights, index * PANEL_NODES + first)
            total = multiply_add(load_cell(work.values, panel.cells[index]), weights, total)
        store_from(work.position_sums, at + first, total)


@compiled
def sum_option_inputs(panel: Record, work: Record, at: int) -> None:
    """Finishes those sums for each option, in the nodes' rows."""
    sums, weights = work.position_sums, panel.weights
    a, b, c = spread(sums[at]), spread(sums[at + 1]), spread(sums[at + 2])
    d, e, f = spread(sums[at + 3]), spread(sums[at + 4]), spread(sums[at + 5])
    for index in range(panel.position_inputs, panel.inputs):
        value, first = load_cell(work.values, panel.cells[index]), index * PANEL_NODES
        a = multiply_add(value, weights[first], a)
        b = multiply_add(value, weights[first + 1], b)
        c = multiply_add(value, weights[first + 2], c)
        d = multiply_add(value, weights[first + 3], d)
        e = multiply_add(value, weights[first + 4], e)
        f = multiply_add(value, weights[first + 5], f)
    store(work.values, panel.rows[0], a)
    store(work.values, panel.rows[1], b)
    store(work.values, panel.rows[2], c)
    store(work.values, panel.rows[3], d)
    store(work.values, panel.rows[4], e)
    store(work.values, panel.rows[5], f)
