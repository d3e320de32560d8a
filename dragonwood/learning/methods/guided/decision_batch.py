"""One generation's decisions, laid out once for every genome to learn from.

A tile is a matrix with a row for each input and a column for each option. It is small enough to
stay in the processor's cache while the compiled passes run a network over all its columns.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dragonwood.arena.experience import MOST_CONTENDERS, Experience, starts_of
from dragonwood.jit.decorators import Array, record_dtype, vectorised
from dragonwood.networks.backward import COLUMNS

PLACE = record_dtype(column="i4", count="i4", chosen="i4", fixed="i4")
LOWEST_LOG_CHANCE = -12.0  # or distillation would care for nothing but the worst moves
_SURELY_FILLED = COLUMNS - MOST_CONTENDERS + 1


class DecisionBatch(NamedTuple):
    """The leader's decisions. Each one's options are adjacent columns of a single tile."""

    tiles: Array  # by tile, input and column
    log_chances: Array  # by tile and column: the leader's, of choosing that option
    chances: Array
    spans: Array  # by tile: its first decision, and the one after its last
    places: Array  # by decision: its first column, its count of options, the chosen and the fixed
    advantages: Array  # by decision
    threshold: float  # the score of a fixed option


@vectorised
def lay_out(
    block: Experience, batch: DecisionBatch, tile: int, first: int, inputs: int, positions: Array
) -> None:
    """Puts a block's first `inputs` columns in tiles from `tile` on, its decisions from `first`.

    Each row of `positions` becomes the mean of a decision's options, as the leader weighs them.
    """
    row = column = 0
    batch.spans[tile, 0] = first
    for index in range(len(block.decisions)):
        decision, place = block.decisions[index], batch.places[first + index]
        if column + decision.contenders > COLUMNS:
            tile, column = tile + 1, 0
            batch.spans[tile, 0] = first + index
        batch.spans[tile, 1] = first + index + 1
        place.column, place.count = column, decision.contenders
        place.chosen, place.fixed = decision.chosen, decision.fixed
        best, total = block.scores[row], 0.0
        for option in range(row, row + decision.contenders):
            total += math.exp(block.scores[option] - best)
        offset = best + math.log(total)
        position, into = positions[index], batch.tiles[tile]
        for _ in range(decision.contenders):
            batch.log_chances[tile, column] = max(block.scores[row] - offset, LOWEST_LOG_CHANCE)
            chance = batch.chances[tile, column] = np.float32(math.exp(block.scores[row] - offset))
            features = block.inputs[row]
            for feature in range(len(features)):
                position[feature] += chance * features[feature]
            for feature in range(inputs):
                into[feature, column] = features[feature]
            row, column = row + 1, column + 1


def empty_batch(
    blocks: Sequence[Experience], room: Array, threshold: float
) -> tuple[DecisionBatch, Array, Array]:
    """A batch with room for `blocks`, then each block's first tile, then its first decision.

    Both lists have one more entry, for the end. The tiles reuse `room` if it is large enough,
    since fresh memory is slow to touch.
    """
    sizes = np.array([len(block.scores) // _SURELY_FILLED + 1 for block in blocks] + [0])
    counts = np.array([len(block.decisions) for block in blocks] + [0])
    tiles, decisions = int(sizes.sum()), int(counts.sum())
    if len(room) < tiles:
        room = np.zeros((tiles + tiles // 8, *room.shape[1:]), np.float32)
    batch = DecisionBatch(
        room,
        np.zeros((tiles, COLUMNS), np.float32),
        np.zeros((tiles, COLUMNS), np.float32),
        np.zeros((tiles, 2), np.int64),
        np.zeros(decisions, PLACE),
        np.zeros(decisions, np.float32),
        float(threshold),
    )
    return batch, starts_of(sizes), starts_of(counts)


def used_columns(batch: DecisionBatch, tile: int) -> int:
    """How many of a tile's columns hold an option."""
    last = batch.places[batch.spans[tile, 1] - 1]
    return int(last.column + last.count)


def options_in(batch: DecisionBatch, tiles: Array) -> tuple[Array, Array]:
    """The inputs of the options in `tiles`, a row each, and the leader's chance of each."""
    used = [(tile, used_columns(batch, tile)) for tile in tiles.tolist()]
    inputs = np.concatenate([batch.tiles[tile, :, :end].T for tile, end in used])
    return inputs, np.concatenate([batch.chances[tile, :end] for tile, end in used])
