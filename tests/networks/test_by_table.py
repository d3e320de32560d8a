from dataclasses import replace

import numpy as np
import pytest

import dragonwood as dw
from dragonwood.networks.by_table import for_table, joined
from dragonwood.networks.network import Network

FEATURES = ["expected_points", "is_reload", "empty_seats"]
EMPTY_SEATS = {2: 1.0, 3: 0.5, 4: 0.0}
PARTS = {seats: Network.dense("rich", 3, seed=seats, features=FEATURES) for seats in EMPTY_SEATS}
WHOLE = joined(PARTS)


def inputs_at(seats):
    rows = np.random.default_rng(0).random((20, len(FEATURES)))
    rows[:, -1] = EMPTY_SEATS[seats]
    return rows


@pytest.mark.parametrize("seats", PARTS)
def test_the_whole_and_its_part_score_as_that_tables_network(seats):
    rows, part = inputs_at(seats), for_table(WHOLE, seats)
    assert len(part.links) == len(PARTS[seats].links)
    for network in (WHOLE, part):
        assert np.array_equal(network.score(rows), PARTS[seats].score(rows))


@pytest.mark.parametrize("seats", PARTS)
def test_it_plays_the_same_games(seats):
    points = [dw.match(one, players=seats, games=24).points for one in (WHOLE, PARTS[seats])]
    assert points[0] == points[1]


def test_a_network_is_cut_only_where_that_changes_no_score():
    for index, link in enumerate(WHOLE.links):
        links = (*WHOLE.links[:index], link._replace(weight=0.7), *WHOLE.links[index + 1 :])
        changed = replace(WHOLE, links=links)
        for seats in PARTS:
            rows = inputs_at(seats)
            assert for_table(changed, seats).score(rows) == pytest.approx(changed.score(rows))


def test_networks_with_other_inputs_are_refused():
    with pytest.raises(ValueError, match="same inputs"):
        joined({2: PARTS[2], 4: Network.dense("rich")})


def test_a_drawing_and_an_explanation_are_of_one_tables_network():
    explained = dw.explain(WHOLE, players=2, games=100, only=["is_reload"])
    assert explained.network == for_table(WHOLE, 2)
    assert "at a table of 2" in dw.draw(WHOLE, worth=explained).dot
    assert "at a table of 4" in dw.draw(WHOLE).dot
