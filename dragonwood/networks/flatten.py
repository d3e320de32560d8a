"""A network laid out as NODE and LINK records."""

from typing import Any

from dragonwood.errors import InputError
from dragonwood.features.catalog import FIRST_NODE, MOST_NODES
from dragonwood.networks.network import ACTIVATIONS, AGGREGATIONS, Network


def flatten(network: Network, nodes: list[tuple[Any, ...]], links: list[tuple[float, int]]) -> None:
    """Appends the fields of a pruned network's records. Node i writes row FIRST_NODE + i."""
    if len(network.nodes) > MOST_NODES:
        raise InputError(f"A network may have at most {MOST_NODES} live nodes.")
    row_of = {-1 - position: row for position, row in enumerate(network.encoder.rows)}
    row_of |= {node.key: FIRST_NODE + i for i, node in enumerate(network.nodes)}
    incoming: dict[int, list[tuple[float, int]]] = {node.key: [] for node in network.nodes}
    for link in network.links:
        incoming[link.target].append((link.weight, row_of[link.source]))
    for node in network.nodes:
        first_link = len(links)
        links += incoming[node.key]
        codes = ACTIVATIONS.index(node.activation), AGGREGATIONS.index(node.aggregation)
        nodes.append((node.bias, node.response, row_of[node.key], first_link, len(links), *codes))
