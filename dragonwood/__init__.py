"""A neuroevolution workbench for the card game Dragonwood.

The names in `__all__`, and `dragonwood.rl`, are the public API; every other module is private.
Each name is imported on first use, so that the command line starts without Numba.
"""

import importlib
from typing import TYPE_CHECKING

from dragonwood.errors import InputError
from dragonwood.version import VERSION

if TYPE_CHECKING:
    from dragonwood.api.compare import match
    from dragonwood.api.inspect import encode, input_names, policy
    from dragonwood.api.train import evolve, resume
    from dragonwood.arena.matches import MatchResult
    from dragonwood.game.cards import Card
    from dragonwood.game.game import Game, Outcome
    from dragonwood.game.moves import Adventurer, Move
    from dragonwood.game.rule_files import load_rules
    from dragonwood.game.rules import Rules
    from dragonwood.plugins.loading import feature, reward
    from dragonwood.training.storage.run_folder import Run, load_run

__version__ = VERSION
__all__ = [
    "Adventurer",
    "Card",
    "Game",
    "InputError",
    "MatchResult",
    "Move",
    "Outcome",
    "Rules",
    "Run",
    "encode",
    "evolve",
    "feature",
    "input_names",
    "load_rules",
    "load_run",
    "match",
    "policy",
    "resume",
    "reward",
]
_HOMES = {
    "api.compare": ("match",),
    "api.inspect": ("encode", "input_names", "policy"),
    "api.train": ("evolve", "resume"),
    "arena.matches": ("MatchResult",),
    "training.storage.run_folder": ("Run", "load_run"),
    "game.cards": ("Card",),
    "game.game": ("Game", "Outcome"),
    "game.moves": ("Adventurer", "Move"),
    "game.rule_files": ("load_rules",),
    "game.rules": ("Rules",),
    "plugins.loading": ("feature", "reward"),
}

if not TYPE_CHECKING:  # or a type checker would accept any misspelt name

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names:
                return getattr(importlib.import_module(f"dragonwood.{module}"), name)
        raise AttributeError(f"module 'dragonwood' has no attribute '{name}'")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
