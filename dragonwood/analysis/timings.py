"""How fast any game is played and trained on, measured here and now."""

import itertools
import statistics
import tempfile
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, Generic

from dragonwood.analysis.tallies import Row
from dragonwood.arena.arena import Arena, RulesType
from dragonwood.arena.backends.compute import Compute
from dragonwood.arena.backends.threads import core_count
from dragonwood.arena.environment import check_seats
from dragonwood.arena.matches import run_match
from dragonwood.arena.player import Player
from dragonwood.errors import check_range
from dragonwood.formatting import counted
from dragonwood.frames import Tabular
from dragonwood.learning.start import evolve
from dragonwood.networks.by_table import for_table
from dragonwood.networks.files import load_network
from dragonwood.networks.network import Network
from dragonwood.notices import without_run_progress

REPEATS = 7
USUAL_SECONDS = 0.3
TRAINING_GENERATIONS = {"quick": 4, "guided": 17}
TRAINING_GAMES = 1000
TRAINING_MOVES = {"quick": 5000, "guided": 40_000}  # of each network, in a game in Python
TRAINING_REPEATS = 3


@dataclass(frozen=True)
class BenchResult(Tabular):
    """The fields are the keys of `bench --json`. The frame has the `speeds`."""

    rules: str
    players: int
    cores: int
    method: str
    speeds: list[Row]
    uncompiled: list[Row] = field(default_factory=list)
    generations: list[Row] = field(default_factory=list)
    ten_times: list[Row] = field(default_factory=list)
    neat_python: list[Row] = field(default_factory=list)
    search: list[Row] = field(default_factory=list)
    training: list[Row] = field(default_factory=list)

    def to_data(self) -> dict[str, Any]:
        """The same as plain values, ready for JSON."""
        return asdict(self)

    def _rows(self) -> list[Row]:
        return self.speeds

    def _caption(self) -> str:
        return self.method


class Timer(Generic[RulesType]):
    """Times each of its `players`, and real training runs. Compiling is left out."""

    def __init__(
        self, rules: RulesType, seats: int, compute: Compute, seconds: float, seed: int
    ) -> None:
        check_seats(rules, seats)
        check_range("--seconds", seconds, 0.001, 600)
        self.rules = rules
        self.seats = seats
        self.compute = compute
        self.seconds = seconds
        self.seed = seed
        self.threads = compute.jobs or core_count()
        self.scale = min(1.0, seconds / USUAL_SECONDS)  # shorter timings shrink the other work too
        self.players: dict[str, Player] = {}

    def rival_of(self, player: Player) -> Player:
        """Who fills the other seats while `player` is timed."""
        return self.rules.environment.player(self.rules.environment.usual_opponent)

    def method(self, table: str) -> str:
        """How the timings were taken, in words. `table` says who played what."""
        return (
            f"{table}, {counted(self.seats, 'seat')}. Wall-clock time of play alone: the median of "
            f"{REPEATS} timings of about {self.seconds:g} s, after compiling."
        )

    def _rate(self, arena: Arena[RulesType], player: Player, games: int) -> float:
        return run_match(arena, player, self.rival_of(player), games, self.seed).games_per_second

    def _games_for_a_timing(self, arena: Arena[RulesType], player: Player) -> int:
        games = 12
        self._rate(arena, player, games)  # a GPU or a cluster compiles here
        while games / (rate := self._rate(arena, player, games)) < self.seconds / 8:
            games *= 4
        return max(12, int(rate * self.seconds))

    def speeds(self, name: str) -> list[Row]:
        """One row for a single thread, one for all cores, and one for another backend if asked.

        The backends take turns, so that a busy moment on the machine slows them all.
        """
        player = self.players[name]
        threads = self.threads
        computes = dict.fromkeys(
            [Compute(1), Compute(threads), replace(self.compute, jobs=threads)]
        )
        arenas = [Arena(self.rules, self.seats, compute) for compute in computes]
        try:
            games = [self._games_for_a_timing(arena, player) for arena in arenas]
            rates = [
                [self._rate(arena, player, n) for arena, n in zip(arenas, games, strict=True)]
                for _ in range(REPEATS)
            ]
        finally:
            for arena in arenas:
                arena.close()
        live = player.live_network and for_table(player.live_network, self.seats)
        return [
            {
                "player": name,
                "hidden_nodes": len(live.nodes) - 1 if live else 0,
                "links": len(live.links) if live else 0,
                "backend": compute.backend,
                "jobs": compute.jobs if compute.backend == "cpu" else None,
                **_summary(column, [row[0] for row in rates]),
            }
            for compute, column in zip(computes, zip(*rates, strict=True), strict=True)
        ]

    def short_run(
        self, experiment: str, compute: Compute, **sizes: Any
    ) -> tuple[list[Row], Network]:
        """The generations and the champion of a real run, which leaves no files behind."""
        with tempfile.TemporaryDirectory() as folder, without_run_progress():
            run = evolve(
                experiment,
                out=Path(folder, "run"),
                rules=self.rules,
                players=self.seats,
                seed=self.seed,
                settings={"validation_games": 12, "playoff_games": 12, "test_games": 12},
                compute=compute,
                **sizes,
            )
            return run.generations, load_network(run.path)

    def _generations(self, experiment: str, compute: Compute, **sizes: Any) -> list[Row]:
        """Of a real run, less the first, which compiles and validates."""
        pairs = itertools.pairwise(self.short_run(experiment, compute, **sizes)[0])
        return [{**row, "games": row["games"] - before["games"]} for before, row in pairs]

    def training(self, experiment: str) -> list[Row]:
        """Games a second of an experiment's early generations, learning and records included."""
        games = self.rules.environment.affordable_games(TRAINING_GAMES, TRAINING_MOVES[experiment])
        sizes = {
            "generations": max(2, int(TRAINING_GENERATIONS[experiment] * self.scale)),
            "games": max(12, int(games * self.scale)),
        }
        rates: dict[int, list[float]] = {1: [], self.threads: []}
        for jobs in [*rates] * max(1, int(TRAINING_REPEATS * self.scale)):
            rows = self._generations(experiment, Compute(jobs), **sizes)
            rates[jobs].append(sum(r["games"] for r in rows) / sum(r["seconds"] for r in rows))
        return [
            {"experiment": experiment, "jobs": jobs, **_summary(column, rates[1])}
            for jobs, column in rates.items()
        ]


def _summary(rates: Sequence[float], on_one_thread: Sequence[float]) -> Row:
    return {
        "games_per_second": statistics.median(rates),
        "speedup": statistics.median(rates) / statistics.median(on_one_thread),
        "slowest": min(rates),
        "fastest": max(rates),
    }
