"""What runs and sweeps came to, in plain words that claim no more than the intervals do."""

from collections.abc import Mapping, Sequence
from typing import Any

from dragonwood.formatting import counted, span
from dragonwood.training.storage.run_folder import Run
from dragonwood.training.storage.sweep_folder import Sweep

_METHODS = {
    "neat": "NEAT",
    "cma": "CMA-ES",
    "qlearning": "Q-learning",
    "policy_gradient": "policy gradient",
}
_STOPS = {
    "generations": "It ran all its generations.",
    "total_games": "It stopped at its budget of games.",
    "hours": "It stopped at its time limit.",
    "target_fitness": "It stopped on reaching its target fitness.",
}
_COUNTS = {1: "one", 2: "two", 3: "three"}


def table_of(player: str, seats: int) -> str:
    return f"{_COUNTS[seats - 1]} {player} player{'s' * (seats > 2)}"


def describe_run(run: Run) -> str:
    method = _METHODS.get(run.method, run.method)
    is_pool = "," in run.opponents and ":" not in run.opponents  # settings have commas too
    against = f"a pool of {run.opponents}" if is_pool else table_of(run.opponents, run.seats)
    return f"{method} on {run.rules.name} rules, against {against}"


def run_verdict(run: Run) -> tuple[str, str]:
    """A headline, and the figures behind it."""
    if not run.result:
        done = counted(len(run.generations), "generation")
        validated = [row["champion_fitness"] for row in run.generations]
        latest = next((value for value in reversed(validated) if value is not None), None)
        detail = "There is no champion yet."
        if latest is not None:
            detail = (
                f"The champion so far has a fitness of {latest:.2f} on validation games; the rule "
                f"bot has {run.baseline['fitness']:.2f}. Its test on fresh games comes at the end."
            )
        return f"Not finished: {done} so far.", detail
    result, par = run.result, 1 / run.seats
    low, high = result["win_rate_ci95"]
    outcome = "beats" if low > par else "loses to" if high < par else "cannot be told from"
    detail = (
        f"It wins {result['win_rate']:.1%} of {counted(result['games'], 'fresh game')} (95% "
        f"interval {span((low, high), '.1%')}), where an equal player would win {par:.0%}. "
    )
    if run.start_result:
        detail += f"The network it started from wins {run.start_result['win_rate']:.1%}. "
    headline = f"The champion {outcome} {table_of(result['against'], run.seats)}."
    return headline, detail + _STOPS.get(run.stop_reason or "", "")


def comparison_verdict(sweep: Sweep, rows: Sequence[Mapping[str, Any]]) -> tuple[str, str]:
    """As `run_verdict`, for the rows of `sweep.comparison()`."""
    done, planned = (sum(row[count] for row in rows) for count in ("runs", "planned"))
    progress = "" if sweep.finished else f"Not finished: {done} of {planned} runs are done. "
    best = next((row for row in rows if row["best"]), None)
    if best is None:
        return progress, "Win rates appear as runs finish."
    interval = best["win_rate_ci95"]
    if not interval:
        (result,) = [run.result for run in sweep.groups[rows.index(best)].runs if run.result]
        detail = (
            f"Its champion wins {best['win_rate']:.1%} of fresh games (95% interval "
            f"{span(result['win_rate_ci95'], '.1%')})."
        )
    else:
        detail = (
            f"Its champions win {best['win_rate']:.1%} of fresh games (95% interval across "
            f"{best['runs']} seeds: {span(interval, '.1%')})."
        )
    rivals = [row for row in rows if row["runs"] and not row["best"]]
    if not rivals:
        return f"{progress}{best['label']}: a win rate of {best['win_rate']:.1%}.", detail
    runs = [run for group in sweep.groups for run in group.runs]
    tests = {(run.rules, run.seats, run.result["against"]) for run in runs if run.result}
    close = [row["label"] for row in rivals if not row["differs"]]
    if len(tests) > 1:
        detail += " Rules, seats or opponents differ, so the win rates do not rank the champions."
    elif any(row["gap_ci95"] is None for row in rivals):
        detail += (
            " With one seed, a lead may be the luck of that run; a sweep repeats it over seeds."
        )
    elif close:
        detail += f" It cannot be told from {'; '.join(close)}."
    else:
        return f"{progress}{best['label']} is ahead of every other group.", detail
    return f"{progress}{best['label']} has the highest win rate.", detail
