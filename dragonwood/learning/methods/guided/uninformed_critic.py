"""The inputs of a critic that is told no more of the game than the genomes are."""

import numpy as np

from dragonwood.jit.decorators import Array, vectorised
from dragonwood.learning.experiments.experiment import Experiment
from dragonwood.learning.methods.critic import scaling_of
from dragonwood.learning.methods.guided.critic_inputs import CriticInputs
from dragonwood.learning.methods.guided.decision_batch import DecisionBatch
from dragonwood.learning.methods.guided.scaffold import Scaffold

# With no input for the time that is left, the critic counts the episode's decisions.
_CLOCK = ("has a fixed option", "fixed options met", "fixed options taken")


class UninformedInputs(CriticInputs):
    """The encoder's inputs, the scaffold's outputs and a clock, then the opponent features."""

    def __init__(self, experiment: Experiment, scaffold: Scaffold) -> None:
        outputs = (f"node {key}" for key in scaffold.outputs)
        super().__init__(experiment, (*outputs, *_CLOCK))
        self._scaffold = scaffold

    def complete(
        self, positions: Array, decisions: Array, batch: DecisionBatch, tiles: range
    ) -> None:
        """Fills the columns for the scaffold and the clock."""
        inputs, rows = len(self.experiment.encoder.features), self._scaffold.rows
        _average_options(batch, tiles.start, tiles.stop, inputs, positions)
        has_fixed = decisions["fixed"] >= 0
        took_fixed = decisions["fixed"] == decisions["chosen"]
        positions[:, rows] = has_fixed
        positions[:, rows + 1] = _count_so_far(has_fixed, decisions["episode"])
        positions[:, rows + 2] = _count_so_far(took_fixed, decisions["episode"])

    def _feature_scaling(self, positions: Array) -> Array:
        inputs = len(self.experiment.encoder.features)
        own = scaling_of(positions[:, :inputs], self.experiment.survey)
        replaced = np.setdiff1d(np.arange(inputs), self._scaffold.readable)
        own[1, replaced] = 0
        return np.hstack([own, scaling_of(positions[:, inputs:])])


def _count_so_far(events: Array, episodes: Array) -> Array:
    """For each decision, the events at earlier ones of its episode. `episodes` never fall."""
    before = np.cumsum(events) - events
    return np.asarray(before - before[np.searchsorted(episodes, episodes)])


@vectorised
def _average_options(
    batch: DecisionBatch, first_tile: int, end_tile: int, first_row: int, positions: Array
) -> None:
    """As `lay_out` does for the inputs, but for the rows from `first_row` on."""
    first_decision = batch.spans[first_tile, 0]
    for tile in range(first_tile, end_tile):
        values, chances = batch.tiles[tile], batch.chances[tile]
        for index in range(batch.spans[tile, 0], batch.spans[tile, 1]):
            place, position = batch.places[index], positions[index - first_decision]
            for column in range(place.column, place.column + place.count):
                for row in range(first_row, len(values)):
                    position[row] += chances[column] * values[row, column]
