"""Players against each other."""

from pathlib import Path

from dragonwood.analysis.game_logs import check_table_paths, write_tables
from dragonwood.api.arguments import PlayerLike, as_player
from dragonwood.arena.arena import Arena
from dragonwood.arena.backends.compute import Compute
from dragonwood.arena.batch import one_against
from dragonwood.arena.matches import MatchResult, run_match, usual_games
from dragonwood.game.rule_files import load_rules
from dragonwood.game.rules import Rules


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
    measured, opponent = as_player(player, rule_set), as_player(against, rule_set)
    if games is None:
        games = usual_games(measured, opponent)
    with Arena(rule_set, players, Compute(jobs, backend, scheduler)) as arena:
        result = run_match(arena, measured, opponent, games, seed)
        lineup = one_against(measured, opponent, players)
        write_tables(games_csv, decisions_csv, arena, lineup, seed, games)
    return result
