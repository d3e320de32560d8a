"""Wiring fixed nodes one at a time."""

from collections.abc import Iterable

from dragonwood.networks.genes import Link, Node


class NodeBuilder:
    """Collects nodes and links. Keys count from 1, and each method returns the new node's."""

    def __init__(self) -> None:
        self.nodes: list[Node] = []
        self.links: list[Link] = []

    def node(
        self, terms: Iterable[tuple[int, float]], bias: float = 0.0, activation: str = "identity"
    ) -> int:
        """Adds a node that sums `terms`, each a source and its weight."""
        key = len(self.nodes) + 1
        self.nodes.append(Node(key, bias, activation=activation))
        self.links += [Link(source, key, weight) for source, weight in terms]
        return key

    def total(self, keys: Iterable[int]) -> int:
        """Adds a node that is the plain sum of `keys`."""
        return self.node((key, 1.0) for key in keys)
