"""Cards as people type them: forgiving about spelling, but never a guess."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence

from dragonwood.errors import InputError
from dragonwood.formatting import listed
from dragonwood.game.card_files import keyword
from dragonwood.game.cards import Card
from dragonwood.game.engine.records import NUMBERS
from dragonwood.game.moves import COLOUR_NAMES, Adventurer

_APOSTROPHES = re.compile("['`\u00b4\u2018\u2019\u02bc]")
_LETTERS, _DIGITS = r"[^\W\d_]+", r"[0-9]{1,6}"
_CARD_SHAPES = (
    re.compile(rf"(?P<colour>{_LETTERS}) ?(?P<number>{_DIGITS})"),
    re.compile(rf"(?P<number>{_DIGITS}) ?(?P<colour>{_LETTERS})"),
)
_HOW_TO_TYPE = f"Type a colour ({', '.join(COLOUR_NAMES)}) and a number, such as r3 or blue 11."


def words_of(text: str) -> list[str]:
    return keyword(_APOSTROPHES.sub("", text)).replace("_", " ").split()


def _adventurer(text: str) -> Adventurer | None:
    for match in filter(None, (shape.fullmatch(text) for shape in _CARD_SHAPES)):
        for colour in COLOUR_NAMES:
            if colour.startswith(match["colour"]):
                number = int(match["number"])
                if not 1 <= number <= NUMBERS:
                    raise InputError(f"There is no {colour} {number}: numbers run 1 to {NUMBERS}.")
                return Adventurer(colour, number)
    return None


def split_adventurers(text: str) -> tuple[tuple[Adventurer, ...], list[str]]:
    """The adventurer cards in `text`, and its other words."""
    cards: list[Adventurer] = []
    others = []
    for part in re.split("[,;]", text):
        words = words_of(part)
        while words:
            word = words.pop(0)
            card = _adventurer(word)
            if card is None and words and (card := _adventurer(f"{word} {words[0]}")):
                words.pop(0)
            if card is None:
                others.append(word)
            elif card in cards:
                raise InputError(f"{card.colour} {card.number} is there twice; the deck has one.")
            else:
                cards.append(card)
    return tuple(cards), others


def parse_adventurers(text: str) -> tuple[Adventurer, ...]:
    """Reads "r3, Blue 4 9 green"."""
    cards, others = split_adventurers(text)
    if others in ([], ["none"]):
        return cards
    if others[0] in ("lucky", "ladybug", "ladybugs"):
        raise InputError("A Lucky Ladybug never stays in a hand: discard it and draw two cards.")
    raise InputError(f"'{others[0]}' is not a card. {_HOW_TO_TYPE}")


def cards_called(words: Sequence[str], cards: Iterable[Card]) -> list[Card]:
    """The cards that fit as typed, or else with no regard to plurals and a leading "the"."""
    cards = list(cards)
    loosely = [_singular(word) for word in words[words[:1] == ["the"] :]]
    return _fitting(words, {card: words_of(card.name) for card in cards}) or _fitting(
        loosely, {card: [_singular(word) for word in words_of(card.name)] for card in cards}
    )


def _singular(word: str) -> str:
    return re.sub(r"(?<=\w{3})s$", "", re.sub(r"(?<=l)ves$", "f", word))


def _fitting(words: Sequence[str], names: Mapping[Card, list[str]]) -> list[Card]:
    """By whole name, else by whole words, else by their beginnings."""

    def in_order(name: list[str], whole: bool) -> bool:
        rest = iter(name)
        return all(any(n == w if whole else n.startswith(w) for n in rest) for w in words)

    if not words:
        return []
    return (
        [card for card, name in names.items() if "".join(name) == "".join(words)]
        or [card for card, name in names.items() if in_order(name, whole=True)]
        or [card for card, name in names.items() if in_order(name, whole=False)]
    )


def find_card(text: str, cards: Sequence[Card], where: str) -> Card:
    """The one card that `text` names. `where` completes "There is no such card ..."."""
    text, words = text.strip(), words_of(text)
    found = [card for card in cards if card.name == text] or cards_called(words, cards)
    if len(found) == 1:
        return found[0]
    if found:
        names = listed((card.name for card in found), "or")
        raise InputError(f"{text!r} is ambiguous: it could be {names}.")
    spellings = {}
    for card in cards:
        name = words_of(card.name)
        spellings.update(dict.fromkeys([*name, " ".join(name)], card.name))
    separate = {card for word in words for card in cards_called([word], cards)}
    if len(separate) > 1 and all(word in spellings for word in words):
        advice = " If that is several cards, put commas between them."
    elif near := difflib.get_close_matches(" ".join(words), spellings.keys() - {"of"}, n=1):
        advice = f" Did you mean {spellings[near[0]]}?"
    else:
        advice = ""
    raise InputError(f"There is no card {text!r} {where}.{advice}")


def parse_cards(text: str, cards: Sequence[Card], where: str) -> tuple[Card, ...]:
    """Reads "troll, fire ants, sword"."""
    names = [name for name in re.split("[,;\n]", text) if name.strip()]
    if words_of(text) == ["none"]:
        return ()
    return tuple(find_card(name, cards, where) for name in names)


def parse_numbers(text: str) -> tuple[int, ...]:
    """Reads "7, 4 9"."""
    words = re.findall(r"[^\s,;/]+", unicodedata.normalize("NFKC", text))
    for word in words:
        if not re.fullmatch(_DIGITS, word):
            raise InputError(f"{word!r} is not a whole number from 0 to 999,999.")
    return tuple(map(int, words))
