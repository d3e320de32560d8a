import pytest

import dragonwood as dw
from tests.learning.helpers import tiny


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    return tiny(tmp_path_factory.mktemp("own") / "run", rules="official", players=2, generations=1)


@pytest.mark.filterwarnings("error")
def test_a_run_plays_at_its_own_table_wherever_nothing_else_decides(run, cli):
    results = [
        dw.match(run, games=4),
        dw.match(str(run.path / "champion.json"), games=4),
        dw.match("plain", against=run, games=4),
        *dw.evaluate(["plain", run], games=4),
    ]
    assert {(result.rules, result.players) for result in results} == {("official", 2)}
    for command in (
        ["match", run.path, "--games=4"],
        ["tournament", "plain", run.path, "--games=4", "--format=table"],
        ["grid", "--against", run.path, "--a=0", "--b=0", "--games=4"],
        ["replay", run.path],
        ["explain", run.path / "champion.json", "--games=12", "--only=size"],
    ):
        assert cli(*command, "--json").json["rules"] == "official", command


def test_advice_from_a_run_and_a_game_against_it_are_at_its_table(run):
    assert dw.advise("r3 r4", "troll", player=run, games=50).to_data()["players"] == 2
    assert len(dw.Session(against=run).against) == 1


@pytest.mark.parametrize("role", ["start", "opponent"])
def test_a_run_that_starts_from_another_or_plays_it_takes_its_table(run, tmp_path, role):
    given = {"start": run.path} if role == "start" else {"settings": {"opponents": run.path}}
    started = tiny(tmp_path / "run", generations=1, **given)
    assert (started.rules, started.seats) == (run.rules, 2)


def test_a_result_at_another_table_says_so(run):
    with pytest.warns(dw.DragonwoodWarning, match="official at 2 seats. Here it plays simple at 2"):
        assert dw.match(run, rules="simple", games=4).players == 2
