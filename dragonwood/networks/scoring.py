"""A network's score, and its nodes' values, for inputs in any form that a user has them in."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dragonwood.errors import InputError
from dragonwood.networks.building import as_numbers
from dragonwood.networks.evaluate import activate
from dragonwood.networks.network import OUTPUT, Network


def score(network: Network, inputs: Any) -> Any:
    """A float for one option's inputs, and an array for rows of them."""
    rows = _as_array(network, inputs)
    return activate(network, rows) if rows.ndim == 2 else float(activate(network, rows[None])[0])


def activations(network: Network, inputs: Any) -> dict[int, Any]:
    rows, live = _as_array(network, inputs), network.pruned()
    columns = rows.T if rows.ndim == 2 else rows.tolist()
    values = {-1 - position: column for position, column in enumerate(columns)}
    return values | {node.key: score(_ending_at(live, node.key), rows) for node in live.nodes}


def _ending_at(network: Network, key: int) -> Network:
    """The network whose output is that node."""
    swapped = {key: OUTPUT, OUTPUT: key}.get
    nodes = (node._replace(key=swapped(node.key, node.key)) for node in network.nodes)
    links = (
        link._replace(
            source=swapped(link.source, link.source), target=swapped(link.target, link.target)
        )
        for link in network.links
    )
    return replace(network, nodes=tuple(nodes), links=tuple(links))


def _as_array(network: Network, inputs: Any) -> NDArray[np.float64]:
    names = network.encoder.features
    if isinstance(inputs, Mapping) or hasattr(inputs, "columns"):  # by name, as in a frame
        if missing := [name for name in names if name not in inputs]:
            raise InputError(f"The inputs lack {', '.join(missing[:5])}.")
        return as_numbers("inputs", [inputs[name] for name in names]).T
    rows = as_numbers("inputs", inputs)
    if rows.ndim not in (1, 2) or rows.shape[-1] != len(names):
        raise InputError(
            f"This network takes {len(names)} inputs, or rows of that many, not {rows.shape}."
        )
    return rows
