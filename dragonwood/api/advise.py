"""Advice for a position at a real table."""

from collections.abc import Iterable
from pathlib import Path

from dragonwood.api.arguments import PlayerLike, as_player
from dragonwood.arena.player import Player
from dragonwood.errors import InputError
from dragonwood.games.dragonwood.rules.rule_set import Rules, dragonwood_rules
from dragonwood.games.dragonwood.table import advice
from dragonwood.games.dragonwood.table.labels import label
from dragonwood.games.dragonwood.table.move_judge import Judge
from dragonwood.games.dragonwood.table.position import Position
from dragonwood.games.dragonwood.table.typed_position import (
    CardsLike,
    HandLike,
    NumbersLike,
    read_cards,
    read_hand,
    read_numbers,
    read_progress,
)
from dragonwood.learning.own_tables import table_for
from dragonwood.notices import saying_if_slow


@saying_if_slow("Playing each move out.")
def advise(
    hand: HandLike,
    landscape: CardsLike,
    *,
    discard: bool = False,
    passing: bool = False,
    scores: NumbersLike | None = None,
    creatures: NumbersLike | None = None,
    enhancements: CardsLike = (),
    rival_enhancements: str | Iterable[CardsLike] | None = None,
    rival_hands: NumbersLike | None = None,
    dragons_captured: CardsLike = (),
    progress: str | float | None = None,
    deck: int | None = None,
    deck_left: int | None = None,
    dragonwood_left: int | None = None,
    turns_left: int | None = None,
    players: int | None = None,
    rules: str | Path | Rules | None = None,
    player: PlayerLike | Player = "champion",
    against: PlayerLike | None = None,
    moves: int = 7,
    games: int = 4_000,
    seed: int = 0,
    jobs: int | None = None,
) -> advice.Advice:
    """Ranks the moves in a position. Cards and numbers may be words, as typed, or lists.

    `passing` is the command's --pass, and `progress` is how far the game has gone. Without
    `against`, the opponents play like `player`.

    Args:
        hand: Your adventurer cards.
        landscape: The Dragonwood cards on show.
        discard: Asks which card to discard.
        passing: Asks which card to pass.
        scores: Each player's points, yours first. In any list, None is a number to assume.
        creatures: Each player's number of creatures, yours first.
        enhancements: The enhancements that you hold.
        rival_enhancements: Those that each opponent holds.
        rival_hands: How many cards each opponent holds.
        dragons_captured: The dragons that anybody has captured.
        progress: A stage of the game, a percentage, or a number from 0 to 1.
        deck: Which pass through the adventurer deck this is.
        deck_left: The cards left in it.
        dragonwood_left: The cards left in the Dragonwood deck.
        turns_left: The turns left, once the last round has begun.
        players: The seats at the table.
        rules: The name or file of a rule set, or a `Rules`.
        player: Who plays your later moves.
        against: Who fills the other seats.
        moves: How many moves to rate.
        games: The most games that are played out for each.
        seed: The same seed gives the same games.
        jobs: The threads to use. The default is every core.

    Example:
        advice = dw.advise("r3 r4 r5 b5", "Fire Ants, Wild Boar")
        print(advice.moves[0].text)
    """
    if discard and passing:
        raise InputError(f"Give {label('--discard')} or {label('--pass')}, not both.")
    points = read_numbers(label("--scores"), scores)
    counts = read_numbers(label("--creatures"), creatures)
    sizes = read_numbers(label("--rival-hands"), rival_hands)
    if rival_enhancements and isinstance(rival_enhancements, str):
        rival_enhancements = rival_enhancements.rstrip("; ").split(";")
    rival_cards = list(rival_enhancements or ())
    implied = len(points or counts or ()) or 1 + len(sizes or rival_cards)
    if players is None and (points or counts or sizes or rival_cards):
        players = max(2, min(4, implied))
    game, players = table_for([player, against], rules, players, "official")
    chosen = dragonwood_rules(game)
    theirs = [read_cards(label("--rival-enhancements"), each, chosen) for each in rival_cards]
    position = Position(
        chosen,
        players,
        read_hand(hand),
        read_cards(label("--landscape"), landscape, chosen),
        phase="discard" if discard else "pass" if passing else "turn",
        scores=points,
        creatures=counts,
        enhancements=(read_cards(label("--enhancements"), enhancements, chosen), *theirs),
        rival_hands=sizes,
        dragons_captured=read_cards(label("--dragons-captured"), dragons_captured, chosen),
        progress=read_progress(progress),
        deck=deck,
        deck_left=deck_left,
        dragonwood_left=dragonwood_left,
        turns_left=turns_left,
    )
    rivals = [] if against is None else [as_player(against, chosen)]
    judge = Judge(chosen, rivals, jobs, as_player(player, chosen))
    return advice.advise(position, judge, moves=moves, games=games, seed=seed)
