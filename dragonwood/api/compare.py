"""Players against each other."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from dragonwood.analysis.tournament import (
    TournamentResult,
    load_entrants,
    run_tournament,
    usual_games_a_pairing,
)
from dragonwood.api.arguments import (
    OnProgress,
    PlayerLike,
    as_player,
    one_or_more,
    plain,
    portion,
)
from dragonwood.api.keywords import ComputeOptions, spelt_out
from dragonwood.arena.arena import Arena
from dragonwood.arena.backends.compute import Compute
from dragonwood.arena.batch import one_against
from dragonwood.arena.environment import MOST_SEATS, GameRules, RulesLike, check_seats
from dragonwood.arena.matches import (
    USUAL_MOVES,
    MatchResult,
    MatchResults,
    run_match,
    run_matches,
    usual_games,
)
from dragonwood.arena.player import Player
from dragonwood.arena.score_matches import run_score_matches
from dragonwood.errors import InputError, check_whole
from dragonwood.games.dragonwood.logs import game_logs
from dragonwood.games.dragonwood.logs.replay import Replay
from dragonwood.games.dragonwood.rules.rule_set import dragonwood_rules
from dragonwood.games.plain import match_tables
from dragonwood.games.plain import replay as plain_replay
from dragonwood.games.plain.rules import PythonRules
from dragonwood.learning.own_tables import table_for
from dragonwood.outputs import check_outputs, keep_receipts
from dragonwood.runs.game_records import MOST_SAVED_GAMES, write_records

# One player for all the other seats, or one for each.
Rivals = PlayerLike | Sequence[PlayerLike]
GAMES_EACH = 1000


def _as_players(players: object, rules: GameRules) -> list[Player]:
    return [as_player(player, rules) for player in one_or_more(players)]


def _rivals(against: object, rules: GameRules) -> list[Player]:
    return _as_players(rules.environment.usual_opponent if against is None else against, rules)


def _table(
    measured: Iterable[object],
    rivals: Sequence[object] | None,
    rules: RulesLike | None,
    seats: int | None,
) -> tuple[GameRules, int]:
    """Several opponents are one for each seat, so they too decide the size of the table."""
    rivals = rivals or []
    if seats is None and 1 < len(rivals) < MOST_SEATS:
        seats = len(rivals) + 1
    return table_for([*measured, *rivals], rules, seats)


@spelt_out
def match(
    player: PlayerLike,
    against: Rivals | None = None,
    *,
    games: int | None = None,
    seed: int = 0,
    sequential: bool = False,
    rules: RulesLike | None = None,
    players: int | None = None,
    games_csv: str | Path | None = None,
    decisions_csv: str | Path | None = None,
    save_games: str | Path | None = None,
    force: bool = False,
    progress: OnProgress = None,
    **where: Unpack[ComputeOptions],
) -> MatchResult:
    """Plays `player`, in rotating seats, against a table of `against`.

    Game i is `Game(rules, players, seed, i)`, with `player` in seat i % players. Several
    opponents sit in each of their orders in turn. `games` is 100,000 by default, or 200 with a
    player that searches or is written in Python. `rules` and `players` default to those of the
    first run at the table, or else to "simple" and 4.

    A game in Python gets fewer games, the longer it is. If its score is what counts, the result
    also has `lead`: the player's `points` less the opponent's in its place, on the same deals.

    Args:
        player: A name such as "champion", a file, a run, a network or a function.
        against: One player for all the other seats, or one for each.
        games: How many games to play.
        seed: The same seed gives the same games.
        sequential: Stops as soon as the result is clear.
        rules: A rule set or a game: its name, its file, a `Rules`, or the game's class.
        players: The seats at the table.
        games_csv: A file that gets a row for each game.
        decisions_csv: A file that gets a row for each decision.
        save_games: A file that gets the games whole, for the experiment `imitate` to learn from.
        force: Replaces files even if they are yours, a run's, or edited.
        progress: Called now and then with the share of the work that is done.
        jobs, backend, scheduler: Where the games are played, as in `evolve`.

    Example:
        result = dw.match("champion", against="tuned", games=10_000)
        print(result.win_rate, result.win_rate_ci95)
    """
    logs = (games_csv, decisions_csv, save_games)
    game_logs.check_log_paths(logs, force)
    against = None if against is None else one_or_more(against)
    rule_set, players = _table([player], against, rules, players)
    measured = as_player(player, rule_set)
    rivals = _rivals(against, rule_set)
    if games is None:
        games = usual_games(rule_set.environment, measured, *rivals)
        games = min(games, MOST_SAVED_GAMES) if save_games else games
    elif save_games:
        check_whole("With --save-games, the number of games", games, 1, MOST_SAVED_GAMES)
    playing = 0.1 if any(logs) else 1.0  # a row takes longer than its game
    with Arena(rule_set, players, Compute(**where)) as arena:
        advance = portion(progress, 0.0, playing)
        if rule_set.objective == "score":
            (result,) = run_score_matches(
                arena, [measured], rivals, games, seed, advance, sequential
            )
        else:
            result = run_match(
                arena, measured, rivals, games, seed, progress=advance, sequential=sequential
            )
    advance = portion(progress, playing, 1.0)
    if any(logs):
        writer = match_tables if isinstance(rule_set, PythonRules) else game_logs
        with Arena(rule_set, players, arena.compute) as logged:
            lineup = one_against(measured, rivals, players)
            writer.write_tables(
                games_csv, decisions_csv, logged, lineup, seed, result.games, advance
            )
            if save_games:
                played = writer.saved_games(logged, lineup, seed, result.games)
                write_records(Path(save_games), rule_set, played)
                keep_receipts([Path(save_games)])
    advance(1.0)
    return result


@spelt_out
def evaluate(
    players: Iterable[PlayerLike] | Mapping[str, PlayerLike],
    against: Rivals | None = None,
    *,
    games: int | None = None,
    seed: int = 0,
    rules: RulesLike | None = None,
    seats: int | None = None,
    progress: OnProgress = None,
    **where: Unpack[ComputeOptions],
) -> MatchResults:
    """What `match` gives for each player, listed or by name, on the same deals and in one batch.

    `games` is for each: 1,000 by default, or 200 if any searches or is written in Python.

    Args:
        players: The players to measure, as a list or by name.
        against: Who fills the other seats.
        games: How many games each plays.
        seed: The same seed gives the same games.
        rules: A rule set or a game: its name, its file, a `Rules`, or the game's class.
        seats: The seats at the table.
        progress: Called now and then with the share of the work that is done.
        jobs, backend, scheduler: Where the games are played, as in `evolve`.

    Example:
        results = dw.evaluate(["champion", "utility"], games=2_000)
        print(results.to_frame())
    """
    listed = list(players.values()) if isinstance(players, Mapping) else one_or_more(players)
    against = None if against is None else one_or_more(against)
    rule_set, seats = _table(listed, against, rules, seats)
    if isinstance(players, Mapping):
        measured = [replace(as_player(p, rule_set), name=str(n)) for n, p in players.items()]
    else:
        measured = _as_players(listed, rule_set)
    rivals = _rivals(against, rule_set)
    if games is None:
        each = (usual_games(rule_set.environment, one, *rivals) for one in measured)
        games = min([rule_set.environment.affordable_games(GAMES_EACH, USUAL_MOVES), *each])
    with Arena(rule_set, seats, Compute(**where)) as arena:
        if rule_set.objective == "score":
            return run_score_matches(arena, measured, rivals, games, seed, progress)
        return run_matches(arena, measured, rivals, games, seed, progress=progress)


@spelt_out
def tournament(
    entrants: Iterable[PlayerLike] | Mapping[str, PlayerLike],
    *,
    games: int | None = None,
    format: str = "both",
    out: str | Path | None = None,
    force: bool = False,
    rules: RulesLike | None = None,
    players: int | None = None,
    seed: int = 0,
    progress: OnProgress = None,
    **where: Unpack[ComputeOptions],
) -> TournamentResult:
    """Ranks players, given as a list or by name. With `out`, saves tables and pictures there.

    Args:
        entrants: The players to rank.
        games: The games for each pairing: 2,000, or fewer for a long game in Python.
        format: "head-to-head", "table" (one against the rest) or "both".
        out: A folder for the tables and pictures.
        force: Replaces files even if they are yours, a run's, or edited.
        rules: A rule set or a game: its name, its file, a `Rules`, or the game's class.
        players: The seats at the table.
        seed: The same seed gives the same games.
        progress: Called now and then with the share of the work that is done.
        jobs, backend, scheduler: Where the games are played, as in `evolve`.

    Example:
        result = dw.tournament(["champion", "utility", "tuned"], games=500)
        print(result.to_frame())
    """
    folder = None if out is None else Path(out)
    if folder and folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. A tournament needs a folder for its files.")
    if folder:
        from dragonwood.reports.tournament import tournament_files, write_tournament_files

        check_outputs(tournament_files(folder), force)
    names = list(entrants) if isinstance(entrants, Mapping) else []
    listed = entrants.values() if isinstance(entrants, Mapping) else one_or_more(entrants)
    specs = list(map(plain, listed))
    compute = Compute(**where)
    rule_set, players = table_for(specs, rules, players)
    named = load_entrants(specs, rule_set, names)
    if games is None:
        games = usual_games_a_pairing(rule_set, list(named.values()))
    advance = portion(progress, 0.0, 1.0)
    result = run_tournament(named, rule_set, players, games, seed, compute, format, advance)
    advance(1.0)
    if folder is None:
        return result
    files = write_tournament_files(result, folder)
    keep_receipts(files)
    return replace(result, files=files)


def replay(
    player: PlayerLike,
    against: Rivals | None = None,
    *,
    game: int = 0,
    seed: int = 0,
    rules: RulesLike | None = None,
    players: int | None = None,
    top: int | None = None,
    inputs: bool = False,
) -> Replay | plain_replay.PlainReplay:
    """One game of the match with these arguments. It prints turn by turn, with `top` options.

    Args:
        player: A name such as "champion", a file, a run, a network or a function.
        against: Who fills the other seats.
        game: The game's number in the match.
        seed: The same seed gives the same games.
        rules: A rule set or a game: its name, its file, a `Rules`, or the game's class.
        players: The seats at the table.
        top: How many of the best options to show at each decision.
        inputs: Whether to show the options' inputs too.

    Example:
        print(dw.replay("champion", game=3, top=2))
    """
    if top is not None:
        check_whole("--top", top, 0, 10**6)
    against = None if against is None else one_or_more(against)
    rule_set, players = _table([player], against, rules, players)
    measured = as_player(player, rule_set)
    rivals = _rivals(against, rule_set)
    check_seats(rule_set, players)
    lineup = one_against(measured, rivals, players)
    if isinstance(rule_set, PythonRules):
        return plain_replay.replay_game(rule_set, lineup, seed, game, inputs, top)
    with Arena(dragonwood_rules(rule_set), players) as arena:
        log = game_logs.replay_game(arena, lineup, seed, game, inputs)
    return Replay(**log, top=top)
