"""The commands as functions. The package's top level exports them."""

import functools
import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dragonwood.arena.arena import Arena
from dragonwood.arena.batch import one_against
from dragonwood.arena.compute import Compute
from dragonwood.arena.matches import MatchResult, run_match, usual_games
from dragonwood.evolution.run_folder import Run
from dragonwood.game.game import Game
from dragonwood.game.moves import Move
from dragonwood.game.rule_files import load_rules
from dragonwood.game.rules import Rules
from dragonwood.players.catalog import load_player
from dragonwood.players.deciding import Decider, encode_moves
from dragonwood.players.encoders import make_encoder
from dragonwood.players.player import Player
from dragonwood.studies.game_logs import check_table_paths, write_tables

# A name such as "tuned", a network file, a run or its folder, or a function from a view to a move.
PlayerLike = str | Path | Run | Callable[[Game], Move]


def _player(player: PlayerLike, rules: Rules) -> Player:
    return load_player(player.path if isinstance(player, Run) else player, rules)


def match(
    player: PlayerLike,
    against: PlayerLike = "tuned",
    *,
    games: int | None = None,
    seed: int = 0,
    rules: str | Path | Rules = "simple",
    players: int = 4,
    jobs: int | None = None,
    backend: str = "cpu",
    scheduler: str | None = None,
    games_csv: str | Path | None = None,
    decisions_csv: str | Path | None = None,
) -> MatchResult:
    """Plays `player`, in rotating seats, against a table of `against`.

    Game i is `Game(rules, players, seed, i)`, with `player` in seat i % players.
    `games` is 100,000 by default, or 200 with a player that searches or is written in Python.
    """
    check_table_paths(games_csv, decisions_csv)
    rule_set = load_rules(rules)
    measured, opponent = _player(player, rule_set), _player(against, rule_set)
    if games is None:
        games = usual_games(measured, opponent)
    with Arena(rule_set, players, Compute(jobs, backend, scheduler)) as arena:
        result = run_match(arena, measured, opponent, games, seed)
        lineup = one_against(measured, opponent, players)
        write_tables(games_csv, decisions_csv, arena, lineup, seed, games)
    return result


def policy(player: PlayerLike) -> Callable[[Game], Move]:
    """Any player as a function from a game to the move that it would make there."""

    @functools.lru_cache(maxsize=8)
    def decider(rules: Rules) -> Decider:
        return Decider(_player(player, rules), rules)

    def choose(game: Game) -> Move:
        return decider(game.rules).choose(game)

    choose.__name__ = player if isinstance(player, str) else "policy"
    return choose


def encode(
    game: Game, moves: Move | Sequence[Move], encoder: str = "compact"
) -> NDArray[np.float64]:
    """A network's inputs: a vector for one legal move, or a row for each of several."""
    if isinstance(moves, Move):
        return encode(game, [moves], encoder).ravel()
    return encode_moves(game, moves, make_encoder(encoder))


def input_names(encoder: str = "compact") -> tuple[str, ...]:
    """What each number from `encode` stands for."""
    return make_encoder(encoder).features


def evolve(
    experiment: str | Path = "quick",
    *,
    out: str | Path | None = None,
    seed: int | None = None,
    generations: int | None = None,
    population: int | None = None,
    games: int | None = None,
    hours: float | None = None,
    rules: str | Path | Rules | None = None,
    players: int | None = None,
    settings: Mapping[str, object] | None = None,
    start: str | Path | Run | None = None,
    jobs: int | None = None,
    backend: str = "cpu",
    scheduler: str | None = None,
    on_generation: Callable[[dict[str, Any]], object] | None = None,
) -> Run:
    """Runs an experiment in a new folder, draws its pictures, and returns the finished run.

    Arguments left as None keep the experiment's values, and `settings` changes any other by
    "section.key". `on_generation` is called with each new row of generations.csv.
    """
    from dragonwood.evolution import runs

    run = runs.evolve(
        experiment,
        out=out,
        seed=seed,
        generations=generations,
        population=population,
        games=games,
        hours=hours,
        rules=rules,
        players=players,
        settings=settings,
        start=start.path if isinstance(start, Run) else start,
        compute=Compute(jobs, backend, scheduler),
        on_generation=_with_row(on_generation),
    )
    return _with_pictures(run)


def resume(
    run: str | os.PathLike[str] | Run,
    *,
    generations: int | None = None,
    hours: float | None = None,
    settings: Mapping[str, object] | None = None,
    jobs: int | None = None,
    backend: str = "cpu",
    scheduler: str | None = None,
    on_generation: Callable[[dict[str, Any]], object] | None = None,
) -> Run:
    """Carries a run on as if it had never stopped. `generations` is the new total."""
    from dragonwood.evolution import runs

    finished = runs.resume(
        run,
        generations=generations,
        hours=hours,
        settings=settings,
        compute=Compute(jobs, backend, scheduler),
        on_generation=_with_row(on_generation),
    )
    return _with_pictures(finished)


def _with_row(callback: Callable[[dict[str, Any]], object] | None) -> Callable[[Any], None]:
    def on_generation(progress: Any) -> None:
        if callback:
            callback(dict(progress.row))

    return on_generation


def _with_pictures(run: Run) -> Run:
    from dragonwood.reports.run_files import refresh_run_files

    refresh_run_files(run.path)
    return run
