"""Choosing the champion on games that training never sees.

A training fitness is the luckiest of many noisy draws, so it only nominates. The reigning
champion keeps no score from one validation to the next: it plays the same new deals as its
challengers, and so one lucky result cannot hold the title.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from dragonwood.arena.arena import Arena
from dragonwood.networks.network import Link, Network, Node
from dragonwood.training.experiments.experiment import Experiment
from dragonwood.training.fitness import Deals, Race, race
from dragonwood.training.methods.protocol import Generation

# Each is a share of the training games.
VALIDATION_SHARE = 0.06
PLAYOFF_SHARE = 0.03
TEST_SHARE = 0.01
FEWEST_SELECTION_GAMES = 24
FEWEST_TEST_GAMES = 1000
MOST_AUTOMATIC_GAMES = 1_000_000


@dataclass(frozen=True)
class Hall:
    """The networks that may yet be champion."""

    champions: tuple[Network, ...] = ()  # the latest few; the last one reigns
    nominees: tuple[Network, ...] = ()  # the best of the latest generation
    fitness: float | None = None  # the reigning champion's, at its last validation

    def to_data(self) -> dict[str, Any]:
        return {
            "champions": [[network.nodes, network.links] for network in self.champions],
            "nominees": [[network.nodes, network.links] for network in self.nominees],
            "fitness": self.fitness,
        }

    @classmethod
    def from_data(cls, data: Mapping[str, Any], experiment: Experiment) -> "Hall":
        def networks(name: str) -> tuple[Network, ...]:
            return tuple(
                experiment.network((Node(*node) for node in nodes), (Link(*link) for link in links))
                for nodes, links in data[name]
            )

        return cls(networks("champions"), networks("nominees"), data["fitness"])

    def latest(self, count: int) -> tuple[Network, ...]:
        return self.champions[max(0, len(self.champions) - count) :]


def nominate(hall: Hall, generation: Generation, count: int) -> Hall:
    ranked = sorted(range(len(generation.networks)), key=lambda i: -generation.fitnesses[i])
    fittest = [generation.networks[index] for index in ranked[:count]]
    return replace(hall, nominees=(*generation.favourites, *fittest)[:count])


def validate(hall: Hall, arena: Arena, experiment: Experiment, generation: int, games: int) -> Hall:
    """Races the nominees against the champion. `games` is the cost of a generation's training."""
    options = experiment.options
    entrants = _distinct((*hall.latest(1), *hall.nominees))
    budget = VALIDATION_SHARE * games * min(generation, options.validate_every)
    each = options.validation_games or _automatic(budget / (len(entrants) + 1))
    deals = Deals.of(arena, experiment, "validation", generation)
    winner = entrants[_contest(entrants, each, deals).winner]
    # The games that chose the winner flatter it, so its fitness comes from further ones.
    fitness = float(_contest([winner], each, deals).fitnesses[0])
    champions = (*(network for network in hall.champions if network != winner), winner)
    kept = max(options.finalists, options.past_champions)
    return Hall(champions[-kept:], hall.nominees, None if math.isnan(fitness) else fitness)


def play_off(hall: Hall, arena: Arena, experiment: Experiment, training_games: int) -> Network:
    """The best of the latest champions, the last nominees and the starting network."""
    start = [experiment.start] if experiment.start else []
    entrants = _distinct((*hall.latest(experiment.options.finalists)[::-1], *hall.nominees, *start))
    if len(entrants) == 1:
        return entrants[0]
    each = _playoff_games(experiment, training_games, len(entrants))
    return entrants[_contest(entrants, each, Deals.of(arena, experiment, "play-off", 0)).winner]


def fewest_reported_games(experiment: Experiment) -> int:
    # Against players that search, a thousand games could take longer than the run.
    return FEWEST_SELECTION_GAMES if experiment.opponents[0].searches else FEWEST_TEST_GAMES


def games_for_test(experiment: Experiment, training_games: int) -> int:
    automatic = max(fewest_reported_games(experiment), _automatic(TEST_SHARE * training_games))
    return int(experiment.options.test_games or automatic)


def closing_games(hall: Hall, experiment: Experiment, training_games: int) -> int:
    """About how many games the play-off and the test will take."""
    entrants = max(1, len(hall.latest(experiment.options.finalists)) + len(hall.nominees))
    playoff = entrants * _playoff_games(experiment, training_games, entrants)
    return playoff + games_for_test(experiment, training_games) * (2 if experiment.start else 1)


def _playoff_games(experiment: Experiment, training_games: int, entrants: int) -> int:
    automatic = _automatic(PLAYOFF_SHARE * training_games / entrants)
    return int(experiment.options.playoff_games or automatic)


def _automatic(games: float) -> int:
    # A multiple of 12 gives every seat its turn at a table of 2, 3 or 4.
    return max(FEWEST_SELECTION_GAMES, round(min(games, MOST_AUTOMATIC_GAMES) / 12) * 12)


def _distinct(networks: Iterable[Network]) -> list[Network]:
    return list({(network.nodes, network.links): network for network in networks}.values())


def _contest(entrants: Sequence[Network], games: int, deals: Deals) -> Race:
    table = deals.experiment.opponents[:1] * (deals.experiment.options.players - 1)
    return race(
        entrants,
        games,
        rounds=len(entrants),
        total_rewards=lambda players, each: deals.total_rewards(players, table, each),
    )
