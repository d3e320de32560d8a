"""How each move in one position turns out, over many re-deals of what its player cannot see."""

from collections.abc import Sequence

import numpy as np

from dragonwood.arena.player import Player
from dragonwood.arena.seeds import LARGEST_SEED
from dragonwood.errors import InputError, check_whole
from dragonwood.games.dragonwood.engine.records import OVER, Choice
from dragonwood.games.dragonwood.engine.rng import split_key
from dragonwood.games.dragonwood.engine.scores import standing
from dragonwood.games.dragonwood.features.records import new_work
from dragonwood.games.dragonwood.features.user_features import with_plugins
from dragonwood.games.dragonwood.game import Game, records_of
from dragonwood.games.dragonwood.moves import Move, to_choice
from dragonwood.games.dragonwood.players.dispatch_no_search import reflex_move
from dragonwood.games.dragonwood.players.records import Table
from dragonwood.games.dragonwood.players.roster import pack_players
from dragonwood.games.dragonwood.players.search.determinize import determinize, imagine_move
from dragonwood.jit.decorators import Array, Record, compiled


@compiled
def _sample_wins(
    rules: Record,
    state: Record,
    move: Choice,
    table: Table,
    seated: Array,
    work: Record,
    seed: int,
    wins: Array,
) -> None:
    trial = table.trials[0]
    for sample in range(len(wins)):
        determinize(rules, state, table, split_key(np.uint64(seed), sample))
        imagine_move(rules, trial, move)
        while trial.phase != OVER:
            mover = table.players[seated[trial.actor]]
            imagine_move(rules, trial, reflex_move(rules, trial, mover, table, work))
        wins[sample] = standing(rules, trial, state.actor)[2]


def win_samples(
    game: Game,
    moves: Sequence[Move],
    playout: Player,
    rivals: Player | Sequence[Player],
    samples: int,
    seed: int,
) -> Array:
    """The actor's share of the win, by move and re-deal. Every move gets the same re-deals.

    After the move, `playout` plays the actor's seat and `rivals` the others: one for all, or one
    for each in turn order.
    """
    check_whole("The seed", seed, 0, LARGEST_SEED)
    others = [rivals] * (game.players - 1) if isinstance(rivals, Player) else rivals
    lineup = [playout, *others]
    if len(lineup) != game.players:
        raise InputError(f"A table of {game.players} needs an opponent in each other seat.")
    for player in lineup:
        if player.looks_ahead or player.function:
            raise InputError(
                f"'{player.name}' is too slow to play imagined games. Use a bot or a network."
            )
    roster, work = pack_players(lineup, game.rules, game.players), new_work()
    seated = np.roll(roster.indexes, game.actor)
    sample, wins = with_plugins(_sample_wins, roster.plugins), np.empty((len(moves), samples))
    for move, row in zip(moves, wins, strict=True):
        game.chance(move)  # refuses an illegal one
        sample(*records_of(game), to_choice(move), roster.table, seated, work, int(seed), row)
    return wins
