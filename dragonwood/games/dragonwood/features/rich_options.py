"""The rich features that differ from option to option, a row of lanes at a time."""

from dragonwood.games.dragonwood.engine.records import (
    BOOST,
    KIND_BITS,
    KINDS,
    ONE_USE_SORTS,
    RELOAD,
    REROLL,
    SPELL,
)
from dragonwood.games.dragonwood.features import card_facts, parts
from dragonwood.games.dragonwood.features import catalog as row
from dragonwood.games.dragonwood.features.card_facts import fact
from dragonwood.games.dragonwood.features.race import encode_race_options
from dragonwood.games.dragonwood.features.records import (
    BEST_SLOT,
    FIRST_POTENTIAL,
    PROSPECT_NOW,
    SECOND_PROSPECT,
    dice_rolled,
    of_target,
)
from dragonwood.games.dragonwood.features.rich_hand import kept_measure, measure_hands
from dragonwood.games.dragonwood.features.rich_position import set_feature
from dragonwood.games.dragonwood.rules.rule_set import MOST_DICE
from dragonwood.jit.bits import count
from dragonwood.jit.decorators import Record, inlined, shared
from dragonwood.jit.simd import (
    Lanes,
    divided,
    if_equal,
    if_less,
    load,
    load_from,
    look_up,
    pick,
    store,
)


@inlined
def _capture_chance(rules: Record, known: Record, work: Record, first: int) -> Lanes:
    action, slot = load_from(work.action, first), load_from(work.slot, first)
    need = pick(work.needs, 0, slot) >> min(action, SPELL) * KIND_BITS & (1 << KIND_BITS) - 1
    need -= if_less(0, load_from(work.one_use, first) & 1 << BOOST, rules.boost, 0)
    chance = look_up(known.chances, max(need * MOST_DICE + dice_rolled(work, first) - 1, 0))
    return if_less(SPELL, action, 0.0, chance)


@inlined
def _encode_gains(work: Record, first: int, chance: Lanes) -> None:
    facts, one_use = of_target(work, work.facts, first), load_from(work.one_use, first)
    lasting, abilities = (
        chance * load(work.values, row.TIME_LEFT),
        fact(facts, card_facts.ABILITIES),
    )
    store(work.values, row.IS_SPELL, if_equal(load_from(work.action, first), SPELL, 1.0, 0.0))
    for sort in range(ONE_USE_SORTS):
        store(work.values, row.SPENDS + sort, if_less(0, one_use & 1 << sort, 1.0, 0.0))
    store(work.values, row.EXPECTED_CREATURE, chance * fact(facts, card_facts.IS_CREATURE))
    store(work.values, row.EXPECTED_DRAGON, chance * fact(facts, card_facts.IS_DRAGON))
    for kind in range(KINDS):
        granted = fact(facts, card_facts.GRANTS + kind) / card_facts.FULL_GRANT
        store(work.values, row.EXPECTED_BONUS + kind, lasting * granted)
    for effect in range(REROLL + 1):
        expected = if_less(0, abilities & 1 << effect, lasting, 0.0)
        store(work.values, row.EXPECTED_ABILITY + effect, expected)


@inlined
def _encode_stakes(reads: int, work: Record, first: int, chance: Lanes) -> None:
    facts, slot = of_target(work, work.facts, first), load_from(work.slot, first)
    points = chance * divided(fact(facts, card_facts.POINTS), card_facts.FULL_POINTS)
    store(work.values, row.EXPECTED_POINTS, points)
    store(work.values, row.LATE_POINTS, points * (1.0 - load(work.values, row.TIME_LEFT)))
    ending = chance * pick(work.ending, 0, slot)
    set_feature(work, row.ENDS_AHEAD, ending)
    set_feature(work, row.ENDS_BEHIND, 0.0 - ending)
    if reads & parts.LEADS:
        race = work.race * fact(facts, card_facts.IS_CREATURE)
        set_feature(work, row.EXPECTED_RACE, chance * race)
        set_feature(work, row.EXPECTED_LEAD, chance * pick(work.lead_gain, 0, slot))
    if reads & parts.THREATS:
        threat = of_target(work, work.threat, first)
        denied = threat * pick(work.worth, 0, slot)
        store(work.values, row.THREAT, threat)
        set_feature(work, row.EXPECTED_DENIAL, chance * denied * (1 / 8))


@inlined
def _encode_costs(rules: Record, state: Record, work: Record, first: int, chance: Lanes) -> Lanes:
    """Returns the chance that the option's cards leave the hand."""
    values, hand_size = work.values, count(state.hand[state.actor])
    action, cards = load_from(work.action, first), load_from(work.card_count, first)
    reload, discard = if_equal(action, RELOAD, 1.0, 0.0), if_less(RELOAD, action, 1.0, 0.0)
    cards_go = chance + discard
    miss_chance = 1.0 - reload - cards_go
    if rules.dragon_spell and rules.spell_always_spent:
        cards_go = if_equal(action, SPELL, cards_go + miss_chance, cards_go)
    spent = cards_go * cards * (1 / 6)
    store(values, row.CHANCE, chance)
    store(values, row.IS_RELOAD, reload)
    store(values, row.IS_DISCARD, discard)
    store(values, row.WASTED_RELOAD, if_less(hand_size, rules.hand_limit, 0.0, reload))
    store(values, row.LAST_RELOAD, reload * load(values, row.LAST_TURN))
    set_feature(work, row.MISS_CHANCE, miss_chance)
    set_feature(work, row.EXPECTED_CARDS, spent)
    set_feature(work, row.EARLY_CARDS, spent * (1.0 - load(values, row.ENDGAME)))
    set_feature(work, row.KEPT_CARDS, (hand_size - cards) * (1 / 9))
    return cards_go


@inlined
def _set_kept_and_lost(work: Record, measure: int, kept: Lanes, whole: Lanes, go: Lanes) -> None:
    set_feature(work, row.LOST + measure, 2.0 * go * (whole - kept))
    store(work.values, row.KEPT + measure, min(kept, 1.0))


@inlined
def _encode_measure(work: Record, first: int, measure: int, cards_go: Lanes) -> None:
    kept = kept_measure(work, measure, first)
    _set_kept_and_lost(work, measure, kept, work.whole_hand[measure], cards_go)


@inlined
def _encode_prospects(work: Record, first: int, cards_go: Lanes) -> None:
    target = if_less(SPELL, load_from(work.action, first), -1, load_from(work.slot, first))
    best, second = (
        kept_measure(work, row.PROSPECT, first),
        kept_measure(work, SECOND_PROSPECT, first),
    )
    kept = if_equal(target, kept_measure(work, BEST_SLOT, first), second, best)
    hand = work.whole_hand
    whole = if_equal(target, hand[BEST_SLOT], hand[SECOND_PROSPECT], hand[row.PROSPECT])
    _set_kept_and_lost(work, row.PROSPECT, kept, whole, cards_go)
    _encode_measure(work, first, row.RICHES, cards_go)
    _encode_measure(work, first, row.DRAGON_CHANCE, cards_go)
    after_draw = of_target(work, work.whole_after_draw, first)
    set_feature(work, row.HASTE, after_draw - load(work.values, row.CHANCE))
    draw_gain = hand[row.PROSPECT] - hand[PROSPECT_NOW]
    set_feature(work, row.RELOAD_GAIN, load(work.values, row.IS_RELOAD) * (4.0 * draw_gain))


@inlined
def _encode_potential(work: Record, first: int, cards_go: Lanes) -> None:
    for index in range(row.POTENTIALS):
        kept = kept_measure(work, FIRST_POTENTIAL + index, first)
        fall = work.whole_hand[FIRST_POTENTIAL + index] - kept
        set_feature(work, row.KEPT_POTENTIAL + index, kept)
        set_feature(work, row.LOST_POTENTIAL + index, 2.0 * cards_go * fall)


@shared
def encode_rich(
    rules: Record, state: Record, reads: int, known: Record, work: Record, first: int
) -> None:
    """Needs `encode_rich_position`."""
    chance = _capture_chance(rules, known, work, first)
    if reads & parts.HANDS:
        measure_hands(rules, state, reads, known, work, first)
    cards_go = _encode_costs(rules, state, work, first, chance)
    _encode_stakes(reads, work, first, chance)
    if reads & parts.GAINS:
        _encode_gains(work, first, chance)
    if reads & parts.SHAPES:
        for measure in range(row.RUN, row.POWER + 1):
            _encode_measure(work, first, measure, cards_go)
    if reads & parts.PAIRS:
        _encode_measure(work, first, row.PAIRS, cards_go)
    if reads & parts.OUTS:
        _encode_measure(work, first, row.OUTS, cards_go)
    if reads & parts.PROSPECTS:
        _encode_prospects(work, first, cards_go)
    if reads & parts.POTENTIAL:
        _encode_potential(work, first, cards_go)
    if reads & parts.RACE:
        encode_race_options(work, first, chance)
