"""Games played at compiled speed with every position and move kept."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from dragonwood.arena.arena import Arena
from dragonwood.arena.batch import Lineup, Worker
from dragonwood.arena.kernel import MOVE, OUTCOME, Log
from dragonwood.errors import InputError
from dragonwood.game.engine.records import STATE
from dragonwood.game.game import Game, game_from_state
from dragonwood.jit.decorators import Array, Record

_USUAL_MOVES = 512


class Trace(NamedTuple):
    """One game. `moves[i]` was played in `states[i]`; `states[-1]` is the finished game."""

    number: int
    outcome: Record  # of the lineup's first player, whose seat it gives
    states: Array
    moves: Array


def trace_games(
    arena: Arena, lineup: Lineup, seed: int, games: int, first: int = 0, seat: int | None = None
) -> Iterator[Trace]:
    """The games that `arena.play` plays with these arguments, one by one, on this thread."""
    if any(player.function for player in lineup):
        raise InputError("Games with a Python player cannot be traced; step a Game instead.")
    worker = Worker(arena.pack([lineup], arena.schedule(seed, games, first, seat)))
    room = _USUAL_MOVES
    for game in range(games):
        while True:
            log, outcome = Log(np.empty(room, STATE), np.empty(room, MOVE)), np.zeros(1, OUTCOME)
            moves = worker.play(game, outcome, log)
            if moves < room:
                break
            room = 2 * moves
        log.states[moves] = worker.state
        for unused in (log.states, log.moves):
            unused.resize(moves + (unused is log.states), refcheck=False)
        yield Trace(first + game, outcome[0], log.states, log.moves)


def own_positions(arena: Arena, lineup: Lineup, seed: int, games: int) -> Iterator[Game]:
    """Those in which the lineup's first player decides."""
    for trace in trace_games(arena, lineup, seed, games):
        for state in trace.states[:-1]:
            if state["actor"] == trace.outcome["seat"]:
                yield game_from_state(arena.rules, arena.seats, state)
