"""Whitening, with which Adam steps as if a node's inputs had nothing in common.

Hand-made features overlap, and much of what they can tell lies in small differences between them.
Adam scales each weight by itself, so it moves along such a difference very slowly. With C the
second moments of a node's standardised inputs, its gradient is multiplied by (C + DAMPING)^(-1/2)
before Adam, and its step again after. That root is symmetric, so each of Adam's running means
still belongs to one link, and a child can inherit it.
"""

import numpy as np

from dragonwood.jit.decorators import Array
from dragonwood.networks.backward import SUM
from dragonwood.networks.graph import Graph

DAMPING = 0.05  # or a difference that is all noise would get the largest steps


class Whitening:
    """The second moments of the standardised inputs, and the matrices that follow from them."""

    def __init__(self, moments: Array) -> None:
        self.moments = moments.astype(np.float32)
        self._inverse_roots: dict[bytes, Array] = {}  # dense nodes and children share these

    @classmethod
    def of_options(cls, inputs: Array, chances: Array) -> "Whitening":
        """From standardised `inputs`, a row an option. One that is in doubt counts for most."""
        weights = chances * (1 - chances) + 1e-4
        return cls((inputs.T * (weights / weights.sum())) @ inputs)

    def matrices(self, graph: Graph) -> tuple[Array, Array]:
        """Each node's matrix, flat and end to end; and where each ends, after a first 0."""
        by_node = np.split(graph.sources, graph.first_links[1:-1])
        flat = [
            self._matrix(sources).ravel() if kind == SUM else np.zeros(0, np.float32)
            for sources, kind in zip(by_node, graph.aggregations, strict=True)
        ]
        return np.concatenate(flat), np.cumsum([0, *map(len, flat)])

    def _matrix(self, sources: Array) -> Array:
        """Links from other nodes are left as they are."""
        places = np.flatnonzero(sources >= 0)
        matrix = np.eye(len(sources), dtype=np.float32)
        matrix[np.ix_(places, places)] = self._inverse_root(sources[places])
        return matrix

    def _inverse_root(self, rows: Array) -> Array:
        key = rows.tobytes()
        if key not in self._inverse_roots:
            values, vectors = np.linalg.eigh(self.moments[np.ix_(rows, rows)].astype(float))
            root = (vectors / np.sqrt(np.maximum(values, 0) + DAMPING)) @ vectors.T
            self._inverse_roots[key] = root.astype(np.float32)
        return self._inverse_roots[key]
