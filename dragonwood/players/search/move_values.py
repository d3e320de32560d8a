"""How each move in one position turns out, over many re-deals of what its player cannot see."""

from collections.abc import Sequence

import numpy as np

from dragonwood.errors import InputError, check_whole
from dragonwood.features.records import new_work
from dragonwood.game.engine.records import Choice
from dragonwood.game.engine.rng import split_key
from dragonwood.game.engine.scores import standing
from dragonwood.game.game import LARGEST_SEED, Game, records_of
from dragonwood.game.moves import Move, to_choice
from dragonwood.jit.decorators import Array, Record, compiled
from dragonwood.players.player import Player
from dragonwood.players.records import Table
from dragonwood.players.roster import pack_players
from dragonwood.players.search.determinize import THE_END
from dragonwood.players.search.rollout import try_move
from dragonwood.plugins.compiling import with_plugins


@compiled
def _sample_wins(
    rules: Record, state: Record, move: Choice, table: Table, work: Record, seed: int, wins: Array
) -> None:
    for sample in range(len(wins)):
        key = split_key(np.uint64(seed), sample)
        try_move(rules, state, move, table.players[0], table, work, key, THE_END)
        wins[sample] = standing(rules, table.trials[0], state.actor)[2]


def win_samples(
    game: Game, moves: Sequence[Move], playout: Player, model: Player, samples: int, seed: int
) -> Array:
    """The actor's share of the win, by move and re-deal. Every move gets the same re-deals.

    After the move, `playout` plays the actor's seat and `model` plays the others.
    """
    check_whole("The seed", seed, 0, LARGEST_SEED)
    for player in (playout, model):
        if player.looks_ahead or player.function:
            raise InputError(
                f"'{player.name}' is too slow to play imagined games. Use a bot or a network."
            )
    helpers = ("guide", playout), ("model", model), ("bot_model", model)
    imaginer = Player("lookahead", "rollout", helpers=helpers)
    roster, work = pack_players([imaginer], game.rules), new_work()
    sample, wins = with_plugins(_sample_wins, roster.plugins), np.empty((len(moves), samples))
    for move, row in zip(moves, wins, strict=True):
        game.chance(move)  # refuses an illegal one
        sample(*records_of(game), to_choice(move), roster.table, work, int(seed), row)
    return wins
