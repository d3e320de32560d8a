"""A scaffold over the groups that a run has found among its inputs (input_groups.py).

Each of its outputs treats all the rows of the grid alike, or all its columns. So one link from an
output stands for a weight that is shared by every input in the grid.
"""

from collections.abc import Sequence

from dragonwood.learning.methods.guided.input_groups import Group, InputGroups
from dragonwood.networks.encoder import FixedNodes
from dragonwood.networks.node_builder import NodeBuilder

EXCESSES = (1, 2)  # a group's count is measured beyond each of these


def found_scaffold(groups: InputGroups) -> FixedNodes:
    """Counts of the chosen inputs along the grid, and of those that are only present.

    A stepped input outside the grid gets an output of its own, which is 1 if it is chosen.
    """
    builder = _Builder(groups.stepped)
    grid = [position for row in groups.rows for position in row]
    outputs: list[int] = []
    if grid:
        by_row, by_column = builder.counts(groups.rows), builder.counts(groups.columns)
        for rows, columns in zip(by_row, by_column, strict=True):
            outputs.append(builder.total(rows))
            outputs += builder.excesses(rows) + builder.excesses(columns)
            outputs += builder.neighbours(columns, groups.neighbours)
    outputs += [key for position, key in builder.chosen.items() if position not in grid]
    return FixedNodes(builder.nodes, builder.links, outputs, [-1 - position for position in grid])


class _Builder(NodeBuilder):
    def __init__(self, stepped: Group) -> None:
        super().__init__()
        self.chosen = {at: self.node([(-1 - at, 2.0)], -1.0, "relu") for at in stepped}

    def counts(self, groups: Sequence[Group]) -> tuple[list[int], list[int]]:
        """For each group, how many of its inputs are 1; and for each, how many are 1/2."""
        ones = [self.total(self.chosen[position] for position in group) for group in groups]
        halves = [
            self.node([*((-1 - position, 2.0) for position in group), (count, -2.0)])
            for group, count in zip(groups, ones, strict=True)
        ]
        return ones, halves

    def excesses(self, counts: Sequence[int]) -> list[int]:
        return [
            self.total([self.node([(count, 1.0)], -float(floor), "relu") for count in counts])
            for floor in EXCESSES
        ]

    def neighbours(self, counts: Sequence[int], pairs: Sequence[Sequence[int]]) -> list[int]:
        """The number of `pairs` in which neither count is zero, if there are any pairs."""
        if not pairs:
            return []
        is_zero = [self.node([(count, -1.0)], 1.0, "relu") for count in counts]
        both = [self.node([(is_zero[a], -1.0), (is_zero[b], -1.0)], 1.0, "relu") for a, b in pairs]
        return [self.total(both)]
