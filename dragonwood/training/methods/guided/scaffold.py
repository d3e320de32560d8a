"""Shared structure over the card inputs, so that a lesson about one card holds for all 60.

A card's input is 1 if it is played and 0.5 if it is kept. The scaffold is a fixed network that
tells the two apart, and sums them along the colours and the numbers. Genomes read its outputs in
place of the cards, and a stored network holds the part that it reads as ordinary nodes.
"""

import itertools
from collections.abc import Iterable, Sequence

import numpy as np

from dragonwood.features.catalog import HAND_CARDS, LANDSCAPE_CARDS, NAMES
from dragonwood.game.engine.records import NUMBERS
from dragonwood.jit.decorators import Array
from dragonwood.networks.backward import forward, new_trace
from dragonwood.networks.encoders import LANDSCAPE_FEATURES, Encoder
from dragonwood.networks.graph import graph_of, parameters_of
from dragonwood.networks.network import Link, Node

_HAND_FEATURES = NAMES[HAND_CARDS:LANDSCAPE_CARDS]


class Scaffold:
    """Its outputs are numbered as further inputs, after the encoder's own."""

    def __init__(self, encoder: Encoder) -> None:
        self.nodes: list[Node] = []
        self.links: list[Link] = []
        self.outputs: list[int] = []
        key_of = {name: -1 - index for index, name in enumerate(encoder.features)}
        self._inputs = len(key_of)
        hand = [key_of[name] for name in _HAND_FEATURES if name in key_of]
        if len(hand) == len(_HAND_FEATURES):
            self._sum_hand(hand)
        else:
            hand = []
        self.outputs += [
            self._is_one(key_of[name]) for name in LANDSCAPE_FEATURES if name in key_of
        ]
        self.rows = self._inputs + len(self.outputs)
        self.readable = np.setdiff1d(np.arange(self.rows), -1 - np.array(hand, int))
        self._graph, ordered = graph_of(self.nodes, self.links)
        self._parameters = parameters_of(self.nodes, ordered)

    def _node(
        self, terms: Iterable[tuple[int, float]], bias: float = 0.0, activation: str = "identity"
    ) -> int:
        key = len(self.nodes) + 1
        self.nodes.append(Node(key, bias, activation=activation))
        self.links += [Link(source, key, weight) for source, weight in terms]
        return key

    def _sum(self, keys: Iterable[int]) -> int:
        return self._node((key, 1.0) for key in keys)

    def _is_one(self, key: int) -> int:
        return self._node([(key, 2.0)], -1.0, "relu")

    def _beyond(self, keys: Sequence[int], count: int) -> list[int]:
        return [self._node([(key, 1.0)], -count, "relu") for key in keys]

    def _sum_hand(self, cards: Sequence[int]) -> None:
        played = dict(zip(cards, map(self._is_one, cards), strict=True))

        def counts(groups: Iterable[Sequence[int]]) -> tuple[list[int], list[int]]:
            """Of the played cards in each group, and of the kept ones."""
            spent, kept = [], []
            for group in groups:
                spent.append(self._sum(played[card] for card in group))
                kept.append(self._node([*((card, 2.0) for card in group), (spent[-1], -2.0)]))
            return spent, kept

        by_colour = counts(
            cards[first : first + NUMBERS] for first in range(0, len(cards), NUMBERS)
        )
        by_number = counts(cards[number::NUMBERS] for number in range(NUMBERS))
        for colours, numbers in zip(by_colour, by_number, strict=True):
            repeats = self._beyond(numbers, 1)
            self.outputs += map(self._sum, (colours, self._beyond(colours, 1), repeats))
        # For the kept cards, also their longer suits and their neighbouring numbers.
        held = [
            ((count, 1.0), (extra, -1.0)) for count, extra in zip(numbers, repeats, strict=True)
        ]
        neighbours = [self._node(a + b, -1.0, "relu") for a, b in itertools.pairwise(held)]
        self.outputs += map(self._sum, (self._beyond(colours, 2), neighbours))

    def fill(self, tiles: Array) -> None:
        """Computes the outputs' rows in each tile."""
        if self.outputs:
            trace, rows = new_trace(self._graph), np.array(self.outputs) - 1
            for tile in tiles:
                forward(self._graph, self._parameters, tile, trace)
                tile[self._inputs :] = trace.values[rows]

    def beneath(self, links: Iterable[Link]) -> list[Link]:
        """A genome's links, reading the scaffold's nodes, and the scaffold's own."""
        node_of = {-1 - self._inputs - index: key for index, key in enumerate(self.outputs)}
        rewired = (Link(node_of.get(link.source, link.source), *link[1:]) for link in links)
        return [*self.links, *rewired]
