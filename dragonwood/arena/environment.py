"""The seam between the learning core and a game: all that a game must offer.

It works on batches of games, so a compiled engine loses nothing by it. What only some games have is
optional data with a default here or in `Encoder`, and never a branch in a learner.
"""

import abc
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, ClassVar, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from dragonwood.arena.batch import Backend, Batch, Lineup, Schedule
from dragonwood.arena.experience import Experience, Explorer, Opponents
from dragonwood.arena.player import Player
from dragonwood.arena.rewards import Reward
from dragonwood.arena.saved_games import SavedDecisions, SavedGame
from dragonwood.errors import InputError, check_whole
from dragonwood.formatting import counted
from dragonwood.game_registry import DEFAULT_KIND, kind_named_by, registration
from dragonwood.networks.encoder import Encoder, EncoderSource
from dragonwood.networks.network import Network
from dragonwood.plugins.specs import approve_plugins_in
from dragonwood.settings import SAME_MEASURE, free_text, number, whole

MOST_SEATS = 8


@dataclass(frozen=True)
class GameSettings:
    """The game's part of an experiment. A game's subclass changes defaults and adds its own."""

    players: Annotated[int, whole(2, 1, MOST_SEATS).fixed(SAME_MEASURE)]
    opponents: Annotated[str, free_text("random").fixed(SAME_MEASURE)]
    reward_points: Annotated[float, number(1.0).fixed(SAME_MEASURE)]
    reward_win: Annotated[float, number(10.0).fixed(SAME_MEASURE)]
    reward_lead: Annotated[float, number(0.0).fixed(SAME_MEASURE)]


class GameError(InputError):
    """A mistake in a game's own code, which showed while it was being played."""


class InputSurvey(NamedTuple):
    """What some trial games showed of each input, for a game whose inputs are on any scale."""

    centres: NDArray[np.float64]
    spreads: NDArray[np.float64]  # never zero
    tells_apart: NDArray[np.bool_]  # whether it ever differs between the options of one decision


class BotConstant(NamedTuple):
    """A number that a bot plays by."""

    default: float  # an int if it is a whole number
    meaning: str = ""
    usual_values: str = ""  # as LOW:HIGH:STEP; if there are none, some around the default
    largest: float = math.inf  # of either sign


class GameRules(Protocol):
    """One game under one set of rules, as plain data. Reading it must not load a compiler."""

    @property
    def name(self) -> str:
        """What reports call it."""

    @property
    def game_kind(self) -> str:
        """Its key in `game_registry`."""

    @property
    def seat_counts(self) -> range:
        """The sizes of table that it allows. The largest is the usual one."""

    @property
    def objective(self) -> str:
        """What a player tries to get: "win", or "score" where the score itself is what counts."""

    @property
    def environment(self) -> "Environment":
        """The means to play it."""

    def plays_like(self, other: "GameRules") -> bool:
        """Whether the two differ at most in name."""

    def to_data(self) -> dict[str, Any]:
        """What a run stores of it."""


# What a user may give as `rules`: a name or a file, the rules themselves, or a game's class.
RulesLike = str | Path | GameRules | type


class ChangedMove(Protocol):
    """A position in which a network would move otherwise without one of its inputs or nodes."""

    def lines(self) -> list[str]:
        """The position and both moves, in words."""

    def to_data(self) -> dict[str, Any]:
        """The same, for JSON."""


class DecisionSample(Protocol):
    """Some of the decisions that a network meets in its own games."""

    inputs: NDArray[np.float64]  # a row for each option that it weighed

    def changes(self, altered: Network) -> tuple[float, Sequence[ChangedMove]]:
        """The share of the moves that `altered` changes, and a few of them."""


class Environment(abc.ABC):
    """A game as a learner sees it: players by name, inputs by name, and batches of games."""

    # One game, from the side of one player. It has at least the columns `win` (its share),
    # `points`, `rival_points` (the best rival's), `seat`, `turns`, `own_turns` and `decisions`.
    outcome_type: ClassVar[np.dtype[Any]]
    # More means that a match reports: by the name that each goes by, its column of the outcome.
    measures: ClassVar[Mapping[str, str]] = {}
    grid_metric: ClassVar[str | None] = None  # one that serves a grid better than the objective
    # Whether its games run in Python, and so need a process for each core where others use threads.
    is_interpreted: ClassVar[bool] = False

    @property
    @abc.abstractmethod
    def usual_opponent(self) -> str:
        """The player that fills the other seats unless the user names one."""

    @property
    def reference_player(self) -> str:
        """The ready-made player that an imitation is set beside. If a network, it is the prior."""
        return self.usual_opponent

    @property
    def input_survey(self) -> InputSurvey | None:
        """None if its inputs were made for learning: from 0 to 1, and crossed where that helps."""
        return None

    def usual_settings(self, given: Mapping[str, str]) -> dict[str, object]:
        """Defaults for an experiment that follow from the rules, and from the `given` settings."""
        return {}

    def affordable_games(self, most: int, moves: int, players: Sequence[Player] = ()) -> int:
        """A default number of games: `most`, or for a game in Python as many as have `moves`.

        Those that `players` imagine count too. It never depends on the machine.
        """
        return most

    @abc.abstractmethod
    def player(self, spec: Any) -> Player:
        """The player that a name, a file, a network or a function stands for."""

    @abc.abstractmethod
    def network(self, spec: Any) -> Network:
        """The network that such a player plays by."""

    @abc.abstractmethod
    def baseline(self, opponents: Sequence[Player]) -> Player:
        """The bot whose result a run against `opponents` is compared with."""

    @abc.abstractmethod
    def bot_constants(self) -> Mapping[str, Mapping[str, BotConstant]]:
        """By bot and name, the numbers that `grid` can map: `player("BOT:NAME=1")` sets one."""

    @property
    def grid_opponent(self) -> str:
        """Who fills a grid's other seats unless the user names someone."""
        return self.usual_opponent

    @abc.abstractmethod
    def encoder(self, settings: Any, plugin: Path | None) -> Encoder:
        """The inputs that an experiment's `GameSettings` ask for."""

    def keep_player(self, spec: str, folder: Path) -> str:
        """Copies into a run any shipped networks that `spec` uses, and names the copies instead."""
        return spec

    def settings_for(self, encoder: Encoder) -> dict[str, object]:
        """The settings that would give `encoder`, for a run that starts from a network."""
        return {}

    def best_response_settings(self, start: Network | None) -> dict[str, object]:
        """Settings with which a best response need not share its target's blind spots."""
        return {}

    @abc.abstractmethod
    def reward(self, settings: Any = None) -> Reward:
        """What a game is worth under an experiment's `GameSettings`, or else under the defaults."""

    def earns_early_bonus(self, outcomes: NDArray[Any]) -> NDArray[Any]:
        """For each game, whether the player tried what a beginner gives up on too soon."""
        return np.zeros(outcomes.shape, bool)

    @abc.abstractmethod
    def batch(self, lineups: Sequence[Lineup], seats: int, schedule: Schedule) -> Batch:
        """The games of `schedule` for each lineup, ready for a backend to play."""

    @abc.abstractmethod
    def exploration(
        self, explorer: Explorer, tables: Mapping[int, Opponents], schedule: Schedule
    ) -> list[Callable[[], Experience]]:
        """Tasks, each of which plays a block of the games and records the explorer's decisions.

        The games take turns at `tables`, which are of one size and keyed by their index. The
        blocks must not depend on the machine, and the tasks must pickle.
        """

    @abc.abstractmethod
    def sample_decisions(self, lineup: Lineup, seats: int, seed: int, games: int) -> DecisionSample:
        """From the first games of `seed`. The network is the lineup's first player."""

    @abc.abstractmethod
    def saved_decisions(self, games: Sequence[SavedGame]) -> SavedDecisions:
        """Replays the games, and raises InputError for one that the rules do not allow."""

    def gpu_backend(self) -> Backend:
        """A backend that plays its batches on a GPU."""
        raise InputError("--backend cuda plays only Dragonwood. Leave it out.")


class GameKind(EncoderSource, Protocol):
    """What a game's `registration` module offers."""

    SETTINGS: type[GameSettings]
    USUAL_RULES: str
    EXPERIMENTS: str  # the folder of `neat_configs` that holds its built-in experiments

    def player_names(self) -> Sequence[str]:
        """The names that stand for players whatever the rules, and so never for files."""

    def load_rules(self, source: Any, folder: Path = ...) -> GameRules:
        """The rules that a name or a file gives. A relative path starts at `folder`."""

    def rules_from_data(self, data: Mapping[str, Any], folder: Path) -> GameRules:
        """The rules that the run in `folder` stored."""

    def rules_for_saved_games(self, rules: Any) -> dict[str, Any]:
        """The rules as a file of saved games holds them: whole, with no file beside it."""

    def rules_of_saved_games(self, data: Mapping[str, Any], path: Path) -> GameRules:
        """The rules that such a file holds. This runs none of the user's code."""

    def keep_rules(self, rules: Any, folder: Path) -> None:
        """Writes into a run's folder whatever file `kept_rules` names."""

    def kept_rules(self, rules: Any) -> str:
        """The `rules` setting that gives these rules in a run's own experiment file."""

    def reload_rules(self, setting: str, stored: Any, folder: Path) -> GameRules:
        """What that setting means now, in the experiment file of a run that has `stored` rules."""


def game_kind(kind: str = DEFAULT_KIND) -> GameKind:
    """The kind of game with that key in `game_registry`."""
    found: GameKind = registration(kind)
    return found


def load_game(source: Any, folder: Path = Path()) -> GameRules:
    """The rules, of whichever game, that a value of `--rules` names."""
    return game_kind(kind_named_by(source)).load_rules(source, folder)


def load_chosen_game(source: Any) -> GameRules:
    """As `load_game`, for rules that the user typed: naming a game file is consent to run it."""
    approve_plugins_in(source)
    return load_game(source)


def check_seats(rules: GameRules, seats: int) -> None:
    """Refuses a size of table that the game does not allow."""
    if len(rules.seat_counts) == 1 and seats not in rules.seat_counts:
        raise InputError(f"{rules.name} has {counted(rules.seat_counts[0], 'seat')}, not {seats}.")
    check_whole("The number of seats (players)", seats, rules.seat_counts[0], rules.seat_counts[-1])
