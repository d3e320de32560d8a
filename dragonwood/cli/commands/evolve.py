"""`dragonwood evolve`."""

from typing import Annotated

from typer import Option

from dragonwood.cli import options, run_options
from dragonwood.cli.run_progress import watching
from dragonwood.cli.run_summary import show_run


def evolve(
    experiment: run_options.ExperimentArgument = "quick",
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
    seed: Annotated[int | None, Option("--seed", help="The same seed gives the same run.")] = None,
    jobs: options.JobsOption = None,
    backend: options.BackendOption = "cpu",
    scheduler: options.SchedulerOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Evolve a player, and test it on fresh games.

    An option that is left out keeps the experiment's value.
    """
    with watching() as watcher:
        from dragonwood.arena.backends.compute import Compute
        from dragonwood.training import start as runs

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
            settings=run_options.assignments("--set", settings, against),
            start=start,
            compute=Compute(jobs, backend, scheduler),
            on_generation=watcher,
        )
    show_run(run, as_json)
