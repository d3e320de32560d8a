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
from numba.core import caching, compiler, serialize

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


class DiskCache(caching.NullCache):  # type: ignore[misc]
    """One file a signature and no index, so that processes can share the folder safely."""

    def __init__(self, name: str, key: str) -> None:
        self._name, self._key = name, key

    def _path(self, signature: Any, codegen: Any) -> Path | None:
        folder = cache_folder()
        versions = numba.__version__, np.__version__, sys.version, numba.config.BOUNDSCHECK
        key = digest(self._key, str(signature), codegen.magic_tuple(), versions)
        return folder and folder / f"{self._name}-{key}.bin"

    def load_overload(self, signature: Any, context: Any) -> Any:
        path = self._path(signature, context.codegen())
        if path is None:
            return None
        try:
            payload = pickle.loads(path.read_bytes())
        except Exception:  # absent or damaged: compile it again
            return None
        return compiler.CompileResult._rebuild(context, *payload)

    def save_overload(self, signature: Any, result: Any) -> None:
        path = self._path(signature, result.codegen)
        if path is not None and not result.library.has_dynamic_globals:
            with contextlib.suppress(OSError), replacing(path) as file:
                file.write(serialize.dumps(result._reduce()))
