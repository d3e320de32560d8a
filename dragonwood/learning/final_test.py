"""What a run reports at its end, from games that had no part in training or selection."""

import functools
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from dragonwood.arena.arena import Arena
from dragonwood.arena.matches import run_matches, run_panel
from dragonwood.arena.player import Player, network_player
from dragonwood.arena.rewards import Reward
from dragonwood.arena.seeds import stream_seed
from dragonwood.learning.champions import games_for_test
from dragonwood.learning.experiments.experiment import Experiment
from dragonwood.learning.fitness import LARGEST_FITNESS
from dragonwood.learning.methods.gradient_base import GradientSettings
from dragonwood.learning.methods.imitation.held_out import final_agreement
from dragonwood.learning.recoveries import Recoveries
from dragonwood.networks.network import Network, save_network
from dragonwood.runs.run_folder import CHAMPION_FILE, FRONT_FOLDER

PRUNING_METHODS = ("qlearning", "policy_gradient")
CROSS_TABLE_SIZE = 6
CROSS_TABLE_SHARE = 0.1  # of the test's games, for each cell
# By the name of each table: the figure of a match that fills its cells.
CROSS_TABLES = {
    "win_rates": "win_rate",
    "win_rates_ci95": "win_rate_ci95",
    "points": "points",
    "points_ci95": "points_ci95",
}
FRONT_FIGURES = ("win_rate", "win_rate_ci95", "points", "points_ci95")


class FinalTest:
    """Tests a run's networks on games that had no part in training or selection."""

    def __init__(
        self, folder: Path, arena: Arena, experiment: Experiment, training_games: int
    ) -> None:
        self.folder = folder
        self.arena = arena
        self.experiment = experiment
        self.games = games_for_test(experiment, training_games)
        self.seed = stream_seed(experiment.seed, "test")
        self.recoveries = Recoveries()

    def results(self, champion: Network, front: Sequence[Network]) -> dict[str, Any]:
        """The test's part of result.json: the champion, its start, and the best of each size."""
        start = self.experiment.start
        (tested, panel) = self._test(champion, "champion")
        self._note_if_unpruned(champion)
        results = {
            "champion": tested,
            "panel": panel,
            "start": self._test(start, "start")[0] if start else None,
            "front": self._front(front, champion, tested),
        }
        if self.experiment.imitated:
            results["imitation"] = final_agreement(self.experiment, champion)
        return results

    def _note_if_unpruned(self, champion: Network) -> None:
        method, links = self.experiment.options.method, len(champion.pruned().links)
        if method not in PRUNING_METHODS:
            return
        limit = self.experiment.read(method, GradientSettings).links
        if limit and links > limit:
            self.recoveries.add(
                f"The champion has {links:,} links, not {limit:,}: it dates from before the "
                "pruning ended. For a pruned one, raise validate_every or lower anneal_generations."
            )

    def cross_table(self, snapshots: Sequence[tuple[int, Player]]) -> dict[str, Any]:
        """A league's snapshots against each other."""
        picks = np.linspace(0, len(snapshots) - 1, CROSS_TABLE_SIZE).round().astype(int)
        generations, players = zip(*(snapshots[pick] for pick in np.unique(picks)), strict=True)
        games = max(self.experiment.options.players, round(self.games * CROSS_TABLE_SHARE))
        tables: dict[str, list[list[Any]]] = {
            name: [[None] * len(players) for _ in players] for name in CROSS_TABLES
        }
        for column, rival in enumerate(players):
            rows = [row for row in range(len(players)) if row != column]
            results = run_matches(self.arena, [players[r] for r in rows], rival, games, self.seed)
            for row, result in zip(rows, results, strict=True):
                for name, figure in CROSS_TABLES.items():
                    tables[name][row][column] = getattr(result, figure)
        return {"generations": generations, "games": games, **tables}

    def _front(
        self, networks: Sequence[Network], champion: Network, tested: dict[str, Any]
    ) -> list[dict[str, Any]]:
        """Saves each network under its size. The champion takes the place of any of its own."""
        by_links = {len(one.pruned().links): one for one in (*networks, champion)}
        entries = []
        for links, network in sorted(by_links.items()):
            file = CHAMPION_FILE
            result = tested
            if network is not champion:
                file = f"{FRONT_FOLDER}/{links}-links.json"
                result = self._test(network, "front")[0]
                origin = {"experiment": self.experiment.name, "seed": self.experiment.seed}
                save_network(self.folder / file, network, origin)
            size = {"links": links, "hidden": len(network.pruned().nodes) - 1}
            figures = {key: result[key] for key in FRONT_FIGURES}
            entries.append({"file": file, **size, **figures})
        kept = {self.folder / entry["file"] for entry in entries}
        for path in set((self.folder / FRONT_FOLDER).glob("*-links.json")) - kept:
            path.unlink()  # from before the run was extended
        return entries

    def _test(self, network: Network, name: str) -> tuple[dict[str, Any], list[dict[str, Any]]]:
        """Its result against the whole panel, and against each member."""
        player = network_player(network, name)
        panel = self.experiment.panel
        play = functools.partial(run_panel, self.arena, player, panel, self.games, self.seed)
        reward: Reward = self.experiment.reward
        with np.errstate(all="ignore"):
            whole, each = play(reward)
        if not all(abs(value) < LARGEST_FITNESS for value in whole.fitness_ci95):
            self.recoveries.add(
                f"The custom reward was not a number in the {name}'s test, so it was left out."
            )
            whole, each = play(replace(reward, custom=""))
        return whole.to_data(), [result.to_data() for result in each]
