"""`overnight` has since become a league. Commands written for plain NEAT still run."""

import pytest

import dragonwood as dw
from dragonwood.networks.network import Link, Network, Node
from dragonwood.training.experiments.loading import load_experiment, override_entries
from dragonwood.training.experiments.overnight import as_meant

BRIEF = "--generations=1", "--games=4", "--set=test_games=4", "--jobs=1", "--json"
WAVY = Network(dw.load_network("utility").encoder, (Node(0, activation="sin"),), (Link(-1, 0, 1),))


def meant(settings, population=None, start=None):
    entries = override_entries(settings)

    def load(source):
        return load_experiment(source, entries, population, start=start)

    return as_meant("overnight", entries, population, load)


@pytest.mark.parametrize(
    ("settings", "arguments"),
    [
        ({}, {"population": 200}),
        ({"NEAT.pop_size": 200}, {}),
        ({"weight_mutate_power": 0.2}, {}),
        ({"opponents": "greedy"}, {}),
        ({"games": 50_000}, {}),
        ({}, {"start": WAVY}),
    ],
)
def test_what_only_plain_neat_accepts_runs_it(settings, arguments):
    with pytest.warns(dw.DragonwoodWarning, match="Running overnight-neat"):
        options = meant(settings, **arguments).options
    assert (options.method, options.league, options.hours) == ("neat", False, 8)


@pytest.mark.parametrize("settings", [{}, {"seed": 3, "hours": 2}, {"sizes": "8 30"}])
def test_anything_else_runs_the_league(settings):
    assert meant(settings).options.league


@pytest.mark.parametrize(
    ("settings", "cause"),
    [({"sizes": "8", "opponents": "greedy"}, "cannot train"), ({"players": 9}, "2 to 4")],
)
def test_a_refusal_stands_if_guided_neat_was_meant_or_neither_can_run(settings, cause):
    with pytest.raises(dw.InputError, match=cause):
        meant(settings)


def test_evolve_and_sweep_give_plain_neat_its_settings(cli):
    run = dw.load_run(cli("evolve", "overnight", "--population=6", *BRIEF).json["run"])
    assert run.generations[0]["games"] == 6 * 4
    vary = "--vary=pop_size=4,5", "--seeds=1", "--out=s"
    assert cli("sweep", "overnight", *vary, *BRIEF).code == 0
    groups = dw.load_sweep("s").groups
    assert [group.runs[0].generations[0]["games"] for group in groups] == [4 * 4, 5 * 4]
