"""A network laid out as NODE and LINK records."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, zip_longest
from typing import Any

from dragonwood.errors import InputError
from dragonwood.features.catalog import ALWAYS_ZERO, FIRST_NODE, MOST_NODES
from dragonwood.jit.simd import LANES
from dragonwood.networks.network import ACTIVATIONS, AGGREGATIONS, Network, Node
from dragonwood.networks.records import BLOCK

_PADDING = 0.0, ALWAYS_ZERO * LANES
Incoming = dict[int, list[tuple[float, int]]]


def _in_blocks(network: Network, incoming: Incoming, first_row: int) -> Iterator[list[Node]]:
    """The nodes in an order fit for evaluation, alone or BLOCK at a time."""
    depths: dict[int, int] = {}  # by cell; an input's is 0
    layers: dict[int, list[Node]] = defaultdict(list)
    for row, node in enumerate(network.nodes, first_row):
        depth = 1 + max([depths[cell] for _, cell in incoming[node.key] if cell in depths] or [0])
        depths[row * LANES] = depth
        layers[depth].append(node)
    for _, layer in sorted(layers.items()):
        waiting: list[Node] = []
        for node in sorted(layer, key=lambda node: -len(incoming[node.key])):
            if (node.activation, node.aggregation) != ("relu", "sum"):
                yield [node]
                continue
            waiting.append(node)
            if len(waiting) == BLOCK:
                sizes = [len(incoming[node.key]) for node in waiting]
                if sizes[0] > 2 * sizes[1] + BLOCK:  # it would be mostly padding
                    yield [waiting.pop(0)]
                else:
                    yield waiting
                    waiting = []
        yield from ([node] for node in waiting)


def flatten(
    network: Network, nodes: list[tuple[Any, ...]], links: list[tuple[float, int]], sums: int = 0
) -> None:
    """Appends the fields of a pruned network's records, the output's last.

    The rows from FIRST_NODE on hold so many `sums` of `fold_cards`, and then the nodes.
    """
    if len(network.nodes) > MOST_NODES:
        raise InputError(f"A network may have at most {MOST_NODES} live nodes.")
    inputs = *network.encoder.rows, *range(FIRST_NODE, FIRST_NODE + sums)
    row_of = {-1 - position: row for position, row in enumerate(inputs)}
    row_of |= {node.key: row for row, node in enumerate(network.nodes, FIRST_NODE + sums)}
    incoming: Incoming = {node.key: [] for node in network.nodes}
    for source, target, weight, _ in network.links:
        incoming[target].append((weight, row_of[source] * LANES))
    for block in _in_blocks(network, incoming, FIRST_NODE + sums):
        first_link, columns = len(links), [incoming[node.key] for node in block]
        together = len(columns[len(block) // 2])
        links += chain(*zip_longest(*(column[:together] for column in columns), fillvalue=_PADDING))
        shorter_end = len(links)
        links += chain(*zip_longest(*(c[together:] for c in columns[:2]), fillvalue=_PADDING))
        for place, node in enumerate(block):
            codes = ACTIVATIONS.index(node.activation), AGGREGATIONS.index(node.aggregation)
            span = first_link, len(links) if place < 2 else shorter_end
            nodes.append(
                (node.bias, node.response, row_of[node.key], *span, *codes, len(block) > 1)
            )
