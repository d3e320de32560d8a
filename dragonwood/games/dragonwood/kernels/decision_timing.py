"""How fast a search imagines games."""

import time
from collections.abc import Sequence

from dragonwood.arena.player import Player
from dragonwood.games.dragonwood.features.records import new_work
from dragonwood.games.dragonwood.game import Game, records_of
from dragonwood.games.dragonwood.players.dispatch import able_to_play
from dragonwood.games.dragonwood.players.dispatch_no_search import reflex_move
from dragonwood.games.dragonwood.players.roster import pack_players
from dragonwood.games.dragonwood.players.search.mcts import ROOT


def imagined_games_per_second(mcts: Player, positions: Sequence[Game]) -> float:
    """On one thread. The games are counted in its tree, since a forced move imagines none."""
    roster = pack_players([mcts], positions[0].rules, positions[0].players)
    choose, tree = able_to_play(reflex_move, roster), roster.table.tree
    context = roster.table.players[0], roster.table, new_work()
    choose(*records_of(positions[0].copy()), *context)  # compiles
    games, started = 0, time.perf_counter()
    for game in positions:
        tree["visits"] = 0
        choose(*records_of(game.copy()), *context)
        games += int(tree["visits"][tree["parent"] == ROOT].sum())
    return games / (time.perf_counter() - started)
