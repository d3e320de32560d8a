"""The rich features that are the same for every option.

Only public facts and the actor's own hand are read.
"""

from dragonwood.games.dragonwood.engine.reachable_attacks import by_kind, of_kind
from dragonwood.games.dragonwood.engine.records import (
    DRAGON,
    DRAGONS_ONLY,
    KINDS,
    LAST_CARD,
    NEEDS,
    NOT_ENDING,
    ONE_USE_SORTS,
    REROLL,
    SCREAM,
    STOMP,
    STRIKE,
)
from dragonwood.games.dragonwood.engine.scores import bonus_and_best_rival, rivals_of, standing
from dragonwood.games.dragonwood.features import catalog as row
from dragonwood.games.dragonwood.features import parts
from dragonwood.games.dragonwood.rules.rule_set import MOST_SEATS
from dragonwood.jit.bits import count
from dragonwood.jit.decorators import Record, compiled, inlined, shared
from dragonwood.jit.simd import Lanes, clamp, spread, store

_LATER_DECK = 40  # about how many cards a reshuffled deck has
_DRAWS_PER_REVEAL = 3  # about how many cards are drawn for each Dragonwood card turned up
ENDGAME_DRAWS = 16
# Habits start as if the rivals had already played so much, in a middling way.
_PRIOR_TURNS, _PRIOR_ATTACKS, _PRIOR_MISSES, _PRIOR_DICE = 12, 4, 1, 12


@inlined
def set_feature(work: Record, feature: int, value: Lanes) -> None:
    """Stores an input's value for each option, clipped to [0, 1]."""
    store(work.values, feature, clamp(value, 0.0, 1.0))


@inlined
def set_for_all_options(work: Record, feature: int, value: float) -> None:
    """Stores an input whose value is the same for every option."""
    set_feature(work, feature, spread(value))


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
    """The share of the game's draws that are still to come."""
    return min(1.0, draws_left / (rules.deck_passes * _LATER_DECK))


@inlined
def _lead_curve(lead: float, draws_left: int) -> float:
    """From -0.5 to 0.5; it steepens as the end nears."""
    return 0.5 * lead / (abs(lead) + 1.0 + draws_left * (1 / 12))


@compiled
def standing_after(rules: Record, state: Record, card: int) -> tuple[int, int, float]:
    """The actor's `standing`, if it captured `card` and the game then ended."""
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
def _rival(state: Record, place: int) -> int:
    """The seats in order, less the actor's."""
    return int(place + (place >= state.actor))


@inlined
def modifiers_of(state: Record, seat: int) -> int:
    """A seat's modifiers, packed by `by_kind`."""
    modifier = state.modifier[seat]
    return by_kind(modifier[STRIKE], modifier[STOMP], modifier[SCREAM])


@inlined
def _note_targets(rules: Record, state: Record, known: Record, work: Record) -> None:
    """What the dice must reach for each card, and whether its capture wins or loses the game."""
    rerolls = min(state.held[state.actor, REROLL], 1) * by_kind(NEEDS, NEEDS, NEEDS)
    enhancements = rerolls - modifiers_of(state, state.actor)
    for slot in range(rules.slots):
        card = state.landscape[slot]
        work.needs[slot] = known.needs[card] + rules.helped[card] * enhancements
        work.ending[slot] = 0.0
    if state.dragons_left == 1 and rules.dragons_end_game:
        for slot in range(rules.slots):
            card = state.landscape[slot]
            if rules.kind[card] == DRAGON:
                work.ending[slot] = 2.0 * standing_after(rules, state, card)[2] - 1.0


@inlined
def _encode_own(state: Record, work: Record) -> None:
    seat, one_use = state.actor, 0
    for kind in range(KINDS):
        set_for_all_options(work, row.OWN_MODIFIER + kind, state.modifier[seat, kind] * (1 / 5))
    for sort in range(ONE_USE_SORTS):
        one_use += state.held[seat, sort]
    set_for_all_options(work, row.OWN_ONE_USE, one_use * (1 / 3))
    set_for_all_options(work, row.OWN_REROLL, 1.0 * state.held[seat, REROLL])


@inlined
def _encode_rivals(rules: Record, state: Record, work: Record) -> None:
    rivals, cards, modifiers, points = rules.seats - 1, 0, 0, 0
    for place in range(rivals):
        rival = _rival(state, place)
        cards += count(state.hand[rival])
        points += state.points[rival]
        for kind in range(KINDS):
            modifiers += state.modifier[rival, kind]
    lead = state.points[state.actor] - points / rivals
    set_for_all_options(work, row.RIVAL_HANDS, cards / (9 * rivals))
    set_for_all_options(work, row.RIVAL_MODIFIERS, modifiers * (1 / 12))
    set_for_all_options(work, row.SECOND_LEAD, 0.5 + lead * (1 / 30))


@inlined
def _encode_habits(rules: Record, state: Record, work: Record) -> None:
    turns, attacks, misses, dice = _PRIOR_TURNS, _PRIOR_ATTACKS, _PRIOR_MISSES, _PRIOR_DICE
    for place in range(rules.seats - 1):
        rival = _rival(state, place)
        turns, attacks = turns + state.turns[rival], attacks + state.attacks[rival]
        misses, dice = misses + state.misses[rival], dice + state.dice_rolled[rival]
    set_for_all_options(work, row.RIVAL_MISS_RATE, misses / attacks)
    set_for_all_options(work, row.RIVAL_ATTACK_RATE, attacks / turns)
    set_for_all_options(work, row.RIVAL_ATTACK_SIZE, dice / (6 * attacks))


@inlined
def _encode_landscape(rules: Record, state: Record, known: Record, work: Record) -> None:
    points = bonuses = dragons = 0
    for slot in range(rules.slots):
        card = state.landscape[slot]
        points, bonuses = points + rules.points[card], bonuses + known.bonuses[card]
        dragons += rules.kind[card] == DRAGON
    in_deck = state.forest_end - state.forest_next
    hidden_dragons = (state.dragons_left - dragons) * (state.forest_next >= state.dragons_half)
    set_for_all_options(work, row.DRAGONWOOD_LEFT, in_deck * (1 / 30))
    set_for_all_options(work, row.LANDSCAPE_POINTS, points * (1 / 30))
    set_for_all_options(work, row.LANDSCAPE_BONUS, bonuses * (1 / 12))
    set_for_all_options(work, row.DRAGONS_SHOWING, dragons * (1 / 2))
    set_for_all_options(work, row.DRAGON_NEXT, 2 * hidden_dragons / max(1, in_deck))


@inlined
def _rival_at(rules: Record, state: Record, place: int) -> tuple[int, int]:
    """Its hand size and its modifiers. An empty seat has no cards."""
    rival = _rival(state, place)
    return min(count(state.hand[rival]), rules.hand_limit), modifiers_of(state, rival)


@inlined
def safety_from(known: Record, hand_size: int, needs: int) -> float:
    """The chance that one rival leaves a card, given what its dice must reach for each kind."""
    odds = known.safety[hand_size]
    least = min(odds[STRIKE, of_kind(needs, STRIKE)], odds[STOMP, of_kind(needs, STOMP)])
    return float(min(least, odds[SCREAM, of_kind(needs, SCREAM)]))


@inlined
def _encode_threats(
    rules: Record, state: Record, known: Record, work: Record, time_left: float
) -> None:
    rivals = _rival_at(rules, state, 0), _rival_at(rules, state, 1), _rival_at(rules, state, 2)
    threatened = dragon_threat = 0.0
    for slot in range(rules.slots):
        card, safe = state.landscape[slot], 1.0
        for place in range(MOST_SEATS - 1):
            hand_size, modifiers = rivals[place]
            needs = known.needs[card] - rules.helped[card] * modifiers
            safe *= safety_from(known, hand_size, needs)
        threat = 1.0 - safe
        worth = rules.points[card] + known.lasting_worth[card] * time_left
        work.worth[slot], work.threat[slot] = worth, threat
        work.prize[slot] = worth * (1.0 - threat) * (1 / 8)
        threatened += threat * worth
        dragon_threat = max(dragon_threat, threat * (rules.kind[card] == DRAGON))
    set_for_all_options(work, row.LANDSCAPE_THREAT, threatened * (1 / 8))
    set_for_all_options(work, row.DRAGON_THREAT, 2.0 * dragon_threat)


@inlined
def _encode_leads(rules: Record, state: Record, work: Record, draws_left: int) -> None:
    """The actor's lead, and what each capture would do to it."""
    seat, rivals = state.actor, rivals_of(rules, state, state.actor)
    creature_lead = state.creatures[seat] - rivals[0]
    bonus, best_rival = bonus_and_best_rival(rules, rivals, state.creatures[seat])
    # One more creature changes the bonuses alike, whichever creature it is.
    bonus_after, rival_after = bonus_and_best_rival(rules, rivals, state.creatures[seat] + 1)
    lead = state.points[seat] + bonus - best_rival
    swing, curve_now = bonus_after - bonus + best_rival - rival_after, _lead_curve(lead, draws_left)
    for slot in range(rules.slots):
        card = state.landscape[slot]
        from_bonus = rules.counts_as_creature[card] * swing
        curve = _lead_curve(lead + from_bonus + rules.points[card], draws_left)
        work.lead_gain[slot] = curve - curve_now
    work.race = 1.0 / (0.5 + abs(creature_lead + 0.5))
    set_for_all_options(work, row.LEAD, 0.5 + lead * (1 / 30))
    set_for_all_options(work, row.CREATURE_LEAD, 0.5 + creature_lead * (1 / 10))


@shared
def encode_rich_position(
    rules: Record, state: Record, reads: int, known: Record, work: Record
) -> None:
    """Fills in the position's features, and what each landscape card is worth."""
    draws_left = draws_to_come(rules, state)
    time_left = share_of_time_left(rules, draws_left)
    _note_targets(rules, state, known, work)
    work.whole_hand_parts = 0
    set_for_all_options(work, row.HAND_SIZE, count(state.hand[state.actor]) * (1 / 9))
    set_for_all_options(work, row.TIME_LEFT, time_left)
    set_for_all_options(work, row.ENDGAME, 1.0 - draws_left / ENDGAME_DRAWS)
    set_for_all_options(work, row.LAST_TURN, 0.0 if state.turns_left == NOT_ENDING else 1.0)
    set_for_all_options(work, row.EMPTY_SEATS, (MOST_SEATS - rules.seats) * (1 / 2))
    if reads & parts.THREATS:
        _encode_threats(rules, state, known, work, time_left)
    if reads & parts.LEADS:
        _encode_leads(rules, state, work, draws_left)
    if reads & parts.OWN:
        _encode_own(state, work)
    if reads & parts.RIVALS:
        _encode_rivals(rules, state, work)
    if reads & parts.HABITS:
        _encode_habits(rules, state, work)
    if reads & parts.LANDSCAPE:
        _encode_landscape(rules, state, known, work)
