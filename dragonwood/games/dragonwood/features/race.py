"""The features `race.*`: who is likely to win, and what a capture would change about that.

Each seat gets a *forecast* of its final score, from public facts. Its odds of winning grow about
exponentially with that, and more steeply as the end nears. The *favourite* is the likeliest rival.
The constants are rough guesses, which a network corrects as it learns.
"""

import math

from dragonwood.games.dragonwood.engine.play import seat_after
from dragonwood.games.dragonwood.engine.reachable_attacks import by_kind
from dragonwood.games.dragonwood.engine.records import NEED_ZERO, NOT_ENDING, SCREAM, STOMP, STRIKE
from dragonwood.games.dragonwood.engine.scores import standing
from dragonwood.games.dragonwood.features import catalog as row
from dragonwood.games.dragonwood.features.records import of_target
from dragonwood.games.dragonwood.features.rich_position import (
    draws_to_come,
    modifiers_of,
    safety_from,
    set_feature,
    set_for_all_options,
    standing_after,
)
from dragonwood.jit.bits import count
from dragonwood.jit.decorators import Record, inlined, shared
from dragonwood.jit.simd import Lanes, load, load_from, pick

_WHOLE_GAME = 80  # draws
_CARD_WORTH = 0.45  # points, for each card in hand
_MODIFIER_WORTH = 1.1  # points, over a whole game
_CAPTURE_COST = 0.5  # points, for the cards that it takes
_STANDING_DRAWS = 12  # with fewer left, the standing begins to count
_EASY_VALUE = 5


@inlined
def _odds(lead: float) -> float:
    """Nearly e ** lead. It is built on a square root, which every processor rounds alike."""
    quarter = 0.25 * lead
    root = quarter + math.sqrt(quarter * quarter + 1.0)
    return (root * root) * (root * root)


@inlined
def _total_modifiers(state: Record, seat: int) -> int:
    modifier = state.modifier[seat]
    return int(modifier[STRIKE] + modifier[STOMP] + modifier[SCREAM])


@inlined
def _safety(rules: Record, state: Record, known: Record, rival: int, needs: int) -> float:
    return safety_from(known, min(count(state.hand[rival]), rules.hand_limit), needs)


@inlined
def _threat(rules: Record, state: Record, known: Record, rival: int, card: int) -> float:
    needs = known.needs[card] - rules.helped[card] * modifiers_of(state, rival)
    return 1.0 - _safety(rules, state, known, rival, needs)


@inlined
def _forecast(rules: Record, state: Record, work: Record, horizon: int, steepness: float) -> float:
    """Fills in each seat's forecast, less the bonus, and its odds of having the most creatures.

    The actor's odds are 1. Returns the sum of the rivals'.
    """
    rivals = 0.0
    for place in range(rules.seats):
        seat = seat_after(rules, state.actor, place)
        plays_again = state.turns_left == NOT_ENDING or 0 < place < state.turns_left
        cards = _CARD_WORTH * count(state.hand[seat]) * plays_again
        modifiers = _total_modifiers(state, seat) * horizon * (_MODIFIER_WORTH / _WHOLE_GAME)
        work.forecast[place] = state.points[seat] + cards + modifiers
        creature_lead = state.creatures[seat] - state.creatures[state.actor]
        work.creature_odds[place] = _odds(creature_lead * steepness)
        rivals += work.creature_odds[place] * (place > 0)
    return rivals


@inlined
def _odds_against(
    rules: Record, work: Record, own_odds: float, rival_odds: float, steepness: float
) -> tuple[float, float, int]:
    """The rivals' odds of winning, where the actor's are 1; then the favourite's, and its place.

    `own_odds` and `rival_odds` are those of having the most creatures.
    """
    bonus = rules.most_bonus / (own_odds + rival_odds)
    own = work.forecast[0] + bonus * own_odds
    total, best, favourite = 0.0, 0.0, 1
    for place in range(1, rules.seats):
        odds = _odds((work.forecast[place] + bonus * work.creature_odds[place] - own) * steepness)
        total += odds
        favourite, best = place if odds > best else favourite, max(best, odds)
    return total, best, favourite


@inlined
def _encode_chances(
    rules: Record, state: Record, known: Record, work: Record, horizon: int
) -> None:
    """The chances of the win and of the bonus, and what each capture would make of them."""
    root = math.sqrt(horizon)
    by_point, by_creature = 1.0 / (0.7 + 0.37 * root), 1.0 / (0.35 + 0.13 * root)
    rivals, one_more = _forecast(rules, state, work, horizon, by_creature), _odds(by_creature)
    against, favourite_odds, place = _odds_against(rules, work, 1.0, rivals, by_point)
    against_one_more = _odds_against(rules, work, one_more, rivals, by_point)[0]
    bonus_chance = 1.0 / (1.0 + rivals)
    favourite = seat_after(rules, state.actor, place)
    for slot in range(rules.slots):
        card = state.landscape[slot]
        is_creature = rules.counts_as_creature[card]
        worth = rules.points[card] + known.lasting_worth[card] * horizon * (1 / _WHOLE_GAME)
        own_odds = _odds(max(worth - _CAPTURE_COST, 0.0) * by_point)
        work.win_after[slot] = own_odds / (
            own_odds + (against_one_more if is_creature else against)
        )
        work.bonus_gain[slot] = is_creature * (one_more / (one_more + rivals) - bonus_chance)
        danger = _threat(rules, state, known, favourite, card) * favourite_odds / against
        work.block[slot] = danger * work.worth[slot]
    set_for_all_options(work, row.HORIZON, root * (1 / 9))
    set_for_all_options(work, row.WIN_CHANCE, 1.0 / (1.0 + against))
    set_for_all_options(work, row.BONUS_CHANCE, bonus_chance)
    set_for_all_options(work, row.FAVOURITE_CHANCE, favourite_odds / (1.0 + against))
    set_for_all_options(work, row.FAVOURITE_HAND, count(state.hand[favourite]) * (1 / 9))
    set_for_all_options(work, row.FAVOURITE_MODIFIERS, _total_modifiers(state, favourite) * (1 / 9))


@inlined
def _encode_standing(rules: Record, state: Record, work: Record, horizon: int) -> None:
    own, rival, share = standing(rules, state, state.actor)
    for slot in range(rules.slots):
        work.standing_gain[slot] = 0.0
        if horizon < _STANDING_DRAWS:
            gain = standing_after(rules, state, state.landscape[slot])[2] - share
            work.standing_gain[slot] = gain * (1.0 - horizon / _STANDING_DRAWS)
    set_for_all_options(work, row.STANDING, share)
    set_for_all_options(work, row.CLOSE_LEAD, 0.5 + (own - rival) * (1 / 12))


@inlined
def _encode_dangers(rules: Record, state: Record, known: Record, work: Record) -> None:
    """What the rivals could take: the cards that show, and one that a capture would reveal."""
    following, easy = seat_after(rules, state.actor, 1), 0
    for slot in range(rules.slots):
        card = state.landscape[slot]
        work.next_threat[slot] = _threat(rules, state, known, following, card)
        values = rules.value[card]
        easy += min(min(values[STRIKE], values[STOMP]), values[SCREAM]) <= _EASY_VALUE
    middling = by_kind(NEED_ZERO + 8, NEED_ZERO + 7, NEED_ZERO + 9)
    safe, largest = 1.0, 0
    for place in range(1, rules.seats):
        rival = seat_after(rules, state.actor, place)
        safe *= _safety(rules, state, known, rival, middling - modifiers_of(state, rival))
        largest = max(largest, count(state.hand[rival]))
    reveals = state.forest_next < state.forest_end
    set_for_all_options(work, row.REVEAL_RISK, (1.0 - safe) * reveals)
    set_for_all_options(work, row.EASY_CARDS, easy * (1 / 3))
    set_for_all_options(work, row.NEXT_HAND, count(state.hand[following]) * (1 / 9))
    set_for_all_options(work, row.LARGEST_HAND, largest * (1 / 9))


@shared
def encode_race_position(rules: Record, state: Record, known: Record, work: Record) -> None:
    """Needs `encode_rich_position`, with its threats."""
    draws, cards = draws_to_come(rules, state), state.forest_end - state.forest_next
    # The dragons may end the game first. A reveal takes about 3 draws, and a dragon 5 more.
    horizon = min(draws, 3 * cards + 5 * state.dragons_left + 4)
    _encode_chances(rules, state, known, work, horizon)
    _encode_standing(rules, state, work, horizon)
    _encode_dangers(rules, state, known, work)
    last_drawer = (draws - 1) % rules.seats / 3 if 0 < draws <= 3 * rules.seats else 0.5
    set_for_all_options(work, row.LAST_DRAWER, last_drawer)
    set_for_all_options(work, row.LAST_DRAWS, 1.0 - draws * (1 / 6))
    set_for_all_options(work, row.LAST_CARDS, 1.0 - cards * (1 / 5))
    set_for_all_options(work, row.TO_PLAY, (state.turns_left - 1) * (1 / 3))


@inlined
def encode_race_options(work: Record, first: int, chance: Lanes) -> None:
    """Needs `encode_race_position`. `chance` is that of each option's capture."""
    values, slot = work.values, load_from(work.slot, first)
    win = pick(work.win_after, 0, slot)
    set_feature(work, row.EXPECTED_WIN, chance * win)
    set_feature(work, row.EXPECTED_SWING, 3.0 * chance * (win - load(values, row.WIN_CHANCE)))
    set_feature(work, row.EXPECTED_MOST, 3.0 * chance * pick(work.bonus_gain, 0, slot))
    set_feature(work, row.EXPECTED_STANDING, chance * pick(work.standing_gain, 0, slot))
    set_feature(work, row.EXPECTED_BLOCK, 0.7 * chance * pick(work.block, 0, slot))
    set_feature(work, row.EXPECTED_REVEAL, chance * load(values, row.REVEAL_RISK))
    set_feature(work, row.EXPECTED_LAST_CARDS, chance * load(values, row.LAST_CARDS))
    set_feature(work, row.NEXT_THREAT, of_target(work, work.next_threat, first))
