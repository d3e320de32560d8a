"""What the terminal and the site both say of a finished run."""

from typing import Any

from dragonwood.formatting import counted, duration, span, with_interval
from dragonwood.reports.runs.imitation import agreement_sentences
from dragonwood.reports.runs.progress import progress_verdict
from dragonwood.reports.runs.wording import opponent_name
from dragonwood.runs.run_folder import Run

_ENDINGS = {
    "generations": "",
    "total_games": " It had played its budget of games.",
    "hours": " Its time was up.",
    "target_fitness": " Its champion had reached the target fitness in validation.",
}


def describe_finish(run: Run) -> list[str]:
    """A few sentences on a finished run: how long it took, and how its champion did."""
    seconds = sum(row["seconds"] for row in run.generations)
    work = f"{run.generations[-1]['games']:,} training games"
    if run.imitation:
        work = f"fitted to {run.imitation['fitted_games']:,} saved games"
    lines = [
        f"Finished {counted(len(run.generations), 'generation')} ({work}) in {duration(seconds)}."
        f"{_ENDINGS.get(run.stop_reason or '', '')}",
        *(agreement_sentences(run) if run.imitation else ()),
        *(_wins(run) if run.rules.objective == "win" else _scores(run)),
    ]
    if run.progress:
        lines.append(progress_verdict(run))
    if run.events:
        lines.append(f"events.csv lists {counted(len(run.events), 'event')} along the way.")
    return lines


def _wins(run: Run) -> list[str]:
    result: dict[str, Any] = run.result or {}
    par = 1 / run.seats
    low, high = result["win_rate_ci95"]
    standing = "cannot be told apart from"
    if not low <= par <= high:
        standing = "beats" if low > par else "is weaker than"
    opening = f"The run's champion {standing} {opponent_name(result['against'])}:"
    if len(run.panel) > 1:
        opening = f"The run's champion played {len(run.panel)} opponents, a table of each. In all,"
    bot = run.baseline
    bots_table = ""
    if bot["against"] != result["against"]:
        bots_table = f" against {opponent_name(bot['against'])}"
    lines = [
        f"{opening} it wins {_win_rate(result)} of {result['games']:,} fresh "
        f"games at a table of {run.seats}, where par is {par:.0%}.",
        f"Its fitness is {result['fitness']:.2f}; the rule bot ({bot['player']}) "
        f"scores {bot['fitness']:.2f}{bots_table}.",
    ]
    for test in run.panel if len(run.panel) > 1 else ():
        lines.append(f"Against {opponent_name(test['against'])} it wins {_win_rate(test)}.")
    if start := run.start_result:
        lines.append(f"The starting network wins {_win_rate(start)} of the same games.")
    return lines


def _scores(run: Run) -> list[str]:
    """For a game in which the score counts, and not the win."""
    result: dict[str, Any] = run.result or {}

    def table(test: dict[str, Any]) -> str:
        return f" against {opponent_name(test['against'])}" if run.seats > 1 else ""

    bot = run.baseline
    lines = [
        f"The run's champion scores {_score(result)} over {result['games']:,} fresh "
        f"games{table(result)}.",
        f"The bot {bot['player']} scores {_score(bot)}{table(bot)}.",
    ]
    for test in run.panel if len(run.panel) > 1 else ():
        lines.append(f"Against {opponent_name(test['against'])} it scores {_score(test)}.")
    if start := run.start_result:
        lines.append(f"The starting network scores {_score(start)} in the same games.")
    return lines


def _win_rate(test: dict[str, Any]) -> str:
    return f"{test['win_rate']:.1%} (95% interval {span(test['win_rate_ci95'], '.1%')})"


def _score(test: dict[str, Any]) -> str:
    return with_interval(test["points"], test["points_ci95"])
