import re
from pathlib import Path

import neat
import pytest

from dragonwood.errors import InputError
from dragonwood.learning.experiments.checking import schema_for
from dragonwood.learning.experiments.loading import (
    load_experiment,
    override_entries,
    shipped_experiments,
)
from dragonwood.learning.methods.neat.settings import NEAT_SETTINGS, NUMERIC_GENES
from dragonwood.learning.methods.registry import METHODS
from dragonwood.learning.start import evolve
from dragonwood.notices import DragonwoodWarning
from tests.learning.helpers import FIXTURES, ONE_JOB, tiny

OLD_FILE = FIXTURES / "experiments" / "neat-0.92.cfg"
OLD_TEXT = OLD_FILE.read_text()


def load(tmp_path, text, **overrides):
    path = tmp_path / "mine.cfg"
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return load_experiment(path, override_entries(overrides))


@pytest.mark.parametrize("name", sorted(shipped_experiments().keys() - {"imitate"}))
def test_shipped_experiments_load_and_are_ordinary_neat_python_files(name):
    experiment = load_experiment(name)
    if experiment.options.method == "neat":
        kinds = neat.DefaultGenome, neat.DefaultReproduction, neat.DefaultSpeciesSet
        config = neat.Config(*kinds, neat.DefaultStagnation, shipped_experiments()[name])
        assert config.pop_size == experiment.section("NEAT").pop_size
    assert experiment.name == name


def test_the_study_files_differ_only_where_its_experiments_did():
    studies = [load_experiment(f"study{number}") for number in range(1, 6)]
    assert [len(study.encoder.features) for study in studies] == [86, 86, 86, 86, 11]
    assert [study.options.winnable_only for study in studies] == [False] * 3 + [True] * 2
    columns = ("points", "win", "unwinnable", "full_reloads", "points_per_card")
    assert [tuple(study.reward.weights[name] for name in columns) for study in studies] == [
        (1, 0, 0, 0, 0),
        (1, 10, -0.5, -0.25, 0),
        (0, 10, -0.5, 0, 1),
        (1, 10, 0, 0, 0),
        (1, 10, 0, 0, 0),
    ]
    for study in studies:
        options = study.options
        assert (options.rules, options.opponents, options.games) == ("study", "plain", 2000)
        assert (options.generations, study.section("NEAT").pop_size) == (300, 150)


def test_a_0_92_file_runs_as_it_is(tmp_path):
    run = evolve(OLD_FILE, out=tmp_path, generations=2, games=4, compute=ONE_JOB)
    assert (len(run.generations), sum(run.species[0].values())) == (2, 20)
    assert run.settings["DefaultGenome"]["single_structural_mutation"] == "false"


@pytest.mark.parametrize(
    "saved",
    [
        OLD_TEXT.encode("utf-8-sig"),
        OLD_TEXT.encode("utf-16"),
        OLD_TEXT.replace("\n", "\r\n"),
        OLD_TEXT.replace("\n", "  # a note\n"),
        OLD_TEXT.replace("\n", "\t; a note\n"),
        OLD_TEXT.replace("= 20\n", "= 20#small\n"),
        OLD_TEXT.upper(),
        OLD_TEXT.lower(),
        OLD_TEXT.replace(" = ", ": "),
        OLD_TEXT.replace("\n", "\n    "),
        OLD_TEXT.replace("sigmoid relu", '"sigmoid, relu"'),
        OLD_TEXT.replace("sigmoid relu", "sigmoid\n    relu"),
    ],
    ids=range(12),
)
def test_files_as_people_save_them_read_like_a_clean_one(tmp_path, saved):
    assert load(tmp_path, saved).settings == load_experiment(OLD_FILE).settings


@pytest.mark.parametrize(
    ("section", "line", "message"),
    [
        ("NEAT", "pop_sise = 10", "Did you mean 'pop_size'"),
        ("NEAT", "games = 10", r"belongs in \[dragonwood\]"),
        ("NEAT", "pop_size = 1e9", "from 2 to 100,000"),
        ("NEAT", "pop_size = 1e999999999", "from 2 to 100,000"),
        ("NEAT", "pop_size = 10.5", "whole number"),
        ("NEAT", "pop_size 10", "expected `key = value`"),
        ("NEAT", "reset_on_extinction = Flase", "Did you mean 'false'"),
        ("NEAT", "[DefaultGenom]", "Did you mean 'DefaultGenome'"),
        ("DefaultGenome", "conn_add_prob = 7", "from 0 to 1"),
        ("DefaultGenome", "conn_add_prob = nan", "from 0 to 1"),
        ("DefaultGenome", "conn_add_prob = 0,5", "with a point"),
        ("DefaultGenome", "activation_options = relu sigmod", "Did you mean 'sigmoid'"),
        ("DefaultGenome", "initial_connection = ful_direct", "Did you mean 'full_direct'"),
        ("DefaultGenome", "initial_connection = partial", "partial 0.5"),
        ("DefaultGenome", "num_outputs = 2", "one score"),
        ("DefaultGenome", "feed_forward = False", "feed-forward"),
        ("DefaultGenome", "weight_min_value = 31", "above weight_max_value"),
        ("DefaultReproduction", "elitism = 151", "cannot hold one species"),
        ("dragonwood", "games = 2.000", "ambiguous"),
        ("dragonwood", "method = neet", "Did you mean 'neat'"),
        ("dragonwood", "encoder = compat", "Did you mean 'compact'"),
        ("dragonwood", "rules = offical", "Did you mean 'official'"),
        ("dragonwood", "opponents = retunned", "retuned"),
        ("dragonwood", "plugin = missing.py", "no plugin"),
    ],
)
def test_a_mistake_is_refused_with_its_line_and_fix(tmp_path, section, line, message):
    with pytest.raises(InputError, match=rf"mine\.cfg, line 3: .*{message}"):
        load(tmp_path, f"# mine\n[{section}]\n{line}\n")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "has no settings"),
        ("pop_size = 3", "start with a section"),
        ("[NEAT]\npop_size = 3\nPOP_SIZE = 4", "line 3: pop_size is set twice.*line 2"),
        ("[NEAT]\npop_size = 100000\n[DefaultGenome]\nnum_hidden = 1000", "over the limit"),
        ("[dragonwood]\nmethod = cma\n[cma]\nhidden = 500", "diagonal = true"),
    ],
)
def test_an_unusable_file_is_refused(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        load(tmp_path, text)


def test_the_input_count_follows_the_encoder_or_else_picks_it(tmp_path):
    wide = OLD_TEXT.replace("= 11", "= 86")
    assert load(tmp_path, wide).encoder.name == "full"
    assert load(tmp_path, wide, encoder="compact").section("DefaultGenome").num_inputs == 11


def test_neat_pythons_seed_and_threshold_are_honoured(tmp_path):
    text = "[NEAT]\nseed = 42 # the answer\nfitness_threshold = 18\n"
    assert (load(tmp_path, text).seed, load(tmp_path, text).target_fitness) == (42, 18)
    assert load(tmp_path, text, seed=7).seed == 7
    assert load(tmp_path, text + "no_fitness_termination = yes").target_fitness is None


def test_paths_start_at_the_experiment_file(tmp_path):
    (tmp_path / "short #1.toml").write_text('base = "simple"\nhand_limit = 7\n')
    assert load(tmp_path, '[dragonwood]\nrules = "short #1.toml" # mine').rules.hand_limit == 7


def test_every_key_that_neat_python_reads_is_known():
    config = METHODS["neat"](load_experiment("quick")).config.genome_config
    theirs = set(NEAT_SETTINGS["DefaultGenome"]) - {
        "target_species",
        "crossover_disabling",
        "split_numbering",
    }
    assert {parameter.name for parameter in config._params} == theirs


def test_the_manual_names_every_setting():
    manual = (Path(__file__).parents[3] / "docs" / "experiments.md").read_text()
    named = set(re.findall(r"\w+", manual))
    keys = {key for section in schema_for(*METHODS).values() for key in section}
    per_gene = re.compile(f"^({'|'.join(NUMERIC_GENES)})(?=_)")
    assert {key for key in keys if not {key, per_gene.sub("GENE", key)} & named} == set()


def test_a_runs_own_file_points_to_the_network_that_the_run_began_from(tmp_path):
    run = tiny(tmp_path, generations=1, start="utility", settings={"encoder": "rich"})
    with pytest.warns(DragonwoodWarning, match=r"--from .*start\.json"):
        load_experiment(run.path / "experiment.cfg")
