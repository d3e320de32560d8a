"""Fixed nodes over an encoder's inputs, which genomes read as if they were further inputs."""

from collections.abc import Iterable

import numpy as np

from dragonwood.jit.decorators import Array
from dragonwood.networks.backward import forward, new_trace
from dragonwood.networks.encoder import Encoder, FixedNodes
from dragonwood.networks.genes import Link
from dragonwood.networks.graph import graph_of, parameters_of


class Scaffold:
    """Its outputs are numbered as further inputs, after the encoder's own. It may have none."""

    def __init__(self, encoder: Encoder, fixed: FixedNodes | None = None) -> None:
        """`fixed` takes the place of the encoder's own fixed nodes."""
        self.nodes, self.links, self.outputs, replaced = fixed or encoder.fixed_nodes
        self._inputs = len(encoder.features)
        self.rows = self._inputs + len(self.outputs)
        self.readable = np.setdiff1d(np.arange(self.rows), -1 - np.array(replaced, int))
        # What is left without the inputs that its nodes have already summarised.
        summarised = [-1 - link.source for link in self.links if link.source < 0]
        self.summary = np.setdiff1d(np.arange(self.rows), np.array(summarised, int))
        self._graph, ordered = graph_of(self.nodes, self.links)
        self._parameters = parameters_of(self.nodes, ordered)

    def fill(self, tiles: Array) -> None:
        """Computes the outputs' rows in each tile."""
        if self.outputs:
            trace, rows = new_trace(self._graph), np.array(self.outputs) - 1
            for tile in tiles:
                forward(self._graph, self._parameters, tile, trace)
                tile[self._inputs :] = trace.values[rows]

    def beneath(self, links: Iterable[Link]) -> list[Link]:
        """A genome's links, reading the scaffold's nodes, and the scaffold's own."""
        node_of = {-1 - self._inputs - index: key for index, key in enumerate(self.outputs)}
        rewired = (Link(node_of.get(link.source, link.source), *link[1:]) for link in links)
        return [*self.links, *rewired]
