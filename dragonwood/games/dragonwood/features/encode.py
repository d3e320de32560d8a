"""Turning options into inputs: one row a feature, one lane an option."""

import numpy as np

from dragonwood.games.dragonwood.engine.play import seat_after
from dragonwood.games.dragonwood.engine.records import KINDS
from dragonwood.games.dragonwood.engine.rng import choice_bits, split_key, unit
from dragonwood.games.dragonwood.features import card_facts, parts
from dragonwood.games.dragonwood.features import catalog as row
from dragonwood.games.dragonwood.features.card_facts import fact, named_row
from dragonwood.games.dragonwood.features.race import encode_race_position
from dragonwood.games.dragonwood.features.records import NO_PLUGIN, dice_rolled, of_target
from dragonwood.games.dragonwood.features.rich_options import encode_rich
from dragonwood.games.dragonwood.features.rich_position import (
    encode_rich_position,
    set_for_all_options,
)
from dragonwood.games.dragonwood.rules.rule_set import MOST_SEATS
from dragonwood.jit.bits import bit, lowest, without_lowest
from dragonwood.jit.decorators import Record, compiled, inlined
from dragonwood.jit.simd import divided, if_equal, if_less, load_from, spread, store


@inlined
def user_features(plugin: int, work: Record, lane: int, hand: int, cards: int, seen: int) -> None:
    """Nothing, until `plugins.compiling` swaps in a user's own features."""


@inlined
def encode_position(
    rules: Record, state: Record, player: Record, known: Record, work: Record
) -> None:
    """Fills the rows that are the same for every option. Call it once for each decision."""
    for slot in range(rules.slots):
        work.facts[slot] = known.facts[state.landscape[slot]]
    set_for_all_options(work, row.DRAGONS_LEFT, state.dragons_left / 2)
    if player.reads & parts.SCORES:
        for place in range(MOST_SEATS):
            seat = seat_after(rules, state.actor, place)
            points = state.points[seat] if place < rules.seats else 0
            set_for_all_options(work, row.SCORES + place, points / 50)
    if player.reads & parts.RICH:
        encode_rich_position(rules, state, player.reads, known, work)
    if player.reads & parts.RACE:
        encode_race_position(rules, state, known, work)
    if player.overlook > 0.0:
        work.overlooking = choice_bits(state)


@inlined
def _encode_targets(work: Record, first: int) -> None:
    values, facts = work.values, of_target(work, work.facts, first)
    value = fact(facts, card_facts.VALUE + load_from(work.action, first))
    store(values, row.SIZE, divided(min(dice_rolled(work, first), 6), 6))
    store(values, row.VALUE, divided(value, card_facts.FULL_VALUE))
    store(values, row.POINTS, divided(fact(facts, card_facts.POINTS), card_facts.FULL_POINTS))
    for kind in range(KINDS):
        granted = fact(facts, card_facts.GRANTS + kind)
        store(values, row.GRANTS + kind, granted / card_facts.FULL_GRANT)


@compiled
def _encode_cards(rules: Record, state: Record, work: Record, first: int) -> None:
    for feature in range(row.HAND_CARDS, row.FIRST_RICH):
        store(work.values, feature, spread(0.0))
    hand, played = state.hand[state.actor], load_from(work.cards, first)
    while hand:
        card, hand = lowest(hand), without_lowest(hand)
        store(work.values, row.HAND_CARDS + card, if_less(0, played & bit(card), 1.0, 0.5))
    target = named_row(of_target(work, work.facts, first))
    for slot in range(rules.slots):
        named = named_row(work.facts[slot])
        if named:
            store(work.values, named, if_equal(target, named, 1.0, 0.5))


@compiled
def _overlook(player: Record, work: Record) -> None:
    """Blanks features of the options at random, the same ones throughout a decision."""
    for feature in range(row.FIRST_RICH, row.HAND_SIZE):
        if unit(split_key(np.uint64(work.overlooking), feature)) < player.overlook:
            store(work.values, feature, spread(0.0))


@inlined
def encode_options(
    rules: Record, state: Record, player: Record, known: Record, work: Record, first: int
) -> int:
    """Encodes as many options from `first` on as there are lanes, and returns how many."""
    lanes = min(work.count - first, work.values.shape[1])
    if player.reads & parts.TARGETS:
        _encode_targets(work, first)
    if player.reads & parts.CARDS:
        _encode_cards(rules, state, work, first)
    if player.reads & parts.RICH:
        encode_rich(rules, state, player.reads, known, work, first)
        if player.plugin != NO_PLUGIN:
            hand = state.hand[state.actor]
            for lane in range(lanes):
                cards = work.cards[first + lane]
                user_features(player.plugin, work, lane, hand, cards, state.discards)
        if player.overlook > 0.0:
            _overlook(player, work)
    return int(lanes)
