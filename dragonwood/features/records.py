"""The options on offer and their inputs, as compiled code holds them."""

from typing import Any

import numpy as np

from dragonwood.features.catalog import FIRST_NODE, HAND_MEASURES, MOST_NODES
from dragonwood.game.engine.hands import SET_BUFFER
from dragonwood.game.engine.records import EMPTY, KINDS, NEEDS, PASS, Choice, choice
from dragonwood.game.rules import LARGEST_HAND, MOST_DICE, MOST_SEATS, MOST_SLOTS
from dragonwood.jit.decorators import Record, inlined, record_dtype
from dragonwood.jit.simd import LANES

MOST_OPTIONS = 2048
NO_PLUGIN = -1
HAND_SIZES = LARGEST_HAND + 1

# What encoders need that follows from the rules alone.
PRECOMPUTED = record_dtype(
    sizes=("f8", MOST_DICE + 1),  # features, scaled and clipped: by dice
    value=("f8", (EMPTY + 1, PASS + 1)),  # by Dragonwood card and action
    points=("f8", EMPTY + 1),
    grants=("f8", (EMPTY + 1, KINDS)),
    card_rows=("i8", EMPTY + 1),  # the row of the feature named after a card, or 0
    rival_odds=("f8", (HAND_SIZES, KINDS, NEEDS)),
)


def work_dtype(lanes: int) -> np.dtype[Any]:
    return record_dtype(
        values=("f8", (FIRST_NODE + MOST_NODES, lanes)),  # inputs, then nodes; a lane an option
        # The options on offer:
        count="i8",
        action=("i1", MOST_OPTIONS),
        slot=("i1", MOST_OPTIONS),
        one_use=("i1", MOST_OPTIONS),
        card_count=("i1", MOST_OPTIONS),
        cards=("i8", MOST_OPTIONS),
        score=("f8", MOST_OPTIONS),
        sets=("i8", SET_BUFFER),
        sizes=("i8", MOST_SLOTS),  # by slot, the set of attack sizes to offer
        overlooking="u8",
        seated=("i8", MOST_SEATS),  # who is in each seat, by index
        # The position, as the rich features need it:
        needs=("i8", (MOST_SLOTS, KINDS)),
        rerolls=("i8", MOST_SLOTS),
        worth=("f8", MOST_SLOTS),
        threat=("f8", MOST_SLOTS),
        race=("f8", MOST_SLOTS),
        lead_gain=("f8", MOST_SLOTS),
        ending=("f8", MOST_SLOTS),
        # A hand's measures, for the whole hand and for the cards that an option keeps:
        measures=("f8", (2, HAND_MEASURES)),
        best_prospects=("f8", (2, 2)),
        best_prospect_slot=("i8", 2),
        chance_after_draw=("f8", (2, MOST_SLOTS)),
        draw_gain=("f8", 2),
        measured_cards="i8",
    )


WORK = work_dtype(LANES)


def new_work() -> Record:
    """Scratch space for one thread, aligned so that no vector straddles two cache lines."""
    line = 64
    memory = np.zeros(WORK.itemsize + line, np.uint8)
    start = -memory.ctypes.data % line
    return memory[start : start + WORK.itemsize].view(WORK)[0]


@inlined
def offer(work: Record, action: int, slot: int, one_use: int, size: int, cards: int) -> None:
    index = work.count
    work.action[index], work.slot[index], work.one_use[index] = action, slot, one_use
    work.card_count[index], work.cards[index] = size, cards
    work.count = index + 1


@inlined
def option(work: Record, index: int) -> Choice:
    return choice(work.action[index], work.slot[index], work.one_use[index], work.cards[index])
