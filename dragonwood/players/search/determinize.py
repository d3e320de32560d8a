"""What search players share: imagined games, and the moves worth imagining."""

import math

from dragonwood.game.engine.dealing import redeal_unseen
from dragonwood.game.engine.play import play
from dragonwood.game.engine.records import OVER, SPELL, Choice, choice
from dragonwood.game.engine.rng import Word
from dragonwood.game.engine.scores import standing
from dragonwood.jit.decorators import Record, compiled, inlined
from dragonwood.players.dispatch_no_search import reflex_move
from dragonwood.players.network_player import score_options
from dragonwood.players.options import list_decisions
from dragonwood.players.records import EVERYTHING, NETWORK, Table


@compiled
def determinize(rules: Record, state: Record, table: Table, key: Word) -> None:
    """Makes `table.trials[0]` a game that the actor could not tell from this one."""
    table.trials[0] = state
    redeal_unseen(rules, table.trials[0], state.actor, key)


@compiled
def play_out(
    rules: Record, seat: int, player: Record, table: Table, work: Record, to_the_end: bool
) -> None:
    """Plays the imagined game to its end, or else until `seat` must choose."""
    trial = table.trials[0]
    while trial.phase != OVER and (to_the_end or trial.actor != seat):
        mover = table.players[player.guide if trial.actor == seat else player.model]
        play(rules, trial, reflex_move(rules, trial, mover, table, work))


@inlined
def game_value(rules: Record, state: Record, seat: int) -> float:
    """From 0 to 1: half the win, and half a smooth curve of the lead, which is less noisy."""
    own, rival, win = standing(rules, state, seat)
    lead = own - rival
    return 0.5 * win + 0.25 + 0.25 * lead / math.sqrt(lead * lead + 16.0)


@inlined
def _swap_options(work: Record, a: int, b: int) -> None:
    work.action[a], work.action[b] = work.action[b], work.action[a]
    work.slot[a], work.slot[b] = work.slot[b], work.slot[a]
    work.one_use[a], work.one_use[b] = work.one_use[b], work.one_use[a]
    work.cards[a], work.cards[b] = work.cards[b], work.cards[a]
    work.score[a], work.score[b] = work.score[b], work.score[a]


@compiled
def list_allowed(
    rules: Record, state: Record, player: Record, sensible: bool, work: Record
) -> None:
    """`list_decisions`, less attacks on the card that the player ignores."""
    list_decisions(rules, state, sensible, work)
    kept = 0
    for index in range(work.count):
        if work.action[index] > SPELL or state.landscape[work.slot[index]] != player.ignored:
            work.card_count[kept] = work.card_count[index]
            _swap_options(work, kept, index)
            kept += 1
    work.count = kept


@compiled
def shortlist(rules: Record, state: Record, player: Record, table: Table, work: Record) -> None:
    """The sensible moves. A rich network as guide keeps only its favourites, the best first."""
    list_allowed(rules, state, player, True, work)
    guide = table.players[player.guide]
    if guide.kind != NETWORK or guide.menu != EVERYTHING or work.count == 1:
        return
    score_options(rules, state, guide, table, work, True)
    for place in range(min(work.count, player.width)):
        for index in range(place + 1, work.count):
            if work.score[index] > work.score[place]:
                _swap_options(work, place, index)
    work.count = min(work.count, player.width)


@inlined
def new_node(table: Table, index: int, move: Choice) -> None:
    """Starts a fresh tally for `move`."""
    node = table.tree[index]
    node.action, node.slot, node.one_use, node.cards = move
    node.total = node.squares = 0.0
    node.visits = node.offered = node.first_child = node.next_sibling = 0


@inlined
def node_move(table: Table, index: int) -> Choice:
    node = table.tree[index]
    return choice(node.action, node.slot, node.one_use, node.cards)
