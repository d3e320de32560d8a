"""`champion`, `master` and `mcts` have changed. A run that named one keeps what it meant then."""

import math

import pytest

import dragonwood as dw
from dragonwood.files import read_json, write_json
from dragonwood.games.dragonwood.players.catalog import load_player
from dragonwood.games.dragonwood.rules.rule_set import SIMPLE
from dragonwood.learning.run_record import experiment_after
from dragonwood.runs.run_folder import read_record
from tests.release.records import copied

WHOLE_GAMES = {"horizon": 1000}
MASTER = {"budget": 8000, "width": 8, "caution": 0.8, "from_draws": 40, "turns": 85_000}


def opponent_of(folder, **inputs):
    stored = read_json(folder / "run.json")
    stored["inputs"] |= inputs
    write_json(folder / "run.json", stored)
    (opponent,) = experiment_after(folder, read_record(folder), math.inf).opponents
    return opponent


def plays_like(player, name):
    return player.behaviour == load_player(name, SIMPLE).behaviour


def test_champion_is_the_first_one_in_a_stored_run_and_the_latest_in_a_new_one(tmp_path):
    stored = opponent_of(copied("runs/against-champion", tmp_path))
    assert stored.name == "champion" and plays_like(stored, "champion-1")
    options = {"generations": 1, "population": 4, "games": 4, "jobs": 1}
    run = dw.evolve(against="champion", out=tmp_path / "new", **options)
    assert plays_like(opponent_of(run.path), "champion")


@pytest.mark.parametrize(
    ("spec", "base", "settings"),
    [
        ("master", "champion-1", MASTER),
        ("master:budget=9", "champion-1", MASTER | {"budget": 9}),
        ("mcts", "utility", {"budget": 512, "width": 4, "exploration": 0.5}),
        ("mcts:base=champion", "champion-1", {"budget": 512, "width": 4, "exploration": 0.5}),
    ],
)
def test_a_stored_searcher_keeps_its_network_model_and_settings(tmp_path, spec, base, settings):
    folder = copied("runs/against-champion", tmp_path)
    searcher = opponent_of(folder, opponents=[spec], opponent_names=[spec])
    helpers = dict(searcher.helpers)
    assert searcher.name == spec and dict(searcher.settings) == settings | WHOLE_GAMES
    assert plays_like(helpers["guide"], base)
    assert plays_like(helpers["model"], "tuned") and plays_like(helpers["bot_model"], "tuned")


def test_in_a_run_of_the_second_release_they_are_its_champion(tmp_path):
    folder = copied("runs/against-champion", tmp_path)
    assert plays_like(opponent_of(folder, players=2), "champion-2")
    helpers = dict(opponent_of(folder, opponents=["master:budget=9"]).helpers)
    assert plays_like(helpers["guide"], "champion-2") and plays_like(helpers["model"], "champion-2")
