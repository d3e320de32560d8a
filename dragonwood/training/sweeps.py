"""One experiment over several seeds and settings, run and resumed as a whole."""

import itertools
import logging
import math
import re
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from dragonwood.arena.arena import Arena
from dragonwood.arena.backends.compute import Compute
from dragonwood.errors import InputError, check_whole
from dragonwood.files import stamped, write_json
from dragonwood.training.experiments.experiment import Experiment
from dragonwood.training.experiments.loading import checked, load_experiment, override_entries
from dragonwood.training.experiments.referenced_files import Given
from dragonwood.training.experiments.settings import LARGEST_SEED
from dragonwood.training.loop import OnGeneration
from dragonwood.training.start import carry_on, entries_from, reopen, resumable
from dragonwood.training.storage.checkpoints import list_checkpoints
from dragonwood.training.storage.run_folder import FORMAT_VERSION, RESULT_FILE, read_record
from dragonwood.training.storage.run_json import (
    STOPPING_SETTINGS,
    create_record,
    measure_baseline,
    revised,
)
from dragonwood.training.storage.run_writer import check_unused, claiming, owning
from dragonwood.training.storage.sweep_folder import SWEEP_FILE, Sweep, load_sweep, read_plan

MOST_RUNS = 1000
_log = logging.getLogger(__name__)


def sweep(
    experiment: str | Path = "quick",
    *,
    vary: Mapping[str, Sequence[object]] | None = None,
    seeds: Sequence[int] = range(5),
    out: str | Path | None = None,
    generations: int | None = None,
    population: int | None = None,
    games: int | None = None,
    hours: float | None = None,
    rules: str | Path | None = None,
    players: int | None = None,
    settings: Mapping[str, object] | None = None,
    start: str | Path | None = None,
    compute: Compute | None = None,
    on_generation: OnGeneration | None = None,
) -> Sweep:
    """Runs every combination of the values in `vary` on every seed. The rest is as in `evolve`."""
    folder, vary, compute = None if out is None else Path(out), vary or {}, compute or Compute()
    if folder:
        check_unused(folder)
    _check_plan(vary, seeds)
    shared = entries_from(
        settings, generations=generations, games=games, hours=hours, rules=rules, players=players
    )
    groups: list[dict[str, Any]] = []
    experiments: dict[str, Experiment] = {}
    for values in itertools.product(*vary.values()):
        varied = override_entries(dict(zip(vary, values, strict=True)))
        group = _group(checked(varied), len(groups) + 1, seeds)
        if any(group["settings"] == other["settings"] for other in groups):
            raise InputError(f"The sweep has {group['label']} twice. Give each value once.")
        groups.append(group)
        for name, seed in zip(group["runs"], seeds, strict=True):
            overrides = [*shared, *varied, *entries_from(None, seed=seed)]
            experiments[name] = load_experiment(experiment, overrides, population, start=start)
    baselines = {}
    for name, plan in experiments.items():
        with Arena(plan.rules, plan.options.players, compute) as arena:
            baselines[name] = measure_baseline(plan, arena)

    with claiming(folder, f"{plan.name}-sweep") as folder:
        # Every run is set up now, so that the sweep never needs the user's files again.
        try:
            for name, plan in experiments.items():
                create_record(folder / name, plan, baselines[name])
            contents = {"experiment": plan.name, "groups": groups}
            write_json(folder / SWEEP_FILE, stamped("sweep", FORMAT_VERSION, contents))
        except BaseException:
            for name in experiments:
                shutil.rmtree(folder / name, ignore_errors=True)
            raise
        return _run_all(folder, compute, on_generation)


def _check_plan(vary: Mapping[str, Sequence[object]], seeds: Sequence[int]) -> None:
    for name, values in vary.items():
        if isinstance(values, str) or not values:
            raise InputError(f"Give a list of values for {name}, as in {name}=1,2,3.")
        if name.rpartition(".")[2].strip().lower() == "seed":
            raise InputError("The seed is not a setting to vary. Use --seeds.")
    runs = len(seeds) * math.prod(map(len, vary.values()))
    check_whole("The number of runs in a sweep", runs, 1, MOST_RUNS)
    for seed in seeds:
        check_whole("A seed", seed, 0, LARGEST_SEED)
    if len(set(seeds)) < len(seeds):
        raise InputError("A seed is given twice, which would count one run as two.")


def _group(varied: Given, number: int, seeds: Sequence[int]) -> dict[str, Any]:
    label = ", ".join(f"{key}={entry.text}" for (_, key), entry in varied.items())
    stem = re.sub(r"[^\w.]+", "-", f"{number} {label}", flags=re.ASCII)[:60].strip("-.")
    return {
        "label": label or "all",
        "settings": {f"{section}.{key}": entry.text for (section, key), entry in varied.items()},
        "runs": [f"{stem}-seed-{seed}" if varied else f"seed-{seed}" for seed in seeds],
    }


def resume_sweep(
    path: str | Path,
    *,
    generations: int | None = None,
    population: int | None = None,
    games: int | None = None,
    hours: float | None = None,
    settings: Mapping[str, object] | None = None,
    compute: Compute | None = None,
    on_generation: OnGeneration | None = None,
) -> Sweep:
    """Finishes a sweep's runs. Only their limits may change, and they change for every run."""
    folder = Path(path)
    varied = load_sweep(folder).groups[0].settings
    changes = checked(entries_from(settings, generations=generations, games=games, hours=hours))
    names = [".".join(key) for key in changes] + ["population"] * (population is not None)
    for name in names:
        if name not in STOPPING_SETTINGS or name in varied:
            raise InputError(
                f"{name} cannot change in a sweep, because its runs could no longer be compared. "
                "Only a limit that they all share can, such as --generations."
            )
    with owning(folder):
        if changes:
            for run in _run_folders(folder):
                revised(run, read_record(run), changes, done=_generations_done(run))
            for run in _run_folders(folder):
                with owning(run):
                    reopen(run, changes, more_hours=False)
        return _run_all(folder, compute or Compute(), on_generation)


def _generations_done(run: Path) -> int:
    return max((int(path.stem) for path in list_checkpoints(run)), default=0)


def _run_folders(folder: Path) -> list[Path]:
    """Seed by seed, so that a sweep that is half done already compares every group."""
    by_seed = zip(*(group["runs"] for group in read_plan(folder)["groups"]), strict=True)
    return [folder / name for names in by_seed for name in names]


def _run_all(folder: Path, compute: Compute, on_generation: OnGeneration | None) -> Sweep:
    runs = _run_folders(folder)
    with resumable(folder):
        for number, run in enumerate(runs, start=1):
            if (run / RESULT_FILE).exists():
                continue
            _log.info("Run %d of %d: %s", number, len(runs), run)
            with owning(run):
                if state := reopen(run, {}, more_hours=False):
                    carry_on(run, state, compute, on_generation)
        return load_sweep(folder)
