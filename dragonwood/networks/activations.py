"""Every node's value for given inputs, in plain NumPy."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from dragonwood.networks import node_functions
from dragonwood.networks.network import Link, Network, Node


def wiring(network: Network) -> list[tuple[Node, list[Link]]]:
    """Each node that reaches the output, with its incoming links, in an order to evaluate."""
    live = network.pruned()
    incoming: dict[int, list[Link]] = {node.key: [] for node in live.nodes}
    for link in live.links:
        incoming[link.target].append(link)
    return [(node, incoming[node.key]) for node in live.nodes]


def empty_total(node: Node) -> float:
    """What a node's aggregation gives when no link feeds it."""
    return 1.0 if node.aggregation == "product" else 0.0


def node_values(network: Network, inputs: ArrayLike) -> dict[int, NDArray[np.float64]]:
    """By key, for every input and each node that reaches the output: a value for each row."""
    rows = np.asarray(inputs, np.float64)
    values: dict[int, Any] = {-1 - i: rows[..., i] for i in range(len(network.encoder.features))}
    with np.errstate(all="ignore"):
        for node, links in wiring(network):
            aggregate = getattr(node_functions, f"{node.aggregation}_aggregation")
            activate = getattr(node_functions, f"{node.activation}_activation")
            terms = [values[link.source] * link.weight for link in links]
            total = aggregate(terms) if terms else np.full(rows.shape[:-1], empty_total(node))
            values[node.key] = activate(node.bias + node.response * total)
    return values
