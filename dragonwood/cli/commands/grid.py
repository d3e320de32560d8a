"""`dragonwood grid`"""

from typing import Annotated

from typer import Option

from dragonwood.cli import options
from dragonwood.cli.output import progress, show
from dragonwood.cli.output_paths import FolderOption, results_folder, saved

EIGHTHS = "-0.5:0.5:0.125"


def grid(
    a: Annotated[
        str, Option("--a", metavar="VALUES", help="LOW:HIGH:STEP, or a list such as 0,0.25.")
    ] = EIGHTHS,
    b: Annotated[str, Option("--b", metavar="VALUES", help="Likewise.")] = EIGHTHS,
    against: options.AgainstOption = "plain",
    metric: Annotated[
        str, Option(help="What picks the best: points_per_turn, win_rate, points or fitness.")
    ] = "points_per_turn",
    games: Annotated[int, Option(help="Games for each cell.")] = 10_000,
    out: FolderOption = None,
    rules: options.RulesOption = "simple",
    players: options.PlayersOption = 4,
    seed: options.SeedOption = 0,
    jobs: options.JobsOption = None,
    backend: options.BackendOption = "cpu",
    scheduler: options.SchedulerOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Map the rule bot's strength over its constants a and b."""
    from dragonwood.analysis.grid import parse_values, run_grid
    from dragonwood.arena.arena import Arena
    from dragonwood.arena.backends.compute import Compute
    from dragonwood.game.rule_files import load_rules
    from dragonwood.players.catalog import load_player
    from dragonwood.reports.grid import describe_grid, grid_verdict, write_grid_files

    a_values, b_values = parse_values("--a", a), parse_values("--b", b)
    folder = results_folder(out, "grid")
    rule_set = load_rules(rules)
    opponent = load_player(against, rule_set)
    compute = Compute(jobs, backend, scheduler)
    with Arena(rule_set, seats=players, compute=compute) as arena, progress("Grid") as advance:
        result = run_grid(arena, a_values, b_values, opponent, games, seed, metric, advance)
    files = write_grid_files(result, folder)
    text = "\n".join((describe_grid(result), grid_verdict(result), saved(files)))
    show({**result.to_data(), "files": list(map(str, files))}, text, as_json)
