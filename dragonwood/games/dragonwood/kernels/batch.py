"""A batch of games, packed for any backend to play."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from dragonwood.arena.batch import Lineup, Schedule
from dragonwood.games.dragonwood.engine.pack_rules import pack_rules
from dragonwood.games.dragonwood.engine.records import STATE
from dragonwood.games.dragonwood.features.panels import PANEL_NODES
from dragonwood.games.dragonwood.features.records import new_work
from dragonwood.games.dragonwood.kernels.game_loop import MOVE, OUTCOME, Log, play_fixtures
from dragonwood.games.dragonwood.players.dispatch import able_to_play
from dragonwood.games.dragonwood.players.roster import Roster, pack_players
from dragonwood.games.dragonwood.rules.rule_set import Rules
from dragonwood.jit.decorators import Array

LARGEST_BLOCK = 2048
LINKS_LIKE_A_GAME = 100  # so many links cost about as much as the rest of a game
NO_LOG = Log(np.zeros(0, STATE), np.zeros(0, MOVE))


@dataclass(frozen=True)
class Batch:
    """The form of `arena.batch.Batch` for players that are all compiled."""

    rules: Array  # one RULES record
    roster: Roster
    lineups: Array  # by lineup and place: an index into the roster's table
    schedule: Schedule
    copies: Array

    outcome_type = OUTCOME
    stays_here = False

    @property
    def largest_block(self) -> int:
        """The most games for one call: fewer for large networks, and one for a search."""
        if self.roster.searches:
            return 1
        table = self.roster.table
        links = len(table.links) + PANEL_NODES * int(table.panels["inputs"].sum())
        return LARGEST_BLOCK // (1 + links // len(table.players) // LINKS_LIKE_A_GAME)

    def rescheduled(self, schedule: Schedule) -> "Batch":
        """The same lineups on other deals."""
        return replace(self, schedule=schedule)

    def worker(self, stop: Array | None = None) -> "Worker":
        """What one thread needs to play this batch."""
        return Worker(self, stop)

    def without_repeats(self) -> "Batch":
        """The same batch, in which lineups that must play alike are played once."""
        distinct, copies = np.unique(self.lineups, axis=0, return_inverse=True)
        return replace(self, lineups=distinct, copies=copies.ravel())

    @property
    def fixtures(self) -> int:
        """The number of games, over all the lineups."""
        return len(self.lineups) * self.schedule.games

    def specialised(self, function: Any) -> Any:
        """`function`, able to play everyone in this batch."""
        return able_to_play(function, self.roster)


def pack(rules: Rules, seats: int, lineups: Sequence[Lineup], schedule: Schedule) -> Batch:
    """The rules and the players as the arrays that compiled code plays from."""
    roster = pack_players([player for lineup in lineups for player in lineup], rules, seats)
    indexes = np.array(roster.indexes, np.int64).reshape(len(lineups), -1)
    return Batch(pack_rules(rules, seats), roster, indexes, schedule, np.arange(len(lineups)))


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
        """Plays the games from `start` on, one for each row of `outcomes`."""
        batch = self._batch
        shared = batch.rules[0], self._table, batch.lineups, batch.schedule
        return int(self._kernel(*shared, start, self.state, self._work, outcomes, log, self._stop))
