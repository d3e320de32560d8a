"""One network that holds another for each size of table, and is an ordinary network itself.

Its output is a sum of products, each of a *gate* and of one table's network. A gate reads only the
input that tells the size of the table, and is 1 at its own size and 0 at the others.
"""

import functools
import itertools
from collections.abc import Iterator, Mapping
from dataclasses import replace

from dragonwood.networks.genes import OUTPUT, Link, Node
from dragonwood.networks.network import Network

GATE = "hat"  # the activation: 1 at 0, and falling to 0 at a distance of 1


def joined(networks: Mapping[int, Network]) -> Network:
    """The network that plays as `networks[seats]` does at each table. They share one encoder."""
    first = next(iter(networks.values()))
    feature, values = first.encoder.seats_input
    source = -1 - first.encoder.features.index(feature)
    gap = min(abs(one - other) for one, other in itertools.combinations(values.values(), 2))
    keys = itertools.count(1)
    nodes: list[Node] = []
    links: list[Link] = []
    if any(network.encoder != first.encoder for network in networks.values()):
        raise ValueError("Only networks that read the same inputs can be joined.")
    distinct = dict.fromkeys(networks.values())
    outputs = {one: _copy_genes(one.pruned(), keys, nodes, links) for one in distinct}
    for seats, network in networks.items():
        output, gate, product = outputs[network], next(keys), next(keys)
        nodes.append(Node(gate, -values[seats] / gap, activation=GATE))
        nodes.append(Node(product, aggregation="product"))
        links += [Link(source, gate, 1 / gap), Link(gate, product, 1.0), Link(output, product, 1.0)]
        links.append(Link(product, OUTPUT, 1.0))
    return replace(first, nodes=(*nodes, Node(OUTPUT)), links=tuple(links))


def _copy_genes(network: Network, keys: Iterator[int], nodes: list[Node], links: list[Link]) -> int:
    """Appends its genes under new keys, and returns that of its output."""
    key_of = {node.key: next(keys) for node in network.nodes}
    nodes += [node._replace(key=key_of[node.key]) for node in network.nodes]
    for source, target, weight, _ in network.links:
        links.append(Link(key_of.get(source, source), key_of[target], weight))
    return key_of[OUTPUT]


def for_table(network: Network, seats: int) -> Network:
    """The part that plays at a table of `seats`, if `joined` made it. Otherwise, all of it."""
    if all(node.activation != GATE for node in network.nodes):
        return network
    return _part(network, seats)


@functools.lru_cache(maxsize=16)
def _part(network: Network, seats: int) -> Network:
    feature, values = network.encoder.seats_input
    wiring = {node.key: (node, incoming) for node, incoming in network.wiring()}

    def plain_sources(key: int, aggregation: str) -> list[int]:
        """Those of a node that does nothing but add or multiply them."""
        if key < 0 or wiring[key][0] != Node(key, aggregation=aggregation):
            return []
        incoming = wiring[key][1]
        return [link.source for link in incoming] if {x.weight for x in incoming} == {1} else []

    def gate_value(key: int) -> float | None:
        if key < 0 or wiring[key][0].activation != GATE:
            return None
        node, incoming = wiring[key]
        if [link.source < 0 and network.input_name(link.source) for link in incoming] != [feature]:
            return None
        return max(0, 1 - abs(node.bias + node.response * incoming[0].weight * values[seats]))

    playing = []
    for product in plain_sources(OUTPUT, "sum"):
        factors = plain_sources(product, "product")
        if len(factors) != 2 or factors[1] < 0 or gate_value(factors[0]) not in (0, 1):
            return network
        if gate_value(factors[0]):
            playing.append(factors[1])
    return _ending_at(network, playing[0]) if len(playing) == 1 else network


def _ending_at(network: Network, key: int) -> Network:
    """The network whose output is the node `key`."""
    nodes = [node for node in network.nodes if node.key not in (key, OUTPUT)]
    output = next(node for node in network.nodes if node.key == key)._replace(key=OUTPUT)
    links = [
        link._replace(target=OUTPUT) if link.target == key else link
        for link in network.links
        if link.target != OUTPUT and link.source != key
    ]
    return replace(network, nodes=(*nodes, output), links=tuple(links)).pruned()
