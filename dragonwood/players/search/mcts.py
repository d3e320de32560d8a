"""UCT over one player's information sets.

The tree holds that player's own choices. Every visit deals the unseen cards afresh, and the rivals
are played by the model, so a node stands for all the games that the same choices could lead to.
"""

import math

from dragonwood.features.records import option
from dragonwood.game.engine.play import step
from dragonwood.game.engine.records import OVER, SPELL, Choice, choice
from dragonwood.game.engine.rng import choice_bits, split_key
from dragonwood.jit.bits import count
from dragonwood.jit.decorators import Record, compiled, inlined
from dragonwood.players.records import Table
from dragonwood.players.search.determinize import (
    determinize,
    game_value,
    new_node,
    node_move,
    play_out,
    shortlist,
)

ROOT = NONE = 0


@inlined
def _label(state: Record, move: Choice) -> Choice:
    """An attack by its target and size, which mean the same in any deal."""
    if move.action > SPELL:
        return move
    return choice(move.action, state.landscape[move.slot], move.one_use, count(move.cards))


@inlined
def _child(table: Table, parent: int, label: Choice) -> int:
    child = table.tree[parent].first_child
    while child != NONE and node_move(table, child) != label:
        child = table.tree[child].next_sibling
    return int(child)


@compiled
def _select(node: int, player: Record, table: Table, work: Record) -> tuple[int, int]:
    """The option to follow and its node: an untried one, with NONE, or else the best by UCB."""
    best, best_child, best_bound = 0, NONE, -math.inf
    for index in range(work.count):
        child = _child(table, node, _label(table.trials[0], option(work, index)))
        bound = math.inf
        if child != NONE:
            known = table.tree[child]
            known.offered += 1
            doubt = math.sqrt(math.log(known.offered) / known.visits)
            bound = known.total / known.visits + player.exploration * doubt
        if bound > best_bound:
            best, best_child, best_bound = index, child, bound
    return best, best_child


@compiled
def _visit(rules: Record, player: Record, table: Table, work: Record, fresh: int) -> None:
    """Walks down the tree, adds the node `fresh`, plays on to the end and records the result."""
    tree, trial = table.tree, table.trials[0]
    seat, node = trial.actor, ROOT
    while trial.phase != OVER and node != fresh:
        shortlist(rules, trial, player, table, work)
        index, child = _select(node, player, table, work)
        if child == NONE:
            child = fresh
            new_node(table, child, _label(trial, option(work, index)))
            tree[child].parent, tree[child].offered = node, 1
            tree[child].next_sibling, tree[node].first_child = tree[node].first_child, child
        node = child
        step(rules, trial, option(work, index))
        play_out(rules, seat, player, table, work, node == fresh)
    value = game_value(rules, trial, seat)
    while node != ROOT:
        tree[node].visits += 1
        tree[node].total += value
        node = tree[node].parent


@compiled
def mcts_move(rules: Record, state: Record, player: Record, table: Table, work: Record) -> Choice:
    key = choice_bits(state)
    shortlist(rules, state, player, table, work)
    if work.count == 1:
        return option(work, 0)
    table.tree[ROOT].first_child = NONE
    for visit in range(player.budget):
        determinize(rules, state, table, split_key(key, visit))
        _visit(rules, player, table, work, visit + 1)
    shortlist(rules, state, player, table, work)
    best, most = 0, 0.0
    for index in range(work.count):
        child = _child(table, ROOT, _label(state, option(work, index)))
        if child != NONE and table.tree[child].visits + table.tree[child].total > most:
            best, most = index, table.tree[child].visits + table.tree[child].total
    return option(work, best)
