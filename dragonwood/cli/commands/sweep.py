"""`dragonwood sweep`."""

from typing import Annotated

from typer import Option

from dragonwood.cli import options, run_options
from dragonwood.cli.run_progress import watching
from dragonwood.cli.run_summary import show_sweep
from dragonwood.errors import check_whole

VaryOption = Annotated[
    list[str] | None,
    Option(
        "--vary",
        metavar="SECTION.KEY=A,B",
        help="Values to compare; use | between values that hold commas. May be repeated.",
    ),
]


def sweep(
    experiment: run_options.ExperimentArgument = "quick",
    vary: VaryOption = None,
    seeds: Annotated[int, Option("--seeds", help="How many seeds each group runs.")] = 5,
    seed: Annotated[int, Option("--seed", help="The first of them.")] = 0,
    out: run_options.OutOption = None,
    generations: run_options.GenerationsOption = None,
    population: run_options.PopulationOption = None,
    games: run_options.GamesEachOption = None,
    hours: run_options.HoursOption = None,
    settings: run_options.SetOption = None,
    start: run_options.FromOption = None,
    rules: run_options.RulesOverride = None,
    players: run_options.PlayersOverride = None,
    against: run_options.AgainstOverride = None,
    jobs: options.JobsOption = None,
    backend: options.BackendOption = "cpu",
    scheduler: options.SchedulerOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Run an experiment over several seeds and settings, and compare them.

    Each combination of --vary values is a group. Limits such as --hours apply to each run.
    """
    with watching(in_sweep=True) as watcher:
        from dragonwood.arena.backends.compute import Compute
        from dragonwood.training import sweeps
        from dragonwood.training.experiments.settings import split_list

        check_whole("--seeds", seeds, 1, sweeps.MOST_RUNS)
        finished = sweeps.sweep(
            experiment,
            vary={
                name: text.split("|") if "|" in text else split_list(text)
                for name, text in run_options.assignments("--vary", vary).items()
            },
            seeds=range(seed, seed + seeds),
            out=out,
            generations=generations,
            population=population,
            games=games,
            hours=hours,
            rules=rules,
            players=players,
            settings=run_options.assignments("--set", settings, against),
            start=start,
            compute=Compute(jobs, backend, scheduler),
            on_generation=watcher,
        )
    show_sweep(finished, as_json)
