"""A batch of games, packed for any backend to play."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import Any, TypeVar

import numpy as np

from dragonwood.arena.kernel import MOVE, OUTCOME, Log, Schedule, play_fixtures
from dragonwood.errors import InputError
from dragonwood.features.records import new_work
from dragonwood.formatting import counted
from dragonwood.game.engine.records import STATE
from dragonwood.game.rules import MOST_SEATS
from dragonwood.jit.decorators import Array
from dragonwood.players.dispatch import able_to_play
from dragonwood.players.player import Player
from dragonwood.players.roster import Roster

# A player for each seat, in turn order from the one that is measured. A lineup of several such
# seatings, end to end, gives each in turn for one rotation of the seats.
Lineup = Sequence[Player]
Sitter = TypeVar("Sitter")
NO_LOG = Log(np.zeros(0, STATE), np.zeros(0, MOVE))


def one_against(
    player: Player, against: Player | Sequence[Player], seats: int
) -> tuple[Player, ...]:
    """`player` first, then one rival in every other seat, or several in each of their orders."""
    rivals = [against] if isinstance(against, Player) else list(against)
    if len(rivals) not in (1, seats - 1):
        fitting = f", or set players to {len(rivals) + 1}" if 1 < len(rivals) < MOST_SEATS else ""
        raise InputError(
            f"A table of {seats} has room for {counted(seats - 1, 'rival')}, not {len(rivals)}. "
            f"Give one for every seat, or one for each{fitting}."
        )
    if all(rival == rivals[0] for rival in rivals[1:]):
        return (player, *rivals[:1] * (seats - 1))
    return tuple(one for order in permutations(rivals) for one in (player, *order))


def seating(lineup: Sequence[Sitter], seats: int, number: int) -> Sequence[Sitter]:
    """Who plays game `number`."""
    start = number // seats % (len(lineup) // seats) * seats
    return lineup[start : start + seats]


@dataclass(frozen=True)
class Batch:
    rules: Array  # one RULES record
    roster: Roster
    lineups: Array  # by lineup and place: an index into the roster's table
    schedule: Schedule

    @property
    def fixtures(self) -> int:
        return len(self.lineups) * self.schedule.games

    def specialised(self, function: Any) -> Any:
        """`function`, able to play everyone in this batch."""
        return able_to_play(function, self.roster)


class Worker:
    """One thread's means to play parts of a batch."""

    def __init__(self, batch: Batch, stop: Array | None = None) -> None:
        self._batch = batch
        self._kernel = batch.specialised(play_fixtures)
        self._table = batch.roster.own_table()
        self._work = new_work()
        self._stop = np.zeros(1, np.bool_) if stop is None else stop
        # Spare states on both sides keep other threads' memory off this one's cache lines.
        self.state = np.zeros(3, STATE)[1]
        self.play(0, np.zeros(0, OUTCOME))  # compiles here, where Ctrl-C can reach it

    def play(self, start: int, outcomes: Array, log: Log = NO_LOG) -> int:
        batch = self._batch
        shared = batch.rules[0], self._table, batch.lineups, batch.schedule
        return int(self._kernel(*shared, start, self.state, self._work, outcomes, log, self._stop))
