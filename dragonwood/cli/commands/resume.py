"""`dragonwood resume`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

import dragonwood as dw
from dragonwood.cli import options, run_options
from dragonwood.cli.run_progress import watching
from dragonwood.cli.run_summary import show_run, show_sweep


def resume(
    run: Annotated[Path, Argument(metavar="RUN", help="The folder of a run or a sweep.")],
    generations: run_options.GenerationsOption = None,
    population: run_options.PopulationOption = None,
    games: run_options.GamesEachOption = None,
    hours: run_options.HoursOption = None,
    settings: run_options.SetOption = None,
    jobs: options.JobsOption = None,
    backend: options.BackendOption = "cpu",
    scheduler: options.SchedulerOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Carry on a run or a sweep as if it had never stopped.

    --generations is the new total, and --hours counts from now.
    """
    with watching() as watcher:
        finished = dw.resume(
            run,
            generations=generations,
            population=population,
            games=games,
            hours=hours,
            settings=run_options.assignments("--set", settings),
            jobs=jobs,
            backend=backend,
            scheduler=scheduler,
            on_generation=watcher,
        )
    if isinstance(finished, dw.Run):
        show_run(finished, as_json)
    else:
        show_sweep(finished, as_json)
