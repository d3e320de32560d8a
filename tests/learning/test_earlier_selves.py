import pytest

import dragonwood as dw
from dragonwood.arena.arena import Arena
from dragonwood.games.dragonwood.players.catalog import TRAINED
from dragonwood.learning import champions
from dragonwood.learning.champions import Hall
from dragonwood.learning.earlier_selves import MOST_SELVES, EarlierSelves, Moment
from dragonwood.learning.experiments.loading import load_experiment, override_entries
from dragonwood.networks.files import load_network
from dragonwood.networks.genes import Node
from dragonwood.reports.runs.progress import progress_verdict
from tests.learning.helpers import ONE_JOB, interrupted
from tests.reports.folders import make_run

WEAK = dw.Network.wired("rich", [("expected_points", 0, 1.0), ("is_reload", 0, 0.2)])
STRONG = load_network(TRAINED / "bench-rich-30.json")


def league(**settings):
    return load_experiment("league", override_entries(settings))


def test_one_champion_is_kept_from_each_of_the_latest_doublings(tmp_path, monkeypatch):
    measured = []
    monkeypatch.setattr(EarlierSelves, "measure", lambda *given: measured.append(given[2:4]))
    experiment, selves = league(), EarlierSelves()
    for number in range(1, 301):
        champion = experiment.network([Node(0, number)], [])
        now = Moment(number, 1000 * number, 0.0)
        selves = selves.after_validation(champion, now, None, experiment, tmp_path)
    kept = [network.nodes[0].bias for _, network in selves.selves]
    assert kept == [8, 16, 32, 64, 128, 256]
    assert measured[-1][0].generation > 300 / 1.25
    assert sum(games for _, games in measured) * MOST_SELVES < 0.06 * 300_000
    assert EarlierSelves.from_data(selves.to_data(), experiment) == selves


@pytest.mark.parametrize(
    ("then", "now", "finding"),
    [("weak", "strong", "helped"), ("strong", "weak", "did harm"), ("weak", "weak", "no clear")],
)
def test_the_verdict_follows_the_games(tmp_path, then, now, finding):
    networks = {"weak": WEAK, "strong": STRONG}
    folder, experiment = make_run(tmp_path / "run", 2), league()
    selves = EarlierSelves(((Moment(1, 1000, 60.0), networks[then]),))
    with Arena(experiment.rules, compute=ONE_JOB) as arena:
        selves.measure(networks[now], Moment(9, 9000, 7200.0), 400, arena, experiment, folder)
    verdict = progress_verdict(dw.load_run(folder))
    assert verdict.startswith("The training from 1.0 min to 2.0 h")
    assert finding in verdict


def test_a_stopped_run_has_its_plot_on_a_logarithmic_axis(tmp_path):
    settings = {"validate_every": 1, "validation_games": 24, "sizes": 30, "first_nodes": 0}
    folder = interrupted(tmp_path / "run", 5, "league", settings, population=None, games=24)
    run = dw.load_run(folder)
    (axes,) = dw.plot(run, show="progress").axes
    assert axes.get_xscale() == "log"
    selves = [[one["training_games"], one["result"]] for one in run.progress["selves"]]
    assert axes.lines[0].get_xydata().tolist() == selves
    assert [games for games, _ in selves] == [24, 48, 96]
    dw.report(run)
    assert "against its earlier self" in (folder / "report.html").read_text()


@pytest.mark.parametrize(("share", "winner"), [(0.0, WEAK), (0.5, STRONG)])
def test_a_league_sees_a_gain_that_its_bots_cannot_show(share, winner):
    """Both networks win every game against `random`, so only a match between them can decide."""
    settings = {"opponents": "random", "reward_lead": 0, "validation_games": 96}
    experiment = league(title_share=share, **settings)
    with Arena(experiment.rules, compute=ONE_JOB) as arena:
        hall = champions.validate(Hall((WEAK,), (STRONG,)), arena, experiment, 2, 1000)
    assert hall.champions[-1] is winner
