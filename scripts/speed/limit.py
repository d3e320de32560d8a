"""Prints how near play comes to the processor's limit for a network's multiplications.

    .venv/bin/python scripts/speed/limit.py

Play needs one multiplication for each link and option. The limit is the rate of a large matrix
product in 64-bit floats. Both are timed on one core, in CPU time.
"""

import time

import numpy as np
from threadpoolctl import threadpool_limits

import dragonwood as dw
from dragonwood.arena.arena import Arena
from dragonwood.games.dragonwood.bench.baselines import neat_python
from dragonwood.games.dragonwood.players.catalog import TRAINED, load_player
from dragonwood.games.dragonwood.rules.rule_set import SIMPLE
from dragonwood.networks.by_table import for_table

SEATS, SIDE, COUNTED_GAMES, TIMED_GAMES = 4, 1000, 24, 4000


def least_seconds(work):
    times = []
    for _ in range(5):
        started = time.process_time()
        work()
        times.append(time.process_time() - started)
    return min(times)


def multiplications_a_second(spec):
    """With that player in every seat."""
    player = load_player(spec, SIMPLE)
    with Arena(SIMPLE, SEATS) as arena:
        options = neat_python(arena, (player,) * SEATS, 0, COUNTED_GAMES)["options_per_game"]
    links = len(for_table(player.live_network, SEATS).links)
    seconds = least_seconds(lambda: dw.match(spec, spec, games=TIMED_GAMES, jobs=1))
    return TIMED_GAMES * SEATS * options * links / seconds


def main():
    matrix = np.random.default_rng(0).random((SIDE, SIDE))
    with threadpool_limits(1):
        limit = SIDE**3 / least_seconds(lambda: matrix @ matrix)
    print(f"{'the limit':24}{limit / 1e9:6.2f} billion multiplications a second")
    for spec in ("champion", TRAINED / "bench-rich-30.json"):
        rate = multiplications_a_second(spec)
        print(f"{getattr(spec, 'stem', spec):24}{rate / 1e9:6.2f}, or {rate / limit:.1%} of it")


if __name__ == "__main__":
    main()
