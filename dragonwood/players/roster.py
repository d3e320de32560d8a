"""Players packed into the arrays that compiled code plays from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from dragonwood.compiling.decorators import Array, Record
from dragonwood.errors import InputError, check_choice
from dragonwood.game.layout import EMPTY, STATE
from dragonwood.game.rules import MOST_DICE, Rules
from dragonwood.players import features as rows
from dragonwood.players import layout
from dragonwood.players.known import known_inputs
from dragonwood.players.layout import Table
from dragonwood.players.network import ACTIVATIONS, AGGREGATIONS, MOST_NODES, Network
from dragonwood.players.player import Player
from dragonwood.players.plugins import Plugin, load_plugin
from dragonwood.players.rule_bot import highest_needs, margin_table


@dataclass(frozen=True)
class Roster:
    table: Table
    indexes: tuple[int, ...]  # of the players given; those who play alike share one
    plugins: tuple[Plugin, ...]
    looks_ahead: bool

    @property
    def searches(self) -> bool:
        return len(self.table.tree) > 1

    def own_table(self) -> Table:
        """The table with room of its own for imagined games, for one more thread."""
        trials, tree = np.zeros_like(self.table.trials), np.zeros_like(self.table.tree)
        return self.table._replace(trials=trials, tree=tree)


class _Packer:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.index_of: dict[tuple[Any, ...], int] = {}
        self.records: list[Array] = []
        self.nodes: list[tuple[Any, ...]] = []
        self.links: list[tuple[float, int]] = []
        self.plugins: list[Plugin] = []

    def add(self, player: Player) -> int:
        index = self.index_of.setdefault(player.behaviour, len(self.records))
        if index == len(self.records):
            self.records.append(np.zeros(1, layout.PLAYER))
            self._fill(self.records[index][0], player)
        return index

    def _card(self, name: str) -> int:
        names = [card.name for card in self.rules.cards]
        check_choice("card", name, names)
        return names.index(name)

    def _fill(self, record: Record, player: Player) -> None:
        record.kind = layout.PLAYER_KINDS.index(player.kind)
        record.ignored = EMPTY if player.ignored is None else self._card(player.ignored)
        settings = dict(player.settings)
        if player.kind == "ev":
            record.margins[:] = margin_table(
                settings.pop("a"), settings.pop("b"), self.rules.die_faces
            )
            record.reach[:] = highest_needs(record.margins)
        if player.kind == "thumb":
            reach = settings.pop("reach")
            record.reach[1:] = [reach[min(dice, len(reach) - 1)] for dice in range(MOST_DICE)]
            record.wanted[[self._card(name) for name in settings.pop("wanted")]] = True
        if player.network:
            self._fill_network(record, player.behaviour[2])
        for name, value in settings.items():
            record[name] = value
        for role, helper in player.helpers:
            record[role] = self.add(helper)

    def _fill_network(self, record: Record, network: Network) -> None:
        encoder = network.encoder
        encoder.check(self.rules)
        if len(network.nodes) > MOST_NODES:
            raise InputError(f"A network may have at most {MOST_NODES} live nodes.")
        inputs = encoder.rows
        row_of = {-1 - position: row for position, row in enumerate(inputs)}
        row_of |= {node.key: rows.FIRST_NODE + i for i, node in enumerate(network.nodes)}
        incoming: dict[int, list[tuple[float, int]]] = {node.key: [] for node in network.nodes}
        for link in network.links:
            incoming[link.target].append((link.weight, row_of[link.source]))
        record.first_node = len(self.nodes)
        for node in network.nodes:
            first_link = len(self.links)
            self.links += incoming[node.key]
            codes = ACTIVATIONS.index(node.activation), AGGREGATIONS.index(node.aggregation)
            place = row_of[node.key], first_link, len(self.links)
            self.nodes.append((node.bias, node.response, *place, *codes))
        record.end_node = len(self.nodes)
        record.menu = layout.MENUS.index(encoder.name)
        record.threshold, record.winnable_only = network.threshold, network.winnable_only
        record.reads_cards = any(rows.HAND_CARDS <= row < rows.FIRST_RICH for row in inputs)
        record.reads_rich = max(inputs) >= rows.FIRST_RICH
        record.plugin = layout.NO_PLUGIN
        if encoder.plugin:
            plugin = load_plugin(encoder.plugin)
            if all(known.key != plugin.key for known in self.plugins):
                self.plugins.append(plugin)
            record.plugin = [known.key for known in self.plugins].index(plugin.key)


def pack_players(players: Sequence[Player], rules: Rules) -> Roster:
    packer = _Packer(rules)
    indexes = tuple(packer.add(player) for player in players)
    records = np.frombuffer(bytearray().join(map(bytes, packer.records)), layout.PLAYER)
    branches = int(records["budget"][records["kind"] == layout.MCTS].max(initial=0))
    if any(player.searches for player in players):
        branches = max(branches, layout.MOST_OPTIONS)
    table = Table(
        records,
        np.array(packer.nodes, layout.NODE),
        np.array(packer.links, layout.LINK),
        known_inputs(rules),
        np.zeros(1, STATE),
        np.zeros(branches + 1, layout.BRANCH),
    )
    return Roster(table, indexes, tuple(packer.plugins), any(p.looks_ahead for p in players))
