"""A tester that has learned the rules that it is to judge."""

import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from dragonwood.analysis.tallies import Row, figure
from dragonwood.arena.arena import Arena
from dragonwood.arena.batch import one_against
from dragonwood.arena.seeds import stream_seed
from dragonwood.networks.files import save_network
from dragonwood.networks.network import Network
from dragonwood.players.catalog import load_network_of, network_player
from dragonwood.players.player import Player
from dragonwood.stats.intervals import Estimate, Moments

EXPERIMENT = "guided"
TRAINING_GAMES = 25  # times the playtest's `games`


@dataclass(frozen=True)
class Training:
    start: Player
    network: Network
    games: int
    win_rate: Estimate  # on fresh games, against a table of `start`
    kept: bool  # it is clearly the better player

    @property
    def tester(self) -> Player:
        trained = network_player(self.network, f"trained {self.start.name}")
        return trained if self.kept else self.start

    def to_data(self) -> Row:
        facts = {"start": self.start.name, "games": self.games, "kept": self.kept}
        return facts | figure("win_rate", self.win_rate)


def train_tester(
    arena: Arena, tester: Player, games: int, seed: int, advance: Callable[[float], None]
) -> Training:
    """Trains a copy of `tester` against a table of it."""
    from dragonwood.training.loop import Progress
    from dragonwood.training.start import evolve

    budget, counted = TRAINING_GAMES * games, 0

    def on_generation(progress: Progress) -> None:
        nonlocal counted
        played = min(budget, progress.row["games"])
        advance(played - counted)
        counted = played

    with tempfile.TemporaryDirectory() as folder:
        start = Path(folder, "start.json")
        save_network(start, load_network_of(tester, arena.rules), {})
        settings = {"total_games": budget, "test_games": games // 10, "opponents": start}
        run = evolve(
            EXPERIMENT,
            out=Path(folder, "run"),
            seed=seed,
            rules=arena.rules,
            players=arena.seats,
            settings={f"dragonwood.{key}": value for key, value in settings.items()},
            start=start,
            compute=arena.compute,
            on_generation=on_generation,
        )
        network, played = run.champion, run.generations[-1]["games"]
    advance(budget - counted)
    lineup = one_against(network_player(network, "trained"), tester, arena.seats)
    wins = Moments().add(arena.play([lineup], stream_seed(seed, "tester"), games)[0]["win"]).rate()
    return Training(tester, network, played, wins, wins.low > 1 / arena.seats)
