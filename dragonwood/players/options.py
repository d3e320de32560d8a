"""Listing the options that a player chooses among."""

from dragonwood.features.records import MOST_OPTIONS, offer
from dragonwood.game.engine.hands import MOST_SETS, largest_attacks, list_sets
from dragonwood.game.engine.legal_moves import one_use_held
from dragonwood.game.engine.play import added_dice, can_reroll, need
from dragonwood.game.engine.records import (
    CERTAIN,
    DRAGON,
    EMPTY,
    KINDS,
    NEED_ZERO,
    NEEDS,
    NOT_ENDING,
    OUT_OF_REACH,
    PLAUSIBLE,
    POSSIBLE,
    RELOAD,
    SPELL,
    SPELL_CARDS,
    STRIKE,
    TURN,
    WITH_BOOST,
    WITH_WILD,
    Choice,
)
from dragonwood.game.rules import MOST_DICE
from dragonwood.jit.bits import bit, count, lowest, without_lowest
from dragonwood.jit.decorators import Record, compiled, inlined
from dragonwood.players.card_choice import cheapest_cards, cheapest_spell_or_wild, spare_card_action

ALL_LISTED = -1
_SLOT_STRIDE = 32


@inlined
def _sizes(rules: Record, state: Record, slot: int, kind: int, winnable_only: bool) -> int:
    needed = NEED_ZERO + need(rules, state, state.actor, state.landscape[slot], kind)
    return int(rules.sizes_for[int(winnable_only), needed])


@inlined
def list_sizes(rules: Record, state: Record, winnable_only: bool, work: Record) -> None:
    """Each target, kind and size, in the rule bot's order, with the cards left open."""
    largest = largest_attacks(rules, state.hand[state.actor])
    listed = in_hand = 0
    for kind in range(KINDS):
        in_hand |= (bit(largest[kind]) - 1) * (1 + bit(_SLOT_STRIDE)) << kind * MOST_DICE
    # Two slots' options are gathered as one set first, which spares a branch for each kind.
    for first_slot in range(0, rules.slots, 2):
        options = 0
        for place in range(2):
            for kind in range(KINDS):
                sizes = _sizes(rules, state, first_slot + place, kind, winnable_only)
                options |= sizes * bit(place * _SLOT_STRIDE + kind * MOST_DICE)
        options &= in_hand
        while options:
            member = lowest(options)
            options = without_lowest(options)
            work.action[listed] = member % _SLOT_STRIDE // MOST_DICE
            work.slot[listed] = first_slot + member // _SLOT_STRIDE
            work.card_count[listed] = member % MOST_DICE + 1
            work.one_use[listed] = 0
            listed += 1
    work.count = listed


@compiled
def list_exact(rules: Record, state: Record, winnable_only: bool, work: Record, start: int) -> int:
    """Each attack with its exact cards, as many as fit. Returns the `start` of the rest."""
    hand = state.hand[state.actor]
    largest = largest_attacks(rules, hand)
    work.count = group = 0
    for slot in range(rules.slots):
        for kind in range(KINDS):
            sizes = _sizes(rules, state, slot, kind, winnable_only) & bit(largest[kind]) - 1
            while sizes:
                size, sizes = lowest(sizes) + 1, without_lowest(sizes)
                if work.count > MOST_OPTIONS - MOST_SETS:
                    return group
                if group >= start:
                    for index in range(list_sets(rules, hand, kind, size, False, work.sets)):
                        offer(work, kind, slot, 0, size, work.sets[index])
                group += 1
    return ALL_LISTED


@inlined
def _sizes_up_to(most: int) -> int:
    return bit(max(0, most + 1)) - 1


@inlined
def _easiest_kind(rules: Record, state: Record, card: int) -> int:
    ranked = OUT_OF_REACH * NEEDS
    for kind in range(KINDS):
        ranked = min(ranked, need(rules, state, state.actor, card, kind) << 2 | kind)
    return ranked & 3


@inlined
def _sensible_sizes(rules: Record, state: Record, card: int, kind: int, one_use: int) -> int:
    """Not long shots before the last turn, nor attacks that a cheaper one equals."""
    extra, reroll = added_dice(one_use), can_reroll(rules, state, state.actor, card)
    plain_need = NEED_ZERO + need(rules, state, state.actor, card, kind)
    dice_for = rules.dice_for[reroll, plain_need - (rules.boost if one_use & WITH_BOOST else 0)]
    fewest = dice_for[PLAUSIBLE if state.turns_left == NOT_ENDING else POSSIBLE] - extra
    most = max(1, dice_for[CERTAIN] - extra)
    if one_use:
        most = min(most, rules.dice_for[reroll, plain_need, CERTAIN] - 1)
    # A lone card is any kind of attack.
    if fewest <= 1 and not rules.narrow_menu and kind != _easiest_kind(rules, state, card):
        fewest = 2
    return _sizes_up_to(most) & ~_sizes_up_to(fewest - 1)


@inlined
def _list_attacks_with(
    rules: Record, state: Record, one_use: int, sensible: bool, work: Record
) -> None:
    hand = state.hand[state.actor]
    largest = largest_attacks(rules, hand)
    wild = one_use & WITH_WILD != 0
    for kind in range(KINDS):
        sizes = 0
        for slot in range(rules.slots):
            card = state.landscape[slot]
            allowed = rules.helped[card] if one_use else card != EMPTY
            wanted = _sensible_sizes(rules, state, card, kind, one_use) if sensible else -1
            work.sizes[slot] = wanted if allowed else 0
            sizes |= work.sizes[slot]
        most = count(hand) if wild and kind == STRIKE else largest[kind]
        sizes &= _sizes_up_to(min(most, rules.most_dice - added_dice(one_use))) - (not wild)
        while sizes:
            size, sizes = lowest(sizes), without_lowest(sizes)
            if wild:
                cards = cheapest_spell_or_wild(rules, hand, kind, size, work.sets)
                if cards < 0:
                    break
            else:
                cards = cheapest_cards(rules, hand, kind, size)
            for slot in range(rules.slots):
                offer(work, kind, slot, one_use, size, cards)
                work.count -= ~work.sizes[slot] >> size & 1  # taking it back spares a branch


@compiled
def list_decisions(rules: Record, state: Record, sensible: bool, work: Record) -> None:
    """Every sort of move in any phase, attacks with their least useful cards; the reload first.

    With `sensible`, long shots and needlessly costly attacks are left out.
    """
    hand = state.hand[state.actor]
    work.count = 0
    if state.phase != TURN:
        while hand:
            offer(work, spare_card_action(state), 0, 0, 1, bit(lowest(hand)))
            hand = without_lowest(hand)
        return
    offer(work, RELOAD, 0, 0, 0, 0)
    held = one_use_held(state)
    for one_use in range(held + 1):
        if one_use & ~held == 0:
            _list_attacks_with(rules, state, one_use, sensible, work)
    if rules.dragon_spell:
        cards = cheapest_spell_or_wild(rules, hand, SPELL, SPELL_CARDS, work.sets)
        for slot in range(rules.slots):
            if cards > 0 and rules.kind[state.landscape[slot]] == DRAGON:
                offer(work, SPELL, slot, 0, SPELL_CARDS, cards)


@compiled
def list_card_choices(rules: Record, state: Record, attack: Choice, work: Record) -> None:
    """`attack` first, then the same attack with every other set of cards."""
    hand, size, wild = state.hand[state.actor], count(attack.cards), attack.one_use & WITH_WILD != 0
    work.count = 0
    offer(work, attack.action, attack.slot, attack.one_use, size, attack.cards)
    for index in range(list_sets(rules, hand, attack.action, size, wild, work.sets)):
        if work.sets[index] != attack.cards:
            offer(work, attack.action, attack.slot, attack.one_use, size, work.sets[index])
