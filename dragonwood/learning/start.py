"""Starting a run, and carrying one on."""

import contextlib
import logging
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Unpack

from dragonwood.arena.arena import Arena
from dragonwood.arena.backends.compute import Compute
from dragonwood.arena.environment import GameError
from dragonwood.errors import InputError
from dragonwood.files import read_json
from dragonwood.invocation import our_command
from dragonwood.learning.experiments.checking import checked
from dragonwood.learning.experiments.imitated_seat import SECTION as IMITATION
from dragonwood.learning.experiments.imitated_seat import paths_text
from dragonwood.learning.experiments.ini import Entry, Origin
from dragonwood.learning.experiments.loading import (
    load_experiment,
    override_entries,
    population_entry,
)
from dragonwood.learning.experiments.referenced_files import Given
from dragonwood.learning.loop import OnGeneration, State, Trainer
from dragonwood.learning.run_options import (
    Changes,
    RunOptions,
    new_folder,
    own_rules,
    starting_point,
)
from dragonwood.learning.run_record import (
    create_record,
    measure_baseline,
    plugin_key,
    revised,
    settings_known_to_run,
    stored_methods,
    versions,
    write_record,
)
from dragonwood.pinned_folders import followed
from dragonwood.plugins.loading import forget_plugins
from dragonwood.runs.checkpoints import list_checkpoints, read_checkpoint
from dragonwood.runs.run_folder import (
    CHAMPION_FILE,
    EVENTS_FILE,
    GAME_FOLDER,
    INPUTS_FOLDER,
    OUR_SECTION,
    RESULT_FILE,
    Run,
    load_run,
    read_record,
    rules_of,
)
from dragonwood.runs.run_writer import (
    append_rows,
    check_unused,
    claiming,
    cut_tables,
    generations_on_record,
    has_damaged_table,
    owning,
    set_aside,
    setting_up,
)
from dragonwood.runs.upgrade import upgrade_history

_log = logging.getLogger(__name__)


def evolve(
    experiment: str | Path = "quick",
    *,
    seed: int | None = None,
    compute: Compute | None = None,
    on_generation: OnGeneration | None = None,
    **options: Unpack[RunOptions],
) -> Run:
    """Runs an experiment, given by name or file, in a new folder, and returns the finished run.

    Arguments left as None keep the experiment's values. `settings` overrides any other, by
    "section.key". `start` is a network, or its file or run, to begin from. The folder is `out`,
    or a new one under ./runs. After an exception, KeyboardInterrupt included, `resume` carries on.
    """
    folder = new_folder(options)
    if folder:
        check_unused(folder)
    overrides = [*entries_for_new_run(options), *argument_entries(seed=seed)]
    plan = load_experiment(
        experiment,
        overrides,
        options.get("population"),
        own_rules(options),
        starting_point(options),
    )
    with Arena(plan.rules, plan.options.players, compute or Compute()) as arena:
        baseline = measure_baseline(plan, arena)
        with claiming(folder, plan.name) as folder:
            with setting_up(folder, [INPUTS_FOLDER]):
                create_record(folder, plan, baseline)
            with resumable(folder):
                _log.info("Running %s with seed %d in %s", plan.name, plan.seed, folder)
                cut_tables(folder, 0)
                Trainer(folder, read_record(folder), State(), arena).run(on_generation)
            return load_run(followed(folder))


def resume(
    run: str | os.PathLike[str] | Run,
    *,
    compute: Compute | None = None,
    on_generation: OnGeneration | None = None,
    **options: Unpack[Changes],
) -> Run:
    """Carries a run on, exactly as if it had never stopped, and returns it finished.

    `generations` is the new total, and `hours` counts from now. Changes are recorded in the run.
    A finished run is returned as it is, unless it ran out of hours or is given a change.
    """
    folder = run.path if isinstance(run, Run) else Path(run)
    forget_plugins()
    method, methods = stored_methods(folder, read_record(folder))
    overrides = entries_for_changes(options)
    if (population := options.get("population")) is not None:
        overrides.append(population_entry(method, methods, population))
    with owning(folder), resumable(folder):
        if state := reopen(folder, checked(overrides, settings_known_to_run(folder))):
            carry_on(folder, state, compute or Compute(), on_generation)
        else:
            _log.info("%s has already finished. To extend it, raise its limit.", folder)
        return load_run(followed(folder))


def entries_for_changes(options: Changes) -> list[Entry]:
    """The overrides in `options`, except the population, whose setting depends on the method."""
    limits = argument_entries(
        generations=options.get("generations"),
        games=options.get("games"),
        hours=options.get("hours"),
    )
    return [*override_entries(options.get("settings") or {}), *limits]


def entries_for_new_run(options: RunOptions) -> list[Entry]:
    """Those of `entries_for_changes`, the rules and seats, and any games to imitate."""
    named_rules = None if own_rules(options) else options.get("rules")
    table = argument_entries(rules=named_rules, players=options.get("players"))
    return [*entries_for_changes(options), *table, *_imitation_entries(options)]


def _imitation_entries(options: RunOptions) -> list[Entry]:
    paths = options.get("saved_games")
    if isinstance(paths, str | os.PathLike):
        paths = [paths]
    values = {"saved_games": paths_text(paths) if paths else None, "seat": options.get("seat")}
    return [
        Entry(IMITATION, key, str(value), f"--{key.replace('_', '-')}", Path(), Origin.ARGUMENT)
        for key, value in values.items()
        if value is not None
    ]


def argument_entries(**arguments: object) -> list[Entry]:
    """Overrides from arguments that are named after one of our settings, unless they are None."""
    return [
        Entry(OUR_SECTION, key, str(value), f"--{key}", Path(), Origin.ARGUMENT)
        for key, value in arguments.items()
        if value is not None
    ]


@contextlib.contextmanager
def resumable(folder: Path) -> Iterator[None]:
    """Tells whoever sees an exception how to carry on."""
    try:
        yield
    except BaseException as error:
        folder = followed(folder)
        if isinstance(error, GameError):
            error.add_note(f"Mend the run's own copy of the game, in {folder / GAME_FOLDER}.")
        elif isinstance(error, InputError):
            raise
        path = f"./{folder}" if str(folder).startswith("-") else str(folder)
        error.add_note(f"Carry on with: {our_command('resume', path)}")
        raise


def reopen(folder: Path, changes: Given, more_hours: bool = True, since: int = 0) -> State | None:
    """Readies a run that the caller owns to go on. None means that there is nothing to do.

    `changes` apply from the next generation, but not until after generation `since`. A refused
    change leaves the folder untouched.
    """
    record = read_record(folder)
    state, unusable = _newest_state(folder)
    revision = revised(folder, record, changes, max(since, state.generation))
    reason = _stop_reason(folder)
    fresh_hours = (OUR_SECTION, "hours") in changes or (more_hours and reason == "hours")
    has_champion = (folder / CHAMPION_FILE).exists()
    is_damaged = has_damaged_table(folder)
    if reason and revision["changes"] == record["changes"]:
        is_whole = has_champion and not unusable and not is_damaged
        if is_whole and not (fresh_hours and reason == "hours"):
            return None
    if unusable or is_damaged or (has_champion and not state.generation):
        _log.warning("The champion and rows as they were are kept in %s.", set_aside(folder))
    if fresh_hours:
        revision["hours_counted_from"] = state.seconds
    (folder / RESULT_FILE).unlink(missing_ok=True)
    write_record(folder, revision)
    upgrade_history(folder)
    cut_tables(folder, state.generation)
    for path, problem in unusable.items():
        fallback = f"generation {state.generation}" if state.generation else "the start"
        _note(folder, state, f"Checkpoint {path.name} {problem}; falling back to {fallback}.")
        path.unlink()
    for change in revision["changes"][len(record["changes"]) :]:
        _log.info("Changed %(setting)s from %(old)s to %(new)s.", change)
    return state


def carry_on(
    folder: Path, state: State, compute: Compute, on_generation: OnGeneration | None
) -> None:
    """Trains a run that the caller owns from `state` to its end, and notes what has changed."""
    record = read_record(folder)
    newer = [f"{name} {now}" for name, now in versions().items() if now != record["versions"][name]]
    if newer:
        _note(folder, state, f"Resumed with other versions ({', '.join(newer)}); rows may differ.")
    seats = int(record["settings"][OUR_SECTION]["players"])
    with Arena(rules_of(folder, record), seats, compute) as arena:
        trainer = Trainer(folder, record, state, arena)
        if not newer and record["plugin_key"] not in (None, plugin_key(trainer.experiment)):
            _note(folder, state, "The plugin, or a value that it reads, has changed.")
        if limit := trainer.stop_reason():
            _log.info(
                "%s is at its limit of %s, so only its test is left. To go on, raise it: "
                "--set %s=... (in Python, with `settings`).",
                folder,
                limit,
                limit,
            )
        elif state.generation:
            _log.info("Carrying on %s from generation %d.", folder, state.generation)
        trainer.run(on_generation)


def _note(folder: Path, state: State, message: str) -> None:
    _log.warning("%s", message)
    append_rows(folder / EVENTS_FILE, [{"generation": state.generation, "message": message}])


def _stop_reason(folder: Path) -> Any:
    try:
        return read_json(folder / RESULT_FILE).get("stop_reason")
    except InputError:
        return None


def _newest_state(folder: Path) -> tuple[State, dict[Path, str]]:
    """The newest state that can be trusted, and what is wrong with each checkpoint after it."""
    rows = generations_on_record(folder)
    unusable = {}
    for path in list_checkpoints(folder):
        data = read_checkpoint(path)
        if data is None:
            unusable[path] = "is damaged"
        elif data["generation"] > rows:
            unusable[path] = "is ahead of generations.csv, which has lost rows"
        else:
            return State(**data), unusable
    return State(), unusable
