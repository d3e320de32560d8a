"""Fitting a perceptron to choices: a conditional logit with an L1 penalty, by L-BFGS-B."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from dragonwood.arena.experience import NO_FIXED_OPTION, Array, rows_of, starts_of
from dragonwood.arena.saved_games import Lesson
from dragonwood.learning.methods.mlp import Perceptron

TIE = 1e-5  # equal rows may get scores this far apart, since they are rounded differently


@dataclass(frozen=True)
class Choices:
    """The menus of many decisions, with their options one after another in `inputs`."""

    inputs: Array
    counts: Array  # this and the next three are by menu
    chosen: Array
    fixed: Array
    decisions: Array
    threshold: float  # the score of a fixed option

    @classmethod
    def of(cls, lessons: Sequence[Lesson], threshold: float) -> "Choices":
        """Those menus that have several options. There must be one."""
        numbered = [
            (number, menu)
            for number, lesson in enumerate(lessons)
            for menu in lesson.menus
            if len(menu.inputs) > 1
        ]
        return cls(
            inputs=np.concatenate([menu.inputs for _, menu in numbered]),
            counts=np.array([len(menu.inputs) for _, menu in numbered]),
            chosen=np.array([menu.chosen for _, menu in numbered]),
            fixed=np.array([menu.fixed for _, menu in numbered]),
            decisions=np.array([number for number, _ in numbered]),
            threshold=threshold,
        )

    def only(self, is_wanted: Array) -> "Choices":
        """The menus of some decisions. `is_wanted` is by decision."""
        menus = np.flatnonzero(is_wanted[self.decisions])
        return replace(
            self,
            inputs=self.inputs[rows_of(self.counts, menus)],
            counts=self.counts[menus],
            chosen=self.chosen[menus],
            fixed=self.fixed[menus],
            decisions=self.decisions[menus],
        )

    def spread_within_menus(self, values: Array) -> float:
        """How far a number for each option lies from its menu's mean."""
        means = np.add.reduceat(values, starts_of(self.counts)) / self.counts
        return float((values - np.repeat(means, self.counts)).std())

    def missed(self, model: Perceptron) -> Array:
        """The decisions in which the model's first best option of any menu is not the chosen."""
        scores = self._scores(model)[0]
        starts = starts_of(self.counts)
        is_best = scores >= np.repeat(np.maximum.reduceat(scores, starts), self.counts) - TIE
        picks = np.minimum.reduceat(np.where(is_best, np.arange(len(scores)), len(scores)), starts)
        return np.unique(self.decisions[picks - starts != self.chosen])

    def loss(self, model: Perceptron) -> tuple[float, Array]:
        """Minus the log of the chance that softmax makes all these choices, and its gradient."""
        scores, fed = self._scores(model)
        starts = starts_of(self.counts)
        scores -= np.repeat(np.maximum.reduceat(scores, starts), self.counts)
        weights = np.exp(scores)
        totals = np.add.reduceat(weights, starts)
        slopes = weights / np.repeat(totals, self.counts)
        slopes[starts + self.chosen] -= 1
        slopes[self._fixed_rows()] = 0
        loss = np.log(totals).sum() - scores[starts + self.chosen].sum()
        return float(loss), model.gradient(fed, slopes)

    def _scores(self, model: Perceptron) -> tuple[Array, list[Array]]:
        scores, fed = model.forward(self.inputs)
        scores = scores.astype(float)
        scores[self._fixed_rows()] = self.threshold
        return scores, fed

    def _fixed_rows(self) -> Array:
        return np.asarray((starts_of(self.counts) + self.fixed)[self.fixed != NO_FIXED_OPTION])


def fit(model: Perceptron, choices: Choices, penalty: float, steps: int) -> None:
    """Lowers the loss plus `penalty` times the sum of the weights' sizes, from where `model` is.

    Each parameter is the difference of two parts that may not be negative. That makes the penalty
    smooth, and leaves a useless weight at exactly zero, so that it needs no link.
    """
    from scipy.optimize import Bounds, minimize

    prices = np.tile(penalty * model.is_weight, 2)

    def objective(parts: Array) -> tuple[float, Array]:
        model.parameters[:] = np.subtract(*np.split(parts, 2))
        loss, gradient = choices.loss(model)
        return loss + float(prices @ parts), prices + np.concatenate([gradient, -gradient])

    first = np.maximum(np.concatenate([model.parameters, -model.parameters]), 0).astype(float)
    found = minimize(
        objective,
        first,
        jac=True,
        method="L-BFGS-B",
        bounds=Bounds(0, np.inf),
        options={"maxiter": steps},
    )
    model.parameters[:] = np.subtract(*np.split(found.x, 2))
