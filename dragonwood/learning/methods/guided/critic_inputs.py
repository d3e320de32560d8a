"""What guided NEAT's critic sees. It never plays, so it may see what the genomes cannot."""

from collections.abc import Sequence

import numpy as np

from dragonwood.arena.experience import Opponents
from dragonwood.jit.decorators import Array
from dragonwood.learning.experiments.experiment import Experiment
from dragonwood.learning.methods.critic import scaling_of
from dragonwood.learning.methods.guided.decision_batch import DecisionBatch

NAMED_OPPONENTS = 4  # the first few of an experiment's opponents are told apart


class CriticInputs:
    """The columns of a position: its options' features, then opponent features.

    The options are averaged, each weighted by the leader's chance of choosing it.
    """

    def __init__(self, experiment: Experiment, derived: Sequence[str] = ()) -> None:
        """`derived` names columns that `complete` fills, in place of any that the game records."""
        self.experiment = experiment
        # What the game must record besides the genomes' inputs.
        self.recorded = () if derived else experiment.encoder.critic_inputs
        self.features = (*experiment.encoder.features, *self.recorded, *derived)
        # Each smaller table that a league may seat has a column. Checkpoints hold at least two.
        smaller = range(experiment.rules.seat_counts[0] - 1, experiment.options.players - 1)
        self.rival_counts = sorted({1, 2, *smaller})
        self.width = len(self.features) + len(self.rival_counts) + NAMED_OPPONENTS
        self.scaling = np.zeros((2, self.width), np.float32)  # each column's centre and scale

    def opponent_features(self, tables: Sequence[Opponents]) -> Array:
        """By table: its number of rivals, one-hot, then each opponent's share of those rivals."""
        sizes = np.zeros((len(tables), len(self.rival_counts)), np.float32)
        shares = np.zeros((len(tables), NAMED_OPPONENTS), np.float32)
        for row, table in enumerate(tables):
            if len(table) in self.rival_counts:
                sizes[row, self.rival_counts.index(len(table))] = 1
            for column, opponent in enumerate(self.experiment.opponents[:NAMED_OPPONENTS]):
                if seats := [rival for rival in table if rival is opponent]:
                    shares[row, column] = len(seats) / len(table)
        return np.hstack([sizes, shares])

    def complete(
        self, positions: Array, decisions: Array, batch: DecisionBatch, tiles: range
    ) -> None:
        """Fills the derived columns of a block's `positions`. This critic has none."""

    def fit_scaling(self, positions: Array) -> None:
        """Sets the scaling from the first games. A scale of zero hides a column from the critic."""
        count = len(self.features)
        features, opponents = self.scaling[:, :count], self.scaling[:, count:]
        features[:] = self._feature_scaling(positions[:, :count])
        opponents[0] = 0
        # Only a league varies its tables enough to matter. Twice a share has a spread near one.
        opponents[1] = 2 if self.experiment.options.league else 0

    def _feature_scaling(self, positions: Array) -> Array:
        scaling = scaling_of(positions, self.experiment.survey)
        scaling[1, np.isin(self.features, self.experiment.encoder.noisy_inputs)] = 0
        return scaling

    def standardise(self, positions: Array) -> None:
        """Centres and scales `positions` in place."""
        positions -= self.scaling[0]
        positions *= self.scaling[1]
