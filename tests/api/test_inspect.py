import pickle
from dataclasses import replace

import numpy as np
import pytest

import dragonwood as dw


def positions(rules, seed):
    game, tuned = dw.Game(rules, seed=seed), dw.policy("tuned")
    while not game.over:
        yield game
        game.play(tuned(game))


@pytest.mark.parametrize("encoder", ["compact", "full"])
def test_the_best_option_above_the_threshold_is_the_move_played(encoder):
    network = dw.Network.dense(encoder, 4, seed=2)
    seen = np.vstack([dw.options(game, encoder).inputs for game in positions("simple", 1)])
    network = replace(
        network, encoder=replace(network.encoder, threshold=float(np.median(network.score(seen))))
    )
    plays, attacks = dw.policy(network), 0
    for game in positions("simple", 1):
        options = dw.options(game, encoder)
        assert np.array_equal(options.inputs, dw.encode(game, options.moves, network))
        scores = network.score(options.inputs)
        in_play = [option.score for option in dw.options(game, network)]
        assert scores.tolist() == pytest.approx(in_play, abs=1e-14)
        if game.phase == "turn":
            goes = len(options) and scores.max() > network.threshold
            assert plays(game) == (options.moves[scores.argmax()] if goes else dw.Move("reload"))
            attacks += bool(goes)
    assert attacks > 5


def test_rich_offers_each_sort_of_move_and_then_a_networks_choice_of_cards():
    champion, more = dw.load_network("champion", "official"), 0
    for game in positions("official", 2):
        offered, scored = dw.options(game, "rich"), dw.options(game, "champion")
        assert scored.moves[: len(offered)] == offered.moves
        assert set(scored.moves) <= set(game.legal_moves())
        assert dw.policy(champion)(game) in scored.moves
        assert {option.score for option in offered} == {None}
        more += len(scored) > len(offered)
    assert more
    assert list(scored.to_frame().columns) == ["move", "score", *dw.input_names(champion)]


def test_a_misspelt_encoder_or_a_bot_is_refused():
    with pytest.raises(dw.InputError, match="Did you mean 'compact'"):
        dw.options(dw.Game(), "compcat")
    with pytest.raises(dw.InputError, match="'tuned' is not a network"):
        dw.options(dw.Game(), "tuned")


@pytest.mark.parametrize("player", ["tuned", dw.Network.dense("rich")], ids=["name", "network"])
def test_a_policy_pickles_even_after_use(player):
    policy, game = dw.policy(player), dw.Game(seed=4)
    move = policy(game)
    assert pickle.loads(pickle.dumps(policy))(game) == move
