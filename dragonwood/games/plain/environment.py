"""A plain game as the learning core sees it. `arena/environment.py` explains each method."""

import functools
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

from typing_extensions import override

from dragonwood.arena.batch import Lineup, Schedule
from dragonwood.arena.environment import BotConstant, Environment, GameSettings, InputSurvey
from dragonwood.arena.experience import Experience, Explorer, Opponents
from dragonwood.arena.player import Player
from dragonwood.arena.rewards import Reward, smooth_lead
from dragonwood.arena.saved_games import SavedDecisions, SavedGame
from dragonwood.errors import InputError
from dragonwood.games.plain.batch import PlainBatch, exploring_blocks, pack
from dragonwood.games.plain.budgets import MOVES_A_DEAL, cost_in_moves, round_games
from dragonwood.games.plain.definition import Definition, defaults_in, definition_of
from dragonwood.games.plain.faults import naming_settings
from dragonwood.games.plain.lockstep import OUTCOME
from dragonwood.games.plain.players import bots_of, load_player
from dragonwood.games.plain.registration import USUAL_MOVES, PlainEncoder
from dragonwood.games.plain.replaying import DecisionSample
from dragonwood.games.plain.rules import PythonRules
from dragonwood.games.plain.saved_decisions import SeatDecisions
from dragonwood.games.plain.trial import Trial, try_out
from dragonwood.networks.network import Network

FEWEST_USUAL_GAMES, MOST_USUAL_GAMES = 12, 10_000


@functools.lru_cache(maxsize=64)
def checked_environment(rules: PythonRules) -> "PlainEnvironment":
    """The environment of a game that has come through its trial. The caller has let it run."""
    definition = definition_of(rules.file_name, rules.source, rules.settings)
    if (definition.seats, definition.features) != (rules.seats, rules.features):
        raise InputError(
            f"{rules.path} no longer has the seats and features that its run began with."
        )
    with naming_settings(rules.settings):
        return PlainEnvironment(rules, definition, try_out(definition, rules.source))


@dataclass(frozen=True, eq=False)
class PlainEnvironment(Environment):
    """A game in Python, played in lockstep."""

    rules: PythonRules
    definition: Definition
    trial: Trial

    outcome_type = OUTCOME
    measures: ClassVar[Mapping[str, str]] = {"decisions": "decisions"}
    is_interpreted = True

    @property
    @override
    def usual_opponent(self) -> str:
        return next(iter(bots_of(self.definition)))

    @property
    @override
    def input_survey(self) -> InputSurvey:
        return self.trial.inputs

    @override
    def usual_settings(self, given: Mapping[str, str]) -> dict[str, object]:
        plays_to_win = self.definition.objective == "win"
        moves = int(given.get("moves", USUAL_MOVES))
        games = round(moves / (self.trial.moves_per_game + MOVES_A_DEAL))
        return {
            "games": min(max(games, FEWEST_USUAL_GAMES), MOST_USUAL_GAMES),
            "players": self.definition.seats,
            "opponents": self.usual_opponent,
            "reward_points": 0.0 if plays_to_win else 1.0,
            "reward_win": 10.0 if plays_to_win else 0.0,
        }

    @override
    def affordable_games(self, most: int, moves: int, players: Sequence[Player] = ()) -> int:
        seats = self.definition.seats
        cost = cost_in_moves(self.trial.moves_per_game, seats, players)
        return round_games(min(most, moves / cost), seats)

    @override
    def player(self, spec: Any) -> Player:
        return load_player(spec, self.definition)

    @override
    def network(self, spec: Any) -> Network:
        player = self.player(spec)
        if player.network is None:
            raise InputError(f"'{player.name}' is not a network. Give a run or a network file.")
        return player.network

    @override
    def baseline(self, opponents: Sequence[Player]) -> Player:
        return self.player(self.usual_opponent)

    @override
    def bot_constants(self) -> dict[str, dict[str, BotConstant]]:
        return {
            name: {
                constant: BotConstant(default)
                for constant, default in defaults_in(bot, skipped=2).items()
                if type(default) in (int, float) and math.isfinite(default)
            }
            for name, bot in bots_of(self.definition).items()
        }

    @override
    def encoder(self, settings: GameSettings, plugin: Path | None) -> PlainEncoder:
        name = self.definition.game_class.__name__.lower()
        spreads = tuple(self.input_survey.spreads.tolist())
        return PlainEncoder(name, self.definition.features, input_spreads=spreads)

    @override
    def reward(self, settings: GameSettings | None = None) -> Reward:
        given = vars(settings) if settings else {"reward_lead": 0.0, **self.usual_settings({})}
        weights: dict[str, Any] = {
            name: given[f"reward_{name}"] for name in ("points", "win", "lead")
        }
        scale = 2 * self.trial.score_spread * abs(weights["points"])
        scale += abs(weights["win"]) + abs(weights["lead"])
        lead = functools.partial(smooth_lead, scale=self.trial.lead_spread / 2)
        return Reward(weights, {"lead": lead}, scale or 1.0)

    @override
    def batch(self, lineups: Sequence[Lineup], seats: int, schedule: Schedule) -> PlainBatch:
        return pack(self.rules, lineups, schedule)

    @override
    def exploration(
        self, explorer: Explorer, tables: Mapping[int, Opponents], schedule: Schedule
    ) -> list[Callable[[], Experience]]:
        return list(exploring_blocks(self.rules, explorer, tables, schedule))

    @override
    def sample_decisions(self, lineup: Lineup, seats: int, seed: int, games: int) -> DecisionSample:
        return DecisionSample(self.definition, lineup, seed, games)

    @override
    def saved_decisions(self, games: Sequence[SavedGame]) -> SavedDecisions:
        return SeatDecisions(self.definition, games)
