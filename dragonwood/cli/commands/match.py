"""`dragonwood match`"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from dragonwood.cli import options
from dragonwood.cli.output import percent, progress, show
from dragonwood.cli.output_paths import saved


def match(
    player: Annotated[str, Argument(metavar="PLAYER", help="A name, a run folder or a file.")],
    against: options.AgainstOption = "tuned",
    games: Annotated[
        int | None,
        Option(help="Default: 100,000, or 200 with a search player."),
    ] = None,
    sequential: Annotated[
        bool, Option("--sequential", help="Stop as soon as it is settled who is better.")
    ] = False,
    games_csv: Annotated[Path | None, Option(metavar="FILE", help="Save a row a game.")] = None,
    decisions_csv: Annotated[
        Path | None, Option(metavar="FILE", help="Save a row a decision (about 170 a game).")
    ] = None,
    rules: options.RulesOption = "simple",
    players: options.PlayersOption = 4,
    seed: options.SeedOption = 0,
    jobs: options.JobsOption = None,
    backend: options.BackendOption = "cpu",
    scheduler: options.SchedulerOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Play one player, in rotating seats, against a table of another."""
    from dragonwood.analysis.game_logs import check_table_paths, write_tables
    from dragonwood.arena.arena import Arena
    from dragonwood.arena.backends.compute import Compute
    from dragonwood.arena.batch import one_against
    from dragonwood.arena.matches import run_match, usual_games
    from dragonwood.game.rule_files import load_rules
    from dragonwood.players.catalog import load_player

    check_table_paths(games_csv, decisions_csv)
    rule_set = load_rules(rules)
    first, other = load_player(player, rule_set), load_player(against, rule_set)
    if games is None:
        games = usual_games(first, other)
    with Arena(rule_set, players, Compute(jobs, backend, scheduler)) as arena:
        with progress("Playing") as advance:
            result = run_match(
                arena, first, other, games, seed, progress=advance, sequential=sequential
            )
        lineup = one_against(first, other, players)
        write_tables(games_csv, decisions_csv, arena, lineup, seed, result.games)
    par, (low, high) = 1 / players, result.win_rate_ci95
    verdict = "beats" if low > par else "loses to" if high < par else "cannot be told from"
    lines = [
        f"{first.name} {verdict} {other.name}, over {result.games:,} games of {rule_set.name} "
        f"at a table of {players}.",
        f"Wins:    {percent(result.win_rate, result.win_rate_ci95)}; par is {par:.1%}",
        "Points:  {:.2f} ({:.2f} to {:.2f})".format(result.points, *result.points_ci95),
        "Fitness: {:.2f} ({:.2f} to {:.2f})".format(result.fitness, *result.fitness_ci95),
        f"Games lasted {result.turns_per_game:.1f} turns, and {result.dragon_endings:.1%} ended "
        f"on the dragons. {result.games_per_second:,.0f} games/s.",
        saved([path for path in (games_csv, decisions_csv) if path]),
    ]
    show(result.to_data(), "\n".join(filter(None, lines)), as_json)
