"""Users' features, compiled into the engine."""

import functools
from collections import namedtuple
from typing import Any

import numba

from dragonwood.games.dragonwood.features import catalog as rows
from dragonwood.games.dragonwood.features.encode import user_features
from dragonwood.jit.disk_cache import digest, source_key
from dragonwood.jit.fingerprint import fingerprint
from dragonwood.jit.variants import with_swapped
from dragonwood.plugins.compiling import compiled_function, generated
from dragonwood.plugins.loading import Plugin

_SCALARS = {
    name: row
    for name, row in rows.ROWS.items()
    if row < rows.HAND_CARDS or rows.FIRST_RICH <= row < rows.FIRST_RACE
}
# What a user's feature is shown. It holds nothing that the player cannot see.
Option = namedtuple("Option", [*_SCALARS, "hand", "cards", "discards"])  # type: ignore[misc]
_OPTION_TYPE = numba.typeof(Option(*[0.0] * len(_SCALARS), 0, 0, 0))  # type: ignore[call-arg]


def check_features(plugin: Plugin) -> None:
    """Compiles each of a plugin's features, so that a fault shows before any game."""
    for name in plugin.features:
        compiled_function(plugin, name, _OPTION_TYPE)


@functools.cache
def _hook(plugins: tuple[Plugin, ...]) -> Any:
    inputs = ", ".join(f"work.values[{row}, lane]" for row in _SCALARS.values())
    lines = [
        "def user_features(plugin, work, lane, hand, cards, discards):",
        f"    option = Option({inputs}, hand, cards, discards)",
    ]
    functions = {}
    for number, plugin in enumerate(plugins):
        lines.append(f"    if plugin == {number}:")
        for row, name in enumerate(plugin.features, rows.FIRST_USER):
            functions[f"f{number}_{row}"] = compiled_function(plugin, name, _OPTION_TYPE)
            lines.append(f"        value = 1.0 * f{number}_{row}(option)")
            lines.append(
                f"        work.values[{row}, lane] = min(value, 1.0) if value > 0 else 0.0"
            )
    frozen = [fingerprint(function) for function in functions.values()]
    key = digest(lines, frozen, Option._fields, source_key("dragonwood.jit"))
    return generated("user_features", "\n".join(lines), key, Option=Option, **functions)


@functools.cache
def with_plugins(function: Any, plugins: tuple[Plugin, ...]) -> Any:
    """`function`, computing these plugins' features wherever it encodes an option."""
    return with_swapped(function, user_features, _hook(plugins)) if plugins else function
