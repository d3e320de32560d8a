"""`dragonwood bench`"""

from typing import Annotated, Any

from typer import Option

from dragonwood.cli import options
from dragonwood.cli.output import columns, progress, show


def bench(
    seconds: Annotated[float, Option(help="The length of each timing.")] = 0.3,
    rules: options.RulesOption = "simple",
    players: options.PlayersOption = 4,
    seed: options.SeedOption = 0,
    jobs: options.JobsOption = None,
    backend: options.BackendOption = "cpu",
    scheduler: options.SchedulerOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Measure speed on this machine. It takes about two minutes."""
    from dragonwood.analysis.bench import REPEATS, Bench, run_bench
    from dragonwood.arena.backends.compute import Compute
    from dragonwood.game.rule_files import load_rules

    timer = Bench(load_rules(rules), players, Compute(jobs, backend, scheduler), seconds, seed)
    with progress("Timing") as advance:
        result = run_bench(timer, advance)
    method = (
        f"One player against tuned bots, {result['rules']} rules, {players} seats. Wall-clock time "
        f"of play alone: the median of {REPEATS} timings of about {seconds:g} s, after compiling."
    )
    show({**result, "method": method}, f"{method}\n\n{_text(result)}", as_json)


def _text(result: dict[str, Any]) -> str:
    one_thread = {r["player"]: r["games_per_second"] for r in result["speeds"] if r["jobs"] == 1}
    speeds = [
        (
            row["player"],
            f"{row['hidden_nodes']} / {row['links']}" if row["links"] else "",
            row["backend"] + (f" x {row['jobs']}" if row["jobs"] else ""),
            f"{row['games_per_second']:,.0f}",
            f"{row['slowest']:,.0f} to {row['fastest']:,.0f}",
            f"{row['games_per_second'] / one_thread[row['player']]:.2f}",
        )
        for row in result["speeds"]
    ]
    header = ("player", "hidden / links", "backend", "games/s", "range", "v one thread")
    lines = [columns(header, speeds), ""]
    for row in result["uncompiled"]:
        rate = row["games_per_second"]
        lines.append(
            f"Uncompiled Python, {row['player']}: {rate:,.0f} games/s, "
            f"{one_thread[row['player']] / rate:,.0f} times slower, with "
            f"{'the same' if row['same_results'] else 'DIFFERENT'} results."
        )
    lines += [
        f"A generation of {row['population']} genomes x {row['games']:,} games takes "
        f"{row['seconds']:.2f} s, {row['share_outside_games']:.1%} of it outside the games."
        for row in result["generations"]
    ]
    lines += [
        f"Ten times the {row['what']} costs {row['cost']:.1f} times." for row in result["ten_times"]
    ]
    return "\n".join(lines)
