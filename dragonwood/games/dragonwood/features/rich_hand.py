"""What a hand can still do, measured for the rich features: one hand a lane."""

from dragonwood.games.dragonwood.engine.hands import (
    colour_cards,
    number_cards,
    numbers_by_copies,
    numbers_in_colour,
)
from dragonwood.games.dragonwood.engine.reachable_attacks import of_kind
from dragonwood.games.dragonwood.engine.records import (
    ADVENTURERS,
    COLOURS,
    DRAGON,
    EVERY_CARD,
    NUMBERS,
    ONE_COLOUR,
    ONE_NUMBER,
    SCREAM,
    STOMP,
    STRIKE,
)
from dragonwood.games.dragonwood.features import catalog as row
from dragonwood.games.dragonwood.features import parts
from dragonwood.games.dragonwood.features.hand_potential import ByKind, measure_potential
from dragonwood.games.dragonwood.features.records import (
    BEST_SLOT,
    MEASURES,
    PROSPECT_NOW,
    SECOND_PROSPECT,
    note_measure,
)
from dragonwood.games.dragonwood.rules.rule_set import MOST_DICE, MOST_SLOTS
from dragonwood.jit.bits import count
from dragonwood.jit.decorators import Record, compiled, inlined
from dragonwood.jit.simd import Lanes, count_each, if_less, load_from, pick, store

_TYPICAL_DIE = 2.5
_BELOW_TOP_NUMBER = (ONE_COLOUR >> 1) * ONE_NUMBER


@inlined
def _lengthened(starts: Lanes, length: Lanes, runs: Lanes, step: int) -> tuple[Lanes, Lanes]:
    longer = starts & runs >> length
    return if_less(0, longer, longer, starts), if_less(0, longer, length + step, length)


@inlined
def _longest_run(numbers: Lanes) -> tuple[Lanes, Lanes]:
    """Its length, by bisection, and the numbers next to an end of such a run; all if none is."""
    twos = numbers & numbers >> 1
    fours = twos & twos >> 2
    starts, length = _lengthened(ONE_COLOUR, 0, fours & fours >> 4, 8)
    starts, length = _lengthened(starts, length, fours, 4)
    starts, length = _lengthened(starts, length, twos, 2)
    starts, length = _lengthened(starts, length, numbers, 1)
    ends = (starts >> 1 | starts << length) & ONE_COLOUR
    return length, if_less(0, ends, ends, ONE_COLOUR)


@inlined
def _most_copies(hands: Lanes) -> tuple[Lanes, Lanes]:
    """The most cards of one number, and the numbers that have so many; all for an empty hand."""
    once, twice, thrice, four, five = numbers_by_copies(hands)
    copies = min(once, 1) + min(twice, 1) + min(thrice, 1) + min(four, 1) + min(five, 1)
    numbers = if_less(0, twice, twice, if_less(0, once, once, ONE_COLOUR))
    numbers = if_less(0, four, four, if_less(0, thrice, thrice, numbers))
    return copies, if_less(0, five, five, numbers)


@inlined
def _largest_scream(rules: Record, hands: Lanes) -> Lanes:
    most = last = 0
    for colour in range(COLOURS):
        cards = count_each(numbers_in_colour(hands, colour))
        most, last = max(most, cards), if_less(0, cards, cards, last)
    return min(last if rules.narrow_menu else most, rules.most_dice)


@inlined
def _colours_with(hands: Lanes, fewest: Lanes) -> Lanes:
    """Every card of each colour of which the hand has `fewest` or more."""
    cards = 0
    for colour in range(COLOURS):
        held = count_each(numbers_in_colour(hands, colour))
        cards = if_less(held, fewest, cards, cards | colour_cards(colour))
    return cards


@inlined
def _recoloured(hands: Lanes, steps: int) -> Lanes:
    """Each card moved on by so many colours. Bits above the cards are left over."""
    return hands << steps * NUMBERS | hands >> ADVENTURERS - steps * NUMBERS


@inlined
def _pairs(hands: Lanes) -> Lanes:
    squares, one_lower = 0, hands >> 1 & _BELOW_TOP_NUMBER
    for colour in range(COLOURS):
        cards = count_each(numbers_in_colour(hands, colour))
        squares += cards * cards
    pairs = (squares - count_each(hands)) >> 1
    for steps in range(1, COLOURS):
        pairs += count_each(one_lower & _recoloured(hands, steps))
    return (
        pairs
        + count_each(hands & _recoloured(hands, 1))
        + count_each(hands & _recoloured(hands, 2))
    )


@inlined
def _chances(
    rules: Record, known: Record, need: int, size: Lanes, outs: Lanes
) -> tuple[Lanes, Lanes]:
    """The chance of the largest attack of one kind: now, and after one more card."""
    now = if_less(0, size, pick(known.chances, need * MOST_DICE, size - 1), 0.0)
    better = pick(known.chances, need * MOST_DICE, min(size, rules.most_dice - 1))
    return now, now + outs * (better - now)


@inlined
def kept_measure(work: Record, measure: int, first: int) -> Lanes:
    """For the options from `first` on, unclipped. Needs `measure_hands`."""
    return pick(work.measures, measure * work.values.shape[1], load_from(work.measured_in, first))


@inlined
def _measure_prospects(
    rules: Record, state: Record, known: Record, work: Record, sizes: ByKind, outs: ByKind
) -> None:
    best = second = best_slot = best_now = riches = dragon = 0.0
    for slot in range(rules.slots):
        needs, prize = work.needs[slot], work.prize[slot]
        strike = _chances(rules, known, of_kind(needs, STRIKE), sizes[STRIKE], outs[STRIKE])
        stomp = _chances(rules, known, of_kind(needs, STOMP), sizes[STOMP], outs[STOMP])
        scream = _chances(rules, known, of_kind(needs, SCREAM), sizes[SCREAM], outs[SCREAM])
        later = max(max(strike[1], stomp[1]), scream[1])
        store(work.after_draw, slot, later)
        prospect = later * prize
        riches += prospect
        best_slot = if_less(best, prospect, 1.0 * slot, best_slot)
        best, second = max(best, prospect), max(second, min(best, prospect))
        dragon = max(dragon, later * (rules.kind[state.landscape[slot]] == DRAGON))
        best_now = max(best_now, max(max(strike[0], stomp[0]), scream[0]) * prize)
    note_measure(work, row.RICHES, riches * (1 / 2))
    note_measure(work, row.DRAGON_CHANCE, dragon)
    note_measure(work, row.PROSPECT, best)
    note_measure(work, BEST_SLOT, best_slot)
    note_measure(work, SECOND_PROSPECT, second)
    note_measure(work, PROSPECT_NOW, best_now)


@inlined
def _gather_hands(work: Record, first: int, given_up: int) -> None:
    """Gives lane 0 to `given_up`, and the rest to the cards of the options from `first` on.

    Options that differ only in their target are neighbours, and share a lane.
    """
    index, lane = first, 0
    work.given_up[lane] = given_up
    while index < work.count:
        lane, given_up = lane + (work.cards[index] != given_up), work.cards[index]
        if lane == len(work.given_up):
            break
        work.given_up[lane], work.measured_in[index] = given_up, lane
        index += 1
    work.first_measured, work.end_measured = first, index


@compiled
def _measure(rules: Record, state: Record, reads: int, known: Record, work: Record) -> None:
    seat, hand = state.actor, int(state.hand[state.actor])
    hands = hand ^ (load_from(work.given_up, 0) & hand)
    if reads & parts.PAIRS:
        note_measure(work, row.PAIRS, _pairs(hands) * (1 / 16))
    if not reads & parts.SHAPES:
        return
    run, run_ends = _longest_run(numbers_by_copies(hands)[0])
    copies, copied_numbers = _most_copies(hands)
    strike, stomp = min(run, rules.most_dice), min(copies, rules.most_dice)
    scream = _largest_scream(rules, hands)
    power = max(
        _TYPICAL_DIE * strike + state.modifier[seat, STRIKE],
        _TYPICAL_DIE * stomp + state.modifier[seat, STOMP],
    )
    power = max(power, _TYPICAL_DIE * scream + state.modifier[seat, SCREAM])
    note_measure(work, row.RUN, strike * (1 / 6))
    note_measure(work, row.SAME, stomp * (1 / 4))
    note_measure(work, row.COLOUR, scream * (1 / 6))
    note_measure(work, row.POWER, power * (1 / 20))
    if not reads & parts.OUTS:
        return
    unseen = EVERY_CARD & ~hand & ~state.discards
    per_card = 1.0 / max(1, count(unseen))
    outs = (
        count_each(unseen & number_cards(run_ends)) * per_card,
        count_each(unseen & number_cards(copied_numbers)) * per_card,
        count_each(unseen & _colours_with(hands, scream)) * per_card,
    )
    note_measure(work, row.OUTS, (outs[STRIKE] + outs[STOMP] + outs[SCREAM]) * (1 / 2))
    if reads & parts.PROSPECTS:
        _measure_prospects(rules, state, known, work, (strike, stomp, scream), outs)
    if reads & parts.POTENTIAL:
        measure_potential(rules, state, known, work, hands, (strike, stomp, scream), outs)


@inlined
def _keep_first_lane(reads: int, work: Record) -> None:
    for measure in range(MEASURES):
        work.whole_hand[measure] = work.measures[measure * work.values.shape[1]]
    for slot in range(MOST_SLOTS):
        work.whole_after_draw[slot] = work.after_draw[slot, 0]
    work.whole_hand_parts = reads


@inlined
def measure_hands(
    rules: Record, state: Record, reads: int, known: Record, work: Record, first: int
) -> None:
    """The hands that the options from `first` on keep, and once a decision the whole hand."""
    if reads & ~work.whole_hand_parts:
        _gather_hands(work, first, 0)
        _measure(rules, state, reads, known, work)
        _keep_first_lane(reads, work)
    end = min(work.count, first + work.values.shape[1])
    if first < work.first_measured or end > work.end_measured:
        _gather_hands(work, first, work.cards[first])
        _measure(rules, state, work.whole_hand_parts, known, work)
