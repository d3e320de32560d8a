"""Means with honest 95% intervals."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Z95 = 1.959963984540054


@dataclass(frozen=True)
class Estimate:
    """A mean and its 95% interval."""

    mean: float
    low: float
    high: float

    @property
    def interval(self) -> list[float]:
        """The interval as [low, high]."""
        return [self.low, self.high]

    def excludes(self, value: float) -> bool:
        """Whether `value` lies outside the interval."""
        return not self.low <= value <= self.high


@dataclass
class Moments:
    """Running sums of one number a game, so that memory does not grow with the games."""

    count: int = 0
    total: float = 0.0
    squares: float = 0.0

    def add(self, values: NDArray[Any]) -> "Moments":
        """Adds `values` to the sums, and returns self."""
        values = np.asarray(values, dtype=np.float64)
        self.count += values.size
        self.total += float(values.sum())
        self.squares += float(np.square(values).sum())
        return self

    @property
    def mean(self) -> float:
        """The mean of the values so far."""
        return self.total / self.count

    @property
    def standard_error(self) -> float:
        """The standard error of that mean."""
        spread = max(0.0, self.squares - self.total * self.mean) / max(1, self.count - 1)
        return math.sqrt(spread / self.count)

    def estimate(self, z: float = Z95) -> Estimate:
        """The normal interval. For a paired one, add the differences between shared deals."""
        reach = z * self.standard_error
        return Estimate(self.mean, self.mean - reach, self.mean + reach)

    def rate(self, z: float = Z95) -> Estimate:
        """Wilson's interval, for values from 0 to 1. Shared wins make it slightly cautious."""
        pull = z * z / self.count
        centre = (self.mean + pull / 2) / (1 + pull)
        spread = max(0.0, self.mean * (1 - self.mean)) + pull / 4
        reach = z * math.sqrt(spread / self.count) / (1 + pull)
        low = max(0.0, centre - reach)
        high = min(1.0, centre + reach)
        return Estimate(self.mean, min(low, self.mean), max(high, self.mean))


def student_t(freedom: float, comparisons: int = 1) -> float:
    """How many standard errors a 95% interval reaches, with `freedom` degrees of freedom.

    For several `comparisons`, it is widened so that they all hold together (Bonferroni).
    """
    from scipy.special import stdtrit

    return float(stdtrit(freedom, 1 - 0.025 / comparisons))


def across_runs(values: Sequence[float]) -> Estimate | None:
    """Student's interval for the mean of a few independent runs; None for a single run."""
    if len(values) < 2:
        return None
    return Moments().add(np.array(values)).estimate(student_t(len(values) - 1))


def mean_over_groups(values: NDArray[Any], groups: NDArray[Any]) -> Estimate:
    """The mean of `values`, where only their groups are independent, as are decisions' games.

    It is Student's interval with a cluster-robust standard error. It needs two groups.
    """
    mean, error, freedom = _clustered(values, groups)
    reach = student_t(freedom) * error
    return Estimate(mean, mean - reach, mean + reach)


def rate_over_groups(hits: NDArray[Any], groups: NDArray[Any]) -> Estimate:
    """As `mean_over_groups`, for a share: Wilson's interval at the effective number of trials."""
    mean, error, freedom = _clustered(hits, groups)
    trials = max(1, round(mean * (1 - mean) / error**2)) if error else len(hits)
    wilson = Moments(trials, mean * trials).rate(student_t(freedom))
    return Estimate(mean, min(wilson.low, mean), max(wilson.high, mean))


def _clustered(values: NDArray[Any], groups: NDArray[Any]) -> tuple[float, float, int]:
    """The mean, its standard error, and that error's degrees of freedom."""
    mean = float(np.mean(values))
    residuals = np.bincount(np.unique(groups, return_inverse=True)[1], values - mean)
    count = len(residuals)
    error = math.sqrt(count / (count - 1) * residuals @ residuals) / len(values)
    # A few groups may be alike by chance, which must not make them surer than independent values.
    return mean, max(error, Moments().add(values).standard_error), count - 1


def simultaneous_z(comparisons: int) -> float:
    """The z at which all of several intervals hold together 95% of the time (Bonferroni)."""
    from statistics import NormalDist

    return NormalDist().inv_cdf(1 - 0.025 / max(1, comparisons))
