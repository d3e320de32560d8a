"""The arguments that starting, sweeping and resuming share. None keeps the experiment's value."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TypedDict

from dragonwood.arena.environment import GameRules, RulesLike, load_game
from dragonwood.networks.network import Network
from dragonwood.runs.run_folder import Run


class Changes(TypedDict, total=False):
    """What may be given to a new run, and also to one that is resumed."""

    generations: int | None
    population: int | None
    games: int | None
    hours: float | None
    settings: Mapping[str, object] | None  # any other setting, by "section.key"


class RunOptions(Changes, total=False):
    """What may be given to a new run, or to all the runs of a new sweep."""

    out: str | Path | None
    rules: RulesLike | None
    players: int | None
    start: str | os.PathLike[str] | Run | Network | None
    saved_games: str | os.PathLike[str] | Sequence[str | os.PathLike[str]] | None
    seat: int | str | None


def new_folder(options: RunOptions) -> Path | None:
    """The folder that was asked for, if any."""
    out = options.get("out")
    return None if out is None else Path(out)


def own_rules(options: RunOptions) -> GameRules | None:
    """Rules that were given as an object, which no setting can name."""
    rules = options.get("rules")
    return None if isinstance(rules, str | os.PathLike | None) else load_game(rules)


def starting_point(options: RunOptions) -> str | os.PathLike[str] | Network | None:
    """The network to begin from, or its name, file or folder."""
    start = options.get("start")
    return start.path if isinstance(start, Run) else start
