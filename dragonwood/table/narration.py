"""A game's moves in words, as one seat sees them: never another's hidden cards."""

from collections.abc import Iterable, Iterator, Sequence

from rich.text import Text

from dragonwood.formatting import chance_text, counted
from dragonwood.game.cards import Card
from dragonwood.game.game import Game, Outcome
from dragonwood.game.moves import Adventurer, Move
from dragonwood.table.parse_moves import terms_of

# Each card also shows its colour's letter, so nothing depends on seeing colour.
CARD_STYLES = {
    "red": "bold red1",
    "orange": "bold dark_orange",
    "green": "bold green3",
    "blue": "bold dodger_blue1",
    "purple": "bold medium_purple1",
}
KIND_STYLES = {
    "creature": "bold",
    "dragon": "bold magenta",
    "enhancement": "cyan",
    "event": "yellow",
}
_EFFECTS = {
    "strike": "+{} to strikes",
    "stomp": "+{} to stomps",
    "scream": "+{} to screams",
    "all": "+{} to all attacks",
    "reroll": "re-roll one die",
    "extra_die": "once: an extra die",
    "wild": "once: any card",
    "boost": "once: +{}",
    "draw": "everyone draws {}",
    "discard": "everyone discards {}",
    "pass": "everyone passes a card to the previous player",
    "sweep": "the landscape's enhancements are swept away",
}
_VERBS = {"strike": "strike", "stomp": "stomp", "scream": "scream", "spell": "bewitch"}


def cards_text(cards: Iterable[Adventurer]) -> Text:
    return Text(" ").join(Text(str(card), CARD_STYLES[card.colour]) for card in cards)


def name_text(card: Card) -> Text:
    return Text(card.name, KIND_STYLES[card.kind])


def worth(card: Card) -> str:
    if card.is_creature:
        return counted(card.points, "point")
    return _EFFECTS[card.effect].format(card.amount)


def spent_text(game: Game, move: Move) -> Text:
    names = {card.effect: name_text(card) for card in game.rules.cards}
    parts = [cards_text(move.cards), *(names[effect] for effect in move.one_use)]
    return Text(" + ").join(part for part in parts if part)


def move_text(game: Game, move: Move) -> Text:
    target = None if move.slot is None else game.landscape[move.slot]
    if target is None:
        return Text.assemble(move.action, " " * bool(move.cards), cards_text(move.cards))
    return Text.assemble(f"{move.action} ", name_text(target), " with ", spent_text(game, move))


class Narrator:
    def __init__(self, names: Sequence[str], viewer: int) -> None:
        self._names, self._viewer = names, viewer

    def tell(self, before: Game, move: Move, outcome: Outcome, after: Game) -> Iterator[Text]:
        seat = before.actor
        if move.is_attack:
            yield from self._attack(before, move, outcome)
        elif move.action == "reload":
            yield self._reload(before, after)
        elif move.action == "discard":
            yield Text.assemble("  ", self._does(seat, "discard"), cards_text(move.cards), ".")
        elif seat == self._viewer:
            yield Text.assemble("  ", self._does(seat, "pass"), cards_text(move.cards), ".")
        for card in outcome.revealed:
            opening = "  Event! " if card.kind == "event" else "  New in the landscape: "
            yield Text.assemble(opening, name_text(card), f" ({worth(card)}).")
        gained = _gained(before, after, self._viewer)
        if gained and move.action != "reload":
            yield Text.assemble("  You get ", cards_text(gained), ".")
        if after.deck_number > before.deck_number:
            yield Text(f"The discards are shuffled to make deck {after.deck_number}.", "yellow")
        if before.turns_left is None and after.turns_left is not None:
            played_out = after.rules.ending == "last_card" and not after.dragonwood_left
            cause = "Dragonwood card is turned up" if played_out else "card is drawn"
            yield Text(f"The last {cause}: everyone has one more turn.", "bold yellow")
        if after.over:
            yield from self._tie_break(after)

    def _tie_break(self, game: Game) -> Iterator[Text]:
        level = [seat for seat, score in enumerate(game.scores) if score == max(game.scores)]
        dragons = [c for seat in level for c in game.captured(seat) if game.rules.breaks_ties(c)]
        if len(level) > 1 and dragons:
            yield Text.assemble("The tie goes to the captor of the ", name_text(dragons[0]), ".")

    def _does(self, seat: int, verb: str) -> str:
        ending = "" if seat == self._viewer else "es" if verb.endswith(("ss", "ch")) else "s"
        return f"{self._names[seat]} {verb}{ending} "

    def _reload(self, before: Game, after: Game) -> Text:
        seat = before.actor
        drawn = _gained(before, after, seat)
        if not drawn:
            return Text(f"{self._does(seat, 'reload')}but there is no card to draw.")
        cards = cards_text(drawn) if seat == self._viewer else counted(len(drawn), "card")
        luck = ", thanks to a Lucky Ladybug" * (len(drawn) > 1)
        return Text.assemble(self._does(seat, "draw"), cards, f"{luck}.")

    def _attack(self, before: Game, move: Move, outcome: Outcome) -> Iterator[Text]:
        target = before.landscape[move.slot or 0]
        assert target is not None
        yield Text.assemble(
            self._does(before.actor, _VERBS[move.action]) + "at " * (move.action == "scream"),
            name_text(target),
            " with ",
            spent_text(before, move),
            f" ({chance_text(terms_of(before, move)[2])}).",
        )
        total = sum(outcome.dice)
        roll = f"  {' '.join(f'[{face}]' for face in outcome.dice)} = {total}"
        if outcome.rerolled is not None:
            total += outcome.rerolled - min(outcome.dice)
            roll += f", then [{min(outcome.dice)}] re-rolled to [{outcome.rerolled}] = {total}"
        result = ("captured!", "bold green") if outcome.captured else ("missed.", "bold red")
        yield Text.assemble(f"{roll}, needing {max(0, outcome.needed or 0)}: ", result)
        if move.action == "spell" and not outcome.captured and before.rules.spell_always_spent:
            yield Text("  The Spell's three cards are spent all the same.")


def _gained(before: Game, after: Game, seat: int) -> list[Adventurer]:
    return [card for card in after.hand(seat) if card not in before.hand(seat)]
