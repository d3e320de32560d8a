"""The rich features that are the same for every option, and the measures of a hand.

Only public facts and the actor's own hand are read.
"""

from dragonwood.compiling.bits import bit, count
from dragonwood.compiling.decorators import Array, Record, compiled, inlined
from dragonwood.compiling.lanes import Lanes, clamp, spread, store
from dragonwood.game.engine import can_reroll, need
from dragonwood.game.hands import (
    colour_cards,
    largest_attacks,
    number_cards,
    numbers_by_copies,
    numbers_in_colour,
)
from dragonwood.game.layout import (
    COLOURS,
    DRAGON,
    EVERY_CARD,
    KINDS,
    NEED_ZERO,
    NOT_ENDING,
    NUMBERS,
    ONE_COLOUR,
    ONE_USE_SORTS,
    REROLL,
    SCREAM,
    STOMP,
    STRIKE,
)
from dragonwood.game.scores import standing
from dragonwood.players import features as row

WHOLE_HAND, KEPT_HAND = 0, 1
_LATER_DECK = 40  # about how many cards a reshuffled deck has
ENDGAME_DRAWS = 16
_TYPICAL_DIE = 2.5


@inlined
def put(work: Record, feature: int, value: Lanes) -> None:
    store(work.values, feature, clamp(value, 0.0, 1.0))


@inlined
def put_all(work: Record, feature: int, value: float) -> None:
    store(work.values, feature, spread(max(0.0, min(1.0, value))))


@inlined
def _lengthening_numbers(rules: Record, numbers: int) -> int:
    """The numbers next to an end of a longest run."""
    length, starts = rules.longest_run[numbers], numbers
    for _ in range(1, length):
        starts &= starts >> 1
    return (starts >> 1 | starts * bit(length)) & ONE_COLOUR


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
    once, twice, thrice, four, five = numbers_by_copies(hand)
    longest_colours = 0
    for colour in range(COLOURS):
        longest_colours |= colour_cards(colour) * (count(numbers_in_colour(hand, colour)) >= scream)
    unseen = EVERY_CARD & ~state.hand[seat] & ~state.discards
    per_card = 1.0 / max(1, count(unseen))
    outs = (
        count(unseen & number_cards(_lengthening_numbers(rules, once) or ONE_COLOUR)) * per_card,
        count(unseen & number_cards(five or four or thrice or twice or once or ONE_COLOUR))
        * per_card,
        count(unseen & longest_colours) * per_card,
    )
    power = best = second = best_now = 0.0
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
    work.best_prospects[which, 0], work.best_prospects[which, 1] = best, second
    work.best_prospect_slot[which] = best_slot
    work.draw_gain[which] = best - best_now


@inlined
def draws_to_come(rules: Record, state: Record) -> int:
    return state.deck_left + (rules.deck_passes - state.deck_number) * _LATER_DECK


@inlined
def share_of_time_left(rules: Record, draws_left: int) -> float:
    return min(1.0, draws_left / (rules.deck_passes * _LATER_DECK))


@inlined
def _lead_curve(lead: float, draws_left: int) -> float:
    """From -0.5 to 0.5; it steepens as the end nears."""
    return 0.5 * lead / (abs(lead) + 1.0 + draws_left * (1 / NUMBERS))


@inlined
def _standing_after(rules: Record, state: Record, card: int) -> tuple[int, int, float]:
    seat = state.actor
    state.points[seat] += rules.points[card]
    state.creatures[seat] += rules.counts_as_creature[card]
    result = standing(rules, state, seat)
    state.points[seat] -= rules.points[card]
    state.creatures[seat] -= rules.counts_as_creature[card]
    return result


@inlined
def _threat(rules: Record, state: Record, rival_odds: Array, card: int) -> float:
    safe = 1.0
    for rival in range(rules.seats):
        if rival != state.actor:
            size, odds = min(count(state.hand[rival]), rules.hand_limit), 0.0
            for kind in range(KINDS):
                needed = NEED_ZERO + need(rules, state, rival, card, kind)
                odds = max(odds, rival_odds[size, kind, needed])
            safe *= 1.0 - 0.5 * odds  # they have other targets too
    return 1.0 - safe


@compiled
def survey(rules: Record, state: Record, rival_odds: Array, work: Record) -> None:
    """Fills in the position's features, and what each landscape card is worth."""
    seat, hand = state.actor, state.hand[state.actor]
    draws_left = draws_to_come(rules, state)
    time_left = share_of_time_left(rules, draws_left)
    own, best_rival, _ = standing(rules, state, seat)
    rival_creatures = rival_cards = rival_modifiers = one_use = 0
    for rival in range(rules.seats):
        if rival != seat:
            rival_creatures = max(rival_creatures, state.creatures[rival])
            rival_cards += count(state.hand[rival])
            for kind in range(KINDS):
                rival_modifiers += state.modifier[rival, kind]
    creature_lead = state.creatures[seat] - rival_creatures
    race = 1.0 / (0.5 + abs(creature_lead + 0.5))
    curve_now = _lead_curve(own - best_rival, draws_left)
    points_on_offer = bonus_on_offer = 0
    for slot in range(rules.slots):
        card, bonus = state.landscape[slot], 0
        for kind in range(KINDS):
            work.needs[slot, kind] = NEED_ZERO + need(rules, state, seat, card, kind)
            bonus += rules.grants[card, kind]
        ability = 2 if rules.effect[card] <= REROLL else 0
        own_after, rival_after, win_after = _standing_after(rules, state, card)
        is_last_dragon = rules.kind[card] == DRAGON and state.dragons_left == 1
        work.rerolls[slot] = can_reroll(rules, state, seat, card)
        work.worth[slot] = rules.points[card] + (1.5 * bonus + ability) * time_left
        work.threat[slot] = _threat(rules, state, rival_odds, card)
        work.race[slot] = race * rules.counts_as_creature[card]
        work.lead_gain[slot] = _lead_curve(own_after - rival_after, draws_left) - curve_now
        work.ending[slot] = 2.0 * win_after - 1.0 if is_last_dragon else 0.0
        points_on_offer += rules.points[card]
        bonus_on_offer += bonus
    for kind in range(KINDS):
        put_all(work, row.OWN_MODIFIER + kind, state.modifier[seat, kind] * (1 / 5))
    for sort in range(ONE_USE_SORTS):
        one_use += state.held[seat, sort]
    put_all(work, row.HAND_SIZE, count(hand) * (1 / 9))
    put_all(work, row.TIME_LEFT, time_left)
    put_all(work, row.ENDGAME, 1.0 - draws_left / ENDGAME_DRAWS)
    put_all(work, row.LAST_TURN, 0.0 if state.turns_left == NOT_ENDING else 1.0)
    put_all(work, row.LEAD, 0.5 + (own - best_rival) * (1 / 30))
    put_all(work, row.CREATURE_LEAD, 0.5 + creature_lead * (1 / 10))
    put_all(work, row.OWN_ONE_USE, one_use * (1 / 3))
    put_all(work, row.OWN_REROLL, 1.0 * state.held[seat, REROLL])
    put_all(work, row.RIVAL_HANDS, rival_cards / (9 * (rules.seats - 1)))
    put_all(work, row.RIVAL_MODIFIERS, rival_modifiers * (1 / 12))
    put_all(work, row.DRAGONWOOD_LEFT, (state.forest_end - state.forest_next) * (1 / 30))
    put_all(work, row.LANDSCAPE_POINTS, points_on_offer * (1 / 30))
    put_all(work, row.LANDSCAPE_BONUS, bonus_on_offer * (1 / 12))
    measure_hand(rules, state, hand, work, WHOLE_HAND)
    work.measured_cards = 0
