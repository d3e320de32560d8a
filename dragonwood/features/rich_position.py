"""The rich features that are the same for every option.

Only public facts and the actor's own hand are read.
"""

from dragonwood.features import catalog as row
from dragonwood.features.rich_hand import WHOLE_HAND, measure_hand
from dragonwood.game.engine.play import can_reroll, need
from dragonwood.game.engine.records import (
    DRAGON,
    DRAGONS_ONLY,
    KINDS,
    LAST_CARD,
    NEED_ZERO,
    NOT_ENDING,
    ONE_USE_SORTS,
    REROLL,
)
from dragonwood.game.engine.scores import standing
from dragonwood.jit.bits import count
from dragonwood.jit.decorators import Array, Record, compiled, inlined
from dragonwood.jit.simd import Lanes, clamp, spread, store

_LATER_DECK = 40  # about how many cards a reshuffled deck has
_DRAWS_PER_REVEAL = 3  # about how many cards are drawn for each Dragonwood card turned up
ENDGAME_DRAWS = 16


@inlined
def set_feature(work: Record, feature: int, value: Lanes) -> None:
    store(work.values, feature, clamp(value, 0.0, 1.0))


@inlined
def set_for_all_options(work: Record, feature: int, value: float) -> None:
    store(work.values, feature, spread(max(0.0, min(1.0, value))))


@inlined
def draws_to_come(rules: Record, state: Record) -> int:
    """An estimate, from whichever deck sets the length of the game."""
    to_last_reveal = _DRAWS_PER_REVEAL * (state.forest_end - state.forest_next)
    if rules.ending == DRAGONS_ONLY:
        return int(to_last_reveal + ENDGAME_DRAWS)
    draws = state.deck_left + (rules.deck_passes - state.deck_number) * _LATER_DECK
    return int(min(draws, to_last_reveal) if rules.ending == LAST_CARD else draws)


@inlined
def share_of_time_left(rules: Record, draws_left: int) -> float:
    return min(1.0, draws_left / (rules.deck_passes * _LATER_DECK))


@inlined
def _lead_curve(lead: float, draws_left: int) -> float:
    """From -0.5 to 0.5; it steepens as the end nears."""
    return 0.5 * lead / (abs(lead) + 1.0 + draws_left * (1 / 12))


@inlined
def _standing_after(rules: Record, state: Record, card: int) -> tuple[int, int, float]:
    seat, tie_winners = state.actor, state.tie_winners
    state.tie_winners |= rules.breaks_ties[card] << seat
    state.points[seat] += rules.points[card]
    state.creatures[seat] += rules.counts_as_creature[card]
    result = standing(rules, state, seat)
    state.points[seat] -= rules.points[card]
    state.creatures[seat] -= rules.counts_as_creature[card]
    state.tie_winners = tie_winners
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


@inlined
def _measure_rivals(rules: Record, state: Record, work: Record) -> int:
    """Returns the actor's lead in creatures."""
    seat, rivals = state.actor, rules.seats - 1
    creatures = cards = modifiers = points = 0
    for rival in range(rules.seats):
        if rival != seat:
            creatures = max(creatures, state.creatures[rival])
            cards += count(state.hand[rival])
            points += state.points[rival]
            for kind in range(KINDS):
                modifiers += state.modifier[rival, kind]
    set_for_all_options(work, row.RIVAL_HANDS, cards / (9 * rivals))
    set_for_all_options(work, row.RIVAL_MODIFIERS, modifiers * (1 / 12))
    set_for_all_options(
        work, row.SECOND_LEAD, 0.5 + (state.points[seat] - points / rivals) * (1 / 30)
    )
    set_for_all_options(
        work, row.CREATURE_LEAD, 0.5 + (state.creatures[seat] - creatures) * (1 / 10)
    )
    return int(state.creatures[seat] - creatures)


@inlined
def _measure_landscape(rules: Record, state: Record, rival_odds: Array, work: Record) -> None:
    time_left = share_of_time_left(rules, draws_to_come(rules, state))
    points = bonuses = dragons = 0
    threatened = dragon_threat = 0.0
    for slot in range(rules.slots):
        card, bonus = state.landscape[slot], 0
        for kind in range(KINDS):
            work.needs[slot, kind] = NEED_ZERO + need(rules, state, state.actor, card, kind)
            bonus += rules.grants[card, kind]
        ability, is_dragon = 2 if rules.effect[card] <= REROLL else 0, rules.kind[card] == DRAGON
        work.rerolls[slot] = can_reroll(rules, state, state.actor, card)
        work.worth[slot] = rules.points[card] + (1.5 * bonus + ability) * time_left
        work.threat[slot] = _threat(rules, state, rival_odds, card)
        points, bonuses, dragons = points + rules.points[card], bonuses + bonus, dragons + is_dragon
        threatened += work.threat[slot] * work.worth[slot]
        dragon_threat = max(dragon_threat, work.threat[slot] * is_dragon)
    in_deck = state.forest_end - state.forest_next
    hidden_dragons = (state.dragons_left - dragons) * (state.forest_next >= state.dragons_half)
    set_for_all_options(work, row.TIME_LEFT, time_left)
    set_for_all_options(work, row.DRAGONWOOD_LEFT, in_deck * (1 / 30))
    set_for_all_options(work, row.LANDSCAPE_POINTS, points * (1 / 30))
    set_for_all_options(work, row.LANDSCAPE_BONUS, bonuses * (1 / 12))
    set_for_all_options(work, row.LANDSCAPE_THREAT, threatened * (1 / 8))
    set_for_all_options(work, row.DRAGONS_SHOWING, dragons * (1 / 2))
    set_for_all_options(work, row.DRAGON_NEXT, 2 * hidden_dragons / max(1, in_deck))
    set_for_all_options(work, row.DRAGON_THREAT, 2.0 * dragon_threat)


@inlined
def _measure_stakes(rules: Record, state: Record, creature_lead: int, work: Record) -> None:
    """What each capture would do to the actor's standing."""
    own, best_rival, _ = standing(rules, state, state.actor)
    draws_left = draws_to_come(rules, state)
    race = 1.0 / (0.5 + abs(creature_lead + 0.5))
    curve_now = _lead_curve(own - best_rival, draws_left)
    # One more creature changes the bonuses alike, whichever creature it is.
    state.creatures[state.actor] += 1
    own_after, rival_after, _ = standing(rules, state, state.actor)
    state.creatures[state.actor] -= 1
    for slot in range(rules.slots):
        card = state.landscape[slot]
        lead = own_after - rival_after if rules.counts_as_creature[card] else own - best_rival
        work.race[slot] = race * rules.counts_as_creature[card]
        work.lead_gain[slot] = _lead_curve(lead + rules.points[card], draws_left) - curve_now
        work.ending[slot] = 0.0
        if state.dragons_left == 1 and rules.kind[card] == DRAGON and rules.dragons_end_game:
            work.ending[slot] = 2.0 * _standing_after(rules, state, card)[2] - 1.0
    set_for_all_options(work, row.ENDGAME, 1.0 - draws_left / ENDGAME_DRAWS)
    set_for_all_options(work, row.LEAD, 0.5 + (own - best_rival) * (1 / 30))


@compiled
def encode_rich_position(rules: Record, state: Record, rival_odds: Array, work: Record) -> None:
    """Fills in the position's features, and what each landscape card is worth."""
    seat, hand, one_use = state.actor, state.hand[state.actor], 0
    _measure_landscape(rules, state, rival_odds, work)
    _measure_stakes(rules, state, _measure_rivals(rules, state, work), work)
    for kind in range(KINDS):
        set_for_all_options(work, row.OWN_MODIFIER + kind, state.modifier[seat, kind] * (1 / 5))
    for sort in range(ONE_USE_SORTS):
        one_use += state.held[seat, sort]
    set_for_all_options(work, row.HAND_SIZE, count(hand) * (1 / 9))
    set_for_all_options(work, row.LAST_TURN, 0.0 if state.turns_left == NOT_ENDING else 1.0)
    set_for_all_options(work, row.OWN_ONE_USE, one_use * (1 / 3))
    set_for_all_options(work, row.OWN_REROLL, 1.0 * state.held[seat, REROLL])
    measure_hand(rules, state, hand, work, WHOLE_HAND)
    work.measured_cards = 0
