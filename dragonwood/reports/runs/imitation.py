"""What a run that imitates saved games came to, in words."""

from collections.abc import Mapping
from typing import Any

from dragonwood.arena.saved_games import PERSON
from dragonwood.formatting import counted, span
from dragonwood.runs.run_folder import HELD_OUT_METRIC, Run

MANY_NOT_OFFERED = 0.05


def imitated_name(run: Run) -> str:
    """Whom the run imitates, as a sentence names them."""
    assert run.imitated is not None
    player = run.imitated["player"]
    return {PERSON: "the person", "champion": "the shipped `champion`"}.get(player, player)


def reference_name(result: Mapping[str, Any]) -> str:
    """The player that the imitation is set beside, to begin a sentence."""
    player = result["reference"]["player"]
    return "The shipped `champion`" if player == "champion" else f"The bot {player}"


def agreement_sentences(run: Run) -> list[str]:
    """The agreement on the test games, beside that of the reference. The first is the headline."""
    result = run.imitation
    assert result is not None
    own = result["champion"]
    reference = result["reference"]
    low, high = result["lead_ci95"]
    standing = "The difference cannot be told from chance"
    if low > 0 or high < 0:
        standing = f"The run's champion is the {'better' if low > 0 else 'worse'} likeness"
    lines = [
        f"The run's champion makes the same move as {imitated_name(run)} in {_agreement(own)} of "
        f"{counted(result['decisions'], 'decision')}, from {result['test_games']:,} saved games "
        "that it has not seen.",
        f"{reference_name(result)} does so in {_agreement(reference)}. {standing}: "
        f"{100 * result['lead']:+.1f} points ({span((100 * low, 100 * high), '+.1f')}).",
    ]
    if result["similar_means"]:
        lines.append(
            f"Counting a move as the same {result['similar_means']}, they agree in "
            f"{own['similar']:.1%} and {reference['similar']:.1%}."
        )
    if missing := result["not_offered"]:
        lines.append(
            f"In {missing:,} of those decisions, the network was not offered the saved move. "
            "They count as disagreements."
        )
        is_narrowed = run.settings["dragonwood"].get("winnable_only") == "true"
        if is_narrowed and missing > MANY_NOT_OFFERED * result["decisions"]:
            lines[-1] += " A run with --set winnable_only=false is offered more."
    return lines


def agreement_so_far(run: Run) -> str:
    """For a run that has not finished."""
    best = max(run.metrics.get(HELD_OUT_METRIC, {}).values(), default=None)
    if best is None:
        return "There is no champion yet."
    return (
        f"The champion so far agrees with {imitated_name(run)} in {best:.1%} of the decisions "
        "that chose it. Its test on other saved games comes at the end."
    )


def _agreement(figures: Mapping[str, Any]) -> str:
    return f"{figures['agreement']:.1%} (95% interval {span(figures['agreement_ci95'], '.1%')})"
