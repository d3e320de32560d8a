"""A network of any shape, with what Adam needs to tune it."""

from collections.abc import Sequence

import numpy as np

from dragonwood.jit.decorators import Array
from dragonwood.learning.methods.adam import PARAMETER, SQUARE, GraphAdam
from dragonwood.learning.methods.whitening import Whitening
from dragonwood.networks.backward import SUM
from dragonwood.networks.genes import Link, Node
from dragonwood.networks.graph import graph_of, link_targets, parameters_of


class GraphLearner:
    """A network as arrays for the compiled passes, with Adam's state for each parameter.

    `scaling` has two rows, the inputs' centres and scales. The output is the last node.
    """

    def __init__(self, nodes: Sequence[Node], links: Sequence[Link], scaling: Array) -> None:
        self.nodes = list(nodes)
        self.graph, self.links = graph_of(nodes, links)
        self.vectors = np.zeros((4, len(nodes) + len(links)), np.float32)
        self.vectors[PARAMETER] = parameters_of(nodes, self.links)
        graph = self.graph
        reads_input = graph.sources >= 0
        centres, scales = scaling[:, np.maximum(graph.sources, 0)]
        targets = link_targets(graph)
        # Only a sum can hand an input's centre to its bias.
        centred = reads_input & (graph.aggregations[targets] == SUM)
        self.adam = GraphAdam(
            self.vectors,
            np.where(centred, centres * graph.responses[targets], 0).astype(np.float32),
            np.append(np.ones(len(nodes)), np.where(reads_input, scales, 1)).astype(np.float32),
            np.zeros(0, np.float32),
            np.zeros(len(nodes) + 1, np.int64),
            np.zeros((2, len(links))),
        )
        self._whitened_by: Whitening | None = None

    def whiten(self, whitening: Whitening | None) -> None:
        """Makes Adam step as if the inputs were whitened so. With None, nothing changes."""
        if whitening and whitening is not self._whitened_by:
            matrices, ends = whitening.matrices(self.graph)
            self.adam = self.adam._replace(whitening=matrices, whitening_ends=ends)
            self._whitened_by = whitening

    def genes(self) -> tuple[list[Node], list[Link]]:
        """Its nodes and links, with the biases and weights that it has learned."""
        values = self.vectors[PARAMETER].tolist()
        nodes = [Node(node.key, bias, *node[2:]) for node, bias in zip(self.nodes, values)]  # noqa: B905
        weights = zip(self.links, values[len(nodes) :], strict=True)
        return nodes, [Link(link.source, link.target, weight) for link, weight in weights]

    def saliences(self) -> Array:
        """For each link, about how much the loss would rise without it.

        This is Optimal Brain Damage's weight^2 * curvature, with Adam's mean squared gradient in
        the place of the curvature.
        """
        standard = self.vectors[PARAMETER] / self.adam.scales
        return np.asarray((standard**2 * self.vectors[SQUARE])[len(self.nodes) :])
