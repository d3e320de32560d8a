"""Players as compiled code sees them, and the scratch space that they think in."""

from typing import Any, NamedTuple

import numpy as np

from dragonwood.compiling.decorators import Array, Record, inlined, record_dtype
from dragonwood.compiling.lanes import LANES
from dragonwood.game.hands import SET_BUFFER
from dragonwood.game.layout import EMPTY, KINDS, NEEDS, PASS, Choice, choice
from dragonwood.game.rules import LARGEST_HAND, MOST_DICE, MOST_SEATS, MOST_SLOTS
from dragonwood.players.features import FIRST_NODE, HAND_MEASURES
from dragonwood.players.network import MOST_NODES

PLAYER_KINDS = ("ev", "network", "random", "thumb", "greedy", "shooter", "rollout", "mcts")
RULE_BOT, NETWORK, RANDOM, THUMB, GREEDY, SHOOTER, ROLLOUT, MCTS = range(len(PLAYER_KINDS))
MENUS = ("compact", "full", "rich")
SIZES, EXACT_CARDS, EVERYTHING = range(len(MENUS))
MOST_OPTIONS = 2048
NO_PLUGIN = -1
HAND_SIZES = LARGEST_HAND + 1

PLAYER = record_dtype(
    kind="i4",
    ignored="i4",  # a Dragonwood card that it never attacks, or EMPTY
    reach=("i2", MOST_DICE + 1),  # by dice: the highest need that a bot goes for
    # Networks:
    menu="i4",
    first_node="i4",
    end_node="i4",
    plugin="i4",
    winnable_only="?",
    reads_cards="?",
    reads_rich="?",
    threshold="f8",
    overlook="f8",
    # Rules of thumb:
    wanted=("i1", EMPTY + 1),
    wanted_decks="i2",
    spare_cards="i2",
    big_hand="i2",
    stretch="i2",
    one_use_points="i2",
    # Search:
    guide="i4",  # the player that suggests moves and plays its seat in imagined games, by index
    model="i4",  # the one that plays the other seats
    budget="i4",
    width="i4",
    horizon="i4",
    from_draws="i4",
    turns="i4",
    caution="f8",
    exploration="f8",
    # The rule bot's best margin, by most cards and need; see rule_bot.margin_table.
    margins=("i4", (MOST_DICE + 1, NEEDS)),
)
# What encoders need that follows from the rules alone.
KNOWN = record_dtype(
    sizes=("f8", MOST_DICE + 1),  # features, scaled and clipped: by dice
    value=("f8", (EMPTY + 1, PASS + 1)),  # by Dragonwood card and action
    points=("f8", EMPTY + 1),
    grants=("f8", (EMPTY + 1, KINDS)),
    card_rows=("i8", EMPTY + 1),  # the row of the feature named after a card, or 0
    rival_odds=("f8", (HAND_SIZES, KINDS, NEEDS)),
)
NODE = record_dtype(
    bias="f8",
    response="f8",
    row="i4",
    first_link="i4",
    end_link="i4",
    activation="i2",
    aggregation="i2",
)
LINK = record_dtype(weight="f8", source="i8")  # `source` is a row of the work table
BRANCH = record_dtype(  # a move under search, and its place in a tree
    **dict.fromkeys(Choice._fields, "i8"),
    total="f8",
    squares="f8",
    visits="i4",
    offered="i4",
    parent="i4",
    first_child="i4",
    next_sibling="i4",
)


class Table(NamedTuple):
    """Everyone who might play, and one thread's room for imagined games."""

    players: Array
    nodes: Array
    links: Array
    known: Array  # one KNOWN record
    trials: Array
    tree: Array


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
