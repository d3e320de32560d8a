"""Which cards go, for a player that does not choose for itself: the least useful ones."""

from dragonwood.games.dragonwood.engine.hands import (
    attack_groups,
    list_sets,
    narrow_set,
    number_cards,
    numbers_by_copies,
)
from dragonwood.games.dragonwood.engine.records import (
    DISCARD,
    KINDS,
    NUMBERS,
    ONE_COLOUR,
    PASS,
    PASSING,
    SCREAM,
    SPELL,
    STRIKE,
    Choice,
    choice,
)
from dragonwood.games.dragonwood.engine.rng import below, choice_bits
from dragonwood.jit.bits import bit, count, lowest, nth, without_lowest
from dragonwood.jit.decorators import Array, Record, compiled, inlined

_CARD_BITS = 6
_TOO_USEFUL = 1 << 20
# Of every card at once: for each binary digit, the highest first, the set of cards that have it.
Usefulness = tuple[int, int, int, int]


@inlined
def _usefulness(rules: Record, hand: int, card: int) -> int:
    return count(hand & rules.related[card])


@inlined
def usefulness_of(rules: Record, hand: int) -> Usefulness:
    """For every card, how many in `hand` go with it, as four bit planes, highest first."""
    ones = twos = fours = eights = 0
    while hand:
        carry, hand = int(rules.related[lowest(hand)]), without_lowest(hand)
        ones, carry = ones ^ carry, ones & carry
        twos, carry = twos ^ carry, twos & carry
        fours, eights = fours ^ carry, eights | fours & carry
    return eights, fours, twos, ones


@inlined
def _least_useful(usefulness: Usefulness, cards: int) -> int:
    """All of `cards` that share the lowest usefulness."""
    for digit in range(len(usefulness)):
        cards = cards & ~usefulness[digit] or cards
    return cards


@inlined
def _total(usefulness: Usefulness, cards: int) -> int:
    total = 0
    for digit in range(len(usefulness)):
        total = 2 * total + count(cards & usefulness[digit])
    return total


@inlined
def _cheapest_in(
    rules: Record,
    hand: int,
    usefulness: Usefulness,
    kind: int,
    size: int,
    shifts: int,
    pattern: int,
) -> int:
    best, best_cards = _TOO_USEFUL, 0
    while shifts:
        group, cards = hand & pattern << lowest(shifts), 0
        for _ in range(size):
            card = lowest(_least_useful(usefulness, group))
            cards |= bit(card)
            group &= ~(bit(card) | rules.same_number[card] * (kind == STRIKE))
        total = _total(usefulness, cards)
        best_cards, best = cards if total < best else best_cards, min(best, total)
        shifts = without_lowest(shifts)
    return best_cards


@inlined
def _only_set(hand: int, size: int, shifts: int, pattern: int) -> int:
    """The cards for the attack if there is no choice of them, or else 0."""
    first_group = hand & pattern << lowest(shifts)
    return first_group if without_lowest(shifts) | count(first_group) - size == 0 else 0


@inlined
def cheapest_by(rules: Record, hand: int, usefulness: Usefulness, kind: int, size: int) -> int:
    """`cheapest_cards`, for one who asks often about a hand."""
    if rules.narrow_menu:
        return narrow_set(rules, hand, kind, size)
    if size == 1:
        cards = _least_useful(usefulness, hand)
        numbers = ONE_COLOUR if kind == SCREAM else bit(lowest(numbers_by_copies(cards)[0]))
        return bit(lowest(cards & number_cards(numbers)))
    shifts, pattern = attack_groups(hand, kind, size)
    return _only_set(hand, size, shifts, pattern) or _cheapest_in(
        rules, hand, usefulness, kind, size, shifts, pattern
    )


@inlined
def cheapest_cards(rules: Record, hand: int, kind: int, size: int) -> int:
    """The legal set with the least total usefulness. The hand must be able to make one."""
    if rules.narrow_menu:
        return narrow_set(rules, hand, kind, size)
    shifts, pattern = attack_groups(hand, kind, size)
    return _only_set(hand, size, shifts, pattern) or _cheapest_in(
        rules, hand, usefulness_of(rules, hand), kind, size, shifts, pattern
    )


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
    """Whether a spare card is now to be passed or discarded."""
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
    hand = rest = state.hand[state.actor]
    best = _TOO_USEFUL
    while rest:
        card, rest = lowest(rest), without_lowest(rest)
        best = min(best, _usefulness(rules, hand, card) << _CARD_BITS | card)
    return choice(spare_card_action(state), 0, 0, bit(best & bit(_CARD_BITS) - 1))
