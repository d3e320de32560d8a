"""The README, the guides and the tutorials do what they say. See manual.py for how they are run."""

import re
from pathlib import Path

import pytest

import dragonwood as dw
from tests.manual import ROOT, follow

FEW_TESTS = {"test_games": 48, "validation_games": 12, "playoff_games": 12}
ONE_JOB = {"jobs": 1}
TINY_RUN = {"generations": 2, "games": 12, "settings": FEW_TESTS, **ONE_JOB}
FEW_GAMES = {"games": 48, **ONE_JOB}


def is_png(path):
    return Path(path).read_bytes().startswith(b"\x89PNG")


def is_pdf(path):
    return Path(path).read_bytes().startswith(b"%PDF")


def is_svg(path):
    return "<svg" in Path(path).read_text("utf-8")


def test_the_readme_evolves_players_for_two_games_plays_and_serves(cli, monkeypatch):
    servers = []
    monkeypatch.setattr("uvicorn.Server.run", lambda server, sockets: servers.append(server))
    monkeypatch.setattr("webbrowser.open", lambda address: True)
    followed = follow("README.md", cli, {"evolve": TINY_RUN})
    assert "fresh games at a table of 4, where par is 25%" in followed.output_of("evolve")
    assert dw.load_run("runs/mine").seats == 2
    assert "You have 0" in followed.output_of("play")
    assert followed.output_of("serve").startswith("http://127.0.0.1:")
    assert len(servers) == 1


def test_the_concepts_show_the_turn_that_replay_prints(cli):
    followed = follow("docs/concepts.md", cli, {"evolve": TINY_RUN})
    page = (ROOT / "docs/concepts.md").read_text("utf-8")
    position = re.findall(r"^(?:Landscape:|Turn 1,).*", page, re.MULTILINE)
    moves = re.findall(r"\d  (\w+ .* \(slot \d\))", page)
    assert len(position) == 2 and len(moves) == 3
    for line in position + moves:
        assert line in followed.output_of("replay")


def test_an_overnight_run_is_watched_resumed_and_measured(cli):
    budgets = {
        "evolve": TINY_RUN,
        "resume": {"generations": 3, **ONE_JOB},
        "match": FEW_GAMES,
    }
    followed = follow("docs/guides/overnight.md", cli, budgets)
    assert "against tuned, retuned or utility" in followed.output_of("status")
    assert "Finished 3 generations" in followed.output_of("resume")
    assert "par is 25.0%" in followed.output_of("match")


def test_fitness_is_plotted_alone_and_beside_another_method(cli):
    follow("docs/guides/plot-fitness.md", cli, {"evolve": TINY_RUN})
    assert is_png("fitness.png") and is_png("methods.png") and is_pdf("wins.pdf")
    assert dw.load_run("runs/guided").method == "guided_neat"


def test_a_network_is_drawn_and_explained(cli):
    budgets = {"evolve": TINY_RUN | {"generations": 5}, "explain": FEW_GAMES}
    followed = follow("docs/guides/draw-a-network.md", cli, budgets)
    assert is_png("champion.png") and is_svg("early.svg") and is_pdf("shipped.pdf")
    assert "dragons_left" in followed.output_of("explain")
    assert dw.load_network("lean.json").links


def test_the_grid_is_run_again_and_its_best_cell_plays(cli):
    followed = follow("docs/guides/grid.md", cli, {"grid": FEW_GAMES, "match": FEW_GAMES})
    assert len(Path("grid/grid.csv").read_text().splitlines()) == 1 + 9 * 9
    assert "with win rate" in followed.output_of("grid --a")
    assert "over 48 games" in followed.output_of("match")


def test_a_likeness_is_fitted_to_saved_games_and_serves_as_any_player(cli):
    def tiny_evolve(experiment, **keywords):
        cheap = {"hidden": 0, "folds": 2} if experiment == "imitate" else {}
        return evolve(experiment, **keywords | TINY_RUN | {"settings": FEW_TESTS | cheap})

    evolve = dw.evolve
    budgets = {
        "match": {"games": 10, **ONE_JOB},
        "advise": {"games": 50, **ONE_JOB},
        "explain": {"games": 12, **ONE_JOB},
    }
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(vars(dw), "evolve", tiny_evolve)
        followed = follow("docs/guides/learn-from-people.md", cli, budgets)
    assert "makes the same move as greedy" in followed.output_of("evolve imitate")
    assert "The shipped `champion` does so" in followed.output_of("evolve imitate")
    assert "runs/rival" in followed.output_of("advise")
    assert dw.load_run("runs/answer").result["against"] == "runs/rival"


def test_the_question_of_mutation_power_leads_to_a_table_and_a_pdf(cli):
    page = "docs/tutorials/mutation-power.md"
    tiny = TINY_RUN | {"generations": 1, "population": 6, "games": 4}
    follow(page, cli, {"sweep": tiny, "resume": ONE_JOB})

    def without_figures(path):
        rows = Path(path).read_text("utf-8").splitlines()
        return [row.split("|")[1::3] for row in rows if row.startswith("|")]

    assert without_figures("effects.md") == without_figures(ROOT / page) != []
    assert is_pdf("power.pdf")


def test_a_study_evolves_sweeps_plots_draws_and_runs_the_grid(cli):
    budgets = {"sweep": TINY_RUN, "match": FEW_GAMES, "grid": FEW_GAMES, "evaluate": FEW_GAMES}
    made = follow("docs/tutorials/python.md", cli, budgets).names
    assert len(made["run"].generations) == 4 and made["run"].opponents == "retuned"
    assert made["sweep"].to_frame()["runs"].tolist() == [2, 2]
    assert len(made["grid"].to_frame()) == 6
    assert [result.player for result in made["results"]] == ["evolved", "grid"]
    assert is_svg("champion.svg") and is_png("sweep.png") and is_png("grid.png")
    for name in ("run", "sweep", "grid", "results"):
        assert "<table" in made[name]._repr_html_()


def test_pyribs_fills_its_archive_in_a_loop_and_as_a_method_that_resumes_exactly(cli):
    pytest.importorskip("ribs")
    tiny = TINY_RUN | {"generations": 3, "population": 20}
    budgets = {"evaluate": {"games": 12, **ONE_JOB}, "match": FEW_GAMES, "evolve": tiny}
    made = follow("docs/tutorials/pyribs.md", cli, budgets).names
    assert len(made["elites"]) > 15
    start, elite = dw.evaluate([made["template"], "elite.json"], seed=99)
    assert elite.fitness_ci95[0] > start.fitness_ci95[1]

    whole = dw.load_run("runs/elites")
    assert whole.metrics["styles"][3] > whole.metrics["styles"][1] > 1
    halted = dw.evolve("elites.cfg", out="halted", **tiny | {"generations": 1})
    resumed = dw.resume(halted, generations=3, jobs=1)
    assert resumed.to_frame()["mean"].tolist() == whole.to_frame()["mean"].tolist()
