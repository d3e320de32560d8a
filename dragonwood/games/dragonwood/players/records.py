"""Players as compiled code sees them."""

from typing import NamedTuple

from dragonwood.games.dragonwood.engine.records import EMPTY, NEEDS, Choice
from dragonwood.games.dragonwood.rules.rule_set import MOST_DICE
from dragonwood.jit.decorators import Array, record_dtype

PLAYER_KINDS = ("ev", "network", "random", "thumb", "greedy", "shooter", "rollout", "mcts")
RULE_BOT, NETWORK, RANDOM, THUMB, GREEDY, SHOOTER, ROLLOUT, MCTS = range(len(PLAYER_KINDS))
MENUS = ("compact", "full", "rich")
SIZES, EXACT_CARDS, EVERYTHING = range(len(MENUS))

PLAYER = record_dtype(
    kind="i4",
    ignored="i4",  # a Dragonwood card that it never attacks, or EMPTY
    reach=("i2", MOST_DICE + 1),  # by dice: the highest need that a bot goes for
    reach_in_each_slot=("i8", MOST_DICE + 1),
    # Networks:
    menu="i4",
    first_node="i4",
    end_node="i4",
    estimator="i4",  # a quicker player with nearly the same scores, or itself, by index
    first_sums="i4",
    end_sums="i4",
    first_panel="i4",
    end_panel="i4",
    plugin="i4",
    winnable_only="?",
    reads="i8",  # the set of features.parts that it needs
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
    bot_model="i4",  # or those of them that seem to be rule bots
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
TREE_NODE = record_dtype(  # a move under search, and its place in a tree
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
    card_sums: Array
    panels: Array
    known: Array  # one PRECOMPUTED record
    learned: Array  # one search.records.LEARNED record
    trials: Array
    tree: Array
