"""How fast the workbench is, measured here and now."""

import statistics
import tracemalloc
from collections.abc import Callable
from dataclasses import replace

from typing_extensions import override

from dragonwood.analysis.tallies import Row
from dragonwood.analysis.timings import TRAINING_GENERATIONS, BenchResult, Timer
from dragonwood.arena.arena import GAMES_PER_CHUNK, Arena
from dragonwood.arena.backends.compute import Compute
from dragonwood.arena.backends.threads import core_count
from dragonwood.arena.batch import one_against
from dragonwood.arena.player import Player, network_player
from dragonwood.errors import InputError
from dragonwood.games.dragonwood.bench.baselines import neat_python, uncompiled
from dragonwood.games.dragonwood.kernels.decision_timing import imagined_games_per_second
from dragonwood.games.dragonwood.kernels.tracing import own_positions
from dragonwood.games.dragonwood.players.catalog import TRAINED, load_player
from dragonwood.games.dragonwood.rules.rule_set import Rules
from dragonwood.networks.genes import OUTPUT, Link, Node
from dragonwood.networks.network import Network

GROWTH = 10
BASELINE_GAMES = 12
GENOMES = ("compact", "full", "rich-8", "rich-30")
# The same sizes from two more runs, since a network's speed depends on the features that it reads.
MORE_GENOMES = tuple(f"rich-{links}-seed-{seed}" for links in (8, 30) for seed in (1, 2))
FULL_TABLE = "champion in every seat"
SEARCH = "mcts:base=utility,model=tuned,horizon=1000"
SEARCH_BUDGET = 2048


class Bench(Timer[Rules]):
    """Timings are of one player against `tuned` bots, but for FULL_TABLE, and exclude compiling."""

    def __init__(
        self, rules: Rules, seats: int, compute: Compute, seconds: float, seed: int
    ) -> None:
        super().__init__(rules, seats, compute, seconds, seed)
        self.tuned = load_player("tuned", rules)
        self.players = {"rule bot": self.tuned}
        for name in (*GENOMES, *MORE_GENOMES):
            try:
                self.players[name] = load_player(TRAINED / f"bench-{name}.json", rules)
            except InputError:
                continue  # its encoder cannot describe these rules
        self.players |= {name: load_player(name, rules) for name in ("utility", "champion")}
        self.players[FULL_TABLE] = load_player("champion", rules)

    @override
    def rival_of(self, player: Player) -> Player:
        return player if player is self.players[FULL_TABLE] else self.tuned

    def baselines(self, measure: Callable[..., Row], *names: str) -> list[Row]:
        """A row for each baseline player, with what `measure` finds of it."""
        games = max(2, int(BASELINE_GAMES * self.scale))
        lineups = {
            name: one_against(self.players[name], self.tuned, self.seats)
            for name in names
            if name in self.players
        }
        with Arena(self.rules, self.seats, Compute(1)) as arena:
            return [
                {"player": name, **measure(arena, lineup, self.seed, games)}
                for name, lineup in lineups.items()
            ]

    def search(self) -> Row:
        """At one seat's decisions in one game."""
        budget = max(4, int(SEARCH_BUDGET * self.scale))
        mcts = load_player(f"{SEARCH},budget={budget}", self.rules)
        with Arena(self.rules, self.seats, Compute(1)) as arena:
            lineup = one_against(self.players["utility"], self.tuned, self.seats)
            positions = list(own_positions(arena.rules, arena.seats, lineup, self.seed, 1))
        return {"player": SEARCH, "games_per_second": imagined_games_per_second(mcts, positions)}

    def generation(self, population: int, games: int) -> Row:
        """A real NEAT generation with the study's settings: the mean of the second and third."""
        sizes = {"population": population, "games": games}
        rows = self._generations("study5", self.compute, generations=3, **sizes)
        seconds, playing = (
            statistics.fmean(row[column] for row in rows) for column in ("seconds", "play_seconds")
        )
        return {**sizes, "seconds": seconds, "share_outside_games": 1 - playing / seconds}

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
    nodes = [Node(OUTPUT)]
    links = []
    for base in range(1, 1 + copies * stride, stride):
        nodes += [node._replace(key=base + node.key) for node in live.nodes]
        for source, target, weight, _ in live.links:
            links.append(Link(source if source < 0 else base + source, base + target, weight))
        links.append(Link(base + OUTPUT, OUTPUT, 1 / copies))
    return replace(live, nodes=tuple(nodes), links=tuple(links))


def run_bench(bench: Bench, progress: Callable[[float], None]) -> BenchResult:
    """Takes every timing in turn, and gathers them into one result."""
    # The study's generation is 150 genomes x 2,000 games.
    population = max(12, int(150 * bench.scale))
    games = max(12, int(2000 * bench.scale))
    steps: list[tuple[str, Callable[[], list[Row]]]] = [
        ("speeds", lambda: [row for name in bench.players for row in bench.speeds(name)]),
        ("uncompiled", lambda: bench.baselines(uncompiled, "rule bot", "compact")),
        ("neat_python", lambda: bench.baselines(neat_python, *GENOMES, "champion")),
        ("search", lambda: [bench.search()]),
        ("training", lambda: [row for n in TRAINING_GENERATIONS for row in bench.training(n)]),
        ("generations", lambda: [bench.generation(population, games)]),
        ("ten_times", lambda: bench.growth(max(12, games // GROWTH), population)),
    ]
    result: dict[str, list[Row]] = {}
    for done, (key, measure) in enumerate(steps):
        progress(done / len(steps))
        result[key] = measure()
    one_thread = {r["player"]: r["games_per_second"] for r in result["speeds"] if r["jobs"] == 1}
    for row in (*result["uncompiled"], *result["neat_python"]):
        row["slowdown"] = one_thread[row["player"]] / row["games_per_second"]
    progress(1.0)
    method = bench.method(f"One player against tuned bots, {bench.rules.name} rules")
    return BenchResult(bench.rules.name, bench.seats, core_count(), method, **result)
