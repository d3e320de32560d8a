"""Finding which inputs are alike, from trial games, with no knowledge of what they stand for.

A *stepped* input is always 0, 1/2 or 1, which we call absent, present and chosen. Two such inputs
have a *lift*: how often an option chooses both when both are present, over what chance would give.
Inputs are alike if their lifts with all the others are correlated, and alike inputs are clustered.
A second clustering then ignores the pairs that the first has explained. Where the two cross, as the
rows and the columns of a table do, the inputs form a *grid*.
"""

import itertools
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from dragonwood.arena.experience import Explorer
from dragonwood.jit.decorators import Array
from dragonwood.learning.fitness import Context
from dragonwood.learning.methods import exploration
from dragonwood.networks.genes import OUTPUT, Link, Node

Group = list[int]  # the positions of inputs
# Ties would always go to the same options, so many networks with tiny random weights break them.
GAMES_A_NETWORK = 20
TIE_BREAKING_WEIGHT = 0.001
LEAST_LIKENESS = 0.38  # the mean correlation at which two clusters merge
_NEVER = -1000.0  # a likeness that keeps two inputs apart, even in a mean


class InputGroups(NamedTuple):
    """What the trial games showed. It is plain data, so that a checkpoint can hold it."""

    stepped: Group
    rows: list[Group]  # of the grid, which may be empty
    columns: list[Group]
    neighbours: list[list[int]]  # pairs of columns that are almost alike


def find_groups(context: Context, games: int) -> InputGroups:
    """Plays `games` almost at random, and groups the inputs. It looks at no reward."""
    experiment, random = context.experiment, context.random
    inputs = len(experiment.encoder.features)
    blank = experiment.network_of_genes([Node(OUTPUT)], [])
    tables = exploration.draw_tables(context, varied=False)
    both_chosen, both_present = np.zeros((2, inputs, inputs))
    is_stepped, is_ever_half = np.ones(inputs, bool), np.zeros(inputs, bool)
    for done in range(0, games, GAMES_A_NETWORK):
        weights = random.normal(0, TIE_BREAKING_WEIGHT, inputs).tolist()
        links = tuple(Link(-1 - row, OUTPUT, weight) for row, weight in enumerate(weights))
        explorer = Explorer(replace(blank, links=links), within=np.inf)
        count = min(GAMES_A_NETWORK, games - done)
        for block in exploration.play(explorer, tables, context, count):
            chosen, half = block.inputs == 1, block.inputs == 0.5
            is_stepped &= (chosen | half | (block.inputs == 0)).all(axis=0)
            is_ever_half |= half.any(axis=0)
            both_chosen += _pair_counts(chosen)
            both_present += _pair_counts(chosen | half)
    stepped = np.flatnonzero(is_stepped & is_ever_half & (both_chosen.diagonal() > 0))
    among = np.ix_(stepped, stepped)
    return group_by_lift(stepped, _lifts(both_chosen[among], both_present[among]))


def _pair_counts(flags: Array) -> Array:
    ones = flags.astype(np.float32)
    with exploration.one_blas_thread():
        return np.asarray(ones.T @ ones)


def _lifts(both_chosen: Array, both_present: Array) -> Array:
    rates = both_chosen.diagonal() / both_present.diagonal()
    expected = both_present * np.outer(rates, rates)
    return np.divide(both_chosen, expected, out=np.ones_like(expected), where=expected > 0)


def group_by_lift(stepped: Array, lifts: Array) -> InputGroups:
    """The grid among the `stepped` inputs, given the lift of each pair of them."""
    if len(stepped) < 2:
        return InputGroups(stepped.tolist(), [], [], [])
    row_of = _cluster(_likeness(lifts, np.eye(len(stepped), dtype=bool)))
    same_row = row_of[:, None] == row_of
    likeness = _likeness(lifts, same_row)
    column_of = _cluster(likeness)

    # A row belongs to the grid if most of its inputs also have a column.
    has_column = np.bincount(column_of)[column_of] > 1
    in_grid = (same_row @ has_column.astype(int)) > same_row.sum(axis=1) / 2
    in_grid &= same_row.sum(axis=1) > 1
    rows, columns = (_members(labels, in_grid) for labels in (row_of, column_of))
    neighbours = []
    for (first, left), (second, right) in itertools.combinations(enumerate(columns), 2):
        between = likeness[np.ix_(left, right)]
        compared = between[between > _NEVER]
        if len(compared) and compared.mean() > LEAST_LIKENESS:
            neighbours.append([first, second])
    return InputGroups(
        stepped.tolist(),
        [stepped[row].tolist() for row in rows],
        [stepped[column].tolist() for column in columns],
        neighbours,
    )


def _likeness(lifts: Array, explained: Array) -> Array:
    """The correlation between each two inputs' lifts, leaving out the `explained` pairs."""
    counts = np.maximum((~explained).sum(axis=1), 1)
    profiles = np.where(explained, 0, lifts)
    profiles = np.where(explained, 0, profiles - profiles.sum(axis=0) / counts)
    profiles = np.where(explained, 0, profiles - (profiles.sum(axis=1) / counts)[:, None])
    profiles /= np.linalg.norm(profiles, axis=1, keepdims=True) + 1e-9
    return np.where(explained, _NEVER, np.einsum("ik,jk->ij", profiles, profiles))


def _cluster(likeness: Array) -> Array:
    """Each input's cluster, by average linkage."""
    from scipy.cluster.hierarchy import fcluster, linkage  # slow to load, and seldom needed

    distances = 1 - likeness[np.triu_indices(len(likeness), 1)]
    return np.asarray(fcluster(linkage(distances, "average"), 1 - LEAST_LIKENESS, "distance"))


def _members(labels: Array, wanted: Array) -> list[Group]:
    """The clusters of the `wanted` inputs, in the order of their first members."""
    clusters = (np.flatnonzero(wanted & (labels == label)) for label in np.unique(labels[wanted]))
    return sorted(cluster.tolist() for cluster in clusters)
