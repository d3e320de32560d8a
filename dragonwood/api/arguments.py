"""What the public functions accept."""

from collections.abc import Callable
from pathlib import Path

from dragonwood.game.game import Game
from dragonwood.game.moves import Move
from dragonwood.game.rules import Rules
from dragonwood.players.catalog import load_player
from dragonwood.players.player import Player
from dragonwood.training.storage.run_folder import Run

# A name such as "tuned", a network file, a run or its folder, or a function from a view to a move.
PlayerLike = str | Path | Run | Callable[[Game], Move]


def as_player(player: PlayerLike, rules: Rules) -> Player:
    return load_player(player.path if isinstance(player, Run) else player, rules)
