"""Which features matter: the wins that the champion loses when each is frozen at its mean."""

from dataclasses import replace
from pathlib import Path

from dragonwood.arena.arena import Arena
from dragonwood.arena.experience import explore
from dragonwood.game.rules import SIMPLE
from dragonwood.networks.network import Network
from dragonwood.players.catalog import load_player
from dragonwood.players.player import network_player
from dragonwood.reports.csv_tables import write_table
from dragonwood.stats.intervals import Moments

GAMES, SEED = 8000, 2026


def frozen(network: Network, key: int, value: float) -> Network:
    shifts = {link.target: link.weight * value for link in network.links if link.source == key}
    nodes = tuple(node._replace(bias=node.bias + shifts.get(node.key, 0)) for node in network.nodes)
    return replace(network, nodes=nodes, links=tuple(x for x in network.links if x.source != key))


champion, rivals = load_player("champion", SIMPLE), [load_player("tuned", SIMPLE)] * 3
network, rows = champion.network.pruned(), []
with Arena(SIMPLE) as arena:
    means = explore(arena, [champion, *rivals], SEED + 1, 500, 0, 1.0).inputs.mean(axis=0)
    usual = arena.play([[champion, *rivals]], SEED, GAMES)["win"]
    for key in sorted({link.source for link in network.links if link.source < 0}):
        player = network_player(frozen(network, key, float(means[-1 - key])))
        loss = Moments().add(usual - arena.play([[player, *rivals]], SEED, GAMES)["win"]).estimate()
        rows.append(
            {
                "feature": network.input_name(key),
                "win_rate_lost": loss.mean,
                "win_rate_lost_ci95": loss.interval,
            }
        )
write_table(Path("results/features.csv"), sorted(rows, key=lambda row: -row["win_rate_lost"]))
