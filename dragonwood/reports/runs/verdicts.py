"""What runs and sweeps came to, in plain words that claim no more than the intervals do."""

from collections.abc import Mapping, Sequence
from typing import Any

from dragonwood.formatting import counted, earned_form, span
from dragonwood.reports.runs.imitation import agreement_sentences, agreement_so_far
from dragonwood.reports.runs.wording import (
    bot_name,
    fitness_name,
    is_like_for_like,
    opponent_name,
    table_of,
    tested_against,
    validated_against,
)
from dragonwood.runs.objectives import SCORE, WIN, Objective
from dragonwood.runs.run_folder import Run
from dragonwood.runs.sweep_folder import Sweep

_STOPS = {
    "generations": "It ran all its generations.",
    "total_games": "It stopped at its budget of games.",
    "hours": "It stopped at its time limit.",
    "target_fitness": "It stopped on reaching its target fitness.",
}


def run_verdict(run: Run) -> tuple[str, str]:
    """A headline, and the figures behind it."""
    headline, detail = _strength_verdict(run)
    if run.imitation:
        agreement, *more = agreement_sentences(run)
        return agreement, " ".join([*more, headline, detail])
    return headline, agreement_so_far(run) if run.imitated else detail


def _strength_verdict(run: Run) -> tuple[str, str]:
    if not run.result:
        done = counted(len(run.generations), "generation")
        return f"Not finished: {done} so far.", _progress(run)
    if run.objective is SCORE:
        headline, detail = _score_verdict(run, run.result)
        return headline, detail + _STOPS.get(run.stop_reason or "", "")
    result = run.result
    par = 1 / run.seats
    low, high = result["win_rate_ci95"]
    outcome = "beats" if low > par else "loses to" if high < par else "cannot be told from"
    detail = (
        f"It wins {result['win_rate']:.1%} of {counted(result['games'], 'fresh game')} (95% "
        f"interval {span((low, high), '.1%')}), where an equal player would win {par:.0%}. "
    )
    if run.start_result:
        detail += f"The network it started from wins {run.start_result['win_rate']:.1%}. "
    headline = f"The run's champion {outcome} {table_of(result['against'], run.seats)}."
    if len(run.panel) > 1:
        headline, detail = _panel_verdict(run.panel, par)
    return headline, detail + _STOPS.get(run.stop_reason or "", "")


def _progress(run: Run) -> str:
    validated = [row["champion_fitness"] for row in run.generations]
    latest = next((value for value in reversed(validated) if value is not None), None)
    if latest is None:
        return "There is no champion yet."
    form = fitness_form(run, run.baseline["fitness_ci95"])
    rivals = f" against {validated_against(run)}" if run.seats > 1 else ""
    bots_rivals = f" against {run.baseline['against']}" if run.seats > 1 else ""
    return (
        f"The champion so far has a {fitness_name([run])} of {latest:{form}} on validation games"
        f"{rivals}; the {bot_name(run)} has {run.baseline['fitness']:{form}}{bots_rivals}. "
        "Its test on fresh games comes at the end."
    )


def fitness_form(run: Run, interval: Sequence[float] | None) -> str:
    """The format of a fitness that has this interval. Where the score counts, it has any scale."""
    return earned_form(interval) if run.objective is SCORE else ".2f"


def _score_verdict(run: Run, result: Mapping[str, Any]) -> tuple[str, str]:
    """There is no par, so the champion is set beside the game's bot at the same table."""
    bot = run.baseline
    form = SCORE.form(SCORE.interval(result))
    rivals = f" against {tested_against(run)}" if run.seats > 1 else ""
    detail = (
        f"That is its mean over {counted(result['games'], 'fresh game')} (95% interval "
        f"{span(SCORE.interval(result), form)}). "
    )
    if bot["against"] == result["against"]:
        low, high = SCORE.interval(result)
        bots_low, bots_high = SCORE.interval(bot)
        bots_form = SCORE.form(SCORE.interval(bot))
        outcome = "Its interval overlaps that of"
        if low > bots_high:
            outcome = "It outscores"
        elif high < bots_low:
            outcome = "It scores less than"
        detail += (
            f"{outcome} the bot {bot['player']}, which scores {SCORE.value(bot):{bots_form}} "
            f"({span(SCORE.interval(bot), bots_form)}) in its place. "
        )
    if run.start_result:
        detail += f"The network it started from scores {SCORE.value(run.start_result):{form}}. "
    return f"The run's champion scores {SCORE.value(result):{form}}{rivals}.", detail


def _panel_verdict(tests: Sequence[Mapping[str, Any]], par: float) -> tuple[str, str]:
    beaten = sum(test["win_rate_ci95"][0] > par for test in tests)
    worst = min(tests, key=lambda test: test["win_rate"])
    share = "all" if beaten == len(tests) else f"{beaten} of its"
    return f"The run's champion beats {share} {len(tests)} opponents.", (
        f"It does worst against {opponent_name(worst['against'])}, "
        f"winning {worst['win_rate']:.1%} of "
        f"{counted(worst['games'], 'fresh game')} (95% interval "
        f"{span(worst['win_rate_ci95'], '.1%')}), where an equal player would win {par:.0%}. "
    )


def comparison_verdict(sweep: Sweep, rows: Sequence[Mapping[str, Any]]) -> tuple[str, str]:
    """As `run_verdict`, for the rows of `sweep.comparison()`."""
    done, planned = (sum(row[count] for row in rows) for count in ("runs", "planned"))
    progress = "" if sweep.finished else f"Not finished: {done} of {planned} runs are done. "
    objective = sweep.objective
    best = next((row for row in rows if row["best"]), None)
    if best is None:
        return progress, f"{objective.noun.capitalize()}s appear as runs finish."
    interval = objective.interval(best)
    if interval:
        subject = "Its champions win" if objective is WIN else "Its champions score"
        source = f"95% interval across {best['runs']} seeds:"
    else:
        (result,) = [run.result for run in sweep.groups[rows.index(best)].runs if run.result]
        interval = objective.interval(result)
        subject = "Its champion wins" if objective is WIN else "Its champion scores"
        source = "95% interval"
    form = objective.form(interval)
    figure = format(objective.value(best), form)
    games = "of fresh games" if objective is WIN else "on fresh games"
    detail = f"{subject} {figure} {games} ({source} {span(interval, form)})."
    rivals = [row for row in rows if row["runs"] and not row["best"]]
    if not rivals:
        return f"{progress}{best['label']}: a {objective.noun} of {figure}.", detail
    runs = [run for group in sweep.groups for run in group.runs]
    if not is_like_for_like([run for run in runs if run.result]):
        return f"{progress}The groups are not like for like.", (
            f"Rules, seats or opponents differ, so the {objective.noun}s do not rank the champions."
        )
    close = [row["label"] for row in rivals if not row["differs"]]
    if any(row["gap_ci95"] is None for row in rivals):
        detail += (
            " With one seed, a lead may be the luck of that run; a sweep repeats it over seeds."
        )
    elif close:
        others = "any other group" if len(close) == len(rivals) > 1 else "; ".join(close)
        detail += f" It cannot be told from {others}."
    else:
        return f"{progress}{best['label']} is ahead of every other group.", detail
    return f"{progress}{best['label']} has the highest {objective.noun}.", detail


def standing(row: Mapping[str, Any], objective: Objective, is_fair: bool) -> str:
    """How a row of `Sweep.comparison()` stands to the best. `is_fair` is `is_like_for_like`."""
    if not is_fair:
        return "not like for like"
    if row["best"]:
        return f"highest {objective.noun}"
    if row["gap_ci95"] is None:
        return "needs two seeds to tell"
    return "worse" if row["differs"] else "cannot be told from it"


def effect_parts(row: Mapping[str, Any]) -> list[str]:
    """The change that a row of `Sweep.effects()` measures: a phrase, or two for an interaction."""
    parts = [f"{row['setting'].partition('.')[2]} {row['from']} to {row['to']}"]
    if row["kind"] == "interaction":
        other = row["other_setting"].partition(".")[2]
        parts.append(f"extra at {other} {row['other_to']} over {row['other_from']}")
    return parts


def effect_figures(row: Mapping[str, Any], objective: Objective) -> tuple[str, str]:
    """An effect and its interval, or "", as text. That on a win rate is in percentage points."""
    interval = row["effect_ci95"]
    scale, form = (100, "+.1f") if objective is WIN else (1, f"+{earned_form(interval)}")
    ends = span([scale * end for end in interval], form) if interval else ""
    return format(scale * row["effect"], form), ends


def effects_verdict(sweep: Sweep) -> list[str]:
    """A sentence for each varied setting, and for each pair that interacts."""
    effects = sweep.effects()
    lines = []
    if effects and effects[0]["seeds"] < 2:
        return ["One seed cannot tell an effect from luck. Add more with `resume --seeds`."]
    by_term: dict[tuple[str, ...], list[Mapping[str, Any]]] = {}
    for row in effects:
        names = filter(None, (row["setting"], row["other_setting"]))
        by_term.setdefault(tuple(name.partition(".")[2] for name in names), []).append(row)
    for term, rows in by_term.items():
        clear = [row for row in rows if row["differs"]]
        if len(term) == 1:
            lines.append(_main_effect_verdict(term[0], rows, sweep.objective))
        elif clear:
            lines.append(f"The effect of {term[0]} depends on {term[1]}.")
    interactions = [row for row in effects if row["kind"] == "interaction"]
    if interactions and not any(row["differs"] for row in interactions):
        lines.append("No interaction can be told from chance.")
    runs = [run for group in sweep.groups for run in group.runs]
    if lines and not is_like_for_like(runs):
        lines.append("Rules, seats or opponents differ, so an effect may be a change of test.")
    return lines


def _main_effect_verdict(name: str, rows: Sequence[Mapping[str, Any]], objective: Objective) -> str:
    unit = " points" if objective is WIN else ""
    if clear := [row for row in rows if row["differs"]]:
        row = max(clear, key=lambda row: abs(row["effect"]))
        effect, interval = effect_figures(row, objective)
        return (
            f"{name} matters: going from {row['from']} to {row['to']} changes the "
            f"{objective.noun} by {effect}{unit} ({interval})."
        )
    if not all(row["effect_ci95"] for row in rows):
        return f"{name}: too few seeds or test games to tell."
    most = max(abs(end) for row in rows for end in row["effect_ci95"])
    if not most:
        return f"{name} made no difference to the {objective.noun} in any seed."
    room = f"{100 * most:.1f}" if objective is WIN else format(most, earned_form([0, most]))
    return (
        f"{name}: no effect can be told from chance, but {rows[0]['seeds']} seeds leave room for "
        f"up to {room}{unit}."
    )
