import re
import subprocess
import sys
from pathlib import Path

import pytest

import dragonwood as dw

ROOT = Path(__file__).parents[1]
API_PAGE = (ROOT / "docs/api.md").read_text(encoding="utf-8")


def test_the_examples_in_the_docs_run(tmp_path, monkeypatch):
    pytest.importorskip("pettingzoo")
    monkeypatch.chdir(tmp_path)
    examples = re.findall(r"```python\n(.*?)```", API_PAGE, re.DOTALL)
    assert len(examples) > 5
    namespace = {}
    for example in examples:
        exec(example, namespace)


@pytest.mark.parametrize("name", dw.__all__)
def test_every_export_exists_and_is_in_the_docs(name):
    assert getattr(dw, name).__name__ == name
    assert re.search(rf"`(dw\.)?{name}[`(]|dw\.{name}\(", API_PAGE)


def test_an_unknown_name_is_an_attribute_error():
    assert not hasattr(dw, "Arena")


def test_importing_the_package_loads_no_heavy_library():
    code = "import sys, dragonwood; dragonwood.load_rules(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert {"numpy", "numba", "matplotlib", "neat"}.isdisjoint(loaded)


def test_a_python_player_joins_a_match_on_the_same_deals():
    def play(player, against):
        result = dw.match(player, against, games=4, seed=3, rules="official", jobs=1)
        return result.points, result.win_rate, result.turns_per_game

    compiled = play("retuned", "tuned")
    assert play(dw.policy("retuned"), "tuned") == compiled
    assert play("retuned", dw.policy("tuned")) == compiled


def test_a_python_player_that_breaks_the_rules_is_told_so():
    with pytest.raises(dw.InputError, match="not legal"):
        dw.match(lambda view: dw.Move("strike", 0), games=1)


def test_an_encoder_that_cannot_describe_the_rules_says_so():
    game = dw.Game("official")
    with pytest.raises(dw.InputError, match="cannot describe"):
        dw.encode(game, game.legal_moves()[0], "full")
