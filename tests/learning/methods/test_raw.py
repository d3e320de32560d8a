"""Guided NEAT with little knowledge of the game: the experiment `raw`, and its settings."""

import numpy as np
import pytest

from dragonwood.arena.arena import Arena
from dragonwood.arena.backends.compute import Compute
from dragonwood.arena.experience import Explorer, joined, starts_of
from dragonwood.errors import InputError
from dragonwood.learning.experiments.loading import load_experiment, override_entries
from dragonwood.learning.fitness import Context, Deals
from dragonwood.learning.methods import critic
from dragonwood.learning.methods.guided.found_scaffold import found_scaffold
from dragonwood.learning.methods.guided.input_groups import InputGroups, find_groups, group_by_lift
from dragonwood.learning.methods.guided.method import GuidedNeat
from dragonwood.learning.methods.guided.scaffold import Scaffold
from dragonwood.learning.start import resume
from dragonwood.learning.tables import Pool
from dragonwood.networks.backward import COLUMNS
from dragonwood.networks.genes import OUTPUT, Link, Node
from tests.learning.helpers import ONE_JOB, interrupted, outcome, tiny

COLOURS = [list(range(first, first + 12)) for first in range(0, 60, 12)]
NUMBERS = [list(range(number, 60, 12)) for number in range(12)]
ADJACENT = [[number, number + 1] for number in range(11)]


@pytest.fixture
def arena():
    with Arena(load_experiment("raw").rules, compute=ONE_JOB) as opened:
        yield opened


def raw(**settings):
    return load_experiment("raw", override_entries(settings))


def context_of(experiment, arena, generation=1):
    deals = Deals.of(arena, experiment, "training", generation)
    return Context(experiment, generation, deals, Pool(experiment), lambda _: None)


def test_it_learns_to_capture_with_no_filter_and_no_odds(arena, monkeypatch):
    experiment = raw(games=150, generations=10, first_nodes=6, least_steps=24)
    assert not experiment.encoder.winnable_only
    assert {name for name, weight in experiment.reward.weights.items() if weight} == {
        "points",
        "win",
    }
    monkeypatch.delattr(critic, "luck_in_values")
    method = GuidedNeat(experiment)
    assert method.critic_inputs.recorded == ()
    rewards = [
        method.learn(context_of(experiment, arena, step), 150, step / 10) for step in range(1, 11)
    ]
    assert rewards[0] < 5 and rewards[-1] > 10


@pytest.mark.parametrize(("sizes", "hidden"), [(900, 16), (200, 4), (60, 0)])
def test_the_first_network_has_as_many_of_its_first_nodes_as_fit(arena, sizes, hidden):
    experiment = raw(sizes=sizes)
    method = GuidedNeat(experiment)
    method.learn(context_of(experiment, arena), 8, 0.0)
    assert len(method.population.leader.nodes) == hidden + 1
    assert len(method.population.leader.links) <= sizes


def test_an_explorer_is_not_offered_a_lone_card_as_three_attacks(arena):
    experiment = raw()
    cards = [Link(-1 - row, 1 + row, 2.0) for row in range(60)]
    played = [Node(1 + row, -1.0, activation="relu") for row in range(60)]
    fewest = [Link(1 + row, OUTPUT, -1.0) for row in range(60)]
    network = experiment.network_of_genes([*played, Node(OUTPUT)], [*cards, *fewest])
    seen = joined(arena.explore(Explorer(network), [experiment.opponents * 3], 0, 4, 0))
    is_lone = (seen.inputs[:, :60] == 1).sum(axis=1) == 1
    lone_attacks = np.add.reduceat(is_lone, starts_of(seen.decisions["contenders"]))
    assert lone_attacks[seen.decisions["fixed"] >= 0].max() == 5  # one for each target


def test_trial_games_find_the_colours_and_the_numbers(arena):
    groups = find_groups(context_of(raw(), arena), 2000)
    assert (groups.rows, groups.columns) == (COLOURS, NUMBERS)
    assert all(pair in groups.neighbours for pair in ADJACENT)
    assert all(second - first <= 2 for first, second in groups.neighbours)


@pytest.mark.parametrize("count", [0, 1, 2, 30])
def test_inputs_with_no_pattern_form_no_grid(count):
    groups = group_by_lift(np.arange(count), np.ones((count, count)))
    assert groups == InputGroups(list(range(count)), [], [], [])
    assert len(found_scaffold(groups).outputs) == count


def test_a_found_scaffold_counts_along_its_grid():
    encoder = raw().encoder
    scaffold = Scaffold(
        encoder, found_scaffold(InputGroups([*range(62)], COLOURS, NUMBERS, ADJACENT))
    )
    tiles = np.zeros((1, scaffold.rows, COLUMNS), np.float32)
    inputs = {"red_3": 1, "red_4": 1, "red_9": 1, "blue_7": 0.5, "green_7": 0.5, "blue_8": 0.5}
    for name, value in (inputs | {"angry_ogre": 0.5, "blue_dragon": 1}).items():
        tiles[0, encoder.features.index(name), 0] = value
    scaffold.fill(tiles)
    # The count; beyond one and two in a row; the same in a column; and neighbouring columns.
    played, kept, targets = [3, 2, 1, 0, 0, 1], [3, 1, 0, 1, 0, 1], [0, 1]
    assert tiles[0, 86:, 0].tolist() == [*played, *kept, *targets]
    assert scaffold.readable.min() == 60


@pytest.mark.parametrize("scaffold", ["found", "none"])
def test_it_resumes_exactly_without_the_given_scaffold(tmp_path, scaffold):
    settings = {"scaffold": scaffold, "sizes": 200, "breed_every": 2, "finalists": 1}
    settings |= {"validation_games": 8, "playoff_games": 8, "test_games": 8}
    sizes = {"population": None, "games": 20, "generations": 3}
    whole = tiny(tmp_path / "whole", "raw", settings, compute=Compute(2), **sizes)
    pieces = interrupted(tmp_path / "pieces", 1, "raw", settings, **sizes)
    assert outcome(resume(pieces, compute=ONE_JOB)) == outcome(whole)
    trial_games = 60 if scaffold == "found" else 0
    assert whole.generations[0]["games"] == 20 + trial_games


def test_a_game_in_python_is_refused_the_experiment_and_a_found_scaffold():
    with pytest.raises(InputError, match="'raw' is only for the built-in game"):
        raw(rules="pig")
    with pytest.raises(InputError, match="found is only for the built-in game"):
        load_experiment("guided", override_entries({"rules": "pig", "scaffold": "found"}))
