"""Players packed into the arrays that compiled code plays from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from dragonwood.arena.player import Player
from dragonwood.errors import check_choice
from dragonwood.games.dragonwood.engine.reachable_attacks import reach_in_each_slot
from dragonwood.games.dragonwood.engine.records import EMPTY, STATE
from dragonwood.games.dragonwood.features.card_folding import fold_cards
from dragonwood.games.dragonwood.features.card_sums import CARD_SUMS, SUMS
from dragonwood.games.dragonwood.features.catalog import ALWAYS_ZERO, FIRST_NODE
from dragonwood.games.dragonwood.features.encoders import encoder_of
from dragonwood.games.dragonwood.features.panels import PANEL, split_into_panels
from dragonwood.games.dragonwood.features.parts import ALL_BUT_CARDS, CARDS, SUMMED_CARDS, parts_for
from dragonwood.games.dragonwood.features.precomputed import precomputed_inputs
from dragonwood.games.dragonwood.features.records import MOST_OPTIONS, NO_PLUGIN
from dragonwood.games.dragonwood.players import records
from dragonwood.games.dragonwood.players.bots.rule_bot import highest_needs, margin_table
from dragonwood.games.dragonwood.players.records import Table
from dragonwood.games.dragonwood.players.search.records import LEARNED, load_learned
from dragonwood.games.dragonwood.rules.rule_set import MOST_DICE, Rules
from dragonwood.jit.decorators import Array, Record
from dragonwood.networks.by_table import for_table
from dragonwood.networks.flatten import Layout, flatten
from dragonwood.networks.genes import Link
from dragonwood.networks.network import Network
from dragonwood.networks.records import LINK, NODE
from dragonwood.plugins.loading import Plugin, load_plugin


@dataclass(frozen=True)
class Roster:
    """Players packed for compiled code, with the index of each."""

    table: Table
    indexes: tuple[int, ...]  # of the players given; those who play alike share one
    plugins: tuple[Plugin, ...]
    looks_ahead: bool

    @property
    def searches(self) -> bool:
        """Whether any of the players needs a search tree."""
        return len(self.table.tree) > 1

    def own_table(self) -> Table:
        """The table with room of its own for imagined games, for one more thread."""
        trials, tree = np.zeros_like(self.table.trials), np.zeros_like(self.table.tree)
        return self.table._replace(learned=self.table.learned.copy(), trials=trials, tree=tree)


class _Packer:
    def __init__(self, rules: Rules, seats: int | None) -> None:
        self.rules = rules
        self.seats = seats
        self.index_of: dict[tuple[Any, ...], int] = {}
        self.records: list[Array] = []
        self.nodes: list[tuple[Any, ...]] = []
        self.links: list[tuple[float, int]] = []
        self.card_sums: list[bytes] = []
        self.panels: list[bytes] = []
        self.plugins: list[Plugin] = []

    def add(self, player: Player) -> int:
        index = self.index_of.setdefault(player.behaviour, len(self.records))
        if index == len(self.records):
            self.records.append(np.zeros(1, records.PLAYER))
            record = self.records[index][0]
            record.estimator = index
            self._fill(record, player)
            if player.live_network and record.menu == records.EXACT_CARDS:
                record.estimator = self._add_estimator(index, player.live_network)
        return index

    def _card(self, name: str) -> int:
        names = [card.name for card in self.rules.cards]
        check_choice("card", name, names)
        return names.index(name)

    def _fill(self, record: Record, player: Player) -> None:
        record.kind = records.PLAYER_KINDS.index(player.kind)
        settings = dict(player.settings)
        record.ignored = self._card(settings.pop("ignored")) if "ignored" in settings else EMPTY
        if player.kind == "ev":
            record.margins[:] = margin_table(
                settings.pop("a"), settings.pop("b"), self.rules.die_faces
            )
            record.reach[:] = highest_needs(record.margins)
            record.reach_in_each_slot[:] = reach_in_each_slot(record.reach)
        if player.kind == "thumb":
            reach = settings.pop("reach")
            record.reach[1:] = [reach[min(dice, len(reach) - 1)] for dice in range(MOST_DICE)]
            record.wanted[[self._card(name) for name in settings.pop("wanted")]] = True
        if player.live_network:
            network = player.live_network
            if self.seats:
                network = for_table(network, self.seats)
            self._fill_network(record, network, settings.pop("reads_everything", False))
        for name, value in settings.items():
            record[name] = value
        for role, helper in player.helpers:
            record[role] = self.add(helper)
        if player.searches:  # for the learned value
            record.reads, record.plugin = ALL_BUT_CARDS, NO_PLUGIN

    def _fill_network(self, record: Record, network: Network, reads_everything: bool) -> None:
        encoder = encoder_of(network)
        encoder.check(self.rules)
        record.menu = records.MENUS.index(encoder.name)
        record.threshold, record.winnable_only = encoder.threshold, encoder.winnable_only
        self._flatten(record, network, 0)
        if reads_everything:
            record.reads = parts_for(encoder.rows) | ALL_BUT_CARDS
        record.plugin = NO_PLUGIN
        if encoder.plugin:
            plugin = load_plugin(encoder.plugin)
            if all(known.key != plugin.key for known in self.plugins):
                self.plugins.append(plugin)
            record.plugin = [known.key for known in self.plugins].index(plugin.key)

    def _flatten(self, record: Record, network: Network, sums: int) -> None:
        record.first_node = len(self.nodes)
        # The rows from FIRST_NODE on hold so many `sums` of `fold_cards`, and then the nodes.
        rows = encoder_of(network).rows
        layout = Layout(
            [*rows, *range(FIRST_NODE, FIRST_NODE + sums)], ALWAYS_ZERO, FIRST_NODE + sums
        )
        links: Sequence[Link] = network.links
        if record.menu != records.EXACT_CARDS:  # that menu has an estimator instead
            links, panels = split_into_panels(network.nodes, network.links, tuple(rows))
            record.first_panel = len(self.panels)
            self.panels += panels
            record.end_panel = len(self.panels)
        flatten(network.nodes, links, layout, self.nodes, self.links)
        record.end_node = len(self.nodes)
        read, inputs = {link.source for link in network.links}, enumerate(rows)
        record.reads = parts_for(row for position, row in inputs if -1 - position in read)

    def _add_estimator(self, index: int, network: Network) -> int:
        """A copy of the player whose network is folded; or the player, if that would not pay."""
        rest, blocks = fold_cards(network)
        if not len(blocks):
            return index
        self.records.append(self.records[index].copy())
        record, reads = self.records[-1][0], self.records[index][0].reads
        self._flatten(record, rest, SUMS * len(blocks))
        record.reads |= reads & ~CARDS | SUMMED_CARDS
        record.first_sums = len(self.card_sums)
        self.card_sums += map(bytes, blocks)
        record.end_sums = len(self.card_sums)
        return len(self.records) - 1


def pack_players(players: Sequence[Player], rules: Rules, seats: int | None = None) -> Roster:
    """Packs players into the arrays that compiled code reads.

    With `seats`, it leaves out the parts of networks that serve only other tables.
    """
    packer = _Packer(rules, seats)
    indexes = tuple(packer.add(player) for player in players)
    packed = np.frombuffer(bytearray().join(map(bytes, packer.records)), records.PLAYER)
    branches = int(packed["budget"][packed["kind"] == records.MCTS].max(initial=0))
    learned = np.zeros(1, LEARNED)
    if any(player.searches for player in players):
        branches, learned = max(branches, MOST_OPTIONS), load_learned(rules.base).copy()
    table = Table(
        packed,
        np.array(packer.nodes, NODE),
        np.array(packer.links, LINK),
        np.frombuffer(bytearray().join(packer.card_sums), CARD_SUMS),
        np.frombuffer(bytearray().join(packer.panels), PANEL),
        precomputed_inputs(rules),
        learned,
        np.zeros(1, STATE),
        np.zeros(branches + 1, records.TREE_NODE),
    )
    return Roster(table, indexes, tuple(packer.plugins), any(p.looks_ahead for p in players))
