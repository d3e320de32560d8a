"""The Adam optimiser, for a dense network and for a network whose genes come and go.

Both keep running means m of the gradient and v of its square, and move a parameter by
-rate * m / sqrt(v). They differ in how they correct the first steps. `dense_step` divides by
1 - beta^t, with one t for all parameters. In an evolving network each gene has an age of its own,
so `descend` takes plain averages while a gene is young, which needs no power for each parameter.
"""

import math
from typing import NamedTuple

import numpy as np

from dragonwood.jit.decorators import Array, vectorised
from dragonwood.networks.graph import Graph

PARAMETER, MEAN, SQUARE, STEPS = range(4)
_MOMENTUM = 0.9  # beta 1
_SMOOTHING = 0.99  # beta 2
_TINY = 1e-8  # epsilon


def dense_step(mean: Array, square: Array, gradient: Array, steps: int) -> Array:
    """Updates the two running means in place, and returns the step to take at a rate of one."""
    mean += (1 - _MOMENTUM) * (gradient - mean)
    square += (1 - _SMOOTHING) * (gradient * gradient - square)
    size = np.sqrt(square / (1 - _SMOOTHING**steps)) + _TINY
    return np.asarray(mean / (1 - _MOMENTUM**steps) / size)


class GraphAdam(NamedTuple):
    """A graph's parameters, biases first, and Adam's state for them.

    It steps as if each input had been centred and scaled, and perhaps whitened too, but the
    weights stay the real ones.
    """

    vectors: Array  # PARAMETER, MEAN, SQUARE and STEPS, by parameter
    centres: Array  # by link
    scales: Array  # by parameter
    whitening: Array  # a square matrix for each node that has one, end to end; see whitening.py
    whitening_ends: Array  # by node, after a first 0
    spare: Array  # two rows, with room for the links into any node


@vectorised
def _step(vectors: Array, index: int, slope: float, rate: float) -> float:
    """Updates one parameter's running means, and returns the step to take."""
    steps = vectors[STEPS, index] = min(vectors[STEPS, index] + 1, 1000)
    # Plain averages until there are enough steps, since genes are born at different times.
    vectors[MEAN, index] += max(1 - _MOMENTUM, 1 / steps) * (slope - vectors[MEAN, index])
    vectors[SQUARE, index] += max(1 - _SMOOTHING, 1 / steps) * (slope**2 - vectors[SQUARE, index])
    size = math.sqrt(vectors[SQUARE, index]) + _TINY
    return float(-rate * vectors[MEAN, index] / size)


@vectorised
def _whiten(adam: GraphAdam, node: int, by_link: Array) -> None:
    """Multiplies `by_link` in place by the node's matrix, if it has one."""
    start, links, product = adam.whitening_ends[node], len(by_link), adam.spare[1]
    if start == adam.whitening_ends[node + 1]:
        return
    for link in range(links):
        row, total = adam.whitening[start + link * links :], 0.0
        for other in range(links):
            total += row[other] * by_link[other]
        product[link] = total
    for link in range(links):
        by_link[link] = product[link]


@vectorised
def _descend_node(graph: Graph, adam: GraphAdam, node: int, gradient: Array, rate: float) -> None:
    nodes, first, parameters = (
        len(graph.activations),
        graph.first_links[node],
        adam.vectors[PARAMETER],
    )
    by_link = adam.spare[0, : graph.first_links[node + 1] - first]
    for place in range(len(by_link)):
        link = first + place
        slope = float(gradient[nodes + link] - adam.centres[link] * gradient[node])
        by_link[place] = slope * adam.scales[nodes + link]
    _whiten(adam, node, by_link)
    for place in range(len(by_link)):
        by_link[place] = _step(adam.vectors, nodes + first + place, by_link[place], rate)
    _whiten(adam, node, by_link)
    for place in range(len(by_link)):
        link = first + place
        change = by_link[place] * adam.scales[nodes + link]
        parameters[nodes + link] += change
        parameters[node] -= adam.centres[link] * change
    parameters[node] += _step(adam.vectors, node, float(gradient[node]), rate)


@vectorised
def descend(graph: Graph, adam: GraphAdam, gradient: Array, rate: float) -> None:
    """One step, unless the gradient has overflowed. It leaves `gradient` at zero."""
    nodes, total = len(graph.activations), 0.0
    for index in range(len(gradient)):
        total += abs(gradient[index])
    for node in range(nodes if total < 1e15 else 0):
        _descend_node(graph, adam, node, gradient, rate)
    for index in range(len(gradient)):
        gradient[index] = 0
