import io
import json
import shutil

import pytest

import dragonwood as dw
from dragonwood.runs.game_records import read_records
from dragonwood.web.saved_games import SavedGames
from tests.learning.helpers import FIXTURES


def games_in(*paths):
    return [game for records in read_records(paths) for game in records.games]


def test_the_browser_a_session_and_its_data_all_give_the_same_game(tmp_path):
    session = dw.Session(against=["tuned", "plain"], seat=2, seed=3, jobs=1)
    session.play("reload")
    SavedGames(tmp_path, 1).add(session, "two bots", dw.load_network("utility"))
    session.save(tmp_path)
    (tmp_path / "data.json").write_text(json.dumps(session.to_data()))
    first, second, third = games_in(tmp_path)
    assert first == second == third
    assert (first.players, first.seat) == (["plain", "you", "tuned"], 1)


def test_a_game_that_an_earlier_release_saved_is_replayed(tmp_path):
    (records,) = read_records([shutil.copytree(FIXTURES / "release-1.1/games", tmp_path / "old")])
    assert len(records.rules.environment.saved_decisions(records.games).games) > 0


@pytest.mark.parametrize(("rules", "typed"), [("simple", "reload\nreload\n"), ("pig", "1\n1\n")])
def test_play_saves_each_game_even_if_it_is_left(cli, monkeypatch, tmp_path, rules, typed):
    for seat in (1, 2):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        done = cli("play", "--rules", rules, "--seed", 5, "--seat", seat, "--save", "mine")
        assert f"game-{seat}.json" in done.err
    (rule_set, _), _ = read_records([tmp_path / "mine"])
    games = games_in(tmp_path / "mine")
    assert [game.players.index("you") for game in games] == [game.seat for game in games] == [0, 1]
    assert rule_set.environment.saved_decisions(games).games.tolist() == [0, 0, 1, 1]


def test_a_folder_that_cannot_be_written_is_refused_before_the_game(cli, tmp_path):
    (tmp_path / "mine").write_text("notes")
    done = cli("play", "--save", "mine")
    assert done.code and "Cannot write" in done.err and not done.out


def test_a_match_neither_replaces_a_users_file_nor_saves_too_many_games(tmp_path):
    path = tmp_path / "games.json"
    with pytest.raises(dw.InputError, match="2,000"):
        dw.match("tuned", games=2001, save_games=path)
    path.write_text("notes")
    with pytest.raises(dw.InputError, match="would replace"):
        dw.match("tuned", games=2, save_games=path)
