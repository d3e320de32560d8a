"""How long a player takes to decide."""

import time
from collections.abc import Sequence

from dragonwood.arena.arena import Arena
from dragonwood.arena.backends.compute import Compute
from dragonwood.features.records import new_work
from dragonwood.game.game import Game, records_of
from dragonwood.game.rules import Rules
from dragonwood.players.dispatch import able_to_play
from dragonwood.players.dispatch_no_search import reflex_move
from dragonwood.players.player import Player
from dragonwood.players.roster import pack_players
from dragonwood.players.search.mcts import ROOT

_ENOUGH_SECONDS = 0.2


def seconds_per_decision(player: Player, rules: Rules, seats: int = 4) -> float:
    """On one thread, from games against itself, the engine's own small share included."""
    games, decisions = 1, 0
    with Arena(rules, seats, Compute(jobs=1)) as arena:
        while arena.seconds < _ENOUGH_SECONDS:
            outcomes = arena.play([[player] * seats], 0, games, first=arena.games)
            decisions += int(outcomes["decisions"].sum()) * seats
            games *= 4
        return arena.seconds / max(1, decisions)


def imagined_games_per_second(mcts: Player, positions: Sequence[Game]) -> float:
    """On one thread. The games are counted in its tree, since a forced move imagines none."""
    roster = pack_players([mcts], positions[0].rules)
    choose, tree = able_to_play(reflex_move, roster), roster.table.tree
    context = roster.table.players[0], roster.table, new_work()
    choose(*records_of(positions[0].copy()), *context)  # compiles
    games, started = 0, time.perf_counter()
    for game in positions:
        tree["visits"] = 0
        choose(*records_of(game.copy()), *context)
        games += int(tree["visits"][tree["parent"] == ROOT].sum())
    return games / (time.perf_counter() - started)
