"""The features `hand.*`: what a hand could become over a few draws. One hand a lane."""

from dragonwood.games.dragonwood.engine.hands import numbers_by_copies, numbers_in_colour
from dragonwood.games.dragonwood.engine.reachable_attacks import of_kind
from dragonwood.games.dragonwood.engine.records import (
    COLOURS,
    DRAGON,
    ONE_COLOUR,
    SCREAM,
    STOMP,
    STRIKE,
)
from dragonwood.games.dragonwood.features.records import FIRST_POTENTIAL, MEASURES, note_measure
from dragonwood.games.dragonwood.rules.rule_set import MOST_DICE
from dragonwood.jit.decorators import Record, inlined
from dragonwood.jit.simd import Lanes, count_each, if_less, pick

ByKind = tuple[Lanes, Lanes, Lanes]
# In the order of the catalog.
(
    _STRIKE,
    _STOMP,
    _SCREAM,
    _RICHES,
    _DRAGON,
    _FOLLOW_UP,
    _COLOUR_PAIRS,
    _NUMBER_PAIRS,
    _SECOND_COLOUR,
    _NEIGHBOURS,
    _THREE_OF_FOUR,
    _FOUR_OF_FIVE,
) = range(FIRST_POTENTIAL, MEASURES)


@inlined
def _chances(
    rules: Record, known: Record, need: int, size: Lanes, outs: Lanes
) -> tuple[Lanes, Lanes]:
    """The chance of the largest attack of one kind: now, and roughly, after three more cards."""
    by_size, largest = need * MOST_DICE, rules.most_dice - 1
    now = if_less(0, size, pick(known.chances, by_size, size - 1), 0.0)
    one_larger = pick(known.chances, by_size, min(size, largest))
    two_larger = pick(known.chances, by_size, min(size + 1, largest))
    useless = 1.0 - outs
    grows = 1.0 - useless * useless * useless
    return now, now + grows * (one_larger - now) + 0.5 * grows * grows * (two_larger - one_larger)


@inlined
def _measure_later_prospects(
    rules: Record, state: Record, known: Record, work: Record, sizes: ByKind, outs: ByKind
) -> None:
    best_strike = best_stomp = best_scream = riches = dragon = follow_up = 0.0
    for slot in range(rules.slots):
        needs, prize = work.needs[slot], work.prize[slot]
        strike = _chances(rules, known, of_kind(needs, STRIKE), sizes[STRIKE], outs[STRIKE])
        stomp = _chances(rules, known, of_kind(needs, STOMP), sizes[STOMP], outs[STOMP])
        scream = _chances(rules, known, of_kind(needs, SCREAM), sizes[SCREAM], outs[SCREAM])
        now = max(max(strike[0], stomp[0]), scream[0])
        later = max(max(strike[1], stomp[1]), scream[1])
        best_strike = max(best_strike, strike[1] * prize)
        best_stomp = max(best_stomp, stomp[1] * prize)
        best_scream = max(best_scream, scream[1] * prize)
        riches += later * prize
        dragon = max(dragon, later * (rules.kind[state.landscape[slot]] == DRAGON))
        follow_up = max(follow_up, now * now * prize)
    note_measure(work, _STRIKE, 1.5 * best_strike)
    note_measure(work, _STOMP, 1.5 * best_stomp)
    note_measure(work, _SCREAM, 1.5 * best_scream)
    note_measure(work, _RICHES, 0.5 * riches)
    note_measure(work, _DRAGON, dragon)
    note_measure(work, _FOLLOW_UP, 2.0 * follow_up)


@inlined
def _measure_colours(work: Record, hands: Lanes) -> None:
    pairs = most = second = 0
    for colour in range(COLOURS):
        cards = count_each(numbers_in_colour(hands, colour))
        pairs += cards * (cards - 1) >> 1
        most, second = max(most, cards), max(second, min(most, cards))
    note_measure(work, _COLOUR_PAIRS, pairs * (1 / 12))
    note_measure(work, _SECOND_COLOUR, second * (1 / 4))


@inlined
def _measure_numbers(work: Record, hands: Lanes) -> None:
    held, twice, thrice, four, five = numbers_by_copies(hands)
    pairs = count_each(twice) + 2 * count_each(thrice) + 3 * count_each(four) + 4 * count_each(five)
    # In these sets, each number stands for the run that begins with it.
    first, second, third, fourth, fifth = held, held >> 1, held >> 2, held >> 3, held >> 4
    three = first & second & (third | fourth) | third & fourth & (first | second)
    four_of_five = three & fifth | first & second & third & fourth & ONE_COLOUR >> 4
    neighbours = count_each(first & second) + count_each(first & third)
    note_measure(work, _NUMBER_PAIRS, pairs * (1 / 5))
    note_measure(work, _NEIGHBOURS, neighbours * (1 / 10))
    note_measure(work, _THREE_OF_FOUR, count_each(three & ONE_COLOUR >> 3) * (1 / 5))
    note_measure(work, _FOUR_OF_FIVE, count_each(four_of_five) * (1 / 3))


@inlined
def measure_potential(
    rules: Record,
    state: Record,
    known: Record,
    work: Record,
    hands: Lanes,
    sizes: ByKind,
    outs: ByKind,
) -> None:
    """`sizes` are the largest attacks, and `outs` the chances that a draw enlarges them."""
    _measure_later_prospects(rules, state, known, work, sizes, outs)
    _measure_colours(work, hands)
    _measure_numbers(work, hands)
