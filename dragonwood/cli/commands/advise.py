"""`dragonwood advise`: rank the moves in a position at a real table."""

import textwrap
from typing import Annotated, Any

from typer import Option

import dragonwood as dw
from dragonwood.cli.options import JobsOption, JsonOption, SeedOption, TableRulesOption
from dragonwood.cli.output import columns, show
from dragonwood.formatting import chance_text, estimate_text

LINE_WIDTH = 80


def _list(name: str, explanation: str) -> Any:
    return Option(name, metavar="LIST", help=explanation)


def advise(
    hand: Annotated[str, _list("--hand", 'Your cards, such as "r3 r4 blue 4 g9".')],
    landscape: Annotated[str, _list("--landscape", 'Such as "troll, fire ants, sword".')],
    discard: Annotated[bool, Option("--discard", help="Ask which card to discard.")] = False,
    passing: Annotated[bool, Option("--pass", help="Ask which card to pass on.")] = False,
    scores: Annotated[
        str | None, _list("--scores", 'Points, yours first, then in turn order: "7 4 ? 2".')
    ] = None,
    creatures: Annotated[str | None, _list("--creatures", "Creatures, in the same order.")] = None,
    enhancements: Annotated[str, _list("--enhancements", 'Yours: "cloak, bunny".')] = "",
    rival_enhancements: Annotated[
        str | None, _list("--rival-enhancements", 'In turn order: "sword, bolt; none; unicorn".')
    ] = None,
    rival_hands: Annotated[
        str | None, _list("--rival-hands", "How many cards each opponent holds.")
    ] = None,
    dragons_captured: Annotated[str, _list("--dragons-captured", 'Such as "blue".')] = "",
    progress: Annotated[
        str | None, Option(metavar="STAGE", help="start, early, middle, late, or such as 60%.")
    ] = None,
    deck: Annotated[int | None, Option(help="Adventurer deck: 1, or 2 once reshuffled.")] = None,
    deck_left: Annotated[int | None, Option(help="Cards left in that deck.")] = None,
    dragonwood_left: Annotated[int | None, Option(help="Cards in the Dragonwood deck.")] = None,
    turns_left: Annotated[
        int | None, Option(help="Once the last deck is out: everyone's turns, this one included.")
    ] = None,
    players: Annotated[
        int | None, Option(help="Seats at the table. Default: as the lists imply, or 4.")
    ] = None,
    rules: TableRulesOption = None,
    player: Annotated[
        str, Option("--player", metavar="PLAYER", help="Whom to ask, such as a run of your own.")
    ] = "champion",
    against: Annotated[
        str | None,
        Option("--against", metavar="PLAYER", help="How opponents play. Default: like --player."),
    ] = None,
    moves: Annotated[int, Option(help="How many moves to compare.")] = 7,
    games: Annotated[int, Option(help="The most games to play out after a move.")] = 4_000,
    seed: SeedOption = 0,
    jobs: JobsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Rank the moves in a position that you type in."""
    result = dw.advise(
        hand,
        landscape,
        discard=discard,
        passing=passing,
        scores=scores,
        creatures=creatures,
        enhancements=enhancements,
        rival_enhancements=rival_enhancements,
        rival_hands=rival_hands,
        dragons_captured=dragons_captured,
        progress=progress,
        deck=deck,
        deck_left=deck_left,
        dragonwood_left=dragonwood_left,
        turns_left=turns_left,
        players=players,
        rules=rules,
        player=player,
        against=against,
        moves=moves,
        games=games,
        seed=seed,
        jobs=jobs,
    ).to_data()
    show(result, _describe(result), as_json)


def _bullet(line: str) -> str:
    return textwrap.fill(
        line, LINE_WIDTH, initial_indent="- ", subsequent_indent="  ", break_on_hyphens=False
    )


def _describe(result: dict[str, Any]) -> str:
    moves = result["moves"]
    level = sum(move["may_be_best"] for move in moves) - 1
    rows = [
        (
            f"{place}{'=' if level > 0 and move['may_be_best'] else ''}",
            estimate_text(move["win_rate"], move["win_rate_ci95"]),
            "" if move["chance"] is None else chance_text(move["chance"]),
            move["move"],
        )
        for place, move in enumerate(moves, 1)
    ]
    if len(moves) == 1:
        verdict = "No other move can achieve anything."
    elif level:
        verdict = "The moves marked = cannot be told apart; more --games may part them."
    else:
        verdict = "It is clearly ahead of the others."
    return "\n".join(
        (
            f"Hand: {' '.join(result['hand']) or 'empty'}",
            f"Landscape: {', '.join(result['landscape'])}\n",
            columns(("", "win (95% interval)", "capture", "move"), rows),
            textwrap.fill(result["who_plays"], LINE_WIDTH, break_on_hyphens=False),
            f"\nAdvice: {moves[0]['move']}.\n{verdict}",
            *map(_bullet, moves[0]["reasons"]),
            f"\nThe best moves were played out in {result['games']:,} games each, at a table of "
            f"{result['players']},\nby the {result['rules']} rules. "
            "Any that fell far behind had fewer.",
            "\nAssumed:",
            *map(_bullet, result["assumed"]),
        )
    )
