"""Players against each other."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from dragonwood.analysis.game_logs import check_table_paths, replay_game, write_tables
from dragonwood.analysis.tournament import TournamentResult, load_entrants, run_tournament
from dragonwood.api.arguments import (
    OnProgress,
    PlayerLike,
    as_player,
    one_or_more,
    plain,
    portion,
)
from dragonwood.arena.arena import Arena
from dragonwood.arena.backends.compute import Compute
from dragonwood.arena.batch import one_against
from dragonwood.arena.matches import MatchResult, MatchResults, run_match, run_matches, usual_games
from dragonwood.errors import InputError, check_whole
from dragonwood.game.rule_files import load_rules
from dragonwood.game.rules import Rules
from dragonwood.players.player import Player
from dragonwood.reports.replay import Replay

# One player for all the other seats, or one for each.
Rivals = PlayerLike | Sequence[PlayerLike]
GAMES_EACH = 1000


def _as_players(players: object, rules: Rules) -> list[Player]:
    return [as_player(player, rules) for player in one_or_more(players)]


def match(
    player: PlayerLike,
    against: Rivals = "tuned",
    *,
    games: int | None = None,
    seed: int = 0,
    sequential: bool = False,
    rules: str | Path | Rules = "simple",
    players: int = 4,
    jobs: int | None = None,
    backend: str = "cpu",
    scheduler: str | None = None,
    games_csv: str | Path | None = None,
    decisions_csv: str | Path | None = None,
    progress: OnProgress = None,
) -> MatchResult:
    """Plays `player`, in rotating seats, against a table of `against`.

    Game i is `Game(rules, players, seed, i)`, with `player` in seat i % players. Several rivals
    sit in each of their orders in turn. `games` is 100,000 by default, or 200 with a player that
    searches or is written in Python.
    """
    check_table_paths(games_csv, decisions_csv)
    rule_set = load_rules(rules)
    measured, rivals = as_player(player, rule_set), _as_players(against, rule_set)
    if games is None:
        games = usual_games(measured, *rivals)
    playing = 0.1 if games_csv or decisions_csv else 1.0  # a row takes longer than its game
    with Arena(rule_set, players, Compute(jobs, backend, scheduler)) as arena:
        advance = portion(progress, 0.0, playing)
        result = run_match(
            arena, measured, rivals, games, seed, progress=advance, sequential=sequential
        )
        lineup, advance = one_against(measured, rivals, players), portion(progress, playing, 1.0)
        write_tables(games_csv, decisions_csv, arena, lineup, seed, result.games, advance)
    advance(1.0)
    return result


def evaluate(
    players: Iterable[PlayerLike] | Mapping[str, PlayerLike],
    against: Rivals = "tuned",
    *,
    games: int | None = None,
    seed: int = 0,
    rules: str | Path | Rules = "simple",
    seats: int = 4,
    jobs: int | None = None,
    backend: str = "cpu",
    scheduler: str | None = None,
    progress: OnProgress = None,
) -> MatchResults:
    """What `match` gives for each player, listed or by name, on the same deals and in one batch.

    `games` is for each: 1,000 by default, or 200 if any searches or is written in Python.
    """
    rule_set = load_rules(rules)
    if isinstance(players, Mapping):
        measured = [replace(as_player(p, rule_set), name=str(n)) for n, p in players.items()]
    else:
        measured = _as_players(players, rule_set)
    rivals = _as_players(against, rule_set)
    if games is None:
        games = min(GAMES_EACH, usual_games(*measured, *rivals))
    with Arena(rule_set, seats, Compute(jobs, backend, scheduler)) as arena:
        return run_matches(arena, measured, rivals, games, seed, progress=progress)


def tournament(
    entrants: Iterable[PlayerLike] | Mapping[str, PlayerLike],
    *,
    games: int = 2000,
    format: str = "both",
    out: str | Path | None = None,
    rules: str | Path | Rules = "simple",
    players: int = 4,
    seed: int = 0,
    jobs: int | None = None,
    backend: str = "cpu",
    scheduler: str | None = None,
    progress: OnProgress = None,
) -> TournamentResult:
    """Ranks players, given as a list or by name. With `out`, saves tables and pictures there."""
    folder = None if out is None else Path(out)
    if folder and folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. A tournament needs a folder for its files.")
    compute, rule_set = Compute(jobs, backend, scheduler), load_rules(rules)
    if isinstance(entrants, Mapping):
        named = load_entrants(list(map(plain, entrants.values())), rule_set, list(entrants))
    else:
        named = load_entrants(list(map(plain, one_or_more(entrants))), rule_set)
    advance = portion(progress, 0.0, 1.0)
    result = run_tournament(named, rule_set, players, games, seed, compute, format, advance)
    advance(1.0)
    if folder is None:
        return result
    from dragonwood.reports.tournament import write_tournament_files

    return replace(result, files=write_tournament_files(result, folder))


def replay(
    player: PlayerLike,
    against: Rivals = "tuned",
    *,
    game: int = 0,
    seed: int = 0,
    rules: str | Path | Rules = "simple",
    players: int = 4,
    top: int | None = None,
    inputs: bool = False,
) -> Replay:
    """One game of the match with these arguments. It prints turn by turn, with `top` options."""
    if top is not None:
        check_whole("--top", top, 0, 10**6)
    rule_set = load_rules(rules)
    measured, rivals = as_player(player, rule_set), _as_players(against, rule_set)
    with Arena(rule_set, players) as arena:
        log = replay_game(arena, one_against(measured, rivals, players), seed, game, inputs)
    return Replay(**log, top=top)
