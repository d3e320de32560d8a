import json
from dataclasses import replace
from pathlib import Path

import pytest

import dragonwood as dw
from dragonwood.arena.environment import load_game
from dragonwood.learning.experiments.imitated_seat import load_imitated_seat, paths_text
from dragonwood.runs.game_records import read_records, write_records

PIG = "pig:goal=60"


def load(*paths, seat="auto", rules=None):
    return load_imitated_seat(paths_text(paths), Path(), seat, rules and load_game(rules))


def save(path, player="random", against="hold_at", rules=PIG, games=12, seed=0):
    dw.match(player, against, rules=rules, games=games, seed=seed, save_games=path, jobs=1)
    return path


@pytest.fixture
def games(tmp_path):
    return save(tmp_path / "a, b.json")


def test_the_seat_is_the_measured_players_unless_another_is_named(games):
    assert [game.seat for game in load(games).games] == [0, 1] * 6
    rival = load(games, seat="HOLD_AT")
    assert (rival.player, [game.seat for game in rival.games]) == ("hold_at", [1, 0] * 6)


def test_a_seat_is_picked_by_number_where_a_name_is_ambiguous(tmp_path):
    games = save(tmp_path / "games.json", "hold_at", games=20)
    with pytest.raises(dw.InputError, match="has hold_at in seats 1 and 2"):
        load(games, seat="hold_at")
    assert {game.seat for game in load(games, seat="2").games} == {1}


@pytest.mark.parametrize(
    ("seat", "message"),
    [
        ("1", "different players: random in 6 games and hold_at in 6 games"),
        ("3", "Seats count from 1"),
        ("you", "the players are random and hold_at"),
    ],
)
def test_a_seat_that_names_no_one_player_is_refused(games, seat, message):
    with pytest.raises(dw.InputError, match=message):
        load(games, seat=seat)


def test_two_players_games_are_not_blended(games, tmp_path):
    save(tmp_path / "other.json", "hold_at", "hold_at:limit=5", seed=1)
    with pytest.raises(dw.InputError, match="different players"):
        load(tmp_path)
    assert len(load(tmp_path, seat="random").games) == 12


def test_mixed_rules_are_refused_unless_one_set_is_picked(games, tmp_path, caplog):
    other = save(tmp_path / "other.json", rules="pig:goal=21", games=3)
    with pytest.raises(dw.InputError, match=r"different rules: 12 of pig:goal=60 .* 3 of pig"):
        load(games, other)
    assert len(load(games, other, rules=PIG).games) == 12
    assert "Left out 3 games with other rules" in caplog.text
    with pytest.raises(dw.InputError, match="No game was played by the rules simple"):
        load(games, rules="simple")


def test_copies_and_games_without_a_decision_do_not_count_as_enough(games, tmp_path):
    (records,) = read_records([games])
    unplayed = [replace(game, moves=[]) for game in records.games[9:]]
    write_records(tmp_path / "few.json", records.rules, [*records.games[:9] * 2, *unplayed])
    with pytest.raises(dw.InputError, match="too little to learn from: 9 games"):
        load(tmp_path / "few.json")


def test_no_games_are_refused_with_the_ways_to_save_some(tmp_path):
    for paths in ([], [tmp_path], [tmp_path / "decisions.csv"]):
        with pytest.raises(dw.InputError, match="play --save FOLDER"):
            load(*paths)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (
            lambda data: data["games"][1]["moves"][0].update(choice=7),
            "game 2, is damaged at move 1",
        ),
        (lambda data: data["games"][1].update(seed=5), "game 2, is damaged at move"),
        (lambda data: data["games"][0].update(seat=3), "damaged: the seat"),
        (lambda data: data["games"][0].pop("moves"), "lacks 'moves'"),
        (lambda data: data["rules"].pop("source"), "damaged: rules.source"),
        (lambda data: data.update(format_version=9), "upgrade dragonwood"),
    ],
)
def test_a_damaged_file_is_named(games, damage, message):
    data = json.loads(games.read_text())
    damage(data)
    games.write_text(json.dumps(data))
    with pytest.raises(dw.InputError, match=message) as refusal:
        load(games.parent)
    assert games.name in str(refusal.value)


def test_the_code_in_someone_elses_saved_games_does_not_run_unapproved(games, monkeypatch):
    monkeypatch.delenv("DRAGONWOOD_PLUGINS", raising=False)
    data = json.loads(games.read_text())
    data["rules"]["source"] += "\nraise SystemExit\n"
    games.write_text(json.dumps(data))
    with pytest.raises(dw.InputError, match="you have not approved"):
        load(games)
