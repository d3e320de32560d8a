"""What the benchmark sets the compiled engine against."""

import time
from typing import Any

import numpy as np

from dragonwood.arena.arena import Arena
from dragonwood.arena.batch import Lineup
from dragonwood.games.dragonwood.kernels.batch import pack
from dragonwood.games.dragonwood.kernels.tracing import own_positions
from dragonwood.games.dragonwood.kernels.uncompiled import play_uncompiled
from dragonwood.games.dragonwood.players.decider import Decider
from dragonwood.games.dragonwood.rules.rule_set import Rules
from dragonwood.networks.by_table import for_table
from dragonwood.networks.export.neat_json import feed_forward_network


def uncompiled(arena: Arena[Rules], lineup: Lineup, seed: int, games: int) -> dict[str, Any]:
    """The same games from the same functions, in plain Python."""
    batch = pack(arena.rules, arena.seats, [lineup], arena.schedule(seed, games))
    started = time.perf_counter()
    outcomes = play_uncompiled(batch)
    seconds = time.perf_counter() - started
    same = np.array_equal(outcomes, arena.play([lineup], seed, games)[0])
    return {"games_per_second": games / seconds, "same_results": same}


def neat_python(arena: Arena[Rules], lineup: Lineup, seed: int, games: int) -> dict[str, Any]:
    """`FeedForwardNetwork.activate` on each option that the first player weighs.

    Only that call is timed, as if the inputs and the rest of the game cost nothing.
    """
    assert lineup[0].network is not None
    decider = Decider(lineup[0], arena.rules)
    network = feed_forward_network(for_table(lineup[0].network, arena.seats))
    positions = own_positions(arena.rules, arena.seats, lineup, seed, games)
    options = [option for game in positions for option in decider.options(game)]
    rows = [list(option.inputs.values()) for option in options]
    started = time.perf_counter()
    scores = [network.activate(row)[0] for row in rows]
    seconds = time.perf_counter() - started
    return {
        "options_per_game": len(rows) / games,
        "options_per_second": len(rows) / seconds,
        "games_per_second": games / seconds,
        "same_results": bool(np.allclose(scores, [option.score for option in options], 1e-9, 1e-9)),
    }
