"""Compiled functions kept between runs.

Numba's own cache watches only the file a function is in and writes beside it. This one is keyed on
every source that the function can reach, and lives in the user's cache folder.
"""

import contextlib
import functools
import hashlib
import os
import pickle
import re
import sys
import tempfile
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba.core import serialize

from dragonwood.files import replacing

_PACKAGE_PARENT = Path(__file__).parents[2]
_IMPORT = re.compile(r"^from (dragonwood[\w.]*) import (\w*)", re.MULTILINE)


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:20]


@functools.cache
def source_key(module: str) -> str:
    """Changes whenever `module`, or anything of ours that it imports, changes."""
    path = _PACKAGE_PARENT.joinpath(*module.split(".")).with_suffix(".py")
    if not path.is_file():
        return ""
    source = path.read_text(encoding="utf-8")
    imports = _IMPORT.findall(source)
    return digest(source, [source_key(base) or source_key(f"{base}.{x}") for base, x in imports])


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


def load_cached(name: str, key: object) -> Any:
    path = _path(name, key)
    try:
        return path and pickle.loads(path.read_bytes())
    except Exception:  # absent or damaged: it is compiled again
        return None


def save_cached(name: str, key: object, payload: object) -> None:
    if path := _path(name, key):
        with contextlib.suppress(OSError), replacing(path) as file:
            file.write(serialize.dumps(payload))
