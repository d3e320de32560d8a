"""Compiled functions kept between runs.

Numba's own cache watches only the file a function is in and writes beside it. This one is keyed on
every source that the function can reach, and lives in the user's cache folder.
"""

import ast
import contextlib
import functools
import hashlib
import importlib.util
import os
import pickle
import sys
import tempfile
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba.core import serialize

from dragonwood.files import replacing

_PACKAGE_PARENT = Path(__file__).parents[2]
_CHECKSUM_BYTES = hashlib.sha256().digest_size


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:20]


@functools.cache
def _read_module(module: str) -> tuple[str, tuple[str, ...]]:
    """A digest of a module of ours, and every name that it imports as it loads."""
    base = _PACKAGE_PARENT.joinpath(*module.split("."))
    path = base / "__init__.py" if base.is_dir() else base.with_suffix(".py")
    if not module.startswith("dragonwood.") or not path.is_file():
        return "", ()
    source = path.read_text(encoding="utf-8")
    package = module if base.is_dir() else module.rpartition(".")[0]
    imported: list[str] = []
    statements: list[ast.AST] = list(ast.parse(source).body)
    for node in statements:
        if isinstance(node, ast.Import):
            imported += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            origin = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            imported += [origin, *(f"{origin}.{alias.name}" for alias in node.names)]
        elif isinstance(node, ast.If | ast.Try | ast.ExceptHandler | ast.With):
            statements += ast.iter_child_nodes(node)
    return digest(source), tuple(name for name in imported if name.startswith("dragonwood."))


@functools.cache
def source_key(module: str) -> str:
    """Changes whenever `module`, or anything of ours that it imports, changes."""
    reached = {module: _read_module(module)[0]}
    waiting = [module]
    while waiting:
        for name in _read_module(waiting.pop())[1]:
            if name not in reached:
                reached[name] = _read_module(name)[0]
                waiting.append(name)
    return reached[module] and digest(sorted(item for item in reached.items() if item[1]))


@functools.cache
def cache_folder() -> Path | None:
    """The first usable folder. Cached code is run, so it must belong to this user."""
    user = getattr(os, "getuid", lambda: 0)()
    home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")  # noqa: PTH111
    for folder in (
        Path(os.environ.get("DRAGONWOOD_CACHE") or Path(home, "dragonwood")),
        Path(tempfile.gettempdir(), f"dragonwood-{user}"),
    ):
        with contextlib.suppress(OSError):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if os.access(folder, os.W_OK) and folder.stat().st_uid == user:
                return folder
    return None


def _path(name: str, key: object) -> Path | None:
    """One file an entry and no index, so that processes can share the folder safely."""
    folder = cache_folder()
    versions = numba.__version__, np.__version__, sys.version, numba.config.BOUNDSCHECK
    return folder and folder / f"{name}-{digest(key, versions)}.bin"


def _checksum(path: Path, content: bytes) -> bytes:
    return hashlib.sha256(path.name.encode() + content).digest()


def load_cached(name: str, key: object) -> Any:
    """None if the entry is absent or damaged. Damaged machine code would load, then crash."""
    if path := _path(name, key):
        with contextlib.suppress(OSError), path.open("rb") as file:
            checksum, content = file.read(_CHECKSUM_BYTES), file.read()
            if checksum == _checksum(path, content):
                return pickle.loads(content)
    return None


def save_cached(name: str, key: object, payload: object) -> None:
    if path := _path(name, key):
        with contextlib.suppress(OSError), replacing(path) as file:
            content = serialize.dumps(payload)
            file.write(_checksum(path, content) + content)
