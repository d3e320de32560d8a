from dataclasses import replace

import numpy as np
import pytest

import dragonwood as dw
from dragonwood.games.dragonwood.features.encoders import make_encoder
from dragonwood.runs.game_records import read_records


def saved(tmp_path, player, rules):
    path = tmp_path / "games.json"
    dw.match(player, rules=rules, games=2, save_games=path, jobs=1)
    (records,) = read_records([path])
    return records.rules.environment, records.games


def picks(network, menu):
    scores = network.score(menu.inputs)
    if menu.fixed >= 0:
        scores[menu.fixed] = network.threshold
    return int(scores.argmax())


@pytest.mark.parametrize(
    ("encoder", "rules"),
    [("rich", "official"), ("rich", "study"), ("compact", "official"), ("full", "simple")],
)
def test_the_menus_are_those_that_a_network_chose_from(tmp_path, encoder, rules):
    network = dw.Network.dense(make_encoder(encoder), seed=2)
    if encoder == "rich":
        network = dw.load_network("utility")
    environment, games = saved(tmp_path, network, rules)
    decisions = environment.saved_decisions(games)
    lessons = decisions.lessons(network.encoder)
    menus = [menu for lesson in lessons for menu in lesson.menus]
    assert len({menu.chosen for menu in menus}) > 2
    assert [picks(network, menu) for menu in menus] == [menu.chosen for menu in menus]
    if rules != "study":  # whose discards are by chance
        assert all(lesson.is_offered for lesson in lessons)
        assert decisions.likeness(environment.player(network)).same.all()


def test_a_move_that_is_not_offered_is_kept_and_is_a_disagreement(tmp_path):
    environment, games = saved(tmp_path, "random", "simple")
    decisions = environment.saved_decisions(games)
    rich = make_encoder("rich")
    offered = np.array([lesson.is_offered for lesson in decisions.lessons(rich)])
    same, similar = decisions.likeness(environment.player("champion"))
    assert len(offered) == len(same) == len(decisions.games)
    assert not offered.all() and not same[~offered].any() and similar[same].all()
    assert all(one.is_offered for one in decisions.lessons(replace(rich, winnable_only=False)))


@pytest.mark.parametrize("change", [{"slot": 99}, {"cards": 3}, {"action": "pass"}])
def test_an_illegal_move_is_refused_with_its_place(tmp_path, change):
    environment, games = saved(tmp_path, "tuned", "simple")
    games[1].moves[0].update(change)
    with pytest.raises(dw.InputError, match=r"games\.json, game 2, is damaged at move 1"):
        environment.saved_decisions(games)
