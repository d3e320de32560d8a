"""Dragonwood as the learning core sees it. `arena/environment.py` says what each method is for."""

import functools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import ClassVar

import numpy as np

from dragonwood.arena.batch import Backend, Batch, Lineup, Schedule
from dragonwood.arena.environment import BotConstant, DecisionSample, Environment
from dragonwood.arena.experience import Experience, Explorer, Opponents
from dragonwood.arena.player import Player
from dragonwood.arena.rewards import Reward, smooth_lead
from dragonwood.arena.saved_games import SavedDecisions, SavedGame
from dragonwood.games.dragonwood.features.encoders import (
    ENCODERS,
    OptionEncoder,
    make_encoder,
    own_features,
)
from dragonwood.games.dragonwood.features.user_features import check_features
from dragonwood.games.dragonwood.kernels.batch import pack
from dragonwood.games.dragonwood.kernels.cuda import CudaBackend
from dragonwood.games.dragonwood.kernels.exploring_games import exploration_tasks
from dragonwood.games.dragonwood.kernels.game_loop import OUTCOME
from dragonwood.games.dragonwood.kernels.python_players import SteppedBatch
from dragonwood.games.dragonwood.logs.decision_sample import Decisions
from dragonwood.games.dragonwood.logs.saved_decisions import SeatDecisions
from dragonwood.games.dragonwood.players.catalog import PlayerSpec, load_network_of, load_player
from dragonwood.games.dragonwood.players.kept_copies import keep_player
from dragonwood.games.dragonwood.players.variants import LARGEST_BOT_SETTING
from dragonwood.games.dragonwood.registration import DragonwoodSettings
from dragonwood.games.dragonwood.rules.rule_set import Rules
from dragonwood.jit.decorators import Array
from dragonwood.networks.encoder import Encoder
from dragonwood.networks.network import Network
from dragonwood.plugins.loading import load_plugin
from dragonwood.settings import defaults_of

USUAL_POINTS = 20  # of a good game
CLEAR_LEAD = 4.0  # in points
# As much as any shipped player reads, and the scores too.
WIDE_VIEW = (
    "rich",
    "compact",
    "race.*",
    "hand.*",
    "rival_miss_rate",
    "rival_attack_rate",
    "rival_attack_size",
)


@dataclass(frozen=True)
class DragonwoodEnvironment(Environment):
    """The compiled engine under one set of rules."""

    rules: Rules

    outcome_type = OUTCOME
    grid_metric = "points_per_turn"
    measures: ClassVar[Mapping[str, str]] = {
        "dragon_endings": "dragons",
        "attacks": "attacks",
        "misses": "misses",
        "creatures": "creatures",
    }

    @property
    def usual_opponent(self) -> str:
        """The rule bot, with its best constants."""
        return "tuned"

    @property
    def reference_player(self) -> str:
        """The strongest shipped network."""
        return "champion"

    def player(self, spec: PlayerSpec) -> Player:
        """The player that a name, a file, a network or a function stands for."""
        return load_player(spec, self.rules)

    def network(self, spec: PlayerSpec) -> Network:
        """The network that `spec` plays by."""
        return load_network_of(spec, self.rules)

    def keep_player(self, spec: str, folder: Path) -> str:
        """Copies into a run the shipped networks that `spec` uses, and names the copies."""
        return keep_player(spec, self.rules, folder)

    def baseline(self, opponents: Sequence[Player]) -> Player:
        """The rule bot to measure a run by: its first opponent, or else `tuned`."""
        return opponents[0] if opponents[0].kind == "ev" else self.player("tuned")

    def bot_constants(self) -> dict[str, dict[str, BotConstant]]:
        """The rule bot's two."""
        return {
            "ev": {
                name: BotConstant(0.0, meaning, "-0.5:0.5:0.125", LARGEST_BOT_SETTING)
                for name, meaning in (("a", "added for each die"), ("b", "added to every margin"))
            }
        }

    @property
    def grid_opponent(self) -> str:
        """The rule bot with both constants at zero, as in the study."""
        return "plain"

    def encoder(self, settings: DragonwoodSettings, plugin: Path | None) -> OptionEncoder:
        """The encoder that an experiment's settings and plugin describe."""
        own = own_features(plugin) if plugin else ()
        encoder = make_encoder(settings.encoder, settings.features, plugin, own)
        encoder.check(self.rules)
        if encoder.plugin:  # now, while there is no run folder with a copy of it
            check_features(load_plugin(encoder.plugin))
        return replace(encoder, threshold=settings.threshold, winnable_only=settings.winnable_only)

    def settings_for(self, encoder: Encoder) -> dict[str, object]:
        """The settings that would give `encoder`."""
        settings = {"encoder": encoder.name, **encoder.settings()}
        if encoder.features != ENCODERS.get(encoder.name):
            settings["features"] = encoder.features
        return settings

    def best_response_settings(self, start: Network | None) -> dict[str, object]:
        """The inputs and reward for a best response that begins from `start`, or from nothing."""
        if start is None:
            # A strong player routs a beginner whatever it does, so at first only points can teach.
            return {"encoder": "rich", "features": WIDE_VIEW, "reward_points": 0.1}
        if start.encoder.name == "rich":
            return {"encoder": "rich", "features": (*start.encoder.features, *WIDE_VIEW)}
        return {"encoder": start.encoder.name}

    def reward(self, settings: DragonwoodSettings | None = None) -> Reward:
        """The reward that the settings describe, or else the default one."""
        settings = settings or defaults_of(DragonwoodSettings)
        weights = {
            "points": settings.reward_points,
            "win": settings.reward_win,
            "unwinnable": settings.reward_unwinnable,
            "full_reloads": settings.reward_full_reload,
            "points_per_card": settings.reward_points_per_card,
            "lead": settings.reward_lead,
        }
        derived: dict[str, Callable[[Array], Array]] = {
            "points_per_card": _points_per_card,
            "lead": functools.partial(smooth_lead, scale=CLEAR_LEAD),
        }
        scale = abs(weights["points"]) * USUAL_POINTS + abs(weights["win"]) + abs(weights["lead"])
        return Reward(weights, derived, scale or 1.0)

    def earns_early_bonus(self, outcomes: Array) -> Array:
        """Whether it took an enhancement, which pays only a player that knows how to use it."""
        return np.asarray(outcomes["attacks"] - outcomes["misses"] > outcomes["creatures"])

    def batch(self, lineups: Sequence[Lineup], seats: int, schedule: Schedule) -> Batch:
        """The games to play: compiled, unless any player is written in Python."""
        if any(player.function for lineup in lineups for player in lineup):
            return SteppedBatch(self.rules, seats, lineups, schedule)
        return pack(self.rules, seats, lineups, schedule).without_repeats()

    def exploration(
        self, explorer: Explorer, tables: Mapping[int, Opponents], schedule: Schedule
    ) -> list[Callable[[], Experience]]:
        """The tasks that play `explorer` at `tables` and record its decisions."""
        return exploration_tasks(self.rules, explorer, tables, schedule)

    def sample_decisions(self, lineup: Lineup, seats: int, seed: int, games: int) -> DecisionSample:
        """Decisions from `games` games, on which to compare networks."""
        return Decisions(self.rules, seats, lineup, seed, games)

    def saved_decisions(self, games: Sequence[SavedGame]) -> SavedDecisions:
        """The decisions of each game's own seat."""
        return SeatDecisions(self.rules, games)

    def gpu_backend(self) -> Backend:
        """The backend that plays batches on an NVIDIA GPU."""
        return CudaBackend()


def _points_per_card(outcomes: Array) -> Array:
    return np.asarray(outcomes["points"] / np.maximum(outcomes["cards_used"], 1.0))
