from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

import dragonwood as dw
from dragonwood.arena.backends.compute import Compute
from dragonwood.errors import InputError
from dragonwood.games.dragonwood.features.encoders import make_encoder
from dragonwood.learning.experiments.loading import load_experiment, override_entries
from dragonwood.learning.methods.guided.critic_inputs import CriticInputs
from dragonwood.learning.methods.guided.method import annealing
from dragonwood.learning.methods.guided.scaffold import Scaffold
from dragonwood.learning.methods.guided.settings import GuidedSettings
from dragonwood.learning.start import resume
from dragonwood.networks.backward import COLUMNS
from dragonwood.networks.genes import Link, Node
from dragonwood.networks.network import Network
from dragonwood.runs.run_folder import load_run
from tests.learning.helpers import interrupted, outcome, tiny
from tests.plugins import samples

RESTARTING = {"restarts": True, "anneal_generations": 2, "restart_growth": 1.5}
BRIEF = {"validation_games": 24, "playoff_games": 24, "breed_every": 2}


def guided(out, settings=None, **arguments):
    sizes = {"population": None, "games": 140, "generations": 8}
    return tiny(out, "guided", BRIEF | (settings or {}), **sizes | arguments)


@pytest.fixture(scope="module")
def grown(tmp_path_factory):
    settings = {"sizes": "10 60", "test_games": 1200, "validate_every": 15, "playoff_games": 240}
    return guided(tmp_path_factory.mktemp("grown"), settings, generations=30, games=300)


def test_it_learns_to_beat_the_rule_bot_and_grows_hidden_nodes(grown):
    assert grown.result["win_rate_ci95"][0] > 0.5
    assert max(row["nodes"] for row in grown.generations) > 1
    assert min(grown.metrics["imitation loss at 10 links"].values()) > 0


def test_the_front_has_a_tested_network_within_each_size(grown):
    assert grown.front[0]["links"] <= 10 < grown.front[-1]["links"] <= 60
    for entry in grown.front:
        network = dw.load_network(grown.path / entry["file"]).pruned()
        assert (len(network.links), len(network.nodes) - 1) == (entry["links"], entry["hidden"])
        fresh = dw.match(network, games=1200, seed=99, jobs=1)
        assert fresh.win_rate == pytest.approx(entry["win_rate"], abs=0.07)


@pytest.mark.parametrize(
    "settings",
    [
        {"sizes": "8 20 90"},
        {"sizes": "8 30", "encoder": "compact", "aggregations": "sum max", "activations": "tanh"},
        {"sizes": "40", "encoder": "full", **RESTARTING},
        {"sizes": "8 300", "first_nodes": 2, "whitening": True},
    ],
    ids=["rich", "compact", "full", "whitened"],
)
def test_it_resumes_exactly_on_any_number_of_jobs(tmp_path, settings):
    settings = {"anneal_generations": 8, "games": 140} | settings
    whole = guided(tmp_path / "whole", settings, games=None, compute=Compute(2))
    sizes = {"population": None, "games": None, "generations": 8}
    pieces = interrupted(tmp_path / "pieces", 5, "guided", BRIEF | settings, **sizes)
    assert outcome(resume(pieces, compute=Compute(1))) == outcome(whole)


def test_frozen_structure_learns_only_weights(tmp_path):
    run = guided(tmp_path, {"sizes": "8 100", "frozen": True, "least_steps": 24})
    assert len({(row["nodes"], row["links"]) for row in run.generations}) == 1
    assert run.generations[-1]["mean"] > run.generations[0]["mean"] + 1


@pytest.mark.parametrize("experiment", ["guided", "gradient", "qlearning"])
def test_a_start_is_carried_on_from_and_resumes_exactly(tmp_path, experiment):
    settings = {"validation_games": 24, "playoff_games": 24}
    sizes = {"population": None, "games": 200, "generations": 4, "start": "utility"}
    whole = tiny(tmp_path / "whole", experiment, settings, **sizes)
    pieces = interrupted(tmp_path / "pieces", 2, experiment, settings, **sizes)
    assert outcome(resume(pieces)) == outcome(whole)
    assert min(row["mean"] for row in whole.generations) > whole.baseline["fitness"]


def test_a_plugins_feature_can_be_learned_from(tmp_path):
    plugin = tmp_path / "plugin.py"
    plugin.write_text(samples.SOURCE)
    settings = {"plugin": plugin, "features": f"is_reload {samples.FEATURE}", "sizes": 4}
    run = guided(tmp_path / "run", settings | {"least_steps": 24}, games=300)
    leader = dw.load_network(run.path / run.front[-1]["file"])
    safe, risky = leader.score([[0, 0], [0, 0.5]])
    assert risky < safe  # a late miss is learned to be bad


def test_functions_without_gradients_are_refused_by_name(tmp_path):
    with pytest.raises(InputError, match="cannot have 'median'"):
        guided(tmp_path, {"aggregations": "sum median"})
    start = Network(make_encoder("rich"), (Node(0, activation="sin"),), (Link(-1, 0, 1.0),))
    with pytest.raises(InputError, match="activation 'sin'"):
        tiny(tmp_path, "guided", population=None, start=start)


def test_each_restart_anneals_for_longer():
    done, cycles = zip(*(annealing(n, 2, True) for n in range(1, 8)), strict=True)
    assert done == pytest.approx([1 / 2, 1, 1 / 4, 2 / 4, 3 / 4, 1, 1 / 6])
    assert cycles == (1, 1, 2, 2, 2, 2, 3)
    assert annealing(9, 2, False) == (1, 1)


def test_each_restart_has_a_lower_rate_and_a_larger_leader(tmp_path):
    run = guided(tmp_path / "run", RESTARTING | {"sizes": 20, "breed_every": 1}, generations=7)
    assert [max(species) for species in run.species] == [20, 20, 30, 30, 30, 30, 45]
    assert run.generations[-1]["links"] > 20
    rates = run.metrics["learning rate"]
    assert rates[4] / rates[1] == pytest.approx(2**-0.5)  # each is half way through its annealing


def test_the_early_bonus_changes_what_is_learned_but_not_the_fitness_reported(tmp_path):
    def taken(run):
        test = run.result
        return test["attacks"] - test["misses"] - test["creatures"]

    longer = {"sizes": 30, "anneal_generations": 1000, "test_games": 400, "least_steps": 12}
    plain, paid = (
        guided(tmp_path / str(bonus), longer | {"early_bonus": bonus}, generations=20)
        for bonus in (0, 10)
    )
    assert paid.generations[0]["best"] == plain.generations[0]["best"]
    assert taken(paid) > taken(plain) + 0.5


def test_the_scaffold_counts_played_and_kept_cards_whatever_their_colours():
    encoder = make_encoder("full")
    scaffold = Scaffold(encoder)
    hands = [
        {"red_3": 1, "red_4": 1, "blue_7": 0.5, "green_7": 0.5, "blue_8": 0.5},
        {"purple_3": 1, "purple_4": 1, "red_7": 0.5, "orange_7": 0.5, "red_8": 0.5},
    ]
    tiles = np.zeros((1, scaffold.rows, COLUMNS), np.float32)
    for column, hand in enumerate(hands):
        for name, value in hand.items():
            tiles[0, encoder.features.index(name), column] = value
    scaffold.fill(tiles)
    # Cards, extra ones of a colour, and of a number: played, then kept. Long suits; neighbours.
    assert tiles[0, 86:94, :2].T.tolist() == [[2, 1, 0, 3, 1, 1, 0, 1]] * 2


def test_the_critic_tells_apart_tables_of_no_rivals_up_to_seven():
    usual = load_experiment("guided")
    (bot,) = usual.opponents
    eight_seats = SimpleNamespace(
        encoder=usual.encoder,
        opponents=usual.opponents,
        rules=SimpleNamespace(seat_counts=range(1, 9)),
        options=replace(usual.options, players=8),
    )
    inputs = CriticInputs(eight_seats)
    features = inputs.opponent_features([[bot] * rivals for rivals in range(8)])
    assert features.shape == (8, inputs.width - len(inputs.features))
    assert np.isfinite(features).all() and len(np.unique(features, axis=0)) == 8
    # Stored checkpoints of four-seat games have these six columns.
    mixed = CriticInputs(usual).opponent_features([[bot, None]])
    assert mixed.tolist() == [[0, 1, 0.5, 0, 0, 0]]


def test_stride_in_a_file_or_a_stored_run_is_read_as_step_size():
    experiment = load_experiment("guided", override_entries({"stride": 2}))
    assert experiment.read("guided_neat", GuidedSettings).step_size == 2
    run = load_run(Path(__file__).parents[2] / "fixtures/release-1.1/league-finished")
    assert run.settings["guided_neat"]["step_size"] == "4.0"
    assert "stride" not in run.settings["guided_neat"]
