"""The rich features that differ from option to option.

Raw facts go into each option's lane one by one; products and clipping then run on whole rows.
"""

from dragonwood.features import catalog as row
from dragonwood.features.records import option
from dragonwood.features.rich_hand import KEPT_HAND, WHOLE_HAND, measure_hand
from dragonwood.features.rich_position import set_feature
from dragonwood.game.engine.play import capture_chance
from dragonwood.game.engine.records import (
    DRAGON,
    KINDS,
    ONE_USE_SORTS,
    RELOAD,
    REROLL,
    SPELL,
    Choice,
)
from dragonwood.jit.bits import count
from dragonwood.jit.decorators import Record, compiled, inlined
from dragonwood.jit.simd import load, spread, store

_NO_SLOT = -1
_NOT_ALWAYS_NOTED = (
    *range(row.IS_RELOAD, row.CHANCE + 1),
    *(row.EXPECTED_CREATURE, row.EXPECTED_DRAGON),
    *range(row.EXPECTED_ABILITY, row.HASTE + 1),
)


@inlined
def _prospect(work: Record, which: int, target_slot: int) -> float:
    return float(work.best_prospects[which, int(work.best_prospect_slot[which] == target_slot)])


@inlined
def _note_target(rules: Record, state: Record, move: Choice, work: Record, lane: int) -> None:
    values, slot = work.values, move.slot
    card = state.landscape[slot]
    values[row.CHANCE, lane] = capture_chance(rules, state, move)
    values[row.IS_SPELL, lane] = move.action == SPELL
    values[row.EXPECTED_CREATURE, lane] = rules.counts_as_creature[card]
    values[row.EXPECTED_DRAGON, lane] = rules.kind[card] == DRAGON
    values[row.EXPECTED_RACE, lane] = work.race[slot]
    values[row.EXPECTED_LEAD, lane] = work.lead_gain[slot]
    values[row.ENDS_AHEAD, lane] = work.ending[slot]
    values[row.HASTE, lane] = work.chance_after_draw[WHOLE_HAND, slot]
    values[row.THREAT, lane] = work.threat[slot]
    values[row.EXPECTED_DENIAL, lane] = work.worth[slot]
    if rules.effect[card] <= REROLL:
        values[row.EXPECTED_ABILITY + rules.effect[card], lane] = 1.0
    if move.one_use:
        for sort in range(ONE_USE_SORTS):
            values[row.SPENDS + sort, lane] = move.one_use >> sort & 1


@inlined
def _note_hand(rules: Record, state: Record, move: Choice, work: Record, lane: int) -> None:
    values, kept = work.values, state.hand[state.actor] & ~move.cards
    which = KEPT_HAND if move.cards else WHOLE_HAND
    if move.cards and move.cards != work.measured_cards:
        measure_hand(rules, state, kept, work, KEPT_HAND)
        work.measured_cards = move.cards
    for measure in range(row.PROSPECT):
        values[row.KEPT + measure, lane] = work.measures[which, measure]
    target_slot = move.slot if move.action <= SPELL else _NO_SLOT
    values[row.KEPT + row.PROSPECT, lane] = _prospect(work, which, target_slot)
    values[row.LOST + row.PROSPECT, lane] = _prospect(work, WHOLE_HAND, target_slot)
    values[row.KEPT_CARDS, lane] = count(kept)


@inlined
def _combine_gains(work: Record) -> None:
    values = work.values
    chance, time_left = load(values, row.CHANCE), load(values, row.TIME_LEFT)
    points, ending = chance * load(values, row.POINTS), chance * load(values, row.ENDS_AHEAD)
    set_feature(work, row.EXPECTED_POINTS, points)
    set_feature(work, row.LATE_POINTS, points * (1.0 - time_left))
    set_feature(work, row.ENDS_AHEAD, ending)
    set_feature(work, row.ENDS_BEHIND, 0.0 - ending)
    for feature in (
        row.EXPECTED_CREATURE,
        row.EXPECTED_DRAGON,
        row.EXPECTED_RACE,
        row.EXPECTED_LEAD,
    ):
        set_feature(work, feature, chance * load(values, feature))
    for kind in range(KINDS):
        set_feature(
            work, row.EXPECTED_BONUS + kind, chance * time_left * load(values, row.GRANTS + kind)
        )
    for feature in range(row.EXPECTED_ABILITY, row.EXPECTED_ABILITY + REROLL + 1):
        set_feature(work, feature, chance * time_left * load(values, feature))
    denied = load(values, row.THREAT) * load(values, row.EXPECTED_DENIAL)
    set_feature(work, row.EXPECTED_DENIAL, chance * denied * (1 / 8))


@inlined
def _combine_costs(rules: Record, state: Record, work: Record) -> None:
    values, hand_size = work.values, count(state.hand[state.actor])
    reload, kept_cards = load(values, row.IS_RELOAD), load(values, row.KEPT_CARDS)
    cards_go = load(values, row.CHANCE) + load(values, row.IS_DISCARD)
    miss_chance = 1.0 - reload - cards_go
    if rules.dragon_spell and rules.spell_always_spent:
        cards_go = cards_go + load(values, row.IS_SPELL) * miss_chance
    spent = cards_go * (hand_size - kept_cards) * (1 / 6)
    set_feature(work, row.MISS_CHANCE, miss_chance)
    set_feature(work, row.HASTE, load(values, row.HASTE) - load(values, row.CHANCE))
    set_feature(work, row.EXPECTED_CARDS, spent)
    set_feature(work, row.EARLY_CARDS, spent * (1.0 - load(values, row.ENDGAME)))
    set_feature(work, row.WASTED_RELOAD, reload * (1.0 if hand_size >= rules.hand_limit else 0.0))
    set_feature(work, row.LAST_RELOAD, reload * load(values, row.LAST_TURN))
    set_feature(work, row.RELOAD_GAIN, reload * (4.0 * work.draw_gain[WHOLE_HAND]))
    set_feature(work, row.KEPT_CARDS, kept_cards * (1 / 9))
    for measure in range(row.PROSPECT):
        store(values, row.LOST + measure, spread(work.measures[WHOLE_HAND, measure]))
    for measure in range(row.HAND_MEASURES):
        kept = load(values, row.KEPT + measure)
        set_feature(
            work, row.LOST + measure, 2.0 * cards_go * (load(values, row.LOST + measure) - kept)
        )
        set_feature(work, row.KEPT + measure, kept)


@compiled
def encode_rich(rules: Record, state: Record, work: Record, first: int, lanes: int) -> None:
    """Needs `survey`, and the study's features of the same options."""
    values = work.values
    for feature in _NOT_ALWAYS_NOTED:
        store(values, feature, spread(0.0))
    for lane in range(lanes):
        move = option(work, first + lane)
        if move.action <= SPELL:
            _note_target(rules, state, move, work, lane)
        else:
            values[row.IS_RELOAD if move.action == RELOAD else row.IS_DISCARD, lane] = 1.0
        _note_hand(rules, state, move, work, lane)
    _combine_gains(work)
    _combine_costs(rules, state, work)
