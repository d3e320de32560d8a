"""`dragonwood advise`: rank the moves in a position at a real table."""

import re
import textwrap
from collections.abc import Callable
from typing import Annotated, Any, TypeVar

from typer import Option

from dragonwood.cli.options import AgainstOption, JobsOption, JsonOption, RulesOption, SeedOption
from dragonwood.cli.output import columns, show
from dragonwood.errors import InputError
from dragonwood.game.cards import Card
from dragonwood.game.rule_files import load_rules

Parsed = TypeVar("Parsed")
STAGES = {"start": 0.0, "early": 0.2, "middle": 0.5, "late": 0.8}
LINE_WIDTH = 80


def _list(name: str, explanation: str) -> Any:
    return Option(name, metavar="LIST", help=explanation)


def advise(
    hand: Annotated[str, _list("--hand", 'Your cards, such as "r3 r4 blue 4 g9".')],
    landscape: Annotated[str, _list("--landscape", 'Such as "troll, fire ants, sword".')],
    discard: Annotated[bool, Option("--discard", help="Ask which card to discard.")] = False,
    passing: Annotated[bool, Option("--pass", help="Ask which card to pass on.")] = False,
    scores: Annotated[
        str | None, _list("--scores", 'Points, yours first, then in turn order: "7 4 9 2".')
    ] = None,
    creatures: Annotated[str | None, _list("--creatures", "Creatures, in the same order.")] = None,
    enhancements: Annotated[str, _list("--enhancements", 'Yours: "cloak, bunny".')] = "",
    rival_enhancements: Annotated[
        str | None, _list("--rival-enhancements", 'In turn order: "sword, bolt; none; unicorn".')
    ] = None,
    rival_hands: Annotated[
        str | None, _list("--rival-hands", "How many cards each rival holds.")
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
    rules: RulesOption = "official",
    against: AgainstOption = "tuned",
    moves: Annotated[int, Option(help="How many moves to compare.")] = 7,
    games: Annotated[int, Option(help="Games to play out after each move.")] = 4_000,
    seed: SeedOption = 0,
    jobs: JobsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Rank the moves in a position that you type in."""
    from dragonwood.players.catalog import load_player
    from dragonwood.table import advice
    from dragonwood.table.parse_cards import parse_adventurers, parse_cards, parse_numbers
    from dragonwood.table.position import Position

    if discard and passing:
        raise InputError("Give --discard or --pass, not both.")
    chosen = load_rules(rules)

    def cards(option: str, text: str) -> tuple[Card, ...]:
        where = f"in the rule set '{chosen.name}'"
        return _read(option, lambda: parse_cards(text, chosen.cards, where))

    def numbers(option: str, text: str | None) -> tuple[int, ...] | None:
        return None if text is None else _read(option, lambda: parse_numbers(text))

    points, counts = numbers("--scores", scores), numbers("--creatures", creatures)
    sizes = numbers("--rival-hands", rival_hands)
    theirs = rival_enhancements.rstrip("; ").split(";") if rival_enhancements else []
    implied = len(points or counts or ()) or 1 + (len(sizes or theirs) or 3)
    position = Position(
        chosen,
        max(2, min(4, implied)) if players is None else players,
        _read("--hand", lambda: parse_adventurers(hand)),
        cards("--landscape", landscape),
        phase="discard" if discard else "pass" if passing else "turn",
        scores=points,
        creatures=counts,
        enhancements=(
            cards("--enhancements", enhancements),
            *(cards("--rival-enhancements", text) for text in theirs),
        ),
        rival_hands=sizes,
        dragons_captured=cards("--dragons-captured", dragons_captured),
        progress=None if progress is None else _share(progress),
        deck=deck,
        deck_left=deck_left,
        dragonwood_left=dragonwood_left,
        turns_left=turns_left,
    )
    rival = load_player(against, chosen)
    result = advice.advise(position, rival, moves=moves, games=games, seed=seed, jobs=jobs)
    show(result, _describe(result), as_json)


def _read(option: str, parse: Callable[[], Parsed]) -> Parsed:
    try:
        return parse()
    except InputError as error:
        raise InputError(f"{option}: {error}") from None


def _share(text: str) -> float:
    word = text.strip().lower()
    if word in STAGES:
        return STAGES[word]
    if re.fullmatch(r"(100|[0-9]{1,2}(\.[0-9]+)?) ?%", word):
        return float(word[:-1]) / 100
    if re.fullmatch(r"0|0?\.[0-9]+", word):
        return float(word)
    raise InputError(f"--progress must be {', '.join(STAGES)}, or 0% to 100%, not {text!r}.")


def _describe(result: dict[str, Any]) -> str:
    from dragonwood.formatting import chance_text, estimate_text

    moves = result["moves"]
    level = sum(move["may_be_best"] for move in moves) - 1
    rows = [
        (
            f"{place}{'=' * (level > 0 and move['may_be_best'])}",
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
    assumed = (
        textwrap.fill(
            line, LINE_WIDTH, initial_indent="- ", subsequent_indent="  ", break_on_hyphens=False
        )
        for line in result["assumed"]
    )
    return "\n".join(
        (
            f"Hand: {' '.join(result['hand']) or 'empty'}",
            f"Landscape: {', '.join(result['landscape'])}\n",
            columns(("", "win (95% interval)", "capture", "move"), rows),
            f"\nAdvice: {moves[0]['move']}.\n{verdict}",
            f"Each move was played out in {result['games']:,} games for {result['players']} "
            f"players, by the {result['rules']} rules.",
            "\nAssumed:",
            *assumed,
        )
    )
