"""The folders in fixtures/release-1.1 were made by release 74571c6. Never make them again."""

import itertools
import json
import os
import shutil

import pandas as pd
import pytest

import dragonwood as dw
from dragonwood.analysis.grid_results import load_grid
from dragonwood.learning.start import reopen
from dragonwood.reports.grid import grid_verdict
from dragonwood.runs.run_folder import read_record
from dragonwood.runs.upgrade import FORMAT_VERSION, RENAMED_SETTINGS, upgrade
from dragonwood.web.saved_games import SavedGames
from tests.learning.helpers import FIXTURES, contents
from tests.release.records import differences, plain, state
from tests.runs.test_tensorboard_log import assert_logged_once

RELEASE = FIXTURES / "release-1.1"
STORED = json.loads((RELEASE / "stored.json").read_text())
RUNS = ["league-stopped", "league-finished", "against-champion"]


def copied(name, folder):
    return shutil.copytree(RELEASE / name, folder / name)


def described(run):
    history = run.history
    networks = map(history.network, history.champions)
    weights = [sum(link.weight for link in network.links) for network in networks]
    kept = {"champions": history.champions, "descent": history.descent(), "weights": weights}
    return {"state": state(run), "history": plain(kept)}


@pytest.mark.parametrize("name", RUNS)
def test_a_run_opens_whole_and_looking_changes_nothing(tmp_path, name):
    folder = copied(name, tmp_path)
    before = contents(folder)
    assert not list(differences(STORED[name], described(dw.load_run(folder))))
    assert dw.status(folder).runs[0].problem is None
    assert contents(folder) == before


def test_a_finished_league_has_its_panel_front_and_cross_table():
    run = dw.load_run(RELEASE / "league-finished")
    assert [test["against"] for test in run.panel] == ["tuned", "plain"]
    assert run.league["cross_table"]["generations"] and len(run.front) > 1
    for entry in run.front:
        assert len(dw.load_network(run.path / entry["file"]).pruned().links) == entry["links"]


@pytest.mark.parametrize("name", ["league-stopped", "league-finished"])
def test_a_league_carries_on_with_its_history_and_its_log(tmp_path, name):
    folder = copied(name, tmp_path)
    before = dw.load_run(folder)
    kept = [one for one in before.history.champions if not one.final]
    networks = list(map(before.history.network, kept))
    run = dw.resume(folder, generations=7, jobs=1)
    assert run.finished and len(run.generations) == 7
    assert run.generations[: len(before.generations)] == before.generations
    assert list(map(run.history.network, kept)) == networks
    assert [path.name for path in (folder / "history").iterdir()] == ["history.sqlite"]
    assert_logged_once(run)


def test_a_run_against_champion_ends_as_it_would_have_and_gains_a_copy_of_it(tmp_path):
    run = dw.resume(copied("against-champion", tmp_path), jobs=1)
    assert not list(differences(STORED["against-champion, resumed"], described(run)))
    record = json.loads((run.path / "run.json").read_text())
    assert record["format_version"] == FORMAT_VERSION
    assert record["inputs"]["opponents"] == ["inputs/shipped/champion-2-simple.json"]
    assert run.result["against"] == "champion"


def test_a_stopped_sweep_ends_as_it_would_have(tmp_path):
    folder = copied("sweep", tmp_path)
    before = contents(folder)
    assert not dw.load_sweep(folder).finished and contents(folder) == before
    runs = [run for group in dw.resume(folder, jobs=1).groups for run in group.runs]
    assert {run.name: state(run)["result"] for run in runs} == STORED["sweep, resumed"]


def test_a_grid_opens():
    grid = load_grid(RELEASE / "grid")
    assert grid.cells == json.loads((RELEASE / "grid/grid.json").read_text())["cells"]


def test_a_grid_with_only_a_table_opens_and_says_what_was_not_recorded(tmp_path):
    """Release 3655fb43 made the folder, with `--metric points`."""
    folder = shutil.copytree(FIXTURES / "release-1.0/grid", tmp_path / "grid")
    before = contents(folder)
    grid = load_grid(folder)
    stored = pd.read_csv(folder / "grid.csv", float_precision="round_trip")
    assert grid.to_frame()[stored.columns].equals(stored)
    assert (grid.metric, grid.best["points"]) == ("points", stored["points"].max())
    assert grid.rules is grid.against is grid.best_on_fresh_games is None
    assert "not recorded" in dw.plot(folder).heading[1] and "not recorded" in grid_verdict(grid)
    assert contents(folder) == before
    stored.drop(columns="gap").to_csv(folder / "grid.csv", index=False)
    with pytest.raises(dw.InputError, match=r"grid\.csv is damaged"):
        load_grid(folder)


def test_a_saved_game_opens_and_carries_on(tmp_path):
    games = SavedGames(copied("games", tmp_path), jobs=1)
    before = contents(games.folder)
    (summary,) = games.recent()
    with games.using(summary["game"]) as table:
        assert table.session.view().turn == summary["turn"] and contents(games.folder) == before
        table.session.play(table.session.game.legal_moves()[0])
        games.save(table)
    assert games.copy_of(table.key).session.to_data() == table.session.to_data()
    assert json.loads(next(games.folder.iterdir()).read_text())["format_version"] == FORMAT_VERSION


def test_an_upgrade_that_is_killed_at_any_write_loses_nothing(tmp_path, monkeypatch):
    def killing(write):
        def counted(*arguments, **keywords):
            if next(writes) >= last:  # nor may anything be tidied up after the kill
                raise KeyboardInterrupt
            return write(*arguments, **keywords)

        return counted

    for last in itertools.count():
        folder, writes = copied("against-champion", tmp_path / str(last)), itertools.count()
        with monkeypatch.context() as patch:
            for name in ("fsync", "replace", "unlink"):
                patch.setattr(os, name, killing(getattr(os, name)))
            try:
                reopen(folder, {})
                break
            except KeyboardInterrupt:
                pass
        assert not list(differences(STORED["against-champion"], described(dw.load_run(folder))))
        assert reopen(folder, {}).generation == 2
        assert not list(differences(STORED["against-champion"], described(dw.load_run(folder))))
        assert not list(folder.glob("history/*.bin"))
    assert last > 20


def test_an_old_history_that_is_damaged_is_kept(tmp_path):
    folder = copied("against-champion", tmp_path)
    path = folder / "history/champions.bin"
    path.write_bytes(damaged := path.read_bytes()[:-4] + b"torn")
    assert dw.resume(folder, jobs=1).finished and path.read_bytes() == damaged


@pytest.mark.parametrize(("old", "new"), RENAMED_SETTINGS.items())
def test_a_renamed_setting_is_renamed_in_runs_and_in_sweeps(old, new):
    record = read_record(RELEASE / "league-stopped")
    assert new[1] in record["settings"][new[0]] and old[1] not in record["settings"][old[0]]
    groups = [{"settings": {".".join(old): "1"}}]
    plan = upgrade("sweep", {"format": "dragonwood-sweep", "format_version": 1, "groups": groups})
    assert plan["groups"][0]["settings"] == {".".join(new): "1"}
