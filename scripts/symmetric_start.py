"""Writes a one-node start for the 86-input encoder, with one weight for all 60 hand inputs.

CMA-ES tunes that weight, the 26 others and the bias. Usage: symmetric_start.py FILE
"""

import sys
from pathlib import Path

import cma

from dragonwood.arena.arena import Arena
from dragonwood.arena.rewards import Reward
from dragonwood.arena.seeds import stream_seed
from dragonwood.game.rules import SIMPLE
from dragonwood.players.catalog import load_player
from dragonwood.players.encoders import make_encoder
from dragonwood.players.network import OUTPUT, Link, Network, Node
from dragonwood.players.network_files import save_network
from dragonwood.players.player import network_player

GENERATIONS, POPULATION, GAMES, HAND_INPUTS = 70, 20, 400, 60
FULL = make_encoder("full")


def network(vector) -> Network:
    bias, shared, *others = vector.tolist()
    links = (Link(-1 - i, OUTPUT, w) for i, w in enumerate([shared] * HAND_INPUTS + others))
    return Network(FULL, (Node(OUTPUT, bias),), tuple(links))


# It begins as "attack with as many cards as possible, from a hand of about six".
first = [-4.0, 1.0] + [0.0] * (len(FULL.features) - HAND_INPUTS)
search = cma.CMAEvolutionStrategy(first, 0.2, {"popsize": POPULATION, "seed": 1, "verbose": -9})
rivals, seed = [load_player("tuned", SIMPLE)] * 3, stream_seed(0, "symmetric start")
with Arena(SIMPLE) as arena:
    for generation in range(GENERATIONS):
        samples = search.ask()
        lineups = [(network_player(network(sample)), *rivals) for sample in samples]
        outcomes = arena.play(lineups, seed, GAMES, first=generation * GAMES)
        search.tell(samples, -Reward().of(outcomes).mean(axis=1))
save_network(Path(sys.argv[1]), network(search.mean), {"games": GENERATIONS * POPULATION * GAMES})
