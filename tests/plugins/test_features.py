from pathlib import Path

import pytest

from dragonwood.errors import InputError
from dragonwood.games.dragonwood.features import catalog as features
from dragonwood.games.dragonwood.features.encoders import make_encoder
from dragonwood.games.dragonwood.game import Game
from dragonwood.games.dragonwood.players.decider import encode_moves
from tests.manual import follow

DOCS = Path(__file__).parents[2] / "docs"


def test_the_tutorial_runs_and_its_champion_outlives_the_plugin(cli, tmp_path):
    budgets = {"evolve": {"generations": 2, "population": 10, "games": 12}}
    followed = follow("docs/tutorials/your-own-feature.md", cli, budgets)
    assert "Finished 2 generations" in followed.output_of("evolve")

    game = Game(seed=3)
    moves, encoder = game.legal_moves(), make_encoder("rich", ["high_cards"], tmp_path / "mine.py")
    high = [sum(card.number >= 10 for card in move.cards) / 6 for move in moves]
    assert encode_moves(game, moves, encoder)[:, 0] == pytest.approx(high) and any(high)

    (tmp_path / "mine.py").unlink()
    (tmp_path / "runs/mine").rename(tmp_path / "moved")
    assert cli("match", "moved", "--games", 12, "--json").json["games"] == 12


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("def mine(option):\n    return option.chanse", "'mine' cannot be compiled.*chanse"),
        ("def mine(option):\n    pass", "not a number"),
        ("def mine(option, more):\n    return 1.0", "one argument"),
        ("def mine(option)\n    return 1.0", "line 3: SyntaxError"),
        ("def chance(option):\n    return 1.0", "built-in name"),
    ],
)
def test_a_faulty_plugin_is_refused_with_the_cause(tmp_path, body, message):
    path, game = tmp_path / "mine.py", Game()
    path.write_text(f"from dragonwood import feature\n@feature\n{body}\n")
    with pytest.raises(InputError, match=message):
        encode_moves(game, game.legal_moves(), make_encoder("rich", plugin=path))


def test_the_manual_lists_every_feature_with_its_meaning():
    text = (DOCS / "features.md").read_text()
    for row, (name, meaning) in enumerate(features.MEANINGS.items()):
        if name.startswith(("lost_", "hand.lost_")):  # one sentence covers them
            assert meaning == f"expected fall in {name.replace('lost', 'kept')}, doubled"
        else:
            assert meaning.removeprefix("of the cards left: ") in text
        assert f"`{name}`" in text or features.HAND_CARDS < row < features.FIRST_RICH


def test_a_typo_in_a_feature_is_refused_by_line_before_the_run_has_a_folder(cli, tmp_path):
    source = "from dragonwood import feature\n@feature\ndef mine(option):\n    return option.nope\n"
    (tmp_path / "p.py").write_text(source)
    done = cli("evolve", "rich", "--out", "run", "--set", "plugin=p.py", "--set", "features=mine")
    assert done.code == 2 and "p.py, line 4" in done.err and not (tmp_path / "run").exists()
