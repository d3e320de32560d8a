"""A small relu network with a direct path from inputs to output, trained by Adam."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from dragonwood.jit.decorators import Array
from dragonwood.learning.methods.adam import dense_step
from dragonwood.networks.genes import OUTPUT, Link, Node
from dragonwood.runs.array_codec import array_from_text, array_to_text


class Perceptron:
    """A multilayer perceptron. `layers` and `direct` are views of one vector of parameters."""

    def __init__(self, inputs: int, hidden: Sequence[int], random: np.random.Generator) -> None:
        sizes = [inputs, *hidden, 1] if hidden else [inputs]
        self._shapes = [(a + 1, b) for a, b in pairwise(sizes)]  # bias last
        self._shapes.append((inputs + 1, 1))
        self._arrays = np.zeros((4, sum(a * b for a, b in self._shapes)), np.float32)
        self.parameters, self._mean, self._square, self._alive = self._arrays
        self._alive[:] = 1
        self._steps = 0
        *self.layers, self.direct = self._split(self.parameters)
        for layer in self.layers:
            scale = 0.1 if layer is self.layers[-1] else 1.0
            layer[:-1] = random.normal(0, scale / np.sqrt(len(layer)), layer[:-1].shape)
        self.direct[:-1] = random.normal(0, 0.01, (inputs, 1))

    def _split(self, vector: Array) -> list[Array]:
        ends = np.cumsum([a * b for a, b in self._shapes])[:-1]
        return [p.reshape(s) for p, s in zip(np.split(vector, ends), self._shapes, strict=True)]

    def forward(self, inputs: Array) -> tuple[Array, list[Array]]:
        """The outputs, and what each layer was fed, which `gradient` needs."""
        fed = [inputs]
        output = inputs @ self.direct[:-1, 0] + self.direct[-1, 0]
        for layer in self.layers[:-1]:
            hidden = fed[-1] @ layer[:-1]
            hidden += layer[-1]
            fed.append(np.maximum(hidden, 0, out=hidden))
        if self.layers:
            output += fed[-1] @ self.layers[-1][:-1, 0] + self.layers[-1][-1, 0]
        return output, fed

    def gradient(self, fed: list[Array], slopes: Array) -> Array:
        """Of a loss whose slope at each output is `slopes`."""
        gradient = np.zeros_like(self.parameters)
        *layers, direct = self._split(gradient)
        error = slopes.astype(np.float32)[:, None]
        ones = np.ones(len(slopes), np.float32)
        direct[:-1], direct[-1] = fed[0].T @ error, error.sum()
        for depth in reversed(range(len(layers))):
            layers[depth][:-1], layers[depth][-1] = fed[depth].T @ error, ones @ error
            if depth:
                error = np.dot(error, self.layers[depth][:-1].T)
                error *= fed[depth] > 0
        return gradient

    def descend(self, gradient: Array, rate: float) -> None:
        """Takes one step of Adam. Pruned weights stay at zero."""
        self._steps += 1
        self.parameters -= rate * dense_step(self._mean, self._square, gradient, self._steps)
        self.parameters *= self._alive

    def prune(self, links: int) -> None:
        """Keeps the weights whose removal would change the loss most, and every bias."""
        importance = np.abs(self.parameters) * np.sqrt(self._square)
        for part in self._split(importance):
            part[-1] = np.inf
        keep = links + int(np.isinf(importance).sum())
        self._alive[np.argsort(-importance, kind="stable")[keep:]] = 0
        self.parameters *= self._alive

    @property
    def is_weight(self) -> Array:
        """For each parameter, whether it is a link's weight and not a bias."""
        flags = np.ones(len(self.parameters), bool)
        for layer in self._split(flags):
            layer[-1] = False
        return flags

    @property
    def links(self) -> int:
        """How many weights it had before any pruning."""
        return sum((rows - 1) * columns for rows, columns in self._shapes)

    def genes(self, centre: Array, scale: Array) -> tuple[list[Node], list[Link]]:
        """The same function of inputs that have not had `centre` taken off and `scale` applied."""
        inputs = list(range(-1, -1 - len(centre), -1))
        nodes: list[Node] = []
        links: list[Link] = []

        def wire(matrix: Array, sources: list[int], targets: Sequence[int]) -> Array:
            weights, biases = matrix[:-1].astype(float), matrix[-1].astype(float)
            if sources is inputs:
                weights = weights * scale[:, None]
                biases = biases - centre @ weights
            for target, column in zip(targets, weights.T.tolist(), strict=True):
                links.extend(Link(s, target, w) for s, w in zip(sources, column, strict=True) if w)
            return np.asarray(biases)

        sources = inputs
        bias = wire(self.direct, inputs, [OUTPUT])[0]
        for layer in self.layers[:-1]:
            keys = list(range(len(nodes) + 1, len(nodes) + 1 + layer.shape[1]))
            biases = wire(layer, sources, keys).tolist()
            nodes += [Node(k, b, activation="relu") for k, b in zip(keys, biases, strict=True)]
            sources = keys
        if self.layers:
            bias += wire(self.layers[-1], sources, [OUTPUT])[0]
        return [*nodes, Node(OUTPUT, float(bias))], links

    def state(self) -> dict[str, Any]:
        """Its parameters and Adam's state, for a checkpoint."""
        return {"steps": self._steps, "arrays": array_to_text(self._arrays)}

    def restore(self, state: Mapping[str, Any]) -> None:
        """Takes back what `state` gave."""
        self._steps = state["steps"]
        self._arrays[:] = array_from_text(state["arrays"])
