"""A compiled function: a fragment to compiled callers, a whole program to Python."""

import contextlib
import functools
import gc
import logging
from collections.abc import Iterator
from typing import Any, NamedTuple

from numba import types
from numba.core import caching, compiler, sigutils, typing
from numba.core.registry import CPUDispatcher

from dragonwood.jit.compile_clock import compiling
from dragonwood.jit.disk_cache import compiling_alone, digest, load_cached, save_cached, source_key
from dragonwood.jit.fingerprint import fingerprint
from dragonwood.jit.numba_linking import (
    EngineCompiler,
    Fragment,
    Program,
    is_ours,
    load_shared,
    negative_indexes,
)
from dragonwood.jit.numba_switch import jit_enabled

_OPTIONS = {
    "nopython": True,
    "nogil": True,
    "error_model": "numpy",
    "_nrt": False,
    "no_cfunc_wrapper": True,
}
_REORDERING = {"reassoc", "contract", "nsz"}


@functools.cache
def _say_compiling() -> None:
    logging.getLogger("dragonwood").info(
        "Compiling the game engine for this kind of job. It takes under a minute and happens once."
    )


class Manner(NamedTuple):
    """How a function is compiled. `jit/decorators.py` has a decorator for each."""

    inline: bool = False
    shared: bool = False
    reorders_sums: bool = False


_USUAL = Manner()


@contextlib.contextmanager
def _without_collecting() -> Iterator[None]:
    """Numba makes millions of small objects, and the garbage collector would walk them often."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def widened(argument: Any) -> Any:
    """The type as which an argument is passed: every signed integer has 64 bits."""
    argument = types.unliteral(argument)
    return types.int64 if isinstance(argument, types.Integer) and argument.signed else argument


@functools.cache
def _described(kind: Any) -> object:
    """Numba's own name for a named tuple leaves out its module and the names of its fields."""
    if not isinstance(kind, types.BaseTuple):
        return digest(str(kind))
    tuple_class = getattr(kind, "instance_class", tuple)
    fields = getattr(tuple_class, "_fields", ())
    return tuple_class.__module__, str(kind), fields, [_described(member) for member in kind]


class _ProgramCache(caching.NullCache):  # type: ignore[misc]
    def __init__(self, owner: "Compiled") -> None:
        self._place = owner.place

    def load_overload(self, signature: Any, context: Any) -> Any:
        """The stored program for these types of argument, if there is one."""
        cached = load_cached(*self._place("program", signature))
        if cached is None:
            _say_compiling()
            return None
        shared, payload = cached
        load_shared(context.codegen(), shared)
        return compiler.CompileResult._rebuild(context, *payload)

    def save_overload(self, signature: Any, result: Any) -> None:
        """Stores a program, unless it holds addresses that are good only in this process."""
        if not result.library.has_dynamic_globals:
            save_cached(
                *self._place("program", signature), (result.library.shared, result._reduce())
            )


class Compiled(CPUDispatcher):  # type: ignore[misc]
    """Its machine code is cached under `key`, which by default is made from its fingerprint."""

    def __init__(self, function: Any, key: str | None = None, manner: Manner = _USUAL) -> None:
        options = _OPTIONS | {"fastmath": _REORDERING} if manner.reorders_sums else _OPTIONS
        super().__init__(function, targetoptions=options, pipeline_class=EngineCompiler)
        self._given_key, self.manner = key, manner
        self._cache = _ProgramCache(self)
        self._fragments: dict[Any, Any] = {}

    @functools.cached_property
    def key(self) -> str:
        """Made on first use, since a function may read names that its module defines later."""
        if self._given_key:
            return self._given_key
        function = self.py_func
        name = function.__module__, function.__qualname__
        return digest(name, self.manner, fingerprint(function), source_key("dragonwood.jit"))

    def place(self, form: str, arguments: Any) -> tuple[str, object]:
        """The name and the key of its cache entry for these types of argument."""
        machine = self.targetctx.codegen().magic_tuple()
        kinds = [_described(kind) for kind in sigutils.normalize_signature(arguments)[0]]
        return self.py_func.__qualname__, (self.key, form, kinds, machine)

    def _indexing(self) -> Any:
        return negative_indexes(allowed=not is_ours(self.py_func))

    def compile(self, signature: Any) -> Any:
        """Compiles or loads a program: one thread and one process at a time, and off the clock."""
        with (
            jit_enabled(),
            compiling(),
            compiling_alone(*self.place("program", signature)),
            _without_collecting(),
            self._indexing(),
        ):
            return super().compile(signature)

    def get_call_template(self, args: Any, kws: Any) -> Any:
        """Numba asks this when compiled code calls us. One form serves every integer width."""
        python_signature, args = self._compiler.fold_argument_types(args, kws)
        args = tuple(map(widened, args))
        if args not in self._fragments:
            with compiling_alone(*self.place("fragment", args)):
                description, self._fragments[args], library = self._fragment(args)
            self.targetctx.insert_user_function(self, description, [library])
        name = self.py_func.__name__
        template = typing.make_concrete_template(name, name, [self._fragments[args]])
        return template, python_signature, args, {}

    def get_overload(self, signature: Any) -> Any:
        """The key under which Numba finds a callee's fragment."""
        return self

    def _fragment(self, args: Any) -> tuple[Any, Any, Any]:
        place, codegen = self.place("fragment", args), self.targetctx.codegen()
        name = self.py_func.__qualname__
        if cached := load_cached(*place):
            description, signature, *contents = cached
            fragment = Fragment(codegen, name)
            fragment.restore(*contents)
            return description, signature, fragment
        flags = compiler.Flags()
        self.targetdescr.options.parse_as_flags(flags, self.targetoptions)
        flags.no_compile = flags.no_cpython_wrapper = True
        flags.forceinline = self.manner.inline
        with self._indexing():
            result = compiler.compile_extra(
                self.typingctx,
                self.targetctx,
                self.py_func,
                args,
                return_type=None,
                flags=flags,
                locals={},
                library=(Program if self.manner.shared else Fragment)(codegen, name),
                pipeline_class=EngineCompiler,
            )
        description, library = result.fndesc, result.library
        description.typemap = description.calltypes = None  # not needed, and not all picklable
        can_be_kept = not library.has_dynamic_globals
        fragment = library
        if self.manner.shared:
            symbol = description.mangled_name
            description.mangled_name = f"{symbol}_stub"
            fragment = library.as_shared(symbol, description.mangled_name)
        if can_be_kept:
            save_cached(*place, (description, result.signature, fragment.bitcode, fragment.shared))
        return description, result.signature, fragment
