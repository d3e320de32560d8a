"""One run, or a few laid over each other. Each is read once, so an answer agrees with itself."""

import contextlib
from typing import Any

from starlette.exceptions import HTTPException

import dragonwood as dw
from dragonwood.reports.runs.progress import progress_verdict
from dragonwood.reports.runs.summary import describe_finish
from dragonwood.reports.runs.wording import (
    describe_tests,
    imitated_games,
    is_like_for_like,
    training_opponents,
)
from dragonwood.runs.run_folder import CHAMPION_FILE, OUR_SECTION
from dragonwood.runs.sweep_folder import is_sweep
from dragonwood.web.answers import figures
from dragonwood.web.answers.control import controls
from dragonwood.web.answers.curves import curves
from dragonwood.web.answers.listing import status, unborn_status
from dragonwood.web.fields import Fields
from dragonwood.web.site import Site

MOST_EVENTS = 500
MOST_OVERLAID = 8


def run(site: Site, fields: Fields) -> dict[str, Any]:
    """All that a run's page shows. One that is only starting has a status and controls."""
    name = fields.text("name")
    if path := site.unborn(name):
        row = unborn_status(site, path)
        return {"title": name, "status": row, "controls": controls(site, fields, path)}
    row, run = _snapshot(site, name)
    is_member = run.path != site.folder.root and is_sweep(run.path.parent)
    table = run.to_frame()
    return {
        "title": run.name,
        "status": row,
        "controls": controls(site, fields, run.path),
        "curves": curves(run, fields, in_detail=True),
        "sweep": site.folder.name_of(run.path.parent) if is_member else None,
        "is_dragonwood": isinstance(run.rules, dw.Rules),
        "trained_against": training_opponents(run) if run.seats > 1 and not run.imitated else None,
        "imitates": imitated_games(run) if run.imitated else None,
        "validation": figures.yardstick_of(run).to_data(),
        "verdict": describe_finish(run) if run.result else None,
        "games": int(table["games"].iloc[-1]) if len(table) else None,
        "champion": _champion(run),
        "baseline": {
            "player": run.baseline["player"],
            "fitness": run.baseline["fitness"],
            "figure": figures.tested(run, run.baseline),
        },
        "front": [{**one, "figure": figures.tested_member(run, one)} for one in run.front],
        "panel": [figures.tested(run, test) for test in run.panel],
        "league": run.league,
        "progress": run.progress and {**run.progress, "verdict": progress_verdict(run)},
        "events": run.events[-MOST_EVENTS:],
        "event_count": len(run.events),
        "changes": run.changes,
        "settings": run.settings,
        "versions": run.versions,
    }


def _snapshot(site: Site, name: str) -> tuple[dict[str, Any], dw.Run]:
    """A run, and its row of the list with the figures of that very reading."""
    row = status(site, site.folder.entry(name))
    run = site.run(name)
    row = {**row, "generation": len(run.to_frame()), "figure": figures.headline(run)}
    if run.finished != (row["state"] == "finished"):  # it ended, or was extended, in between
        row["state"] = "finished" if run.finished else "running"
    return row, run


def _champion(run: dw.Run) -> dict[str, int | None] | None:
    """The size of the champion that `Look inside` opens."""
    if not (run.path / CHAMPION_FILE).exists():
        return None
    # It may need a plugin, or its history may be damaged. The page of the network says which.
    with contextlib.suppress(dw.InputError):
        if run.history:
            latest = run.history.champions[-1]
            return {"links": latest.links, "hidden": latest.hidden, "since": latest.generation}
        if run.champion:
            live = run.champion.pruned()
            return {"links": len(live.links), "hidden": len(live.nodes) - 1, "since": None}
    return {"links": None, "hidden": None, "since": None}


def overlay(site: Site, fields: Fields) -> dict[str, Any]:
    """The curves of some `runs`, and whether they compare. One that cannot be read says why."""
    entries, runs = [], []
    for name in fields.texts("runs")[:MOST_OVERLAID]:
        try:
            row, run = _snapshot(site, name)
        except (dw.InputError, HTTPException) as error:
            problem = error.detail if isinstance(error, HTTPException) else str(error)
            entries.append({"status": {"name": name, "problem": problem}})
            continue
        runs.append(run)
        validation = figures.yardstick_of(run).to_data()
        entries.append({"status": row, "validation": validation, "curves": curves(run, fields)})
    validations = {figures.yardstick_of(run) for run in runs}
    notices = []
    if not is_like_for_like(runs):
        notices.append(f"Games {describe_tests(runs)}")
    elif len(validations) > 1:
        notices.append("Their validation games had different opponents: not like for like.")
    if len({_reward(run) for run in runs}) > 1:
        notices.append("Their rewards differ, so their fitnesses are on different scales.")
    return {"runs": entries, "notices": notices}


def _reward(run: dw.Run) -> frozenset[tuple[str, str]]:
    settings = run.settings[OUR_SECTION].items()
    weights = ((key, value) for key, value in settings if key.startswith("reward_"))
    return frozenset((key, value) for key, value in weights if value not in ("0", "0.0", "none"))
