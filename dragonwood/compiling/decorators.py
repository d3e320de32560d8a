"""The decorators that mark compiled code.

Compiled functions allocate nothing, and reach each other only through `from ... import name`, which
is what lets `variants` copy them for another target.
"""

import functools
import logging
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np
from numba import types
from numba.core.registry import CPUDispatcher
from numba.extending import intrinsic

from dragonwood.compiling.disk_cache import DiskCache, source_key

Function = TypeVar("Function", bound=Callable[..., Any])
Record = Any  # one element of a NumPy record array; its dtype names the fields
Array = np.ndarray[Any, Any]

_OPTIONS = {
    "nopython": True,
    "nogil": True,
    "error_model": "numpy",
    "_nrt": False,
    "no_cfunc_wrapper": True,
}


@functools.cache
def _say_compiling() -> None:
    logging.getLogger("dragonwood").info(
        "Compiling the game engine for this machine. It takes under a minute and happens once."
    )


class _AnnouncingCache(DiskCache):
    def load_overload(self, signature: Any, context: Any) -> Any:
        result = super().load_overload(signature, context)
        if result is None:
            _say_compiling()
        return result


def _widened(argument: Any) -> Any:
    argument = types.unliteral(argument)
    return types.int64 if isinstance(argument, types.Integer) and argument.signed else argument


class Compiled(CPUDispatcher):  # type: ignore[misc]
    """A Numba function that is compiled once for all integer widths and constants."""

    def __init__(self, function: Any, key: str, options: dict[str, bool]) -> None:
        super().__init__(function, targetoptions={**_OPTIONS, **options})
        self.key, self.options = key, options
        self._cache = _AnnouncingCache(function.__qualname__, key)

    def get_call_template(self, args: Any, kws: Any) -> Any:
        return super().get_call_template(tuple(map(_widened, args)), kws)


def _decorator(**options: bool) -> Callable[[Function], Function]:
    return lambda function: cast(
        Function, Compiled(function, source_key(function.__module__), options)
    )


entry = _decorator()  # callable from Python
compiled = _decorator(no_cpython_wrapper=True)  # callable only from compiled code
inlined = _decorator(no_cpython_wrapper=True, forceinline=True)  # the same, and small or hot


def on_cpu(definition: Callable[..., Any]) -> Callable[[Function], Function]:
    """Gives a plain function a hand-written CPU form, a Numba intrinsic `definition`.

    The plain one stays the meaning, and is what a GPU or uncompiled Python runs.
    """

    def decorate(portable: Function) -> Function:
        result = intrinsic(definition)
        result.portable = portable
        return cast(Function, result)

    return decorate


def record_dtype(**fields: Any) -> np.dtype[Any]:
    """A record type whose fields read as attributes, compiled or not."""
    return np.dtype((np.record, np.dtype(list(fields.items()), align=True)))
