"""The features `race.*` and `hand.*`, against plain counts and the public game."""

import itertools
import random
from collections import Counter

import pytest

from dragonwood.arena.player import network_player
from dragonwood.games.dragonwood.features.encoders import make_encoder
from dragonwood.games.dragonwood.players.decider import Decider
from dragonwood.games.dragonwood.rules.rule_set import OFFICIAL, SIMPLE
from dragonwood.networks.genes import OUTPUT, Node
from dragonwood.networks.network import Network
from tests.games.dragonwood.features.test_rich_features import positions

ENCODER = make_encoder("rich", ["rich", "race.*", "hand.*"])


def reader(rules):
    return Decider(network_player(Network(ENCODER, (Node(OUTPUT),), ())), rules)


def scored_moves(rules, games):
    """Some legal moves of every position, each with its game and its inputs."""
    pick, decider = random.Random(0), reader(rules)
    for game in itertools.chain(*(positions(rules, seed) for seed in range(games))):
        legal = game.legal_moves()
        moves = [*pick.sample(legal, min(5, len(legal))), legal[-1]]
        for move, option in zip(moves, decider.score(game, moves), strict=True):
            yield game, move, option.inputs


def shapes(cards):
    numbers, pairs = {card.number for card in cards}, list(itertools.combinations(cards, 2))
    colours = sorted(Counter(card.colour for card in cards).values(), reverse=True)

    def nearly_whole_runs(length):
        runs = (range(low, low + length) for low in range(1, 14 - length))
        return sum(len(numbers.intersection(run)) >= length - 1 for run in runs)

    return {
        "colour_pairs": sum(a.colour == b.colour for a, b in pairs) / 12,
        "number_pairs": sum(a.number == b.number for a, b in pairs) / 5,
        "second_colour": [*colours, 0, 0][1] / 4,
        "neighbours": sum(abs(a - b) <= 2 for a, b in itertools.combinations(numbers, 2)) / 10,
        "three_of_four": nearly_whole_runs(4) / 5,
        "four_of_five": nearly_whole_runs(5) / 3,
    }


def test_a_list_stands_for_all_its_features_and_one_can_be_dropped():
    assert len(make_encoder("rich", ["race.*"]).features) == 24
    hand = make_encoder("rich", ["hand.*", "-hand.kept_stomp"]).features
    assert len(hand) == 23 and all(name.startswith("hand.") for name in hand)


def test_the_shapes_of_a_hand_equal_plain_counts():
    for game, move, found in scored_moves(OFFICIAL, 4):
        hand = game.hand(game.actor)
        goes = game.chance(move) + (move.action in ("discard", "pass"))
        whole = shapes(hand)
        for name, kept in shapes([card for card in hand if card not in move.cards]).items():
            assert found[f"hand.kept_{name}"] == pytest.approx(min(kept, 1)), name
            lost = 2 * goes * (whole[name] - kept)
            assert found[f"hand.lost_{name}"] == pytest.approx(min(lost, 1)), name


def test_three_draws_promise_more_than_one_and_every_feature_varies():
    seen = {name: set() for name in ENCODER.features if "." in name}
    for _, _, found in scored_moves(SIMPLE, 8):
        assert found["hand.kept_dragon"] >= found["kept_dragon"] - 1e-12
        assert found["hand.kept_riches"] >= found["kept_riches"] - 1e-12
        for name, values in seen.items():
            values.add(found[name])
    assert [name for name, values in seen.items() if len(values) < 2] == []
    assert all(0 <= value <= 1 for values in seen.values() for value in values)


def test_the_race_reads_the_table_as_it_is():
    for game, move, found in scored_moves(OFFICIAL, 4):
        sizes = [len(game.hand((game.actor + step) % 4)) for step in (1, 2, 3)]
        assert found["race.next_hand"] == pytest.approx(min(sizes[0] / 9, 1))
        assert found["race.largest_hand"] == pytest.approx(min(max(sizes) / 9, 1))
        assert found["race.to_play"] == pytest.approx(min(((game.turns_left or 1) - 1) / 3, 1))
        assert found["race.next_threat"] <= found["threat"] + 1e-12
        assert found["race.win_chance"] + found["race.favourite_chance"] <= 1 + 1e-12
        assert found["race.expected_win"] >= game.chance(move) * found["race.win_chance"] - 1e-12
        if not move.is_attack:
            assert not any(found[name] for name in found if name.startswith("race.expected"))


def test_the_chance_of_winning_starts_at_par_and_ends_with_the_winner():
    decider, winners_chances = reader(SIMPLE), []
    for seed in range(20):
        latest = {}
        for game in positions(SIMPLE, seed):
            chance = decider.score(game, game.legal_moves()[:1])[0].inputs["race.win_chance"]
            assert latest or chance == pytest.approx(0.25)
            latest[game.actor] = chance
        winners_chances.append(latest[game.win_shares.index(max(game.win_shares))])
    assert sum(winners_chances) / len(winners_chances) > 0.5
