"""A network's output for given inputs, from the same compiled code that plays."""

from typing import Any

import numpy as np

from dragonwood.features.records import new_work
from dragonwood.jit.decorators import Array, record_dtype
from dragonwood.jit.simd import LANES
from dragonwood.networks.flatten import flatten
from dragonwood.networks.forward import run_network
from dragonwood.networks.network import Network
from dragonwood.networks.records import LINK, NODE

_NODE_RANGE = record_dtype(first_node="i4", end_node="i4")


def activate(network: Network, inputs: Array) -> Array:
    """One output for each row of `inputs`."""
    node_fields: list[tuple[Any, ...]] = []
    link_fields: list[tuple[float, int]] = []
    flatten(network.pruned(), node_fields, link_fields)
    nodes, links = np.array(node_fields, NODE), np.array(link_fields, LINK)
    every_node, work = np.array([(0, len(nodes))], _NODE_RANGE)[0], new_work()
    inputs = np.asarray(inputs, np.float64)
    outputs = np.empty(len(inputs))
    for first in range(0, len(inputs), LANES):
        batch = inputs[first : first + LANES]
        work.values[network.encoder.rows, : len(batch)] = batch.T
        row = run_network(every_node, nodes, links, work)
        outputs[first : first + LANES] = work.values[row, : len(batch)]
    return outputs
