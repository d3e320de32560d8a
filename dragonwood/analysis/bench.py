"""How fast the workbench is, measured here and now."""

import statistics
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from dragonwood.arena.arena import GAMES_PER_CHUNK, Arena
from dragonwood.arena.backends.compute import Compute
from dragonwood.arena.backends.threads import core_count
from dragonwood.arena.backends.uncompiled import play_uncompiled
from dragonwood.arena.batch import one_against
from dragonwood.arena.matches import run_match
from dragonwood.errors import InputError, check_range
from dragonwood.frames import Tabular
from dragonwood.game.rules import Rules
from dragonwood.networks.network import OUTPUT, Link, Network, Node
from dragonwood.notices import without_run_progress
from dragonwood.players.catalog import TRAINED, load_player
from dragonwood.players.player import Player, network_player
from dragonwood.training.start import evolve

REPEATS = 7
USUAL_SECONDS = 0.3
GROWTH = 10
UNCOMPILED_GAMES = 8
GENOMES = ("compact", "full")
Row = dict[str, Any]


@dataclass(frozen=True)
class BenchResult(Tabular):
    """The fields are the keys of `bench --json`. The frame has the `speeds`."""

    rules: str
    players: int
    cores: int
    method: str
    speeds: list[Row]
    uncompiled: list[Row]
    generations: list[Row]
    ten_times: list[Row]

    def to_data(self) -> dict[str, Any]:
        return asdict(self)

    def _rows(self) -> list[Row]:
        return self.speeds

    def _caption(self) -> str:
        return self.method


class Bench:
    """Every timing is of one player against `tuned` bots, and excludes compiling."""

    def __init__(
        self, rules: Rules, seats: int, compute: Compute, seconds: float, seed: int
    ) -> None:
        check_range("--seconds", seconds, 0.001, 600)
        self.rules, self.seats, self.compute = rules, seats, compute
        self.seconds, self.seed = seconds, seed
        self.scale = min(1.0, seconds / USUAL_SECONDS)  # shorter timings shrink the other work too
        self.tuned = load_player("tuned", rules)
        self.players = {"rule bot": self.tuned}
        for name in GENOMES:
            try:
                self.players[name] = load_player(TRAINED / f"bench-{name}.json", rules)
            except InputError:
                continue  # its encoder cannot describe these rules
        self.players |= {name: load_player(name, rules) for name in ("utility", "champion")}

    def _rate(self, arena: Arena, player: Player, games: int) -> float:
        return run_match(arena, player, self.tuned, games, self.seed).games_per_second

    def _games_for_a_timing(self, arena: Arena, player: Player) -> int:
        games = 12
        self._rate(arena, player, games)  # a GPU or a cluster compiles here
        while games / (rate := self._rate(arena, player, games)) < self.seconds / 8:
            games *= 4
        return max(12, int(rate * self.seconds))

    def speeds(self, name: str) -> list[Row]:
        """One row for a single thread, one for all cores, and one for another backend if asked.

        The backends take turns, so that a busy moment on the machine slows them all.
        """
        player, threads = self.players[name], self.compute.jobs or core_count()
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
        live = player.network and player.network.pruned()
        one_thread = statistics.median(row[0] for row in rates)
        return [
            {
                "player": name,
                "hidden_nodes": len(live.nodes) - 1 if live else 0,
                "links": len(live.links) if live else 0,
                "backend": compute.backend,
                "jobs": compute.jobs if compute.backend == "cpu" else None,
                "games_per_second": statistics.median(column),
                "speedup": statistics.median(column) / one_thread,
                "slowest": min(column),
                "fastest": max(column),
            }
            for compute, column in zip(computes, zip(*rates, strict=True), strict=True)
        ]

    def uncompiled(self, name: str) -> Row:
        with Arena(self.rules, self.seats, Compute(1)) as arena:
            lineups = [one_against(self.players[name], self.tuned, self.seats)]
            batch = arena.pack(lineups, arena.schedule(self.seed, UNCOMPILED_GAMES))
            started = time.perf_counter()
            outcomes = play_uncompiled(batch)
            seconds = time.perf_counter() - started
            same = np.array_equal(outcomes, arena.play(lineups, self.seed, UNCOMPILED_GAMES)[0])
        return {"player": name, "games_per_second": len(outcomes) / seconds, "same_results": same}

    def generation(self, population: int, games: int) -> Row:
        """A real NEAT generation with the study's settings: the mean of the second and third."""
        with tempfile.TemporaryDirectory() as folder, without_run_progress():
            run = evolve(
                "study5",
                out=Path(folder, "run"),
                rules=self.rules,
                players=self.seats,
                seed=self.seed,
                generations=3,
                population=population,
                games=games,
                settings={"validation_games": 12, "playoff_games": 12, "test_games": 12},
                compute=self.compute,
            )
        seconds, playing = (
            statistics.fmean(row[column] for row in run.generations[1:])
            for column in ("seconds", "play_seconds")
        )
        return {
            "population": population,
            "games": games,
            "seconds": seconds,
            "share_outside_games": 1 - playing / seconds,
        }

    def growth(self, games: int, population: int) -> list[Row]:
        """The cost of ten times the work, as a multiple of the cost of the work."""
        compact = self.players["compact"]
        assert compact.network is not None
        small, large = (network_player(_widened(compact.network, n)) for n in (1, GROWTH))
        with Arena(self.rules, self.seats, self.compute) as arena:

            def seconds(player: Player, games: int) -> float:
                return games / self._rate(arena, player, games)

            def peak_bytes(games: int) -> int:
                tracemalloc.start()
                self._rate(arena, self.tuned, games)
                peak = tracemalloc.get_traced_memory()[1]
                tracemalloc.stop()
                return peak

            some = self._games_for_a_timing(arena, compact)
            enough = max(12, int(2 * GAMES_PER_CHUNK * self.scale))  # to fill the arena's buffers
            pairs = {
                "games": (seconds(compact, some), seconds(compact, some * GROWTH)),
                "network size": (seconds(small, some), seconds(large, some)),
                "games (memory)": (peak_bytes(enough), peak_bytes(enough * GROWTH)),
            }
        sizes = (population, population * GROWTH)
        first, second = (self.generation(size, games)["seconds"] for size in sizes)
        pairs["population"] = first, second
        return [{"what": what, "cost": large / small} for what, (small, large) in pairs.items()]


def _widened(network: Network, copies: int) -> Network:
    """The mean of so many copies of a network: the same play, for that much more arithmetic."""
    live = network.pruned()
    stride = max(node.key for node in live.nodes) + 1
    nodes, links = [Node(OUTPUT)], []
    for base in range(1, 1 + copies * stride, stride):
        nodes += [node._replace(key=base + node.key) for node in live.nodes]
        for source, target, weight, _ in live.links:
            links.append(Link(source if source < 0 else base + source, base + target, weight))
        links.append(Link(base + OUTPUT, OUTPUT, 1 / copies))
    return replace(live, nodes=tuple(nodes), links=tuple(links))


def run_bench(bench: Bench, progress: Callable[[float], None]) -> BenchResult:
    # The study's generation is 150 genomes x 2,000 games.
    population, games = max(12, int(150 * bench.scale)), max(12, int(2000 * bench.scale))
    steps: list[tuple[str, Callable[[], list[Row]]]] = [
        ("speeds", lambda: [row for name in bench.players for row in bench.speeds(name)]),
        ("uncompiled", lambda: [bench.uncompiled(name) for name in ("rule bot", "compact")]),
        ("generations", lambda: [bench.generation(population, games)]),
        ("ten_times", lambda: bench.growth(max(12, games // GROWTH), population)),
    ]
    result: dict[str, list[Row]] = {}
    for done, (key, measure) in enumerate(steps):
        progress(done / len(steps))
        result[key] = measure()
    one_thread = {r["player"]: r["games_per_second"] for r in result["speeds"] if r["jobs"] == 1}
    for row in result["uncompiled"]:
        row["slowdown"] = one_thread[row["player"]] / row["games_per_second"]
    progress(1.0)
    method = (
        f"One player against tuned bots, {bench.rules.name} rules, {bench.seats} seats. Wall-clock "
        f"time of play alone: the median of {REPEATS} timings of about {bench.seconds:g} s, after "
        "compiling."
    )
    return BenchResult(bench.rules.name, bench.seats, core_count(), method, **result)
