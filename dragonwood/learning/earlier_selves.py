"""Whether a league still gains: its champion against the champions that it had before.

Bots soon stop telling a strong network from a stronger one. Gains come about evenly with each
doubling of the games, so one champion is kept from each doubling.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from dragonwood.arena.arena import Arena
from dragonwood.arena.matches import run_match
from dragonwood.arena.player import network_player
from dragonwood.arena.score_matches import run_score_matches
from dragonwood.arena.seeds import stream_seed
from dragonwood.files import stamped, write_json
from dragonwood.learning.champions import FEWEST_SELECTION_GAMES, genes_of, network_of
from dragonwood.learning.experiments.experiment import Experiment
from dragonwood.networks.network import Network
from dragonwood.runs.run_folder import PROGRESS_FILE
from dragonwood.runs.upgrade import FORMAT_VERSION

MOST_SELVES = 6
MEASURING_GAP = 1.25  # times the training games at the last measurement
MEASURING_SHARE = 0.04  # of the training games since then
CLOSING_SHARE = 0.5  # of the test's games, for each self


class Moment(NamedTuple):
    """How far a run had come."""

    generation: int
    training_games: int
    seconds: float


@dataclass(frozen=True)
class EarlierSelves:
    """The champions that are kept, the oldest first."""

    selves: tuple[tuple[Moment, Network], ...] = ()
    measured_at: int = 0  # training games

    def after_validation(
        self, champion: Network, now: Moment, arena: Arena, experiment: Experiment, folder: Path
    ) -> "EarlierSelves":
        """Measures `champion` if that is due, and keeps it if the games have doubled."""
        kept = self
        if self.selves and now.training_games >= MEASURING_GAP * self.measured_at:
            games = MEASURING_SHARE * (now.training_games - self.measured_at) / len(self.selves)
            self.measure(champion, now, round(games), arena, experiment, folder)
            kept = replace(self, measured_at=now.training_games)
        if self.selves and now.training_games < 2 * self.selves[-1][0].training_games:
            return kept
        return replace(kept, selves=(*self.selves, (now, champion))[-MOST_SELVES:])

    def measure(
        self,
        champion: Network,
        now: Moment,
        games: int,
        arena: Arena,
        experiment: Experiment,
        folder: Path,
    ) -> None:
        """Plays `games` fresh games against a table of each self, and writes the run's file."""
        player = network_player(champion, "champion")
        games = max(FEWEST_SELECTION_GAMES, games)
        seed = stream_seed(experiment.seed, f"earlier selves {now.generation}")
        rows = []
        for then, network in self.selves:
            if then.generation == now.generation:
                continue
            rival = network_player(network, "earlier self")
            if experiment.rules.objective == "win":
                wins = run_match(arena, player, rival, games, seed)
                figures = {"result": wins.win_rate, "result_ci95": wins.win_rate_ci95}
            else:
                (scores,) = run_score_matches(arena, [player], [rival], games, seed)
                figures = {"result": scores.lead, "result_ci95": scores.lead_ci95}
            rows.append(then._asdict() | figures)
        progress = now._asdict() | {"games": games, "selves": rows}
        write_json(folder / PROGRESS_FILE, stamped("progress", FORMAT_VERSION, progress))

    def to_data(self) -> dict[str, Any]:
        """As a checkpoint stores them."""
        selves = [[list(then), genes_of(network)] for then, network in self.selves]
        return {"selves": selves, "measured_at": self.measured_at} if selves else {}

    @classmethod
    def from_data(cls, data: Mapping[str, Any], experiment: Experiment) -> "EarlierSelves":
        """Those that `to_data` stored."""
        if not data:
            return cls()
        selves = ((Moment(*then), network_of(genes, experiment)) for then, genes in data["selves"])
        return cls(tuple(selves), data["measured_at"])
