"""Which runs a sweep has: at its start, and after it is given more seeds or values."""

import copy
import itertools
import math
import re
from collections.abc import Mapping, Sequence, Sized
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from dragonwood.arena.seeds import LARGEST_SEED
from dragonwood.errors import InputError, check_whole
from dragonwood.files import write_text
from dragonwood.learning.experiments.checking import checked
from dragonwood.learning.experiments.experiment import Experiment
from dragonwood.learning.experiments.ini import Entry
from dragonwood.learning.experiments.loading import load_experiment, override_entries
from dragonwood.learning.experiments.stored_inputs import rerunnable_text
from dragonwood.learning.run_record import experiment_after, settings_known_to_run
from dragonwood.runs.run_folder import GENERATIONS_SETTING, OUR_SECTION, read_record
from dragonwood.runs.sweep_folder import read_plan
from dragonwood.settings import Schema, to_text

MOST_RUNS = 1000
Vary = Mapping[str, Sequence[object]]
Settings = dict[str, str]  # by "section.key"


class Plan(NamedTuple):
    """A sweep's groups, and the experiments of those runs that are yet to be set up."""

    groups: list[dict[str, Any]]  # as in sweep.json
    experiments: dict[str, Experiment]  # of the runs that are yet to be set up, by folder name


def tidy_values(vary: Vary, known: Schema) -> dict[str, list[str]]:
    """The varied settings and their values, each in its one spelling."""
    tidy: dict[str, list[str]] = {}
    for name, values in vary.items():
        if isinstance(values, str) or not isinstance(values, Sized) or not len(values):
            raise InputError(f"Give a list of values for {name}, as in {name}=1,2,3.")
        if name.rpartition(".")[2].strip().lower() == "seed":
            raise InputError("The seed is not a setting to vary. Use --seeds.")
        check_whole("The number of runs in a sweep", len(values), 1, MOST_RUNS)
        given = [checked(override_entries({name: value}), known) for value in values]
        if not given[0]:
            raise InputError(f"{name} has no effect here, so there is nothing to vary.")
        key = ".".join(*given[0])
        texts = [entry.text for one in given for entry in one.values()]
        if key in tidy:
            raise InputError(f"--vary gives {key} twice. Keep one.")
        if twice := next((text for text in texts if texts.count(text) > 1), None):
            raise InputError(f"The sweep has {name}={twice} twice. Give each value once.")
        tidy[key] = texts
    return tidy


def first_values(vary: Vary) -> list[Entry]:
    """Those of a varied plugin or method, which say what other settings there are."""
    lists = {name: one for name, one in vary.items() if isinstance(one, list | tuple) and one}
    return override_entries({name: values[0] for name, values in lists.items()})


def combinations(values: Mapping[str, Sequence[str]], seeds: Sequence[int]) -> list[Settings]:
    """Every choice of one value for each setting. It refuses a sweep of too many runs."""
    runs = len(seeds) * math.prod(map(len, values.values()))
    check_whole("The number of runs in a sweep", runs, 1, MOST_RUNS)
    for seed in seeds:
        check_whole("A seed", seed, 0, LARGEST_SEED)
    if len(set(seeds)) < len(seeds):
        raise InputError("A seed is given twice, which would count one run as two.")
    return [dict(zip(values, one, strict=True)) for one in itertools.product(*values.values())]


def new_group(settings: Settings, number: int, seeds: Sequence[int]) -> dict[str, Any]:
    """A group's record: its label, its settings, and the folder of each seed's run."""
    label = ", ".join(f"{name.partition('.')[2]}={text}" for name, text in settings.items())
    stem = re.sub(r"[^\w.]+", "-", f"{number} {label}", flags=re.ASCII)[:60].strip("-.")
    return {
        "label": label or "all",
        "settings": settings,
        "runs": [f"{stem}-seed-{seed}" if settings else f"seed-{seed}" for seed in seeds],
    }


def extended(folder: Path, total_seeds: int | None, vary: Vary) -> Plan:
    """The sweep in `folder` with more seeds and values. It changes nothing there.

    New runs are modelled on stored ones, so they have the same rules, opponents and defaults.
    """
    old = copy.deepcopy(read_plan(folder)["groups"])
    seeds = _more_seeds(
        [read_record(folder / name)["seed"] for name in old[0]["runs"]], total_seeds
    )
    added = tidy_values(vary, settings_known_to_run(folder / old[0]["runs"][0]))
    for name in added:
        if name not in old[0]["settings"]:
            value = _shared_value(name, [folder / group["runs"][0] for group in old])
            for group in old:
                group["settings"][name] = value
    values = {
        name: list(dict.fromkeys([*(g["settings"][name] for g in old), *added.get(name, [])]))
        for name in old[0]["settings"]
    }
    plan = Plan([], {})
    numbers = itertools.count(len(old) + 1)
    for settings in combinations(values, seeds):
        nearest = max(old, key=lambda group: len(group["settings"].items() & settings.items()))
        changes = dict(settings.items() - nearest["settings"].items())
        group = new_group(settings, next(numbers) if changes else 0, seeds)
        kept = [] if changes else nearest["runs"]
        if kept:
            stem = kept[0].removesuffix(str(seeds[0]))
            group["runs"] = [*kept, *(f"{stem}{seed}" for seed in seeds[len(kept) :])]
        plan.groups.append(group)
        if len(kept) < len(seeds):
            model = _changed(folder / nearest["runs"][0], changes)
            for name, seed in list(zip(group["runs"], seeds, strict=True))[len(kept) :]:
                plan.experiments[name] = _with_texts(model, {"seed": str(seed)})
    return plan


def _more_seeds(seeds: list[int], total: int | None) -> list[int]:
    if total is None:
        return seeds
    check_whole("--seeds", total, 1, MOST_RUNS)
    if total < len(seeds):
        raise InputError(
            f"The sweep already has {len(seeds)} seeds. Give --seeds the new total, not the "
            "number to add."
        )
    return [*seeds, *range(max(seeds) + 1, max(seeds) + 1 + total - len(seeds))]


def _shared_value(name: str, runs: Sequence[Path]) -> str:
    section, _, key = name.partition(".")
    stored = (experiment_after(run, read_record(run), math.inf).settings for run in runs)
    values = {settings.get(section, {}).get(key) for settings in stored}
    if len(values) > 1 or (value := values.pop()) is None:
        raise InputError(f"{name} cannot be added to this sweep: its runs do not share one value.")
    return value


def _changed(run: Path, changes: Settings) -> Experiment:
    """The experiment of a stored run, with other values for some settings."""
    record = read_record(run)
    stored = experiment_after(run, record, math.inf)
    if not changes:
        return stored
    if f"{OUR_SECTION}.method" in changes:
        raise InputError(
            "A sweep cannot gain a method, because it does not keep that method's settings. "
            "Run another sweep, and give both to `report`."
        )
    kept: dict[str, str] = {
        key: stored.settings[OUR_SECTION][key]
        for key in ("rules", "opponents", "plugin", "features")
        if key in stored.settings[OUR_SECTION] and f"{OUR_SECTION}.{key}" not in changes
    }
    settings = copy.deepcopy(stored.settings)
    settings.get("DefaultGenome", {}).pop("num_inputs", None)  # it follows from the encoder
    if "features" in kept and f"{OUR_SECTION}.encoder" not in changes:
        settings[OUR_SECTION]["features"] = to_text(stored.encoder.features)
    # In the run's folder, because the text names the run's copies by relative paths.
    path = run / ".settings.cfg"
    rules = stored.rules if "rules" in kept else None
    try:
        write_text(path, rerunnable_text(run, {**record, "settings": settings}))
        changed = load_experiment(path, override_entries(changes), None, rules, stored.start)
    finally:
        path.unlink(missing_ok=True)
    if "opponents" in kept:
        changed = replace(changed, opponents=stored.opponents, opponent_specs=stored.opponent_specs)
    extensions = () if GENERATIONS_SETTING in changes else stored.extensions
    return replace(_with_texts(changed, kept), name=stored.name, extensions=extensions)


def _with_texts(experiment: Experiment, ours: Mapping[str, str]) -> Experiment:
    settings = copy.deepcopy(experiment.settings)
    settings[OUR_SECTION].update(ours)
    return replace(experiment, settings=settings)
