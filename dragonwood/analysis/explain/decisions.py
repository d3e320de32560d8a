"""A sample of the decisions that a network meets in its own games."""

from collections.abc import Iterator

import numpy as np

from dragonwood.analysis.explain.results import ChangedMove
from dragonwood.arena.arena import Arena
from dragonwood.arena.batch import Lineup
from dragonwood.arena.tracing import trace_games
from dragonwood.game.game import Game, game_from_state
from dragonwood.game.moves import Move
from dragonwood.networks.activations import node_values
from dragonwood.networks.network import Network
from dragonwood.players.decider import Decider
from dragonwood.players.player import network_player

GAMES, FEWEST_POSITIONS, MOST_POSITIONS = 50, 100, 1000
POSITIONS_SHOWN = 3


class Decisions:
    """From the first games of `seed`. The network is the lineup's first player."""

    def __init__(self, arena: Arena, lineup: Lineup, seed: int, games: int) -> None:
        self._rules, decider = arena.rules, Decider(lineup[0], arena.rules)
        self._positions: list[tuple[int, Game, Move]] = []
        rows: list[list[float]] = []
        for number, game in _own_positions(arena, lineup, seed, games):
            if options := decider.options(game):
                self._positions.append((number, game, decider.choose(game)))
                rows += [list(option.inputs.values()) for option in options]
        self.inputs = np.array(rows)  # a row for each option weighed

    def means(self, network: Network) -> dict[int, float]:
        """By key, over the options weighed."""
        values = node_values(network, self.inputs.reshape(-1, len(network.encoder.features)))
        finite = {key: column[np.isfinite(column)] for key, column in values.items()}
        return {key: float((column / len(column)).sum()) for key, column in finite.items()}

    def changes(self, altered: Network) -> tuple[float, list[ChangedMove]]:
        """The share of moves that `altered` changes, and some that it changes most."""
        choose = Decider(network_player(altered), self._rules).choose
        changed = [
            (number, game, move, other)
            for number, game, move in self._positions
            if (other := choose(game)) != move
        ]
        changed.sort(key=lambda change: _likeness(*change[2:]))
        return len(changed) / max(1, len(self._positions)), [
            ChangedMove(number, game.copy(), game.describe(move), game.describe(other))
            for number, game, move, other in changed[:POSITIONS_SHOWN]
        ]


def _own_positions(
    arena: Arena, lineup: Lineup, seed: int, games: int
) -> Iterator[tuple[int, Game]]:
    """In an order of chance, so that the first few are not all from one game."""
    own = [
        (trace.number, state)
        for trace in trace_games(arena, lineup, seed, min(games, GAMES))
        for state in trace.states[:-1][trace.states["actor"][:-1] == trace.outcome["seat"]]
    ]
    wanted = min(MOST_POSITIONS, max(FEWEST_POSITIONS, games // 4))  # a quick look stays quick
    for index in np.random.default_rng(seed).permutation(len(own))[:wanted]:
        number, state = own[index]
        yield number, game_from_state(arena.rules, arena.seats, state)


def _likeness(one: Move, other: Move) -> tuple[bool, ...]:
    return one.slot == other.slot, one.action == other.action, len(one.cards) == len(other.cards)
