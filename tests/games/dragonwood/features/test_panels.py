"""Summing wide nodes as panels gives the scores that the links give one by one."""

import random

import numpy as np
import pytest

from dragonwood.arena.player import network_player
from dragonwood.games.dragonwood.features.encoders import make_encoder
from dragonwood.games.dragonwood.game import Game
from dragonwood.games.dragonwood.players.decider import Decider
from dragonwood.games.dragonwood.players.roster import pack_players
from dragonwood.games.dragonwood.rules.rule_set import OFFICIAL
from dragonwood.networks.genes import OUTPUT, Link, Node
from dragonwood.networks.network import Network


def cascade(encoder, hidden, share):
    """Each node reads a share of the inputs and every node before it. One is a product."""
    pick, encoder = random.Random(hidden), make_encoder(encoder)
    inputs = range(-len(encoder.features), 0)
    nodes, links = [], []
    for key in (*range(1, hidden + 1), OUTPUT):
        sources = [*pick.sample(inputs, round(share * len(inputs))), *(one.key for one in nodes)]
        kind = pick.choice(["relu", "tanh"]) if key else "identity", "sum"
        if key == 2:
            sources, kind = sources[-2:], ("identity", "product")
        links += [Link(source, key, pick.gauss(0, 0.3)) for source in sources]
        nodes.append(Node(key, pick.gauss(0, 0.2), 0.7, *kind))
    return Network(encoder, tuple(nodes), tuple(links))


@pytest.mark.parametrize(
    ("encoder", "hidden", "share", "panels"),
    [("rich", 12, 0.8, 2), ("rich", 4, 0.9, 1), ("rich", 7, 0.7, 1), ("compact", 6, 1.0, 1)],
)
def test_scores_are_those_of_the_plain_network(encoder, hidden, share, panels):
    network = cascade(encoder, hidden, share)
    player = network_player(network)
    assert len(pack_players([player], OFFICIAL).table.panels) == panels
    decider, game, options = Decider(player, OFFICIAL), Game(OFFICIAL, 3, seed=hidden), []
    while not game.over:
        options += decider.options(game)
        game.play(decider.choose(game))
    rows = np.array([list(option.inputs.values()) for option in options])
    assert len(rows) > 50
    assert [option.score for option in options] == pytest.approx(network.score(rows), abs=1e-12)


def test_narrow_nodes_stay_link_by_link():
    player = network_player(cascade("rich", 6, 0.05))
    assert len(pack_players([player], OFFICIAL).table.panels) == 0
