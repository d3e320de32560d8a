"""A researcher's own features and rewards, read from their Python file."""

import functools
import hashlib
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from dragonwood.errors import InputError
from dragonwood.features.catalog import MOST_USER_FEATURES, NAMES
from dragonwood.files import read_text

Function = TypeVar("Function", bound=Callable[..., float])
LARGEST_PLUGIN = 2**20


def feature(function: Function) -> Function:
    """Marks `function(option) -> float` as a feature. Its result is clipped to [0, 1]."""
    function.__dict__["dragonwood_role"] = "feature"
    return function


def reward(function: Function) -> Function:
    """Marks `function(outcome) -> float` as a reward for one finished game."""
    function.__dict__["dragonwood_role"] = "reward"
    return function


@dataclass(frozen=True, eq=False)
class Plugin:
    file_name: str
    source: str
    key: str
    namespace: dict[str, Any]
    features: tuple[str, ...]
    rewards: tuple[str, ...]

    def __reduce__(self) -> tuple[Any, ...]:
        """It travels to a cluster's workers as its source."""
        return plugin_from_source, (self.file_name, self.source)


def load_plugin(path: Path) -> Plugin:
    return plugin_from_source(path.name, read_text(path, LARGEST_PLUGIN))


@functools.cache
def plugin_from_source(file_name: str, source: str) -> Plugin:
    key = hashlib.sha256(source.encode()).hexdigest()[:20]
    namespace: dict[str, Any] = {"__name__": f"dragonwood_plugin_{key}"}
    try:
        exec(compile(source, file_name, "exec"), namespace)
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == file_name]
        line = lines[-1] if lines else getattr(error, "lineno", 1)
        raise InputError(f"{file_name}, line {line}: {type(error).__name__}: {error}") from None

    def named(role: str) -> tuple[str, ...]:
        return tuple(k for k, v in namespace.items() if getattr(v, "dragonwood_role", "") == role)

    features = named("feature")
    if len(features) > MOST_USER_FEATURES:
        raise InputError(f"{file_name} defines over {MOST_USER_FEATURES} features, the limit.")
    for name in features:
        if name in (*NAMES, "compact", "full", "rich"):
            raise InputError(f"{file_name}: '{name}' is a built-in name. Rename your feature.")
    return Plugin(file_name, source, key, namespace, features, named("reward"))
