"""Training runs."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from dragonwood.arena.backends.compute import Compute
from dragonwood.game.rules import Rules
from dragonwood.training.storage.run_folder import Run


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
    from dragonwood.training import start as runs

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
    from dragonwood.reports.runs.files import refresh_run_files

    refresh_run_files(run.path)
    return run
