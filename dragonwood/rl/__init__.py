"""Dragonwood as a PettingZoo environment, for comparing other ways of learning."""

import importlib.util

if importlib.util.find_spec("pettingzoo") is None:
    raise ModuleNotFoundError(
        "dragonwood.rl needs PettingZoo. Install the extra, from the project's folder: "
        "pip install '.[rl]'",
        name="pettingzoo",
    )

from dragonwood.rl.environment import DragonwoodEnv, env

__all__ = ["DragonwoodEnv", "env"]
