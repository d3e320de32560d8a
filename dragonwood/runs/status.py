"""Whether a run or a sweep is alive and how it is doing, from a few small reads."""

import math
import statistics
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

from dragonwood.errors import InputError
from dragonwood.runs import time_left
from dragonwood.runs.checkpoints import newest_clock, newest_generation
from dragonwood.runs.locking import is_locked
from dragonwood.runs.run_folder import (
    GENERATIONS_FILE,
    OUR_SECTION,
    RESULT_FILE,
    read_outcome,
    read_record,
)
from dragonwood.runs.sweep_folder import read_plan
from dragonwood.runs.table_reader import CsvTable
from dragonwood.runs.yardstick import Yardstick

State = Literal["running", "stopped", "finished"]
PACE_ROWS = 50  # enough to take in several validations
TAILS = (2**13, 2**16, 2**20)  # how many bytes of generations.csv to try, in turn
_READ = ("generation", "games", "seconds", "games_per_second", "champion_win_rate")
_DAMAGE = (InputError, OSError, KeyError, TypeError, ValueError, AttributeError)
Rows = Sequence[Mapping[str, float | None]]


@dataclass(frozen=True)
class RunStatus:
    """One run, or one sweep, whose figures are totals over its `members`."""

    run: str  # the folder
    state: State
    generation: int = 0
    generations: int = 0  # the most that it will do
    win_rate: float | None = None  # at the latest validation, or in the test; a sweep's best
    win_rate_ci95: list[float] | None = None  # only the test has one
    objective: str = "win"  # with "score", there is a `score` in place of a win rate
    score: float | None = None
    score_ci95: list[float] | None = None
    agreement: float | None = None  # a finished imitation's, on saved games that it has not seen
    agreement_ci95: list[float] | None = None
    seconds_left: float | None = None  # an estimate; None until there is a pace to go by
    updated: float | None = None  # when it last wrote a row, as a Unix time
    experiment: str = ""
    method: str = ""
    rules: str = ""
    seed: int | None = None
    games_per_second: float | None = None
    queued: bool = False  # stopped, but its running sweep will get to it
    problem: str | None = None  # why some of it cannot be read
    yardstick: Yardstick | None = None  # what `win_rate` and `score` were measured against
    hours: float | None = None  # its limit of time, if that will end it before `generations`
    share_done: float = 0.0  # by whichever limit is nearest
    members: "list[RunStatus] | None" = None  # None for a run

    def to_data(self) -> dict[str, Any]:
        """What `status --json` prints for it."""
        members = None if self.members is None else [one.to_data() for one in self.members]
        yardstick = self.yardstick and self.yardstick.to_data()
        return vars(self) | {"yardstick": yardstick, "members": members}


def run_status(folder: Path) -> RunStatus:
    """How the run in a folder is doing. Damage is reported in `problem`, and not raised."""
    return _look(folder)[0]


def _look(folder: Path, pace: float | None = None) -> tuple[RunStatus, float | None]:
    """A run's status and its seconds a generation. `pace` serves if it has none of its own."""
    # The lock comes first: a run that ends between the two looks is then not taken for stopped.
    state: State = "running" if is_locked(folder) else "stopped"
    status = RunStatus(str(folder), "finished" if (folder / RESULT_FILE).exists() else state)
    try:
        record = read_record(folder)
        ours = record["settings"][OUR_SECTION]
        outcome = read_outcome(folder)
        test = outcome.get("champion")
        table = folder / GENERATIONS_FILE
        yardstick = Yardstick.of_run(record, int(ours["players"]), test)
        columns = _READ if yardstick.objective == "win" else (*_READ, "champion_fitness")
        rows = _latest_rows(folder, columns, back_to_validation=not test)
        if rows:
            pace = statistics.fmean(row["seconds"] or 0 for row in rows[-PACE_ROWS:])
        done = int(rows[-1]["generation"] or 0) if rows else 0
        status = replace(
            status,
            yardstick=yardstick,
            generation=done,
            updated=table.stat().st_mtime if rows else None,
            experiment=record["experiment"],
            method=ours["method"],
            rules=ours["rules"],
            objective=yardstick.objective,
            seed=record["seed"],
            games_per_second=rows[-1]["games_per_second"] if rows else None,
        )
        if test:
            status = replace(status, state="finished", generations=done, seconds_left=0.0)
            status = replace(status, share_done=1.0)
            if "imitation" in outcome:
                own = outcome["imitation"]["champion"]
                agreement, interval = own["agreement"], own["agreement_ci95"]
                status = replace(status, agreement=agreement, agreement_ci95=interval)
            if status.objective == "score":
                return replace(status, score=test["points"], score_ci95=test["points_ci95"]), pace
            rate, interval = test["win_rate"], test["win_rate_ci95"]
            return replace(status, win_rate=rate, win_rate_ci95=interval), pace
        total = _most_generations(ours, rows)
        status = replace(status, share_done=done / total)
        allowed = None
        if hours := _limit(ours, "hours"):
            spent = _seconds_spent(folder, rows, pace or 0.0) - record["hours_counted_from"]
            allowed = time_left.seconds_allowed(hours, spent)
            if pace is None or allowed < (total - done) * pace:
                status = replace(status, hours=hours, share_done=1 - allowed / (3600 * hours))
        left = allowed
        if pace is not None:
            left = time_left.seconds_left(
                total - done, pace, math.inf if allowed is None else allowed
            )
        status = replace(status, generations=total, seconds_left=left)
        if status.objective == "win":
            return replace(status, win_rate=_latest(rows, "champion_win_rate")), pace
        score = _latest(rows, "champion_fitness") if _rewards_the_score(ours) else None
        return replace(status, score=score), pace
    except _DAMAGE as error:
        told = isinstance(error, InputError | OSError)
        return replace(status, problem=str(error) if told else f"damaged ({error!r})"), None


def _latest(rows: Rows, column: str) -> float | None:
    return next((row[column] for row in reversed(rows) if row[column] is not None), None)


def _rewards_the_score(ours: Mapping[str, str]) -> bool:
    """Whether fitness is the score itself. A validation records no other figure for it."""
    weights = [float(ours[f"reward_{name}"]) for name in ("points", "win", "lead")]
    return weights == [1, 0, 0] and ours["reward_custom"] == "none"


def _latest_rows(folder: Path, columns: Sequence[str], back_to_validation: bool) -> Rows:
    """Enough of the last rows for a pace, at a cost that does not grow with the run's length."""
    path = folder / GENERATIONS_FILE
    for tail in TAILS:
        try:
            rows = CsvTable.read(path, columns, tail=tail).rows
        except InputError:  # whose line number only the whole file can give
            rows = []
        if not _are_the_latest(rows, folder):
            return CsvTable.read(path, columns).rows
        is_validated = any(row["champion_win_rate"] is not None for row in rows)
        if rows[0]["generation"] == 1 or is_validated or not back_to_validation:
            break
    return rows


def _are_the_latest(rows: Rows, folder: Path) -> bool:
    """Not so if a spreadsheet has sorted the table, or changed how it ends."""
    numbers = [int(row["generation"] or 0) for row in rows]
    if not numbers or numbers != list(range(numbers[0], numbers[0] + len(numbers))):
        return False
    return numbers[-1] >= max(1, newest_generation(folder))


def _limit(ours: Mapping[str, str], key: str) -> float:
    return 0.0 if ours[key] == "none" else float(ours[key])


def _most_generations(ours: Mapping[str, str], rows: Rows) -> int:
    total, budget = int(ours["generations"]), int(_limit(ours, "total_games"))
    done, games = (int(rows[-1][key] or 0) if rows else 0 for key in ("generation", "games"))
    return time_left.last_generation(total, budget, done, games)


def _seconds_spent(folder: Path, rows: Rows, pace: float) -> float:
    """The newest checkpoint's clock, and the generations since."""
    saved, seconds = newest_clock(folder)
    since = [row["seconds"] or 0 for row in rows if (row["generation"] or 0) > saved]
    unread = max(0, (rows[0]["generation"] or 0) - 1 - saved) if rows else 0
    return seconds + sum(since) + unread * pace


def sweep_status(folder: Path) -> RunStatus:
    """How the sweep in a folder is doing, with the status of each of its runs."""
    running = is_locked(folder)
    members: list[RunStatus] = []
    try:
        plan = read_plan(folder)
        pace = None
        for name in (name for group in plan["groups"] for name in group["runs"]):
            member, own_pace = _look(folder / name, pace)
            pace = own_pace or pace
            members.append(replace(member, queued=running and member.state == "stopped"))
        experiment = plan["experiment"]
    except _DAMAGE as error:
        return RunStatus(
            str(folder), "running" if running else "stopped", problem=str(error), members=members
        )
    states = {member.state for member in members}
    state: State = "running" if running or "running" in states else "stopped"
    waits = [member.seconds_left for member in members]
    best = _best_of(members)
    return RunStatus(
        run=str(folder),
        state="finished" if states == {"finished"} else state,
        generation=sum(member.generation for member in members),
        generations=sum(member.generations for member in members),
        win_rate=best.win_rate if best else None,
        objective=(best or members[0]).objective,
        score=best.score if best else None,
        yardstick=best.yardstick if best else None,
        share_done=statistics.fmean(member.share_done for member in members),
        seconds_left=None if None in waits else sum(wait or 0.0 for wait in waits),
        updated=max((member.updated for member in members if member.updated), default=None),
        experiment=experiment,
        method=", ".join(dict.fromkeys(member.method for member in members if member.method)),
        rules=", ".join(dict.fromkeys(member.rules for member in members if member.rules)),
        members=members,
    )


def _best_of(members: Sequence[RunStatus]) -> RunStatus | None:
    """None if they were measured at different tables, since their figures then do not rank them."""
    measured = [member for member in members if member.yardstick]
    if len({member.yardstick for member in measured}) != 1:
        return None
    if scored := [member for member in measured if member.score is not None]:
        return max(scored, key=lambda member: member.score or 0)
    return max(measured, key=lambda member: member.win_rate or 0)
