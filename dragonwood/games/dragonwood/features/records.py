"""The options on offer and their inputs, as compiled code holds them."""

from typing import Any

import numpy as np

from dragonwood.games.dragonwood.engine.records import (
    EMPTY,
    KINDS,
    NEEDS,
    SPELL,
    SPELL_DICE,
    WITH_EXTRA_DIE,
    WITH_WILD,
    Choice,
    choice,
)
from dragonwood.games.dragonwood.features.catalog import FIRST_NODE, HAND_MEASURES, POTENTIALS
from dragonwood.games.dragonwood.rules.rule_set import (
    LARGEST_HAND,
    MOST_DICE,
    MOST_SEATS,
    MOST_SLOTS,
)
from dragonwood.jit.decorators import Array, Record, inlined, record_dtype
from dragonwood.jit.simd import (
    LANES,
    Lanes,
    count_each,
    if_equal,
    if_less,
    load_from,
    pick,
    store_from,
)
from dragonwood.networks.genes import MOST_NODES

# More than the sets of a hand of 12, of every kind and size. Arrays 4096 bytes apart would slow
# each other.
MOST_OPTIONS = 4032
NO_PLUGIN = -1
HAND_SIZES = LARGEST_HAND + 1
# More measures of a hand. Its PROSPECT is the best of all slots: which that is, the runner-up, and
# the best without another card.
BEST_SLOT, SECOND_PROSPECT, PROSPECT_NOW, FIRST_POTENTIAL = range(HAND_MEASURES, HAND_MEASURES + 4)
MEASURES = FIRST_POTENTIAL + POTENTIALS

# What encoders need that follows from the rules alone.
PRECOMPUTED = record_dtype(
    chances=("f8", 2 * NEEDS * MOST_DICE),  # by re-roll, need and dice - 1
    # By Dragonwood card:
    facts=("i8", EMPTY + 1),  # see card_facts
    needs=("i8", EMPTY + 1),  # NEED_ZERO + its value, KIND_BITS to each kind and to the Spell
    bonuses=("i8", EMPTY + 1),
    lasting_worth=("f8", EMPTY + 1),  # of its modifiers and ability over a whole game, in points
    safety=("f8", (HAND_SIZES, KINDS, NEEDS)),  # the chance that one rival leaves a card
)


def work_dtype(lanes: int, nodes: int = MOST_NODES, options: int = MOST_OPTIONS) -> np.dtype[Any]:
    """Room for so many nodes and options on offer; by default the most possible."""
    return record_dtype(
        values=("f8", (FIRST_NODE + nodes, lanes)),  # inputs, then nodes; a lane an option
        position_sums=("f8", nodes + LANES),  # see card_sums and panels
        # The hands that options keep, a lane each; see rich_hand:
        measures=("f8", MEASURES * lanes),
        after_draw=("f8", (MOST_SLOTS, lanes)),  # its best chance, after one draw
        given_up=("i8", lanes),
        # The landscape, by slot:
        facts=("i8", MOST_SLOTS),
        needs=("i8", MOST_SLOTS),  # the actor's, packed as in PRECOMPUTED; NEEDS more to re-roll
        worth=("f8", MOST_SLOTS),
        threat=("f8", MOST_SLOTS),
        prize=("f8", MOST_SLOTS),  # its worth, if no rival takes it first
        lead_gain=("f8", MOST_SLOTS),
        ending=("f8", MOST_SLOTS),
        win_after=("f8", MOST_SLOTS),  # this and the next four are for race.py
        bonus_gain=("f8", MOST_SLOTS),
        standing_gain=("f8", MOST_SLOTS),
        block=("f8", MOST_SLOTS),
        next_threat=("f8", MOST_SLOTS),
        whole_after_draw=("f8", MOST_SLOTS),  # for the whole hand
        sizes=("i8", MOST_SLOTS),  # the set of attack sizes to offer
        # The options on offer:
        action=("i1", options),
        slot=("i1", options),
        one_use=("i1", options),
        card_count=("i1", options),
        measured_in=("i1", options),  # the lane of the hand that it keeps
        cards=("i8", options),
        score=("f8", options),
        sets=("i8", options),
        # What is never read as a vector comes last, so that all above stays aligned.
        count="i8",  # of options
        first_measured="i8",  # option
        end_measured="i8",
        first_set=("i8", (KINDS, MOST_DICE + 1)),  # in `sets`, by kind and size - 1
        overlooking="u8",
        seated=("i8", MOST_SEATS),  # who is in each seat, by index
        race="f8",
        forecast=("f8", MOST_SEATS),  # this and the next are by seats on from the actor's
        creature_odds=("f8", MOST_SEATS),
        names_shown="i8",  # the set of the landscape's inputs that are not zero
        whole_hand=("f8", MEASURES),
        whole_hand_parts="i8",  # those measured so far in this position
    )


WORK = work_dtype(LANES)


def aligned_zeros(kind: np.dtype[Any]) -> Array:
    """One record, placed so that no vector straddles two cache lines."""
    line = 64
    memory = np.zeros(kind.itemsize + line, np.uint8)
    start = -memory.ctypes.data % line
    return memory[start : start + kind.itemsize].view(kind)


def new_work() -> Record:
    """Scratch space for one thread."""
    return aligned_zeros(WORK)[0]


@inlined
def put_option(
    work: Record, index: int, action: int, slot: int, one_use: int, size: int, cards: int
) -> None:
    """Writes an option at `index` in the list."""
    work.action[index], work.slot[index], work.one_use[index] = action, slot, one_use
    work.card_count[index], work.cards[index] = size, cards


@inlined
def put_sizes(work: Record, first: int, kind: int, slot: int, size: Lanes) -> None:
    """An ordinary attack for each lane, with its cards left open."""
    store_from(work.action, first, kind)
    store_from(work.slot, first, slot)
    store_from(work.one_use, first, 0)
    store_from(work.card_count, first, size)


@inlined
def offer(work: Record, action: int, slot: int, one_use: int, size: int, cards: int) -> None:
    """Adds an option to the end of the list."""
    put_option(work, work.count, action, slot, one_use, size, cards)
    work.count += 1


@inlined
def move_option(work: Record, source: int, target: int) -> None:
    """Copies an option and its score to another place in the list."""
    work.action[target], work.slot[target] = work.action[source], work.slot[source]
    work.one_use[target], work.cards[target] = work.one_use[source], work.cards[source]
    work.card_count[target], work.score[target] = work.card_count[source], work.score[source]


@inlined
def option(work: Record, index: int) -> Choice:
    """The option at `index`, as a Choice."""
    return choice(work.action[index], work.slot[index], work.one_use[index], work.cards[index])


@inlined
def of_target(work: Record, by_slot: Array, first: int) -> Lanes:
    """For each option from `first` on, its target's entry; 0 unless it is an attack."""
    entry = pick(by_slot, 0, load_from(work.slot, first))
    return if_less(SPELL, load_from(work.action, first), 0, entry)


@inlined
def dice_rolled(work: Record, first: int) -> Lanes:
    """How many dice each option rolls, for a vector of options from `first` on."""
    action = load_from(work.action, first)
    added = count_each(load_from(work.one_use, first) & (WITH_EXTRA_DIE | WITH_WILD))
    others = if_equal(action, SPELL, SPELL_DICE, 0)
    return if_less(action, SPELL, load_from(work.card_count, first) + added, others)


@inlined
def note_measure(work: Record, measure: int, value: Lanes) -> None:
    """Keeps a measure of the hand in each lane."""
    store_from(work.measures, measure * work.values.shape[1], value)
