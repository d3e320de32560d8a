"""`dragonwood status`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument

import dragonwood as dw
from dragonwood.cli.options import JsonOption
from dragonwood.cli.output import columns, show
from dragonwood.formatting import duration, estimate_text, printable, with_interval
from dragonwood.invocation import our_command

if TYPE_CHECKING:
    from dragonwood.runs.status import RunStatus


def status(
    runs: Annotated[
        list[Path] | None,
        Argument(metavar="RUN...", help="Runs, sweeps, or folders of them. Default: runs/."),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Say whether runs are alive, and how they are doing."""
    result = dw.status(*runs or [])
    rows = []
    notes = []
    for run in result.runs:
        rows.append(_row(run, run.run))
        rows += [_row(member, f"  {Path(member.run).name}") for member in run.members or []]
        notes += [printable(one.problem) for one in (run, *(run.members or [])) if one.problem]
        notes += [_agreement(one) for one in (run, *(run.members or [])) if one.agreement_ci95]
    if any(run.state == "stopped" for run in result.runs):
        notes.append(f"`{our_command('resume', 'RUN')}` carries on one that is stopped.")
    measures = {"win rate" if run.objective == "win" else "score" for run in result.runs}
    header = (
        "run",
        "state",
        "generation",
        " or ".join(sorted(measures, reverse=True)),
        "time left",
        "measured",
    )
    table = columns(header, rows)
    show(result.to_data(), "\n".join([table, *notes]), as_json)


def _agreement(run: "RunStatus") -> str:
    share = estimate_text(run.agreement or 0.0, run.agreement_ci95 or ())
    return f"{printable(run.run)} makes the saved move in {share} of unseen decisions."


def _row(run: "RunStatus", name: str) -> tuple[str, ...]:
    state = "queued" if run.queued else run.state
    if run.problem:
        return printable(name), state, "?", "?", "?", ""
    done = f"{run.generation:,} of {run.generations:,}"
    if run.hours:
        done = f"{run.generation:,}, {run.share_done:.0%} of {duration(3600 * run.hours)}"
    rate = "" if run.win_rate is None else f"{run.win_rate:.1%}"
    if run.score is not None:
        rate = f"{run.score:,.6g}" if abs(run.score) >= 1000 else f"{run.score:.3g}"
    if run.members is not None:
        finished = sum(member.state == "finished" and not member.problem for member in run.members)
        done = f"{finished:,} of {len(run.members):,} runs"
        rate = rate and f"{rate} at best"
    elif run.win_rate is not None and run.win_rate_ci95:
        rate = estimate_text(run.win_rate, run.win_rate_ci95)
    elif run.score is not None and run.score_ci95:
        rate = with_interval(run.score, run.score_ci95)
    left = "" if not run.seconds_left else duration(max(1, run.seconds_left))
    measured = str(run.yardstick or ("at different tables" if run.members else ""))
    return printable(name), state, done, rate, left, printable(measured)
