"""Starting, stopping and resuming runs. A request names only what is built in, never a file."""

import itertools
import re
from pathlib import Path
from typing import Any

from starlette.exceptions import HTTPException

import dragonwood as dw
from dragonwood.arena.seeds import LARGEST_SEED
from dragonwood.game_registry import kind_named_by
from dragonwood.invocation import our_command
from dragonwood.learning.experiments.loading import shipped_experiments
from dragonwood.runs.locking import is_locked
from dragonwood.runs.run_folder import is_run
from dragonwood.runs.sweep_folder import is_sweep
from dragonwood.settings import MOST_GENERATIONS
from dragonwood.web.fields import Fields
from dragonwood.web.site import Site

AS_THE_EXPERIMENT = "dragonwood"  # Dragonwood, under whichever rules the experiment names
NEED_FILES = ("exploit", "refine", "imitate")  # a network, or saved games
_NAME = re.compile(r"\w(?:[\w .-]{0,62}\w)?")


def built_in_games() -> dict[str, str]:
    """What a page may start a run of: each value of `--rules`, and a few words on it."""
    return {
        AS_THE_EXPERIMENT: "Dragonwood, with the experiment's own rules",
        "official": "Dragonwood, official rules",
        "simple": "Dragonwood, simple rules",
        "study": "Dragonwood, the study's rules",
        "pig": "Pig, a dice game for two",
        "duel": "The duel, a card game for two",
    }


def _experiments(game: str) -> dict[str, Path]:
    """Those that can start from nothing, the default first."""
    shipped = shipped_experiments(kind_named_by(game))
    names = sorted(shipped, key=lambda name: name != "quick")
    return {name: shipped[name] for name in names if name not in NEED_FILES}


def _description(experiment: Path) -> str:
    """The comment that opens its file."""
    lines = experiment.read_text(encoding="utf-8").splitlines()
    opening = itertools.takewhile(lambda line: line.startswith("#"), lines)
    return " ".join(line.lstrip("# ") for line in opening)


def refusal(site: Site, fields: Fields) -> str | None:
    """Why this request may not start or stop runs, if it may not."""
    if not fields.is_local:
        return "Runs can be started and stopped only from the machine that serves this page."
    if not site.launcher.most_runs:
        return "This server was started with --max-runs 0, so it starts and stops no runs."
    return None


def _refusal_of_new_run(site: Site, fields: Fields) -> str | None:
    if is_run(site.folder.root) or is_sweep(site.folder.root):
        return "The folder is itself a run or a sweep. To start another, serve the one above it."
    return refusal(site, fields)


def _refuse(reason: str | None) -> None:
    if reason:
        raise HTTPException(403, reason)


def offer(site: Site, fields: Fields) -> dict[str, Any]:
    """What the form for a new run offers."""
    games = []
    for game, about in built_in_games().items():
        files = _experiments(game).items()
        experiments = [{"name": name, "about": _description(file)} for name, file in files]
        games.append({"name": game, "about": about, "experiments": experiments})
    out = _unused(site, "first")
    is_usual = site.folder.root == Path("runs").resolve()
    return {
        "games": games,
        "refusal": _refusal_of_new_run(site, fields),
        "command": our_command("evolve") if is_usual else our_command("evolve", "--out", out),
    }


def start(site: Site, fields: Fields) -> dict[str, Any]:
    """Starts an `experiment` on a `game`. A `name`, `generations` and a `seed` are optional."""
    _refuse(_refusal_of_new_run(site, fields))
    game = fields.choice("game", tuple(built_in_games()))
    experiment = fields.choice("experiment", tuple(_experiments(game)))
    arguments = [experiment] if game == AS_THE_EXPERIMENT else [experiment, "--rules", game]
    for option, least, most in (("generations", 1, MOST_GENERATIONS), ("seed", 0, LARGEST_SEED)):
        if (number := fields.whole(option, least, most)) is not None:
            arguments += [f"--{option}", str(number)]
    if not fields.has("name"):
        path = _unused(site, experiment if game == AS_THE_EXPERIMENT else f"{game}-{experiment}")
    elif _NAME.fullmatch(name := fields.text("name")):
        path = site.folder.root / name
    else:
        raise dw.InputError(
            "A name has up to 64 letters, digits, spaces, dots and hyphens, and begins and ends "
            "with a letter or a digit."
        )
    site.launcher.evolve(path, arguments)
    return {"name": path.name}


def _unused(site: Site, stem: str) -> Path:
    names = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    paths = (site.folder.root / name for name in names)
    return next(path for path in paths if not site.launcher.is_taken(path))


def stop(site: Site, fields: Fields) -> dict[str, Any]:
    """Asks a run or a sweep to stop after its current generation."""
    _refuse(refusal(site, fields))
    name = fields.text("name")
    site.launcher.stop(site.unborn(name) or _own_process(site, name))
    return {}


def resume(site: Site, fields: Fields) -> dict[str, Any]:
    """Carries a stopped run or sweep on, with no change to its settings."""
    _refuse(refusal(site, fields))
    site.launcher.resume(_own_process(site, fields.text("name")))
    return {}


def _own_process(site: Site, name: str) -> Path:
    path = site.folder.entry(name).path
    if not is_run(path) and not is_sweep(path):
        raise dw.InputError(f"{name} is not a run or a sweep.")
    if _is_run_by_sweep(path):
        raise dw.InputError(f"{name} is part of a sweep that is running. Stop the sweep instead.")
    return path


def _is_run_by_sweep(path: Path) -> bool:
    return is_sweep(path.parent) and is_locked(path.parent)


def controls(site: Site, fields: Fields, path: Path) -> dict[str, Any]:
    """What the page of a run or a sweep needs for its Stop and Resume buttons."""
    reason = refusal(site, fields)
    if not reason and _is_run_by_sweep(path):
        reason = "Its sweep is running, and is stopped from the sweep's own page."
    return {
        "refusal": reason,
        "command": our_command("resume", path),
        "failure": site.launcher.failure_of(path),
    }
