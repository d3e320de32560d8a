"""Shared structure over the card inputs, so that a lesson about one card holds for all 60.

A card's input is 1 if it is played and 0.5 if it is kept. The scaffold is a fixed network that
tells the two apart, and sums them along the colours and the numbers. A learner reads its outputs in
place of the cards, and a stored network holds the part that it reads as ordinary nodes.
"""

import itertools
from collections.abc import Iterable, Sequence

from dragonwood.games.dragonwood.features.catalog import (
    FIRST_RICH,
    HAND_CARDS,
    LANDSCAPE_CARDS,
    NAMES,
)
from dragonwood.networks.encoder import FixedNodes
from dragonwood.networks.node_builder import NodeBuilder

NUMBERS = 12  # of each colour
_HAND_FEATURES = NAMES[HAND_CARDS:LANDSCAPE_CARDS]
_LANDSCAPE_FEATURES = NAMES[LANDSCAPE_CARDS:FIRST_RICH]


def card_scaffold(features: Sequence[str]) -> FixedNodes:
    """The scaffold over whichever card inputs are among `features`. It may be empty."""
    key_of = {name: -1 - index for index, name in enumerate(features)}
    hand = [key_of[name] for name in _HAND_FEATURES if name in key_of]
    builder = _Builder()
    if len(hand) == len(_HAND_FEATURES):
        builder.sum_hand(hand)
    else:
        hand = []
    targets = [builder.is_one(key_of[name]) for name in _LANDSCAPE_FEATURES if name in key_of]
    return FixedNodes(builder.nodes, builder.links, [*builder.outputs, *targets], replaced=hand)


class _Builder(NodeBuilder):
    def __init__(self) -> None:
        super().__init__()
        self.outputs: list[int] = []

    def is_one(self, key: int) -> int:
        return self.node([(key, 2.0)], -1.0, "relu")

    def _beyond(self, keys: Sequence[int], count: int) -> list[int]:
        return [self.node([(key, 1.0)], -count, "relu") for key in keys]

    def sum_hand(self, cards: Sequence[int]) -> None:
        played = dict(zip(cards, map(self.is_one, cards), strict=True))

        def counts(groups: Iterable[Sequence[int]]) -> tuple[list[int], list[int]]:
            """Of the played cards in each group, and of the kept ones."""
            spent, kept = [], []
            for group in groups:
                spent.append(self.total(played[card] for card in group))
                kept.append(self.node([*((card, 2.0) for card in group), (spent[-1], -2.0)]))
            return spent, kept

        by_colour = counts(
            cards[first : first + NUMBERS] for first in range(0, len(cards), NUMBERS)
        )
        by_number = counts(cards[number::NUMBERS] for number in range(NUMBERS))
        for colours, numbers in zip(by_colour, by_number, strict=True):
            repeats = self._beyond(numbers, 1)
            self.outputs += map(self.total, (colours, self._beyond(colours, 1), repeats))
        # For the kept cards, also their longer suits and their neighbouring numbers.
        held = [
            ((count, 1.0), (extra, -1.0)) for count, extra in zip(numbers, repeats, strict=True)
        ]
        neighbours = [self.node(a + b, -1.0, "relu") for a, b in itertools.pairwise(held)]
        self.outputs += map(self.total, (self._beyond(colours, 2), neighbours))
