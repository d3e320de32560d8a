"""What a run played and against whom, in plain words."""

from collections.abc import Callable, Sequence

from dragonwood.formatting import counted, listed
from dragonwood.game_registry import DEFAULT_KIND
from dragonwood.reports.runs.imitation import imitated_name
from dragonwood.runs.objectives import SCORE
from dragonwood.runs.run_folder import OUR_SECTION, Run
from dragonwood.settings import split_list

_METHODS = {
    "neat": "NEAT",
    "guided_neat": "Guided NEAT",
    "cma": "CMA-ES",
    "qlearning": "Q-learning",
    "policy_gradient": "Policy gradient",
}
NOBODY = "nobody"
NUMBER_WORDS = {1: "one", 2: "two", 3: "three", 4: "four", 5: "five", 6: "six", 7: "seven"}


def opponent_name(player: str) -> str:
    """An opponent's name in a sentence, where it must not be mistaken for the run's champion."""
    return "the shipped `champion`" if player == "champion" else player


def table_of(player: str, seats: int) -> str:
    """The other seats in words, as in "three tuned players". With one seat, there is nobody."""
    if seats == 1:
        return NOBODY
    if (name := opponent_name(player)) != player:
        return name if seats == 2 else f"{NUMBER_WORDS[seats - 1]} copies of {name}"
    return f"{NUMBER_WORDS[seats - 1]} {player} player{'s' if seats > 2 else ''}"


def method_name(run: Run) -> str:
    """The run's method, as prose names it."""
    return _METHODS.get(run.method, run.method)


def game_name(run: Run) -> str:
    """What the run plays, as in "simple rules" or "pig"."""
    return f"{run.rules.name} rules" if run.rules.game_kind == DEFAULT_KIND else run.rules.name


def bot_name(run: Run) -> str:
    """What the player is called that a run is set against, as in "rule bot"."""
    return "rule bot" if run.rules.game_kind == DEFAULT_KIND else "bot"


def fitness_name(runs: Sequence[Run]) -> str:
    """What to call the mean reward of these runs: "score", if that is all it is, or "fitness"."""
    return "score" if runs and all(map(_is_rewarded_by_score, runs)) else "fitness"


def _is_rewarded_by_score(run: Run) -> bool:
    settings = run.settings[OUR_SECTION]
    if run.objective is not SCORE or settings["reward_custom"] not in ("", "none"):
        return False
    return [float(settings[f"reward_{part}"]) for part in ("points", "win", "lead")] == [1, 0, 0]


def is_league(run: Run) -> bool:
    """Whether the run trained in a league."""
    return run.settings[OUR_SECTION]["league"].lower() == "true"


def panel_names(run: Run) -> list[str]:
    """Whom a league, or a run with several opponents, is measured against."""
    if run.league or len(run.panel) > 1:
        return [test["against"] for test in run.panel]
    prefix = run.objective.panel_metric
    return [name.removeprefix(prefix) for name in run.metrics if name.startswith(prefix)]


def has_comparable_baseline(run: Run) -> bool:
    """Whether the rule bot met all the opponents that the champion is measured against."""
    return run.baseline["against"] not in panel_names(run) or len(panel_names(run)) == 1


def training_opponents(run: Run) -> str:
    """Whom the run trained against, in words."""
    settings = run.settings[OUR_SECTION]
    if run.seats == 1:
        return NOBODY
    if is_league(run):
        members = ["itself", "its snapshots"]
        if int(settings["exploiter_games"]) and len(run.generations) > int(
            settings["exploit_every"]
        ):
            members.append("their exploiters")
        return f"a league of {listed([*members, *split_list(run.opponents)])}"
    is_pool = len(split_list(run.opponents)) > 1
    past, share = (float(settings[key]) for key in ("past_champions", "past_champion_share"))
    if not past or not share:
        return f"a pool of {run.opponents}" if is_pool else table_of(run.opponents, run.seats)
    own = "its own latest champion" if past == 1 else f"its own {past:.0f} latest champions"
    return own if share == 1 else f"{own} in {share:.0%} of seats and {run.opponents} in the rest"


def imitated_games(run: Run) -> str:
    """What an imitation learned from, as in "greedy in 50 saved games"."""
    assert run.imitated is not None
    return f"{imitated_name(run)} in {counted(run.imitated['games'], 'saved game')}"


def tested_against(run: Run) -> str:
    """Whom the reported test is played against."""
    return table_of((run.result or run.baseline)["against"], run.seats)


def describe_run(run: Run) -> str:
    """The run's method, rules and opponents, as a phrase."""
    if run.imitated:
        tested = f"; tested against {tested_against(run)}" if run.seats > 1 else ""
        return f"Imitation of {imitated_games(run)} on {game_name(run)}{tested}"
    if run.seats == 1:
        return f"{method_name(run)} on {game_name(run)}"
    trained = training_opponents(run)
    tested = tested_against(run)
    against = f"against {trained}"
    if is_league(run):
        against = f"in {trained}"
    elif trained != tested:
        against = f"trained against {trained}; tested against {tested}"
    return f"{method_name(run)} on {game_name(run)}, {against}"


def validated_against(run: Run) -> str:
    """Whom the run's champions were validated against, in words."""
    panel = panel_names(run)
    return f"{listed(panel)} in turn" if len(panel) > 1 else tested_against(run)


def is_like_for_like(runs: Sequence[Run]) -> bool:
    """Whether runs are tested with the same opponents, seats and rules, so that they compare."""
    return len(set(map(tested_against, runs))) < 2 and _share_rules(runs)


def _share_rules(runs: Sequence[Run]) -> bool:
    return all(run.rules == runs[0].rules for run in runs)


def describe_tests(runs: Sequence[Run], against: Callable[[Run], str] = tested_against) -> str:
    """The rest of a sentence that begins "Games"."""
    tables = {(against(run), game_name(run)): None for run in runs}
    unlike = "" if len(tables) < 2 and _share_rules(runs) else ": not like for like"
    if all(run.seats == 1 for run in runs):
        return f"of {_one_of([game for _, game in tables])}{unlike}."
    named = _one_of([f"{opponents} on {game}" for opponents, game in tables])
    return f"against {named}{unlike}."


def describe_training(runs: Sequence[Run]) -> str:
    """A sentence on whom some runs trained against."""
    if all(run.imitated for run in runs):
        return f"Imitation of {_one_of(list(dict.fromkeys(map(imitated_games, runs))))}."
    if all(run.seats == 1 for run in runs):
        return f"Training games {describe_tests(runs)}"
    return f"Trained against {_one_of(list(dict.fromkeys(map(training_opponents, runs))))}."


def _one_of(tables: Sequence[str]) -> str:
    return ", or ".join(tables) if len(tables) <= 3 else f"{len(tables)} different tables"
