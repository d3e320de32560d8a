"""Rules of thumb in words that a child can follow. They say exactly what `players.thumb` does."""

from collections.abc import Sequence
from typing import NamedTuple

from dragonwood.formatting import counted, listed, printable
from dragonwood.game.cards import ONE_USE_EFFECTS, Card
from dragonwood.game.rules import Rules
from dragonwood.players.bots.rules_of_thumb_files import Thumb

LONGEST_NAME = 24
_SIZES = ("one card", "two", "three", "four", "five", "six", "seven", "eight")
_SHUFFLES = {1: "", 2: " twice"}


class Rule(NamedTuple):
    title: str
    text: str


def _names(cards: Sequence[Card]) -> str:
    return listed([printable(card.name, LONGEST_NAME) for card in cards], "or")


def _reach(settings: Thumb, rules: Rules) -> Rule:
    reach = [settings.reach[min(n, len(settings.reach) - 1)] for n in range(rules.most_dice)]
    steps = [f"{value} with {cards}" for value, cards in zip(reach, _SIZES, strict=False)]
    text = f"The biggest number you may attack is {listed(steps)}."
    if any(any(card.bonuses) for card in rules.cards if card.name in settings.wanted):
        helped = "" if rules.enhancements_help_enhancements else " against a creature"
        text += f" Your bonuses add to it{helped}."
    return Rule("Know your reach.", text)


def _wanted(settings: Thumb, rules: Rules) -> Rule | None:
    cards = [card for card in rules.cards if card.kind == "enhancement" and card.copies]
    wanted = [card for card in cards if card.name in settings.wanted]
    others = [card for card in cards if card not in wanted]
    if not wanted or not settings.wanted_decks:
        return None
    which, rest = f"the {_names(wanted)}", " Leave the other enhancements."
    if len(others) < len(wanted) / 2:
        which, rest = "any enhancement", f" But never take the {_names(others)}." if others else ""
    text = f"If you can reach {which}, attack it with as few cards as will reach."
    if settings.wanted_decks < rules.deck_passes:
        times = _SHUFFLES.get(settings.wanted_decks, f" {settings.wanted_decks} times")
        text += f" Stop once the discards have been shuffled{times}."
    return Rule("Gear up first.", text + rest)


def _thrift(settings: Thumb, rules: Rules) -> Rule | None:
    spare = settings.spare_cards
    fewest_points = min(card.points for card in rules.cards if card.is_creature and card.copies)
    if fewest_points + spare >= rules.most_dice or settings.big_hand <= 1:
        return None
    text = "Never play more cards than the creature has points"
    if spare:
        text += f", {'plus' if spare > 0 else 'minus'} {abs(spare)}"
    big_hand = ""
    if settings.big_hand <= rules.hand_limit:
        more = " or more" * (settings.big_hand < rules.hand_limit)
        big_hand = f"when you hold {settings.big_hand} cards{more}, and "
    return Rule("Don't overpay.", f"{text}. Forget this rule {big_hand}on your last turn.")


def _one_use(settings: Thumb, rules: Rules) -> Rule | None:
    points = [card.points for card in rules.cards if card.is_creature and card.copies]
    helps = []
    for effect in ONE_USE_EFFECTS:
        if cards := [card for card in rules.cards if card.effect == effect and card.copies]:
            name = printable(cards[0].name, LONGEST_NAME) + " or its like" * (len(cards) > 1)
            gain = f"{cards[0].amount} more reach" if effect == "boost" else "a free card"
            if any(card.name in settings.wanted for card in cards):
                helps.append(f"the {name} ({gain})")
    if not helps or not settings.wanted_decks or settings.one_use_points > max(points):
        return None
    prize = "a creature"
    if settings.one_use_points > min(points):
        prize += f" worth {counted(settings.one_use_points, 'point')} or more"
    return Rule(
        "Stuck? Use a helper.",
        f"If you have nothing to attack, try {', or else '.join(helps)} to reach {prize}.",
    )


def rules_in_words(settings: Thumb, rules: Rules) -> list[Rule]:
    """At most seven. A rule that could never come up is left out."""
    wanted = _wanted(settings, rules)
    on_offer = any(card.kind == "enhancement" and card.copies for card in rules.cards)
    creature = Rule(
        "Then go for points." if wanted else "Go for points.",
        "Attack the creature with the most points that you can reach, with as few cards as will "
        "reach. If two tie, pick the one that takes fewer cards."
        + " Leave enhancements alone."
        * (on_offer and not wanted),
    )
    stretch = Rule(
        "Be brave when you must.",
        f"Nothing to attack, and you hold {counted(rules.hand_limit, 'card')} or it is your last "
        f"turn? Add {settings.stretch} to your reach and look again.",
    )
    spare = (
        "When you must discard, pick any card outside your run, your set and your colour."
        if rules.narrow_menu
        else "When you choose cards to play or give up, pick those with the fewest friends in your "
        "hand: cards of the same colour, the same number or the next number up or down."
    )
    every = (
        _reach(settings, rules),
        wanted,
        creature,
        _thrift(settings, rules),
        _one_use(settings, rules),
        stretch if settings.stretch else None,
        Rule("Otherwise, reload.", spare),
    )
    return [rule for rule in every if rule]
