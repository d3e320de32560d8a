from pathlib import Path

import numpy as np
import pytest

import dragonwood as dw
from dragonwood.arena.arena import Arena
from dragonwood.arena.backends.compute import Compute
from dragonwood.learning.champions import Hall, play_off
from dragonwood.learning.experiments.loading import (
    load_experiment,
    override_entries,
    shipped_experiments,
)
from dragonwood.plugins import trust
from dragonwood.plugins.loading import forget_plugins
from tests.games.plain.test_lockstep import holding_at

FEW_TESTS = {"validation_games": 60, "playoff_games": 60, "test_games": 300}
BUDGETS = {
    "quick": {"generations": 6, "population": 20, "games": 30},
    "cma": {"generations": 8, "population": 10, "games": 30},
    "guided": {"generations": 30, "games": 100},
    "league": {"generations": 30, "games": 100},
    "overnight": {"generations": 30, "games": 100},
    "exploit": {"generations": 30, "games": 100},
    "gradient": {"generations": 20, "games": 100},
    "qlearning": {"generations": 30, "games": 100},
}
PLUGIN_METHOD = """\
import dragonwood as dw


@dw.method
class Climb:
    SETTINGS = {}

    def __init__(self, experiment):
        self.best = experiment.dense()

    def step(self, generation, context):
        weights = self.best.weights
        steps = context.random.normal(0, 0.3, (20, len(weights)))
        networks = [self.best, *(self.best.with_weights(weights + step) for step in steps)]
        fitnesses = context.evaluate(networks)
        self.best = networks[fitnesses.index(max(fitnesses))]
        return dw.Generation(networks, fitnesses, context.deals.played)

    def state(self):
        return {"best": self.best}

    def restore(self, state):
        self.best = state["best"]
"""


def evolve(experiment, rules, out="run", jobs=1, **budget):
    budget = BUDGETS[experiment] | budget
    return dw.evolve(
        experiment, rules=rules, seed=1, out=out, jobs=jobs, settings=FEW_TESTS, **budget
    )


def course(run):
    return [(row["best"], row["mean"], row["links"]) for row in run.generations], run.champion


def test_each_built_in_experiment_has_a_budget_here():
    assert set(shipped_experiments("python")) == {*BUDGETS, "imitate"}  # which has its own tests


@pytest.mark.parametrize("experiment", BUDGETS)
def test_every_method_learns_from_a_shared_input_on_a_wild_scale(game_file, experiment):
    """Whoever cannot see the card is right 2 times in 3 at best. So is the bot."""
    unit, offset = 1e4, -3e6
    run = evolve(experiment, f"{game_file()}:unit={unit},offset={offset}")
    assert (run.result["points"] - offset) / unit / 3 > 0.8


@pytest.mark.parametrize("seats", [1, 8])
@pytest.mark.parametrize("experiment", ["cma", "league"])
def test_any_table_is_learned(game_file, experiment, seats):
    run = evolve(experiment, f"{game_file()}:seats={seats},unit=0.001")
    assert run.seats == seats
    assert run.result["points"] / 0.003 > 0.8


def test_a_saved_network_takes_the_games_own_numbers(game_file):
    run = evolve("guided", f"{game_file()}:unit=100")
    scores = dw.load_network(run.path / "champion.json").score(
        np.array([[0, 100, 2], [1, 100, 2], [0, 900, 2], [1, 900, 2]])
    )
    assert scores[0] > scores[1]
    assert scores[2] < scores[3]


@pytest.mark.parametrize("experiment", ["quick", "league"])
def test_a_run_is_the_same_on_two_cores_and_when_resumed_without_its_file(game_file, experiment):
    name, budget = game_file(), {"games": 260 if experiment == "league" else 30}
    whole = evolve(experiment, name, "whole", jobs=2, generations=6, **budget)

    def stop(row):
        if row["generation"] == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        evolve(experiment, name, "parts", generations=6, on_generation=stop, **budget)
    Path(name).unlink()
    assert course(dw.resume("parts", jobs=1)) == course(whole)


def test_a_late_mistake_leaves_a_run_that_can_be_mended_and_resumed(cli, game_file, monkeypatch):
    fault = '        assert not __import__("os").path.exists("broken")\n'
    name = game_file(("        self.turn += 1\n", f"        self.turn += 1\n{fault}"))

    def spoil(row):
        if row["generation"] == 2:
            Path("broken").touch()

    with pytest.raises(dw.InputError, match=r"guess\.py, line 28: AssertionError") as error:
        evolve("quick", name, generations=4, on_generation=spoil)
    assert "Mend the run's own copy" in error.value.__notes__[0]
    copy = Path("run/inputs/game/guess.py")
    copy.write_text(copy.read_text().replace(fault, ""))
    assert cli("resume", "run", "--jobs", 1).code == 0
    assert len(dw.load_run("run").generations) == 4


def test_a_strangers_run_is_looked_at_without_running_its_game(cli, game_file, monkeypatch):
    evolve("quick", game_file(("class Guess:", 'open("ran", "w").close()\nclass Guess:')))
    Path("ran").unlink()
    monkeypatch.delenv("DRAGONWOOD_PLUGINS")
    monkeypatch.setattr(trust, "_approval", lambda mark: Path("approved", mark))
    monkeypatch.setattr(trust, "_approved", set())
    forget_plugins()
    assert cli("status", "run").code == cli("draw", "run", "--out", "net.dot").code == 0
    for command in (["match", "run"], ["resume", "run", "--generations", 9]):
        refused = cli(*command)
        assert refused.code == 2
        assert "DRAGONWOOD_PLUGINS" in refused.err
    assert not Path("ran").exists()


def test_a_plugins_method_takes_the_game(game_file):
    Path("climb.py").write_text(PLUGIN_METHOD)
    settings = {**FEW_TESTS, "plugin": "climb.py", "method": "climb"}
    rules = f"{game_file()}:unit=1000"
    run = dw.evolve(rules=rules, settings=settings, generations=6, games=30, out="run", jobs=1)
    assert run.result["points"] / 3000 > 0.8


def test_a_game_for_one_is_reported_by_its_score(cli, game_file):
    rules = f"{game_file()}:seats=1"
    finished = cli("evolve", "cma", "--rules", rules, "--generations", 2, "--games", 10)
    assert "The run's champion scores" in finished.out
    assert "win" not in finished.out + finished.err


@pytest.mark.parametrize(("elder", "keeps_title"), [(19, False), (20, False), (8, True)])
def test_an_elder_keeps_its_title_only_by_a_clear_margin(elder, keeps_title):
    """Holding at 19 or 20 is as good as holding at 21. At 8 is far better than at 2."""
    experiment = load_experiment("guided", override_entries({"rules": "pig:goal=40"}))
    old, new = holding_at(elder), holding_at(2 if keeps_title else 21)
    with Arena(experiment.rules, compute=Compute(jobs=1)) as arena:
        champion = play_off(Hall(champions=(old,), nominees=(new,)), arena, experiment, 20_000)
    assert champion == (old if keeps_title else new)


def test_a_sweep_gains_a_value_though_the_game_has_no_setting_for_features(game_file):
    tiny = {"generations": 1, "population": 4, "games": 4, "jobs": 1}
    vary = {"candidates": [1]}
    sweep = dw.sweep(rules=game_file(), vary=vary, seeds=1, out="s", settings=FEW_TESTS, **tiny)
    assert len(dw.resume(sweep, vary={"candidates": [2]}, jobs=1).groups) == 2
