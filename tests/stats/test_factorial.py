import numpy as np
import pytest
from scipy import stats

from dragonwood.stats.factorial import contrasts

POWER, SIZE = np.array([0, 0.03, -0.02]), np.array([0, 0.01])
JOINT = np.array([[0, 0], [0, 0], [0, 0.04]])
MEANS = 0.4 + POWER[:, None] + SIZE + JOINT
TRUTH = {1: [0.03, -0.02 + 0.04 / 2, 0.01 + 0.04 / 3], 2: [0, 0.04]}


def simulated(rng, seeds, noise=0.01):
    """A seed's luck is shared by its runs and dwarfs the effects; the cells vary unequally."""
    luck = rng.normal(0, 0.08, (seeds, 1, 1))
    spread = noise * np.array([[1, 1], [0.5, 2], [3, 1]])
    return MEANS + luck + spread * rng.normal(size=(seeds, 3, 2))


def test_a_main_effect_is_a_paired_t_interval_widened_for_its_family():
    results = simulated(np.random.default_rng(0), 6)
    paired = stats.ttest_rel(results[:, 2].mean(axis=1), results[:, 0].mean(axis=1))
    found = contrasts(results, 1)[1]
    assert (found.factors, found.levels) == ((0,), (2,))
    assert found.interval == pytest.approx(list(paired.confidence_interval(1 - 0.05 / 3)))


@pytest.mark.parametrize("order", [1, 2])
@pytest.mark.parametrize("seeds", [2, 5])
def test_the_intervals_hold_together_95_times_in_100(order, seeds):
    rng, trials, held = np.random.default_rng(seeds), 1500, 0
    for _ in range(trials):
        found = zip(contrasts(simulated(rng, seeds), order), TRUTH[order], strict=True)
        held += all(one.interval[0] <= truth <= one.interval[1] for one, truth in found)
    assert 0.935 < held / trials < 0.975


def test_planted_effects_are_found_under_the_seeds_luck_and_no_others():
    results = simulated(np.random.default_rng(1), 8, noise=0.002)
    for order, truths in TRUTH.items():
        found = contrasts(results, order)
        assert [one.mean for one in found] == pytest.approx(truths, abs=0.005)
        clear = [not one.interval[0] <= 0 <= one.interval[1] for one in found]
        assert clear == [truth != 0 for truth in truths]
    assert stats.ttest_ind(results[:, 1].mean(1), results[:, 0].mean(1)).pvalue > 0.05


def test_seeds_that_agree_exactly_prove_no_effect():
    same, lifted = contrasts(np.array([[0.25, 0.25, 0.5], [0.5, 0.5, 0.75]]), 1)
    assert (same.interval, lifted.interval) == ([0, 0], None)
    assert contrasts(np.array([[0.25, 0.5]]), 1)[0].interval is None
