"""Compiling long loops over arrays, for the CPU alone."""

from typing import Any, cast

from numba.core.registry import CPUDispatcher

from dragonwood.jit.decorators import Function
from dragonwood.jit.disk_cache import source_key
from dragonwood.jit.numba_dispatcher import Compiled


class _Vectorised(CPUDispatcher):  # type: ignore[misc]
    """Numba's own pipeline, with the options and the disk cache of the engine's."""

    def __init__(self, function: Any) -> None:
        twin = Compiled(function, source_key(function.__module__))
        options = {**twin.targetoptions, "fastmath": {"reassoc", "contract", "nsz"}}
        super().__init__(function, targetoptions=options)
        self._cache = twin._cache


def vectorised(function: Function) -> Function:
    """Sums may be reordered, so the last bits depend on the processor."""
    return cast(Function, _Vectorised(function))
