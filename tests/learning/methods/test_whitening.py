"""Whitening lets Adam learn from a small difference between two inputs."""

import numpy as np
import pytest

from dragonwood.learning.methods.adam import PARAMETER, descend
from dragonwood.learning.methods.graph_learner import GraphLearner
from dragonwood.learning.methods.whitening import DAMPING, Whitening
from dragonwood.networks.genes import OUTPUT, Link, Node

UNSCALED = np.array([[0.0] * 3, [1.0] * 3], np.float32)


def overlapping_inputs(count):
    """The first two are nearly the same, and the third is unlike them."""
    common, difference, other = np.random.default_rng(0).normal(size=(3, count))
    return np.column_stack([common + 0.1 * difference, common - 0.1 * difference, other])


def whitening_of(inputs):
    return Whitening.of_options(inputs, np.full(len(inputs), 0.5))


def test_a_sum_gets_the_inverse_root_for_its_own_inputs_and_a_product_gets_none():
    inputs = overlapping_inputs(500)
    nodes = [Node(1, aggregation="product"), Node(OUTPUT)]
    links = [
        Link(-1, 1, 1.0),
        Link(-2, 1, 1.0),
        Link(-2, 0, 1.0),
        Link(1, 0, 1.0),
        Link(-1, 0, 1.0),
    ]
    flat, ends = whitening_of(inputs).matrices(GraphLearner(nodes, links, UNSCALED).graph)
    assert ends.tolist() == [0, 0, 9]
    matrix = flat.reshape(3, 3)
    assert matrix[1].tolist() == matrix[:, 1].tolist() == [0, 1, 0]  # the link from the product
    read, root = inputs[:, [1, 0]], matrix[np.ix_([0, 2], [0, 2])]
    damped = read.T @ read / len(read) + DAMPING * np.eye(2)
    assert root @ damped @ root == pytest.approx(np.eye(2), abs=1e-4)


def test_options_that_are_not_in_doubt_hardly_count():
    inputs, chances = np.array([[1.0], [3.0], [30.0]]), np.array([0.5, 0.5, 1.0])
    assert Whitening.of_options(inputs, chances).moments[0, 0] == pytest.approx(5, abs=0.2)


def test_a_noisy_fit_finds_the_difference_far_sooner():
    inputs, wanted = overlapping_inputs(6400), np.array([1.0, -1.0, 0.0])
    targets = inputs @ wanted + np.random.default_rng(1).normal(0, 0.3, len(inputs))

    def error_after_one_pass(whitening):
        learner = GraphLearner([Node(OUTPUT)], [Link(-n, OUTPUT, 0.0) for n in (1, 2, 3)], UNSCALED)
        learner.whiten(whitening)
        weights = learner.vectors[PARAMETER, 1:]
        for batch in np.split(np.arange(len(inputs)), 400):
            gradient = (inputs[batch] @ weights - targets[batch]) @ inputs[batch]
            descend(learner.graph, learner.adam, np.append(0, gradient).astype(np.float32), 0.005)
        return np.abs(weights - wanted).max()

    assert error_after_one_pass(whitening_of(inputs)) < 0.15 < 0.5 < error_after_one_pass(None)
