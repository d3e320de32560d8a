import numpy as np
import pytest

from dragonwood.stats.intervals import across_runs, mean_over_groups, rate_over_groups


def test_groups_of_one_size_have_the_interval_of_their_own_means():
    values = np.random.default_rng(0).normal(size=(6, 5)) + np.arange(6)[:, None]
    estimate = mean_over_groups(values.ravel(), np.repeat([3, 9, 4, 0, 7, 8], 5))
    assert estimate.interval == pytest.approx(across_runs(values.mean(axis=1)).interval)


def test_a_rate_over_groups_covers_the_truth_when_groups_differ():
    random = np.random.default_rng(1)
    groups = np.repeat(np.arange(10), 30)
    hits = (random.random(300) < random.beta(8, 2, 10)[groups] for _ in range(400))
    assert 0.93 < np.mean([not rate_over_groups(one, groups).excludes(0.8) for one in hits]) < 0.99


def test_groups_that_are_alike_by_chance_do_not_give_certainty():
    assert not mean_over_groups(np.array([1, 0, 0, 1, 0, 0]), np.repeat([0, 1], 3)).excludes(0)


def test_a_perfect_rate_still_has_an_interval():
    estimate = rate_over_groups(np.ones(40, bool), np.arange(40) // 10)
    assert 0.5 < estimate.low < estimate.mean == estimate.high == 1
