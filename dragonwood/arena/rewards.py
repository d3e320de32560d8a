"""What one game is worth to a player."""

import functools
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numba
import numpy as np

from dragonwood.arena.kernel import OUTCOME
from dragonwood.errors import InputError, check_choice
from dragonwood.jit.decorators import Array
from dragonwood.jit.disk_cache import digest
from dragonwood.plugins.compiling import compiled_function, generated
from dragonwood.plugins.loading import Plugin, load_plugin

_LOOP = """
def reward_each(outcomes, rewards):
    for game in range(len(outcomes)):
        rewards[game] = reward(outcomes[game])
"""


@functools.cache
def _reward_loop(plugin: Plugin, name: str) -> Any:
    if not plugin.rewards:
        raise InputError(f"{plugin.file_name} has no function marked with @reward.")
    check_choice("reward", name, plugin.rewards)
    function = compiled_function(plugin, name, numba.from_dtype(OUTCOME))
    return generated("reward_each", _LOOP, digest(function.key, name, _LOOP), reward=function)


def smooth_win(lead: Array) -> Array:
    """From 0 to 1 as the final lead grows. It follows the win, with less noise."""
    return np.asarray(0.5 + 0.5 * lead / np.sqrt(np.square(lead, dtype=float) + 16.0))


@dataclass(frozen=True)
class Reward:
    """Signed weights, and optionally a user's own reward to add."""

    points: float = 1.0
    win: float = 10.0
    unwinnable: float = 0.0
    full_reload: float = 0.0
    points_per_card: float = 0.0
    lead: float = 0.0  # on `smooth_win`
    custom: str = ""
    plugin: Path | None = None

    def of(self, outcomes: Array) -> Array:
        total = float(self.points) * outcomes["points"] + self.win * outcomes["win"]
        if self.unwinnable:
            total += float(self.unwinnable) * outcomes["unwinnable"]
        if self.full_reload:
            total += float(self.full_reload) * outcomes["full_reloads"]
        if self.points_per_card:
            cards = np.maximum(outcomes["cards_used"], 1.0)
            total += float(self.points_per_card) * outcomes["points"] / cards
        if self.lead:
            total += self.lead * smooth_win(outcomes["points"] - outcomes["rival_points"])
        if self.custom:
            if self.plugin is None:
                raise InputError(f"The reward '{self.custom}' needs a plugin file that defines it.")
            extra = np.empty(outcomes.size)
            _reward_loop(load_plugin(self.plugin), self.custom)(outcomes.ravel(), extra)
            total += extra.reshape(outcomes.shape)
        return np.asarray(total)
