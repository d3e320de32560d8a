"""A neuroevolution workbench for the card game Dragonwood.

The names in __init__.pyi, and `dragonwood.rl`, are the public API; every other module is private.
Each name is imported on first use, so that the command line starts without Numba.
"""

import ast
import importlib
from pathlib import Path

from dragonwood.notices import issue_as_warnings
from dragonwood.version import VERSION

_HOMES = {
    alias.name: statement.module
    for statement in ast.parse(Path(__file__).with_suffix(".pyi").read_bytes()).body
    if isinstance(statement, ast.ImportFrom)
    for alias in statement.names
}
__all__ = sorted(_HOMES)
__version__ = VERSION
issue_as_warnings()


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'dragonwood' has no attribute '{name}'")
    return getattr(importlib.import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
