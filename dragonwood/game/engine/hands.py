"""What a hand of adventurer cards can make."""

import numpy as np

from dragonwood.game.engine.records import (
    COLOURS,
    NUMBERS,
    ONE_COLOUR,
    ONE_NUMBER,
    SCREAM,
    SPELL,
    SPELL_CARDS,
    STOMP,
    STRIKE,
)
from dragonwood.game.rules import MOST_DICE
from dragonwood.jit.bits import bit, count, lowest, without_lowest
from dragonwood.jit.decorators import Array, Record, compiled, inlined

MOST_SETS = 924  # 6 cards from a hand of 12
SET_BUFFER = MOST_SETS + MOST_DICE  # the tail is list_sets' own stack
_COPY_BITS = 3
_EACH_NUMBER = sum(1 << _COPY_BITS * number for number in range(NUMBERS))
_NUMBERS_FIELD = _COPY_BITS * NUMBERS
_SCREAM_FIELD = _NUMBERS_FIELD + NUMBERS


@inlined
def numbers_in_colour(hand: int, colour: int) -> int:
    return (hand >> colour * NUMBERS) & ONE_COLOUR


@inlined
def colour_cards(colour: int) -> int:
    return ONE_COLOUR * bit(colour * NUMBERS)


@inlined
def number_cards(numbers: int) -> int:
    """Every card whose number is in a set of numbers."""
    return numbers * ONE_NUMBER


@inlined
def numbers_by_copies(hand: int) -> tuple[int, int, int, int, int]:
    """The sets of numbers held at least once, twice, and so on up to five times."""
    once = twice = thrice = four = five = 0
    for colour in range(COLOURS):
        numbers = numbers_in_colour(hand, colour)
        five |= four & numbers
        four |= thrice & numbers
        thrice |= twice & numbers
        twice |= once & numbers
        once |= numbers
    return once, twice, thrice, four, five


@inlined
def run_starts(numbers: int, length: int) -> int:
    for _ in range(1, length):
        numbers &= numbers >> 1
    return numbers


@inlined
def last_colour(hand: int) -> int:
    last = 0
    for colour in range(COLOURS):
        last = colour if numbers_in_colour(hand, colour) else last
    return last


def colour_shapes(most_dice: int) -> Array:
    """For each set of numbers in one colour, three fields that combine across the colours.

    Added up, the low field counts the copies of each number. Or-ed together, the next is the set
    of numbers held, and the top one has as many bits as the largest scream has cards.
    """
    numbers = np.arange(1 << NUMBERS)
    copies = sum((numbers >> number & 1) << _COPY_BITS * number for number in range(NUMBERS))
    scream = (1 << np.minimum(np.bitwise_count(numbers).astype(np.int64), most_dice)) - 1
    return np.asarray(copies | numbers << _NUMBERS_FIELD | scream << _SCREAM_FIELD)


@inlined
def _most_copies(copies: int) -> int:
    """The largest of twelve 3-bit counts, each from 0 to 5."""
    ones, twos, fours = (
        copies & _EACH_NUMBER,
        copies >> 1 & _EACH_NUMBER,
        copies >> 2 & _EACH_NUMBER,
    )
    if fours:
        return 4 + min(fours & ones, 1)
    return min(ones | twos, 1) + min(twos, 1) + min(twos & ones, 1)


@inlined
def largest_attacks(rules: Record, hand: int) -> tuple[int, int, int]:
    """The most cards that the hand can put in a strike, a stomp and a scream."""
    added = joined = 0
    for colour in range(COLOURS):
        shape = rules.colour_shape[numbers_in_colour(hand, colour)]
        added, joined = added + shape, joined | shape
    run, most = rules.longest_run[joined >> _NUMBERS_FIELD & ONE_COLOUR], rules.most_dice
    if rules.narrow_menu:
        joined = rules.colour_shape[numbers_in_colour(hand, last_colour(hand))]
    return min(run, most), min(_most_copies(added), most), count(joined >> _SCREAM_FIELD)


@compiled
def narrow_set(rules: Record, hand: int, kind: int, size: int) -> int:
    """The first `size` cards, or all, of the one set of a kind that the narrow menu offers."""
    if hand == 0:
        return 0
    once, twice, thrice, four, five = numbers_by_copies(hand)
    cards = 0
    if kind == STRIKE:
        length = rules.longest_run[once]
        start = lowest(run_starts(once, length))
        for number in range(start, start + min(size, length)):
            cards |= bit(lowest(hand & number_cards(bit(number))))
        return cards
    if kind == STOMP:
        group = hand & number_cards(bit(lowest(five or four or thrice or twice or once)))
    else:
        group = hand & colour_cards(last_colour(hand))
    for _ in range(min(size, count(group))):
        cards |= bit(lowest(group))
        group = without_lowest(group)
    return cards


@inlined
def _partners(card: int, kind: int, span: int) -> int:
    """The cards that may share an attack with `card`, if a run may cover `span` numbers."""
    colour, number = card // NUMBERS, card % NUMBERS
    if kind == STOMP:
        return number_cards(bit(number))
    if kind == SCREAM:
        return colour_cards(colour)
    near = ((bit(2 * span - 1) - 1) << number >> (span - 1)) & ONE_COLOUR & ~bit(number)
    return number_cards(near) & colour_cards(colour) if kind == SPELL else number_cards(near)


@compiled
def list_sets(rules: Record, hand: int, kind: int, size: int, wild: bool, sets: Array) -> int:
    """Writes every set of `size` cards that makes an attack to `sets`, in card order.

    Returns how many. With `wild`, a strike may have one gap. A set is legal exactly when each
    pair in it is, so this walks the cliques of `_partners`.
    """
    if size == 0:
        sets[0] = 0
        return 1
    if rules.narrow_menu and kind != SPELL:
        sets[0] = narrow_set(rules, hand, kind, size)
        return 1 if count(sets[0]) == size else 0
    span = SPELL_CARDS if kind == SPELL else size + wild
    found = chosen = 0
    untried = MOST_SETS  # sets[untried] holds the cards not yet tried at this depth, or in use
    sets[untried] = hand
    while True:
        depth = untried - MOST_SETS
        if count(sets[untried]) < size - depth:
            if depth == 0:
                return found
            untried -= 1
            chosen ^= bit(lowest(sets[untried]))
            sets[untried] = without_lowest(sets[untried])
        elif depth == size - 1:
            sets[found] = chosen | bit(lowest(sets[untried]))
            found += 1
            sets[untried] = without_lowest(sets[untried])
        else:
            card = lowest(sets[untried])
            chosen |= bit(card)
            sets[untried + 1] = without_lowest(sets[untried]) & _partners(card, kind, span)
            untried += 1
