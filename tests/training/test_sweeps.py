import json

import pytest
from scipy import stats

from dragonwood.errors import InputError
from dragonwood.training.storage.sweep_folder import load_sweep
from dragonwood.training.sweeps import resume_sweep, sweep
from tests.training.helpers import ONE_JOB, SMALL_TESTS, contents, outcome, tiny


def tiny_sweep(out, **arguments):
    defaults = {"vary": {"elitism": [0, 1]}, "seeds": [1, 2], "generations": 3, "population": 12}
    return sweep(out=out, games=8, settings=SMALL_TESTS, compute=ONE_JOB, **defaults | arguments)


def outcomes(finished):
    return [outcome(run) for group in finished.groups for run in group.runs]


def test_a_sweeps_runs_are_those_that_evolve_makes(tmp_path):
    finished = tiny_sweep(tmp_path / "sweep")
    assert [group.label for group in finished.groups] == ["elitism=0", "elitism=1"]
    alone = tiny(tmp_path / "alone", settings={"elitism": 1}, seed=2, generations=3)
    assert outcomes(finished)[3] == outcome(alone)


def test_a_sweep_resumes_and_extends_as_a_whole(tmp_path):
    seen = []

    def stop(progress):
        seen.append(progress)
        if len(seen) == 5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as stopped:
        tiny_sweep(tmp_path / "pieces", on_generation=stop)
    assert stopped.value.__notes__ == [f"Carry on with: dragonwood resume {tmp_path / 'pieces'}"]
    partial = load_sweep(tmp_path / "pieces")
    assert not partial.finished
    assert [(row["runs"], row["win_rate_ci95"]) for row in partial.comparison()] == [
        (1, None),
        (0, None),
    ]
    assert resume_sweep(tmp_path / "pieces").finished
    extended = resume_sweep(tmp_path / "pieces", generations=4)
    assert outcomes(extended) == outcomes(tiny_sweep(tmp_path / "whole", generations=4))

    before = contents(tmp_path)
    for change in ({"games": 9}, {"generations": 2}):
        with pytest.raises(InputError):
            resume_sweep(tmp_path / "pieces", **change)
    assert contents(tmp_path) == before


def test_groups_are_compared_across_seeds(tmp_path):
    rates = [[0.40, 0.42, 0.44], [0.39, 0.45, 0.37], [0.20, 0.22, 0.21]]
    finished = tiny_sweep(tmp_path, vary={"elitism": [0, 1, 2]}, seeds=range(3), generations=1)
    for group, values in zip(finished.groups, rates, strict=True):
        for run, rate in zip(group.runs, values, strict=True):
            result = json.loads((run.path / "result.json").read_text())
            result["champion"]["win_rate"] = rate
            (run.path / "result.json").write_text(json.dumps(result))
    rows = load_sweep(tmp_path).comparison()
    assert [(row["best"], row["differs"]) for row in rows] == [(1, 0), (0, 0), (0, 1)]
    alone = stats.ttest_1samp(rates[0], 0).confidence_interval()
    gap = stats.ttest_ind(rates[2], rates[0], equal_var=False).confidence_interval(1 - 0.05 / 3)
    assert rows[0]["win_rate_ci95"] + rows[2]["gap_ci95"] == pytest.approx([*alone, *gap])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"vary": {"elitism": [1, 99]}}, "cannot hold"),
        ({"vary": {"elitism": [1, "1.0"]}}, "twice"),
        ({"vary": {"games": [1, 2]}}, "set twice"),
        ({"vary": {"seed": [1, 2]}}, "--seeds"),
        ({"vary": {"elitism": []}}, "list of values"),
        ({"seeds": [1, 1]}, "twice"),
        ({"seeds": range(10**9)}, "from 1 to 1,000"),
    ],
)
def test_a_bad_sweep_is_refused_before_any_run(tmp_path, arguments, message):
    with pytest.raises(InputError, match=message):
        tiny_sweep(tmp_path / "sweep", **arguments)
    assert not list(tmp_path.iterdir())
