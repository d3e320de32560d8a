"""A network's output for given inputs, from the same compiled code that plays."""

import numpy as np

from dragonwood.compiling.decorators import Array
from dragonwood.compiling.lanes import LANES
from dragonwood.game.rules import SIMPLE
from dragonwood.players.forward import run_network
from dragonwood.players.layout import new_work
from dragonwood.players.network import Network
from dragonwood.players.player import network_player
from dragonwood.players.roster import pack_players


def activate(network: Network, inputs: Array) -> Array:
    """One output for each row of `inputs`."""
    table, work = pack_players([network_player(network)], SIMPLE).table, new_work()
    inputs = np.asarray(inputs, np.float64)
    outputs = np.empty(len(inputs))
    for first in range(0, len(inputs), LANES):
        batch = inputs[first : first + LANES]
        work.values[network.encoder.rows, : len(batch)] = batch.T
        row = run_network(table.players[0], table.nodes, table.links, work)
        outputs[first : first + LANES] = work.values[row, : len(batch)]
    return outputs
