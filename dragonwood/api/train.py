"""Training runs."""

import contextlib
import os
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Unpack

from dragonwood.api.arguments import NetworkLike, OnProgress, one_or_more, plain
from dragonwood.api.keywords import ComputeOptions, picked, spelt_out
from dragonwood.api.watching import OnRow, OnTable, Watch
from dragonwood.arena.backends.compute import Compute
from dragonwood.errors import InputError
from dragonwood.learning.run_options import (
    Changes,
    RunOptions,
)
from dragonwood.networks.network import Network, save_network
from dragonwood.runs.run_folder import Run
from dragonwood.runs.sweep_folder import Sweep, is_sweep


class NewRunOptions(RunOptions, ComputeOptions, total=False):
    """The arguments that `evolve` and `sweep` share."""

    against: NetworkLike | Sequence[NetworkLike] | None


class ResumeOptions(Changes, ComputeOptions, total=False):
    """The arguments that `resume` shares with them."""


@spelt_out
def evolve(
    experiment: str | Path = "quick",
    *,
    seed: int | None = None,
    pictures: bool = True,
    on_generation: OnRow = None,
    progress: OnProgress = None,
    **options: Unpack[NewRunOptions],
) -> Run:
    """Runs an experiment in a new folder, draws its pictures, and returns the finished run.

    An argument that is left as None keeps the experiment's value.

    Args:
        experiment: The name of a shipped experiment, or a neat-python config file.
        seed: The same seed gives the same run.
        pictures: Whether to draw the run's pictures and page.
        on_generation: Called with each new row of generations.csv.
        progress: Called now and then with the share of the work that is done.
        generations: How many generations to run.
        population: The networks in a generation.
        games: The games that each network plays in a generation.
        hours: Ends the run by then, if no other limit comes first.
        settings: Any other setting, by "section.key".
        out: A new folder for the run. The default is one under ./runs.
        rules: A rule set or a game: its name, its file, a `Rules`, or the game's class.
        players: The seats at the table.
        start: A network to begin from, or its name, file or run.
        saved_games: For `imitate`: a folder or file of saved games, or a list of them.
        seat: For `imitate`: whom to learn from, by name or by seat from 1. The default is the
            person, or the player that a match measured.
        against: The opponent, or a list of them to draw from.
        jobs: The threads to use. The default is every core.
        backend: Where the games are played, as for `--backend`. Results do not depend on it.
        scheduler: The address of the Dask scheduler, for the backend "dask".

    Example:
        run = dw.evolve("quick", generations=20, seed=1, out="runs/first")
        print(dw.match(run, against="tuned").win_rate)
    """
    from dragonwood.learning import start as runs

    watch = Watch(on_generation, progress, pictures=pictures)
    with run_options_of(options) as run_options:
        run = runs.evolve(
            experiment, seed=seed, compute=compute_of(options), on_generation=watch, **run_options
        )
    watch.finish(run.path)
    return run


@spelt_out
def resume(
    run: str | os.PathLike[str] | Run | Sweep,
    *,
    seeds: int | None = None,
    vary: Mapping[str, Sequence[object]] | None = None,
    pictures: bool = True,
    on_generation: OnRow = None,
    on_table: OnTable = None,
    progress: OnProgress = None,
    **options: Unpack[ResumeOptions],
) -> Run | Sweep:
    """Carries a run or a sweep on as if it had never stopped, and returns it finished.

    Args:
        run: A run or a sweep, or its folder.
        generations: The new total, which may extend a finished run.
        hours: A limit that counts from now.
        seeds: A sweep's new total of seeds.
        vary: More values for a sweep to compare.

    The other arguments are as in `evolve` and `sweep`.

    Example:
        run = dw.resume("runs/first", generations=50)
    """
    from dragonwood.learning import start as runs
    from dragonwood.learning import sweeps

    folder = run.path if isinstance(run, Run | Sweep) else Path(run)
    watch = Watch(on_generation, progress, is_sweep(folder), pictures)
    compute = compute_of(options)
    changes = picked(Changes, options)
    if is_sweep(folder):
        sweep = sweeps.resume_sweep(
            folder,
            seeds=seeds,
            vary=plain_values(vary),
            compute=compute,
            on_generation=watch,
            **changes,
        )
        watch.finish_sweep(sweep, on_table)
        return sweep
    if seeds is not None or vary:
        raise InputError(f"--seeds and --vary add runs to a sweep, and {folder} is not one.")
    finished = runs.resume(folder, compute=compute, on_generation=watch, **changes)
    watch.finish(finished.path)
    return finished


def compute_of(options: ComputeOptions) -> Compute:
    """Where to play, from options that also hold other things."""
    return Compute(**picked(ComputeOptions, options))


@contextlib.contextmanager
def run_options_of(options: NewRunOptions) -> Iterator[RunOptions]:
    """`options` as the learning layer takes them, with the opponents among the settings."""
    run_options = picked(RunOptions, options)
    with with_opponents(options.get("settings"), options.get("against")) as settings:
        run_options["settings"] = settings
        run_options["start"] = plain(options.get("start"))
        yield run_options


def plain_values(vary: Mapping[str, Sequence[object]] | None) -> dict[str, Sequence[object]]:
    """`vary`, with each run among its values named by its folder."""
    return {
        name: list(map(plain, values)) if isinstance(values, list | tuple) else values
        for name, values in (vary or {}).items()
    }


@contextlib.contextmanager
def with_opponents(
    settings: Mapping[str, object] | None, against: NetworkLike | Sequence[NetworkLike] | None
) -> Iterator[Mapping[str, object] | None]:
    """`settings` with `against` as the pool of opponents. A network lends the run a file."""
    if against is None:
        yield settings
        return
    if "opponents" in (settings or {}):
        raise InputError("Give the opponents once: with --against, or as a setting.")
    with tempfile.TemporaryDirectory(prefix="dragonwood-") as folder:
        specs = []
        for number, opponent in enumerate(map(plain, one_or_more(against)), 1):
            if isinstance(opponent, Network):
                save_network(path := Path(folder, f"network-{number}.json"), opponent)
                opponent = path
            if not isinstance(opponent, str | os.PathLike):
                raise InputError(
                    f"A run must be able to store its opponents, and cannot store {opponent!r}. "
                    "Give a name, a file, a run or a network, or define the player in a plugin."
                )
            specs.append(os.fspath(opponent))
        yield {**(settings or {}), "opponents": specs}
