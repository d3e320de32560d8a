"""The settings that every method and every game share. docs/experiments.md explains each key."""

import functools
from dataclasses import dataclass, make_dataclass
from typing import Annotated

from dragonwood.arena.environment import GameSettings, game_kind
from dragonwood.arena.seeds import LARGEST_SEED
from dragonwood.networks.genes import ACTIVATIONS
from dragonwood.settings import (
    MOST_GAMES,
    MOST_GENERATIONS,
    SAME_INPUTS,
    SAME_MEASURE,
    Setting,
    choice,
    flag,
    free_text,
    number,
    share,
    whole,
)

# These say when to stop. A method that anneals takes its planned length from `generations`.
LIMITS = ("generations", "total_games", "hours", "target_fitness")


@dataclass(frozen=True)
class RunSettings(GameSettings):
    """An experiment's own section."""

    method: Annotated[
        str, Setting("neat", str.lower).fixed("each method keeps its own kind of state")
    ]
    seed: Annotated[int, whole(0, 0, LARGEST_SEED).fixed("it identifies the run")]
    plugin: Annotated[str | None, free_text("none").optional().fixed(SAME_INPUTS)]

    generations: Annotated[int, whole(100, 1, MOST_GENERATIONS)]
    total_games: Annotated[int | None, whole("none", 1, 10**15).optional()]
    hours: Annotated[float | None, number("none", 1e-9, 100_000).optional()]
    target_fitness: Annotated[float | None, number("none").optional()]

    rules: Annotated[str, free_text(game_kind().USUAL_RULES).fixed(SAME_MEASURE)]
    games: Annotated[int, whole(1000, 1, MOST_GAMES)]
    racing_rounds: Annotated[int, whole(1, 1, 10)]
    past_champions: Annotated[int, whole(0, 0, 100)]
    past_champion_share: Annotated[float, share(0.25)]

    league: Annotated[bool, flag(False).fixed(SAME_MEASURE)]
    bot_table_share: Annotated[float, share(0.4)]
    small_table_share: Annotated[float, share(0.0)]
    title_share: Annotated[float, share(0.5)]
    exploit_every: Annotated[int, whole(500, 1, MOST_GENERATIONS)]
    exploiter_games: Annotated[int, whole(40_000, 0, MOST_GAMES)]

    output_activation: Annotated[
        str | None, choice("none", ACTIVATIONS).optional().fixed(SAME_INPUTS)
    ]
    reward_custom: Annotated[str | None, free_text("none").optional().fixed(SAME_MEASURE)]

    validate_every: Annotated[int, whole(5, 1, MOST_GENERATIONS)]
    front_every: Annotated[int, whole(5, 1, MOST_GENERATIONS)]
    candidates: Annotated[int, whole(7, 1, 1000)]
    finalists: Annotated[int, whole(8, 1, 100)]
    elder_margin: Annotated[float | None, number("none", 0, 100).optional()]
    validation_games: Annotated[int | None, whole("auto", 1, MOST_GAMES).optional("auto")]
    playoff_games: Annotated[int | None, whole("auto", 1, MOST_GAMES).optional("auto")]
    test_games: Annotated[int | None, whole("auto", 2, MOST_GAMES).optional("auto")]

    checkpoint_seconds: Annotated[float, number(15.0, 0, 86_400)]
    tensorboard: Annotated[bool, flag(False)]


@functools.cache
def settings_for_game(kind: str) -> type[RunSettings]:
    """`RunSettings`, with the defaults and the further keys of one kind of game."""
    return make_dataclass("Options", [], bases=(game_kind(kind).SETTINGS, RunSettings), frozen=True)
