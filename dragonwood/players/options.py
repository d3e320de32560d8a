"""Listing the options that a player chooses among."""

from dragonwood.features.records import MOST_OPTIONS, offer, put_option
from dragonwood.game.engine.hands import MOST_SETS, largest_attacks, list_sets
from dragonwood.game.engine.legal_moves import one_use_held
from dragonwood.game.engine.play import added_dice, can_reroll, need
from dragonwood.game.engine.reachable_attacks import by_kind
from dragonwood.game.engine.records import (
    DRAGON,
    EMPTY,
    KIND_BITS,
    KINDS,
    NEED_ZERO,
    NEEDS,
    NOT_ENDING,
    OUT_OF_REACH,
    RELOAD,
    SPELL,
    SPELL_CARDS,
    TURN,
    WITH_WILD,
    Choice,
)
from dragonwood.game.rules import MOST_DICE
from dragonwood.jit.bits import bit, count, lowest, without_lowest
from dragonwood.jit.decorators import Record, compiled, inlined
from dragonwood.players.card_choice import cheapest_cards, cheapest_spell_or_wild, spare_card_action

ALL_LISTED = -1
_SLOT_STRIDE = 32
_LONE = 0b11  # the sizes 0 and 1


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
def _sensible_sizes(rules: Record, state: Record, card: int, one_use: int) -> int:
    """A set of sizes for each kind, packed by `by_kind`."""
    seat, last_turn = state.actor, int(state.turns_left != NOT_ENDING)
    by_need = rules.sensible_sizes[one_use, last_turn, can_reroll(rules, state, seat, card)]
    sizes, easiest = 0, OUT_OF_REACH * NEEDS
    for kind in range(KINDS):
        needed = need(rules, state, seat, card, kind)
        sizes |= by_need[NEED_ZERO + needed] * bit(kind * KIND_BITS)
        easiest = min(easiest, needed << 2 | kind)
    if rules.narrow_menu:
        return sizes
    # A lone card is any kind of attack, so only the easiest is listed.
    return sizes & ~(by_kind(_LONE, _LONE, _LONE) ^ _LONE * bit((easiest & 3) * KIND_BITS))


@inlined
def _sizes_in_hand(rules: Record, hand: int, one_use: int) -> int:
    strike, stomp, scream = largest_attacks(rules, hand)
    wild, most = one_use & WITH_WILD != 0, rules.most_dice - added_dice(one_use)
    return by_kind(
        _sizes_up_to(min(count(hand) if wild else strike, most)),
        _sizes_up_to(min(stomp, most)),
        _sizes_up_to(min(scream, most)),
    ) & ~(0 if wild else by_kind(1, 1, 1))


@inlined
def _list_attacks_with(
    rules: Record, state: Record, one_use: int, sensible: bool, with_cards: bool, work: Record
) -> None:
    hand, wanted, listed = state.hand[state.actor], 0, work.count
    for slot in range(rules.slots):
        card = state.landscape[slot]
        sizes = _sensible_sizes(rules, state, card, one_use) if sensible else -1
        work.sizes[slot] = sizes = sizes * (rules.helped[card] if one_use else int(card != EMPTY))
        wanted |= sizes
    wanted &= _sizes_in_hand(rules, hand, one_use)
    while wanted:
        attack, wanted = lowest(wanted), without_lowest(wanted)
        kind, size, cards = attack // KIND_BITS, attack % KIND_BITS, 0
        if one_use & WITH_WILD:
            cards = cheapest_spell_or_wild(rules, hand, kind, size, work.sets)
            if cards < 0:
                wanted &= -bit((kind + 1) * KIND_BITS)
                continue
        elif with_cards:
            cards = cheapest_cards(rules, hand, kind, size)
        for slot in range(rules.slots):
            put_option(work, listed, kind, slot, one_use, size, cards)
            listed += work.sizes[slot] >> attack & 1  # writing over it spares a branch
    work.count = listed


@compiled
def _list_special_attacks(rules: Record, state: Record, sensible: bool, work: Record) -> None:
    """Those with one-use cards, then the Dragon Spell."""
    held = one_use_held(state)
    for one_use in range(1, held + 1):
        if one_use & ~held == 0:
            _list_attacks_with(rules, state, one_use, sensible, True, work)
    if rules.dragon_spell:
        hand, cards = state.hand[state.actor], 0
        for slot in range(rules.slots):
            if rules.kind[state.landscape[slot]] == DRAGON:
                cards = cards or cheapest_spell_or_wild(rules, hand, SPELL, SPELL_CARDS, work.sets)
                if cards > 0:
                    offer(work, SPELL, slot, 0, SPELL_CARDS, cards)


@compiled
def list_moves(
    rules: Record, state: Record, sensible: bool, with_cards: bool, work: Record
) -> None:
    """`list_decisions`. Without `with_cards`, an ordinary attack's cards are left at 0."""
    hand = state.hand[state.actor]
    work.count = 0
    if state.phase != TURN:
        action = spare_card_action(state)
        work.count = count(hand)
        for index in range(count(hand)):
            put_option(work, index, action, 0, 0, 1, hand & -hand)
            hand = without_lowest(hand)
        return
    offer(work, RELOAD, 0, 0, 0, 0)
    _list_attacks_with(rules, state, 0, sensible, with_cards, work)
    if rules.has_one_use or rules.dragon_spell:
        _list_special_attacks(rules, state, sensible, work)


@inlined
def list_decisions(rules: Record, state: Record, sensible: bool, work: Record) -> None:
    """Every sort of move in any phase, attacks with their least useful cards; the reload first.

    With `sensible`, long shots and needlessly costly attacks are left out.
    """
    list_moves(rules, state, sensible, True, work)


@compiled
def list_card_choices(rules: Record, state: Record, attack: Choice, work: Record) -> None:
    """`attack` first, then the same attack with every other set of cards."""
    hand, size, wild = state.hand[state.actor], count(attack.cards), attack.one_use & WITH_WILD != 0
    work.count = 0
    offer(work, attack.action, attack.slot, attack.one_use, size, attack.cards)
    for index in range(list_sets(rules, hand, attack.action, size, wild, work.sets)):
        if work.sets[index] != attack.cards:
            offer(work, attack.action, attack.slot, attack.one_use, size, work.sets[index])
