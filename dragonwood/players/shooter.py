"""Random shooting: try many random plans, and play the first move of the best.

It reads nothing but the list of legal moves, the score and the size of its hand.
"""

import math

from dragonwood.compiling.bits import count
from dragonwood.compiling.decorators import Record, compiled
from dragonwood.game.engine import step
from dragonwood.game.layout import OVER, TURN, Choice
from dragonwood.game.scores import standing
from dragonwood.game.streams import Word, below, branch, whim
from dragonwood.players.imagining import imagine, list_allowed, play_on
from dragonwood.players.layout import Table, option

CARD_IN_HAND = 0.5  # points; without it a plan throws away whatever it does not need


@compiled
def _planned(rules: Record, state: Record, player: Record, work: Record, gene: Word) -> Choice:
    """The move that a gene stands for here. Half of all genes reload, which is listed first."""
    list_allowed(rules, state, player, False, work)
    reloads = state.phase == TURN and below(branch(gene, 0), 2) == 0
    return option(work, 0 if reloads else below(gene, work.count))


@compiled
def shooter_move(
    rules: Record, state: Record, player: Record, table: Table, work: Record
) -> Choice:
    plans, deals, seat, trial = whim(state), whim(state), state.actor, table.trials[0]
    best_plan, best_total = 0, -math.inf
    for plan in range(max(1, player.budget // player.width)):
        total = 0.0
        for sample in range(player.width):
            imagine(rules, state, table, branch(deals, sample))
            for position in range(player.horizon):
                if trial.phase != OVER:
                    gene = branch(branch(plans, plan), position)
                    step(rules, trial, _planned(rules, trial, player, work, gene))
                    play_on(rules, seat, player, table, work, False)
            own, rival, _ = standing(rules, trial, seat)
            total += own - rival + CARD_IN_HAND * count(trial.hand[seat])
        if total > best_total:
            best_plan, best_total = plan, total
    return _planned(rules, state, player, work, branch(branch(plans, best_plan), 0))
