"""Which cards go, for a player that does not choose for itself: the least useful ones."""

from dragonwood.game.engine.hands import (
    colour_cards,
    list_sets,
    narrow_set,
    number_cards,
    numbers_by_copies,
    numbers_in_colour,
    run_starts,
)
from dragonwood.game.engine.records import (
    COLOURS,
    DISCARD,
    KINDS,
    NUMBERS,
    PASS,
    PASSING,
    SPELL,
    STOMP,
    STRIKE,
    Choice,
    choice,
)
from dragonwood.game.engine.rng import below, choice_bits
from dragonwood.jit.bits import bit, count, lowest, nth, without_lowest
from dragonwood.jit.decorators import Array, Record, compiled, inlined

_CARD_BITS = 6
_TOO_USEFUL = 1 << 20


@inlined
def _usefulness(rules: Record, hand: int, card: int) -> int:
    return count(hand & rules.related[card])


@inlined
def _least_useful(rules: Record, hand: int, group: int) -> tuple[int, int]:
    """The usefulness of the least useful card in `group`, and that card, as a set."""
    best = _TOO_USEFUL
    while group:
        card = lowest(group)
        best = min(best, _usefulness(rules, hand, card) << _CARD_BITS | card)
        group = without_lowest(group)
    return best >> _CARD_BITS, bit(best & (bit(_CARD_BITS) - 1))


@inlined
def _cheapest_of(rules: Record, hand: int, group: int, size: int) -> tuple[int, int]:
    total = cards = 0
    for _ in range(size):
        usefulness, card = _least_useful(rules, hand, group & ~cards)
        total, cards = total + usefulness, cards | card
    return total, cards


@inlined
def _cheapest_run(rules: Record, hand: int, start: int, size: int) -> tuple[int, int]:
    total = cards = 0
    for number in range(start, start + size):
        usefulness, card = _least_useful(rules, hand, hand & number_cards(bit(number)))
        total, cards = total + usefulness, cards | card
    return total, cards


@inlined
def _groups(hand: int, kind: int, size: int) -> int:
    """The set of run starts, numbers or colours from which the attack can be made."""
    once, twice, thrice, four, five = numbers_by_copies(hand)
    if kind == STRIKE:
        return run_starts(once, size)
    if kind == STOMP:
        return (once, twice, thrice, four, five)[size - 1]
    colours = 0
    for colour in range(COLOURS):
        colours |= int(count(numbers_in_colour(hand, colour)) >= size) << colour
    return colours


@inlined
def cheapest_cards(rules: Record, hand: int, kind: int, size: int) -> int:
    """The legal set with the least total usefulness. The hand must be able to make one."""
    if rules.narrow_menu:
        return narrow_set(rules, hand, kind, size)
    groups = _groups(hand, kind, size)
    best, best_cards = _TOO_USEFUL, 0
    while groups:
        first = lowest(groups)
        groups = without_lowest(groups)
        if kind == STRIKE:
            total, cards = _cheapest_run(rules, hand, first, size)
        else:
            group = hand & (number_cards(bit(first)) if kind == STOMP else colour_cards(first))
            if count(group) == size and not groups and not best_cards:
                return group
            total, cards = _cheapest_of(rules, hand, group, size)
        best_cards = cards if total < best else best_cards
        best = min(best, total)
    return best_cards


@compiled
def cheapest_spell_or_wild(rules: Record, hand: int, kind: int, size: int, sets: Array) -> int:
    """The same for a Spell, or an attack with a wild card; -1 if the hand has none."""
    best, best_cards = _TOO_USEFUL, -1
    for index in range(list_sets(rules, hand, kind, size, kind != SPELL, sets)):
        total, cards = 0, sets[index]
        while cards:
            total += _usefulness(rules, hand, lowest(cards))
            cards = without_lowest(cards)
        if total < best:
            best, best_cards = total, sets[index]
    return best_cards


@inlined
def spare_card_action(state: Record) -> int:
    return PASS if state.phase == PASSING else DISCARD


@compiled
def _random_spare_card(rules: Record, state: Record) -> int:
    hand = spare = state.hand[state.actor]
    for kind in range(KINDS):
        spare &= ~narrow_set(rules, hand, kind, NUMBERS)
    spare = spare or hand
    return bit(nth(spare, below(choice_bits(state), count(spare))))


@inlined
def spare_card(rules: Record, state: Record) -> Choice:
    """The default discard or pass."""
    if rules.narrow_menu:
        return choice(spare_card_action(state), 0, 0, _random_spare_card(rules, state))
    hand = state.hand[state.actor]
    return choice(spare_card_action(state), 0, 0, _least_useful(rules, hand, hand)[1])
