"""What a hand can still do, measured for the rich features."""

from dragonwood.features import catalog as row
from dragonwood.game.engine.hands import (
    colour_cards,
    largest_attacks,
    number_cards,
    numbers_by_copies,
    numbers_in_colour,
)
from dragonwood.game.engine.records import (
    COLOURS,
    DRAGON,
    EVERY_CARD,
    KINDS,
    ONE_COLOUR,
    SCREAM,
    STOMP,
    STRIKE,
)
from dragonwood.jit.bits import count
from dragonwood.jit.decorators import Record, compiled, inlined

WHOLE_HAND, KEPT_HAND = 0, 1
_TYPICAL_DIE = 2.5


@inlined
def _most_held_numbers(hand: int) -> int:
    """All, for an empty hand. The sets nest, so this is the lowest that is not empty."""
    once, twice, thrice, four, five = numbers_by_copies(hand)
    rare = min((five - 1) & ONE_COLOUR, (four - 1) & ONE_COLOUR, (thrice - 1) & ONE_COLOUR)
    return min(rare, (twice - 1) & ONE_COLOUR, (once - 1) & ONE_COLOUR, ONE_COLOUR - 1) + 1


@inlined
def _pairs(hand: int) -> int:
    pairs = same = 0
    for colour in range(COLOURS):
        numbers = numbers_in_colour(hand, colour)
        pairs += count(numbers) * (count(numbers) - 1) >> 1
        pairs += count(hand & number_cards(numbers >> 1) & ~colour_cards(colour))
        same += count(hand & number_cards(numbers))
    return pairs + ((same - count(hand)) >> 1)


@compiled
def measure_hand(rules: Record, state: Record, hand: int, work: Record, which: int) -> None:
    seat = state.actor
    largest = largest_attacks(rules, hand)
    strike, stomp, scream = largest
    once = numbers_by_copies(hand)[0]
    longest_colours = 0
    for colour in range(COLOURS):
        longest_colours |= colour_cards(colour) * (count(numbers_in_colour(hand, colour)) >= scream)
    unseen = EVERY_CARD & ~state.hand[seat] & ~state.discards
    per_card = 1.0 / max(1, count(unseen))
    outs = (
        count(unseen & number_cards(int(rules.lengthening[once]) or ONE_COLOUR)) * per_card,
        count(unseen & number_cards(_most_held_numbers(hand))) * per_card,
        count(unseen & longest_colours) * per_card,
    )
    power = best = second = best_now = riches = dragon = 0.0
    best_slot = 0
    for kind in range(KINDS):
        power = max(power, _TYPICAL_DIE * largest[kind] + state.modifier[seat, kind])
    for slot in range(rules.slots):
        now = later = 0.0
        for kind in range(KINDS):
            reroll, needed = work.rerolls[slot], work.needs[slot, kind]
            chance = rules.chance[reroll, largest[kind], needed]
            better = rules.chance[reroll, min(largest[kind] + 1, rules.most_dice), needed]
            now, later = max(now, chance), max(later, chance + outs[kind] * (better - chance))
        worth = work.worth[slot] * (1.0 - work.threat[slot]) * (1 / 8)
        work.chance_after_draw[which, slot] = later
        riches += later * worth
        dragon = max(dragon, later * (rules.kind[state.landscape[slot]] == DRAGON))
        best_now = max(best_now, now * worth)
        best_slot = slot if later * worth > best else best_slot
        best, second = max(best, later * worth), max(second, min(best, later * worth))
    measures = work.measures
    measures[which, row.RUN] = strike * (1 / 6)
    measures[which, row.SAME] = stomp * (1 / 4)
    measures[which, row.COLOUR] = scream * (1 / 6)
    measures[which, row.POWER] = power * (1 / 20)
    measures[which, row.PAIRS] = _pairs(hand) * (1 / 16)
    measures[which, row.OUTS] = (outs[STRIKE] + outs[STOMP] + outs[SCREAM]) * (1 / 2)
    measures[which, row.RICHES] = riches * (1 / 2)
    measures[which, row.DRAGON_CHANCE] = dragon
    work.best_prospects[which, 0], work.best_prospects[which, 1] = best, second
    work.best_prospect_slot[which] = best_slot
    work.draw_gain[which] = best - best_now
