"""Turning options into inputs: one row a feature, one lane an option."""

import numpy as np

from dragonwood.features import catalog as row
from dragonwood.features.records import NO_PLUGIN
from dragonwood.features.rich_options import encode_rich
from dragonwood.features.rich_position import encode_rich_position, set_for_all_options
from dragonwood.game.engine.play import added_dice, seat_after
from dragonwood.game.engine.records import EMPTY, KINDS, SPELL, SPELL_DICE
from dragonwood.game.engine.rng import choice_bits, split_key, unit
from dragonwood.game.rules import MOST_SEATS
from dragonwood.jit.bits import lowest, without_lowest
from dragonwood.jit.decorators import Array, Record, compiled, inlined
from dragonwood.jit.simd import spread, store


@inlined
def user_features(plugin: int, work: Record, lane: int, hand: int, cards: int, seen: int) -> None:
    """Nothing, until `plugins.compiling` swaps in a user's own features."""


@inlined
def encode_position(
    rules: Record, state: Record, player: Record, known: Record, work: Record
) -> None:
    """Fills the rows that are the same for every option. Call it once for each decision."""
    for place in range(MOST_SEATS):
        points = state.points[seat_after(rules, state.actor, place)] if place < rules.seats else 0
        set_for_all_options(work, row.SCORES + place, points / 50)
    set_for_all_options(work, row.DRAGONS_LEFT, state.dragons_left / 2)
    if player.reads_rich:
        encode_rich_position(rules, state, known.rival_odds, work)
    if player.overlook > 0.0:
        work.overlooking = choice_bits(state)


@inlined
def _encode_targets(state: Record, known: Record, work: Record, first: int, lanes: int) -> None:
    values = work.values
    for lane in range(lanes):
        index = first + lane
        action, card = work.action[index], state.landscape[work.slot[index]]
        dice = work.card_count[index] + added_dice(work.one_use[index])
        if action >= SPELL:
            dice, card = (SPELL_DICE, card) if action == SPELL else (0, EMPTY)
        values[row.SIZE, lane] = known.sizes[dice]
        values[row.VALUE, lane] = known.value[card, action]
        values[row.POINTS, lane] = known.points[card]
        for kind in range(KINDS):
            values[row.GRANTS + kind, lane] = known.grants[card, kind]


@compiled
def _encode_cards(
    rules: Record, state: Record, card_rows: Array, work: Record, first: int, lanes: int
) -> None:
    values, hand = work.values, state.hand[state.actor]
    for feature in range(row.HAND_CARDS, row.FIRST_RICH):
        store(values, feature, spread(0.0))
    while hand:
        store(values, row.HAND_CARDS + lowest(hand), spread(0.5))
        hand = without_lowest(hand)
    for slot in range(rules.slots):
        if card_rows[state.landscape[slot]]:
            store(values, card_rows[state.landscape[slot]], spread(0.5))
    for lane in range(lanes):
        cards, target = work.cards[first + lane], state.landscape[work.slot[first + lane]]
        if work.action[first + lane] <= SPELL and card_rows[target]:
            values[card_rows[target], lane] = 1.0
        while cards:
            values[row.HAND_CARDS + lowest(cards), lane] = 1.0
            cards = without_lowest(cards)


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
    _encode_targets(state, known, work, first, lanes)
    if player.reads_cards:
        _encode_cards(rules, state, known.card_rows, work, first, lanes)
    if player.reads_rich:
        encode_rich(rules, state, work, first, lanes)
        if player.plugin != NO_PLUGIN:
            hand = state.hand[state.actor]
            for lane in range(lanes):
                cards = work.cards[first + lane]
                user_features(player.plugin, work, lane, hand, cards, state.discards)
        if player.overlook > 0.0:
            _overlook(player, work)
    return int(lanes)
