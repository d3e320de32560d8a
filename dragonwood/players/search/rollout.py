"""Rollouts: leave the guide's move only for one that does clearly better on the same re-deals."""

import math

from dragonwood.features.records import option
from dragonwood.features.rich_position import draws_to_come
from dragonwood.game.engine.play import step, turns_played
from dragonwood.game.engine.records import SPELL, Choice
from dragonwood.game.engine.rng import Word, choice_bits, split_key
from dragonwood.jit.bits import count
from dragonwood.jit.decorators import Record, compiled, inlined
from dragonwood.players.dispatch_no_search import any_reflex_move
from dragonwood.players.records import Table
from dragonwood.players.search.determinize import (
    determinize,
    game_value,
    new_node,
    node_move,
    play_out,
    shortlist,
)

SAMPLES_PER_ROUND = 24
HOPELESS = 0.75  # standard errors behind the guide's move, at which a rival is dropped
REDEAL = 4  # about what it costs to imagine a game, in turns


@compiled
def try_move(
    rules: Record,
    state: Record,
    move: Choice,
    player: Record,
    table: Table,
    work: Record,
    key: Word,
) -> None:
    """Leaves in `table.trials[0]` one way that the game could end after `move`."""
    determinize(rules, state, table, key)
    step(rules, table.trials[0], move)
    play_out(rules, state.actor, player, table, work, True)


@inlined
def _same_sort(a: Choice, b: Choice) -> bool:
    same_cards = count(a.cards) == count(b.cards) if a.action <= SPELL else a.cards == b.cards
    return a.action == b.action and a.slot == b.slot and a.one_use == b.one_use and same_cards


@inlined
def _gain(rival: Record, errors: float) -> float:
    """Its mean lead over the guide's move, shifted by some standard errors."""
    mean = rival.total / rival.visits
    spread = max(0.0, rival.squares / rival.visits - mean * mean)
    return float(mean + errors * math.sqrt(spread / max(1, rival.visits - 1)))


@compiled
def rollout_move(
    rules: Record, state: Record, player: Record, table: Table, work: Record
) -> Choice:
    usual = any_reflex_move(rules, state, table.players[player.guide], table, work)
    if draws_to_come(rules, state) > player.from_draws and state.dragons_left != 1:
        return usual  # early games are long to play out, and say least about one move
    shortlist(rules, state, player, table, work)
    rivals = 0
    for index in range(work.count):
        if not _same_sort(option(work, index), usual):
            new_node(table, rivals, option(work, index))
            rivals += 1
    key, seat, trial = choice_bits(state), state.actor, table.trials[0]
    samples = games = turns = 0
    so_far = turns_played(rules, state)
    while rivals and games + rivals + 1 <= player.budget and turns < player.turns:
        try_move(rules, state, usual, player, table, work, split_key(key, samples))
        to_beat = game_value(rules, trial, seat)
        turns += (rivals + 1) * (turns_played(rules, trial) - so_far + REDEAL)
        for index in range(rivals):
            try_move(
                rules, state, node_move(table, index), player, table, work, split_key(key, samples)
            )
            rival, lead = table.tree[index], game_value(rules, trial, seat) - to_beat
            rival.visits += 1
            rival.total += lead
            rival.squares += lead * lead
        samples, games = samples + 1, games + rivals + 1
        if samples % SAMPLES_PER_ROUND == 0:
            for index in range(rivals - 1, -1, -1):
                if _gain(table.tree[index], HOPELESS) <= 0.0:
                    rivals -= 1
                    table.tree[index] = table.tree[rivals]
    move, best = usual, 0.0
    for index in range(rivals if samples > 1 else 0):
        gain = _gain(table.tree[index], -player.caution)
        if gain > best:
            move, best = node_move(table, index), gain
    return move
