"""The method is the same for every game, so most of this uses a short game of Pig."""

import json
import shutil
from dataclasses import replace

import numpy as np
import pytest

import dragonwood as dw
from dragonwood.arena.saved_games import Lesson, Menu
from dragonwood.learning.experiments.loading import load_experiment, override_entries
from dragonwood.learning.methods.imitation.fitting import Choices, fit
from dragonwood.learning.methods.imitation.held_out import split
from dragonwood.learning.methods.mlp import Perceptron
from dragonwood.reports.runs.catalog import figure_of
from dragonwood.reports.runs.summary import describe_finish
from dragonwood.reports.runs.verdicts import run_verdict
from dragonwood.runs.game_records import read_records, write_records
from dragonwood.runs.run_folder import HELD_OUT_METRIC
from dragonwood.web.answers import runs as site_runs
from dragonwood.web.fields import Fields
from dragonwood.web.site import Site
from tests.learning.helpers import outcome

PIG = "pig:goal=40"
TIMID = "hold_at:limit=8"
SMALL = {"test_games": 12, "validation_games": 12, "folds": 2, "hidden": 4, "penalty": 2}


def imitate(games, out, settings=None, **arguments):
    arguments = {"generations": 2, "games": 4, "jobs": 1, **arguments}
    return dw.evolve(
        "imitate", saved_games=games, out=out, settings=SMALL | (settings or {}), **arguments
    )


def interrupt(row):
    raise KeyboardInterrupt


def plan(games, **settings):
    return load_experiment("imitate", override_entries({"saved_games": games, **settings}))


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    path = tmp_path_factory.mktemp("saved") / "timid, 20.json"
    dw.match(TIMID, rules=PIG, games=20, save_games=path, jobs=1)
    return path


@pytest.fixture(scope="module")
def run(games):
    return imitate(games, games.with_name("run"))


def test_it_agrees_with_the_saved_player_far_more_than_the_usual_bot_does(run):
    result = run.imitation
    assert (run.rules.name, result["fitted_games"], result["test_games"]) == (PIG, 16, 4)
    assert result["champion"]["agreement"] > 0.95
    assert result["reference"]["agreement"] < 0.85
    assert result["lead_ci95"][0] > 0


def test_the_summary_the_page_the_plot_and_the_status_give_the_agreement(run, cli):
    figure = f"{run.imitation['champion']['agreement']:.1%}"
    assert f"same move as {TIMID} in {figure}" in describe_finish(run)[1] == run_verdict(run)[0]
    assert figure in cli("status", run.path).out
    lines = figure_of(run, "agreement").axes[0].lines
    assert list(lines[1].get_ydata()) == list(run.metrics[HELD_OUT_METRIC].values())


def test_the_site_says_whom_it_imitates_and_how_well(run, tmp_path):
    site = Site(run.path.parent, tmp_path, plugins=False, jobs=1, most_runs=1)
    page = site_runs.run(site, Fields({"name": "run"}))
    assert (page["imitates"], page["trained_against"]) == (f"{TIMID} in 20 saved games", None)
    assert page["verdict"] == describe_finish(run)


def test_the_test_games_have_no_part_in_the_fit_or_its_choice(games, run, tmp_path):
    experiment = plan(games)
    fitted, tested = split(experiment)
    kept = [game for (game,) in fitted]
    shortened = [replace(game, moves=game.moves[:-4]) for (game,) in tested]
    write_records(tmp_path / "games.json", experiment.rules, kept + shortened)
    other = imitate(tmp_path / "games.json", tmp_path / "run")
    assert (other.champion, other.metrics) == (run.champion, run.metrics)
    assert other.imitation["decisions"] < run.imitation["decisions"]


def test_games_of_one_deal_are_never_parted(games, tmp_path):
    (records,) = read_records([games])
    again = [replace(game, moves=game.moves[:-1]) for game in records.games]
    write_records(tmp_path / "again.json", records.rules, [*records.games, *again])
    fitted, tested = split(plan(tmp_path / "again.json"))
    assert [len(deal) for deal in tested] == [2] * 4
    assert not {g.number for d in fitted for g in d} & {g.number for d in tested for g in d}


def test_it_resumes_exactly_and_runs_again_without_the_saved_files(games, run, tmp_path):
    copy = shutil.copy(games, tmp_path / "games.json")
    with pytest.raises(KeyboardInterrupt):
        imitate(copy, tmp_path / "run", on_generation=interrupt)
    copy.unlink()
    assert "so far agrees with" in run_verdict(dw.load_run(tmp_path / "run"))[1]
    resumed = dw.resume(tmp_path / "run", jobs=1)
    assert (outcome(resumed), resumed.imitation) == (outcome(run), run.imitation)
    assert load_experiment(resumed.path / "experiment.cfg").imitated == plan(games).imitated


def test_the_champion_is_the_best_likeness_and_not_the_strongest_or_the_latest(
    games, run, tmp_path
):
    folder = shutil.copytree(run.path, tmp_path / "run")
    stifled = dw.resume(folder, generations=3, settings={"penalty": 1e6}, jobs=1)
    assert stifled.generations[-1]["links"] == 0
    assert stifled.champion == run.champion

    links = [("roll", 1, 100.0), ("turn_total", 1, 1.0), (1, 0, -1.0), ("roll", 0, 19.5)]
    holds_at_20 = dw.Network.wired(run.champion.encoder, links, [(1, -100.0, 1.0, "relu"), (0,)])
    many = {"playoff_games": 400, "test_games": 400}
    unlike = imitate(games, tmp_path / "from", many, start=holds_at_20, generations=1)
    assert unlike.start_result["win_rate"] > unlike.result["win_rate"]
    assert unlike.imitation["champion"]["agreement"] > 0.9


def test_a_starting_network_is_a_prior_that_a_linear_fit_can_lean_on(games, run, tmp_path):
    linear = {"settings": {"hidden": 0}, "generations": 1}
    alone = imitate(games, tmp_path / "alone", **linear)
    helped = imitate(games, tmp_path / "helped", start=run, **linear)
    assert alone.imitation["champion"]["agreement"] < 0.9
    assert helped.imitation["champion"]["agreement"] > 0.95


def test_a_run_whose_copy_has_lost_games_is_refused(run, tmp_path):
    folder = shutil.copytree(run.path, tmp_path / "run")
    copy = folder / "inputs/saved-games.json"
    data = json.loads(copy.read_text())
    copy.write_text(json.dumps(data | {"games": data["games"][1:]}))
    with pytest.raises(dw.InputError, match="no longer has the games"):
        dw.resume(folder, generations=3)


def test_a_league_and_other_methods_refuse_saved_games(games):
    with pytest.raises(dw.InputError, match="not in a league"):
        plan(games, league=True)
    with pytest.raises(dw.InputError, match=r"--saved-games is no setting .* experiment `imitate`"):
        dw.evolve("quick", saved_games=games)


def test_the_fit_finds_the_inputs_that_matter_and_a_threshold_and_drops_the_rest():
    random = np.random.default_rng(0)
    menus = []
    for inputs in random.normal(size=(300, 4, 5)).astype(np.float32):
        scores = [1.0, *(2 * inputs[1:, 0] - inputs[1:, 1])]
        menus.append(Menu(inputs, int(np.argmax(scores)), fixed=0))
    choices = Choices.of([Lesson([menu]) for menu in menus], threshold=0.33)
    model = Perceptron(5, [], random)
    fit(model, choices, penalty=15, steps=100)
    first, second, *others, _bias = model.parameters
    assert first / second == pytest.approx(-2, rel=0.2)
    assert others == [0, 0, 0]
    assert len(choices.missed(model)) < 20
