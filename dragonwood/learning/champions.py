"""Choosing the champion on games that training never sees.

A training fitness is the luckiest of many noisy draws, so it only nominates. The reigning
champion keeps no score from one validation to the next: it plays the same new deals as its
challengers, and so one lucky result cannot hold the title.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from dragonwood.arena.arena import Arena
from dragonwood.arena.player import Player, network_player
from dragonwood.learning.experiments.experiment import Experiment
from dragonwood.learning.fitness import LARGEST_FITNESS, Deals, Floats, race
from dragonwood.learning.methods.protocol import Generation
from dragonwood.learning.tables import Opponents
from dragonwood.networks.genes import Link, Node
from dragonwood.networks.network import Network
from dragonwood.stats.intervals import Moments

# Each is a share of the training games.
VALIDATION_SHARE = 0.06
PLAYOFF_SHARE = 0.03
TEST_SHARE = 0.01
FEWEST_SELECTION_GAMES = 24
FEWEST_TEST_GAMES = 1000
MOST_AUTOMATIC_GAMES = 1_000_000
FIRST_EARLY_VALIDATION = 16


def genes_of(network: Network) -> list[Any]:
    """A network as a checkpoint holds it. The experiment knows the rest."""
    return [network.nodes, network.links]


def network_of(genes: Sequence[Any], experiment: Experiment) -> Network:
    """The network whose genes a checkpoint holds."""
    nodes, links = genes
    return experiment.network_of_genes(
        (Node(*node) for node in nodes), (Link(*link) for link in links)
    )


@dataclass(frozen=True)
class Hall:
    """The networks that may yet be champion."""

    champions: tuple[Network, ...] = ()  # the latest few; the last one reigns
    nominees: tuple[Network, ...] = ()  # the best of the latest generation
    fitness: float | None = None  # the reigning champion's, at its last validation
    win_rates: tuple[float, ...] = ()  # likewise, against each member of the panel
    front: Mapping[int, Network] = field(default_factory=dict)  # the best under each size limit
    front_nominees: Mapping[int, Network] = field(default_factory=dict)
    # As `win_rates`. It is logged right after the validation, so no checkpoint holds it.
    fitnesses: tuple[float, ...] = field(default=(), compare=False)

    @property
    def win_rate(self) -> float | None:
        """The champion's mean win rate over its opponents, at the latest validation."""
        return sum(self.win_rates) / len(self.win_rates) if self.win_rates else None

    def to_data(self) -> dict[str, Any]:
        """The hall as a checkpoint stores it."""
        return {
            "champions": list(map(genes_of, self.champions)),
            "nominees": list(map(genes_of, self.nominees)),
            "fitness": self.fitness,
            "win_rates": self.win_rates,
            "front": [[size, genes_of(one)] for size, one in self.front.items()],
            "front_nominees": [[size, genes_of(one)] for size, one in self.front_nominees.items()],
        }

    @classmethod
    def from_data(cls, data: Mapping[str, Any], experiment: Experiment) -> "Hall":
        """The hall that `to_data` stored."""

        def networks(name: str) -> tuple[Network, ...]:
            return tuple(network_of(genes, experiment) for genes in data[name])

        def by_size(name: str) -> dict[int, Network]:
            return {size: network_of(genes, experiment) for size, genes in data[name]}

        return cls(
            networks("champions"),
            networks("nominees"),
            data["fitness"],
            tuple(data["win_rates"]),
            by_size("front"),
            by_size("front_nominees"),
        )

    def latest(self, count: int) -> tuple[Network, ...]:
        """The last `count` champions, oldest first."""
        return self.champions[max(0, len(self.champions) - count) :]


def nominate(hall: Hall, generation: Generation, count: int) -> Hall:
    """The hall, with up to `count` candidates from `generation` for the next validation."""
    if generation.champion:
        return replace(hall, champions=(generation.champion,), nominees=())
    ranked = sorted(range(len(generation.networks)), key=lambda i: -generation.fitnesses[i])
    fittest = [generation.networks[index] for index in ranked[:count]]
    nominees = (*generation.favourites, *fittest)[:count]
    # A size that the method has outgrown keeps its last nominee.
    return replace(
        hall, nominees=nominees, front_nominees={**hall.front_nominees, **generation.front}
    )


def validation_is_due(generation: int, every: int) -> bool:
    """Before a late first turn it is also due at 16, 32 and so on, when a run improves fastest."""
    is_early = FIRST_EARLY_VALIDATION <= generation < every and generation.bit_count() == 1
    return generation == 1 or generation % every == 0 or is_early


def validate(hall: Hall, arena: Arena, experiment: Experiment, generation: int, games: int) -> Hall:
    """Races the nominees against the champion. `games` is the cost of a generation's training."""
    options = experiment.options
    entrants = _distinct((*hall.latest(1), *hall.nominees))
    budget = VALIDATION_SHARE * games * min(generation, options.validate_every)
    each = options.validation_games or _automatic(budget / (len(entrants) + 1))
    deals = Deals.of(arena, experiment, "validation", generation)
    winner = _title_holder(entrants, hall.nominees, each, deals, hall.latest(1))
    # The games that chose the winner flatter it, so its fitness comes from further ones.
    fitnesses, win_rates = _measure(winner, each, deals)
    fitness = float(fitnesses.mean())
    champions = (*(network for network in hall.champions if network != winner), winner)
    kept = max(options.finalists, options.past_champions)
    # Two networks of each size cost more games than training does, so they meet less often.
    front_gap = options.validate_every * options.front_every
    front_is_due = generation == 1 or generation % front_gap == 0
    front = _best_by_size(hall, each, deals) if front_is_due else hall.front
    return replace(
        hall,
        champions=champions[-kept:],
        fitness=fitness if abs(fitness) < LARGEST_FITNESS else None,
        fitnesses=tuple(fitnesses.tolist()),
        win_rates=tuple(win_rates.tolist()),
        front=front,
    )


def play_off(hall: Hall, arena: Arena, experiment: Experiment, training_games: int) -> Network:
    """The best of the latest champions, the last nominees and the starting network."""
    # With no nominees, the method has chosen the champion itself.
    start = [experiment.start] if experiment.start and hall.nominees else []
    entrants = _distinct((*hall.latest(experiment.options.finalists)[::-1], *hall.nominees, *start))
    each = _playoff_games(experiment, training_games, len(entrants))
    deals = Deals.of(arena, experiment, "play-off", 0)
    return _title_holder(entrants, hall.nominees, each, deals, hall.latest(1))


def final_front(
    hall: Hall, arena: Arena, experiment: Experiment, training_games: int
) -> list[Network]:
    """The best network under each size limit, the last nominees included."""
    each = _playoff_games(experiment, training_games, 2 * max(1, len(hall.front_nominees)))
    return list(_best_by_size(hall, each, Deals.of(arena, experiment, "play-off", 1)).values())


def _best_by_size(hall: Hall, games: int, deals: Deals) -> dict[int, Network]:
    front = dict(hall.front)
    for size, nominee in hall.front_nominees.items():
        entrants = _distinct((front.get(size, nominee), nominee))
        front[size] = _title_holder(entrants, [nominee], games, deals)
    return front


def fewest_reported_games(experiment: Experiment) -> int:
    """The fewest games behind a reported figure. It is lower if an opponent is slow."""
    # Against slow players, a thousand games could take longer than the run.
    is_slow = any(opponent.is_slow for opponent in experiment.panel)
    return FEWEST_SELECTION_GAMES if is_slow else FEWEST_TEST_GAMES


def games_for_test(experiment: Experiment, training_games: int) -> int:
    """How many games the final test has: as set, or else in step with the training."""
    automatic = max(fewest_reported_games(experiment), _automatic(TEST_SHARE * training_games))
    return int(experiment.options.test_games or automatic)


def closing_games(hall: Hall, experiment: Experiment, training_games: int) -> int:
    """About how many games the play-off and the test will take."""
    entrants = max(1, len(hall.latest(experiment.options.finalists)) + len(hall.nominees))
    playoff = entrants * _playoff_games(experiment, training_games, entrants)
    tests = len(experiment.panel) * ((2 if experiment.start else 1) + len(hall.front_nominees))
    return playoff + games_for_test(experiment, training_games) * tests


def _playoff_games(experiment: Experiment, training_games: int, entrants: int) -> int:
    automatic = _automatic(PLAYOFF_SHARE * training_games / entrants)
    return int(experiment.options.playoff_games or automatic)


def _automatic(games: float) -> int:
    # A multiple of 12 gives every seat its turn at a table of 2, 3 or 4.
    return max(FEWEST_SELECTION_GAMES, round(min(games, MOST_AUTOMATIC_GAMES) / 12) * 12)


def _distinct(networks: Iterable[Network]) -> list[Network]:
    return list({(network.nodes, network.links): network for network in networks}.values())


def _panel_tables(
    games: int, deals: Deals, reigning: Sequence[Network] = ()
) -> list[tuple[Opponents, int]]:
    """A table of each member of the panel, and its share of `games`.

    In a league, a table of the `reigning` champion has `title_share` of them, because bots soon
    stop telling a strong network from a stronger one.
    """
    options, panel = deals.experiment.options, deals.experiment.panel
    rivals = options.players - 1
    own_games = round(games * options.title_share) if options.league and reigning else 0
    each = max(1, (games - own_games) // len(panel))
    tables = [((member,) * rivals, each) for member in panel]
    if own_games:
        tables.append(((network_player(reigning[0], "champion"),) * rivals, own_games))
    return tables


def _title_holder(
    entrants: Sequence[Network],
    latest: Sequence[Network],
    games: int,
    deals: Deals,
    reigning: Sequence[Network] = (),
) -> Network:
    """The best of `entrants`. With `elder_margin`, any doubt goes to those among the `latest`.

    A gradient learner's later network is usually its better one, by less than a few thousand games
    can show. A plain race would then pick by luck.
    """
    margin = deals.experiment.options.elder_margin
    heirs = [one for one in entrants if one in latest]
    elders = [one for one in entrants if one not in latest]
    if margin is None or not heirs or not elders:
        return _best_of(entrants, games, deals, reigning)
    heir, elder = (_best_of(group, games, deals, reigning) for group in (heirs, elders))
    leads = Moments()
    for table, count in _panel_tables(games, deals, reigning):
        lineups = [(network_player(one), *table) for one in (elder, heir)]
        for outcomes in deals.arena.chunks(lineups, deals.seed, count, first=deals.take(count)):
            rewards = deals.experiment.reward.of(outcomes)
            leads.add(rewards[0] - rewards[1])
    return elder if leads.estimate(margin).interval[0] > 0 else heir


def _best_of(
    entrants: Sequence[Network], games: int, deals: Deals, reigning: Sequence[Network]
) -> Network:
    def total_rewards(players: Sequence[Player], each: int) -> Floats:
        tables = _panel_tables(each, deals, reigning)
        return np.asarray(sum(deals.total_rewards(players, *table) for table in tables))

    if len(entrants) == 1:
        deals.take(games)  # later games are the same however many networks entered
        return entrants[0]
    return entrants[race(entrants, games, len(entrants), total_rewards).winner]


def _measure(network: Network, games: int, deals: Deals) -> tuple[Floats, Floats]:
    """Its fitness and its win rate against each member of the panel."""
    tables = _panel_tables(games, deals)
    players = [network_player(network)]
    means = np.array([np.ravel(deals.totals(players, table, n)) / n for table, n in tables])
    return means[:, 0], means[:, 1]
