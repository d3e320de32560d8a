"""What search players share: imagined games, and the moves worth imagining."""

import math

from dragonwood.compiling.decorators import Record, compiled, inlined
from dragonwood.game.dealing import redeal_unseen
from dragonwood.game.engine import play
from dragonwood.game.layout import OVER, SPELL, Choice, choice
from dragonwood.game.scores import standing
from dragonwood.game.streams import Word
from dragonwood.players.layout import EVERYTHING, NETWORK, Table
from dragonwood.players.menus import list_decisions
from dragonwood.players.network_play import score_options
from dragonwood.players.reflex import reflex_move


@compiled
def imagine(rules: Record, state: Record, table: Table, key: Word) -> None:
    """Makes `table.trials[0]` a game that the actor could not tell from this one."""
    table.trials[0] = state
    redeal_unseen(rules, table.trials[0], state.actor, key)


@compiled
def play_on(
    rules: Record, seat: int, player: Record, table: Table, work: Record, to_the_end: bool
) -> None:
    """Plays the imagined game to its end, or else until `seat` must choose."""
    trial = table.trials[0]
    while trial.phase != OVER and (to_the_end or trial.actor != seat):
        mover = table.players[player.guide if trial.actor == seat else player.model]
        play(rules, trial, reflex_move(rules, trial, mover, table, work))


@inlined
def result(rules: Record, state: Record, seat: int) -> float:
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
def plant(table: Table, index: int, move: Choice) -> None:
    """Starts a fresh tally for `move`."""
    branch = table.tree[index]
    branch.action, branch.slot, branch.one_use, branch.cards = move
    branch.total = branch.squares = 0.0
    branch.visits = branch.offered = branch.first_child = branch.next_sibling = 0


@inlined
def planted(table: Table, index: int) -> Choice:
    branch = table.tree[index]
    return choice(branch.action, branch.slot, branch.one_use, branch.cards)
