import numpy as np
import pytest
from scipy import stats

from dragonwood.games.dragonwood.moves import Move
from dragonwood.games.dragonwood.players.catalog import load_player
from dragonwood.games.dragonwood.rules.rule_set import OFFICIAL
from dragonwood.games.dragonwood.table import advice, move_judge, review
from dragonwood.games.dragonwood.table.parse_moves import parse_move
from dragonwood.networks.network import Network
from tests.games.dragonwood.rules.oracle.positions import game_at, named, position

# The last turn, 6 points behind: the Troll and the bonus win it, and the Bats do not.
LAST_CHANCE = {
    "hand": "r1 r2 r3 r4",
    "landscape": "troll, bats",
    "players": 2,
    "scores": (18, 24),
    "creatures": (8, 8),
    "dragons_captured": named("blue"),
    "turns_left": 1,
}


@pytest.fixture(scope="module")
def judge():
    return move_judge.Judge(OFFICIAL, [load_player("tuned", OFFICIAL)], jobs=1)


def last_chance(**changes):
    return {**LAST_CHANCE, **changes}


def test_on_the_last_turn_the_chance_of_winning_is_that_of_the_only_roll_that_wins(judge):
    result = advice.advise(position(**last_chance()), judge, moves=7, games=4000, seed=0)
    best, *others = result.to_data()["moves"]
    assert (best["target"], best["dice"]) == ("Grumpy Troll", 4)
    assert best["win_rate_ci95"][0] < best["chance"] < best["win_rate_ci95"][1]
    for move in others:
        assert move["may_be_best"] == (move["target"] == "Grumpy Troll" and move["dice"] == 4)
        if move["target"] != "Grumpy Troll":
            assert move["win_rate"] == 0 < move["win_rate_ci95"][1]


def test_a_hint_depends_on_nothing_hidden(judge, monkeypatch):
    monkeypatch.setattr(advice, "HINT_GAMES", 100)
    game = game_at()
    twin = game.view(seed=99)
    assert twin.hand(1) != game.hand(1)
    assert advice.hint(judge, game, 1) == advice.hint(judge, twin, 1)


def test_each_rival_plays_its_own_seat():
    """Only the second rival can still overtake, and only if it attacks."""
    game = game_at(
        **last_chance(players=3, scores=(20, 3, 20), creatures=(7, 1, 6), turns_left=3),
        rival_hands=(9, 9),
    )
    tuned = load_player("tuned", OFFICIAL)
    reloading = Network.wired("rich", [("is_reload", 0, 1.0)], features=["is_reload"])
    idle = load_player(reloading, OFFICIAL)

    def win_rate(*rivals):
        judge = move_judge.Judge(OFFICIAL, rivals, jobs=1)
        return judge.win_rates([(game, [Move("reload")])], 200, 0)[0][0]

    assert win_rate(idle, tuned) < 0.8 < win_rate(tuned, idle)


def test_the_interval_across_blocks_is_students():
    means = np.random.default_rng(0).random(move_judge.BLOCKS)
    wanted = stats.t.interval(0.95, len(means) - 1, means.mean(), stats.sem(means))
    assert move_judge.across_blocks(means).interval == pytest.approx(wanted, abs=1e-4)


def test_the_review_finds_a_thrown_game_and_prices_it(judge):
    game, lost = game_at(**last_chance()), game_at(**last_chance(scores=(10, 30)))
    winning = parse_move("troll r1 r2 r3 r4", game)
    played = [(game, winning), (game, Move("reload")), (lost, Move("reload"))]
    decisions = [review.Decision(turn, *pair) for turn, pair in enumerate(played, 1)]
    (mistake,) = review.review(judge, decisions, 0)
    assert mistake.decision.turn == 2
    assert mistake.cost.low < game.chance(winning) < mistake.cost.high


def test_the_review_blames_nobody_for_noise(judge, monkeypatch):
    def coin_tosses(game, moves, playout, rivals, samples, seed):
        return np.random.default_rng(seed).random((len(moves), samples)) < 0.5

    monkeypatch.setattr(move_judge, "win_samples", coin_tosses)
    game = game_at()
    decisions = [review.Decision(n, game, parse_move("troll g9", game)) for n in range(30)]
    assert sum(len(review.review(judge, decisions, seed)) for seed in range(10)) <= 1
    assert review.review(judge, [], 0) == []


def test_a_move_that_is_far_behind_plays_fewer_games(judge):
    result = advice.advise(position(**last_chance()), judge, moves=7, games=1000, seed=0)
    hopeless = [move for move in result.moves if move.win_rate == 0]
    assert {move.games for move in hopeless} == {250}
    assert {move.games for move in result.moves if move.may_be_best} == {1000}
    assert all(move.behind_ci95[0] > 0 for move in hopeless)
