from itertools import combinations, permutations

import numpy as np
import pytest

from dragonwood.stats.ratings import Wins

ELO = np.array([-150.0, 30.0, 120.0])


def simulate(rng, seats, deals, copied_seats=False):
    pairs = list((combinations if seats == 2 else permutations)(range(3), 2))
    strength = 10 ** (ELO / 400)
    chances = np.array([strength[a] / (strength[a] + (seats - 1) * strength[b]) for a, b in pairs])
    wins, luck = Wins(pairs, seats, deals), rng.random(deals)
    for _ in range(seats):
        luck = luck if copied_seats else rng.random((len(pairs), deals))
        wins.add(range(len(pairs)), 0, luck < chances[:, None])
    return wins, chances


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_ratings_recover_planted_strengths(seats):
    wins, _ = simulate(np.random.default_rng(seats), seats, 20_500)
    assert np.diff(wins.ratings(0).elo) == pytest.approx(np.diff(ELO), abs=6)


@pytest.mark.parametrize("copied_seats", [False, True])
def test_intervals_cover_the_truth_even_when_the_deal_decides(copied_seats):
    rng = np.random.default_rng(0)
    rates = ratings = 0
    for trial in range(100):
        wins, chances = simulate(rng, 4, 100, copied_seats)
        rates += not wins.rate(0).excludes(chances[0])
        ratings += not wins.ratings(trial).lead(0, 1).excludes(ELO[0] - ELO[1])
    assert 90 <= rates <= 99
    assert 90 <= ratings <= 99


def test_a_hopeless_player_does_not_blur_the_others():
    wins, rng = Wins([(0, 1), (0, 2), (1, 2)], 2, 1000), np.random.default_rng(0)
    for _ in range(2):
        wins.add(range(3), 0, rng.random((3, 1000)) < np.array([[0.5], [1], [1]]))
    widths = [np.ptp(wins.ratings(0).of(player).interval) for player in range(3)]
    assert max(widths[:2]) < 20 < 200 < widths[2]


@pytest.mark.parametrize("deals", [1, 50])
def test_an_unbeaten_player_keeps_an_open_interval(deals):
    wins = Wins([(0, 1)], 2, deals)
    for _ in range(2):
        wins.add([0], 0, np.ones((1, deals)))
    rate, rating = wins.rate(0), wins.ratings(0).of(0)
    assert rate.low < rate.mean == rate.high == 1
    assert rating.low < rating.mean < rating.high < 5000
    assert wins.ratings(0).lead(0, 1).excludes(0) == (deals > 1)
