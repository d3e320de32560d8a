"""A compiled function: a fragment to compiled callers, a whole program to Python."""

import functools
import logging
from typing import Any

from numba import types
from numba.core import caching, compiler, typing
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import CPUDispatcher

from dragonwood.jit.disk_cache import load_cached, save_cached
from dragonwood.jit.numba_linking import Fragment, ProgramCompiler, negative_indexes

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
        "Compiling the game engine for this kind of job. It takes under a minute and happens once."
    )


def widened(argument: Any) -> Any:
    argument = types.unliteral(argument)
    return types.int64 if isinstance(argument, types.Integer) and argument.signed else argument


class _ProgramCache(caching.NullCache):  # type: ignore[misc]
    def __init__(self, owner: "Compiled") -> None:
        self._place = owner.place

    def load_overload(self, signature: Any, context: Any) -> Any:
        payload = load_cached(*self._place("program", signature))
        if payload is None:
            _say_compiling()
            return None
        return compiler.CompileResult._rebuild(context, *payload)

    def save_overload(self, signature: Any, result: Any) -> None:
        if not result.library.has_dynamic_globals:
            save_cached(*self._place("program", signature), result._reduce())


class Compiled(CPUDispatcher):  # type: ignore[misc]
    """`key` must change whenever the function or anything that it calls does."""

    def __init__(self, function: Any, key: str, inline: bool = False) -> None:
        super().__init__(function, targetoptions=_OPTIONS, pipeline_class=ProgramCompiler)
        self.key, self.inline = key, inline
        self._cache = _ProgramCache(self)
        self._fragments: dict[Any, Any] = {}

    def place(self, form: str, arguments: Any) -> tuple[str, object]:
        machine = self.targetctx.codegen().magic_tuple()
        return self.py_func.__qualname__, (self.key, form, str(arguments), machine)

    def _indexing(self) -> Any:
        return negative_indexes(allowed=not self.py_func.__module__.startswith("dragonwood."))

    def compile(self, signature: Any) -> Any:
        with global_compiler_lock, self._indexing():
            return super().compile(signature)

    def get_call_template(self, args: Any, kws: Any) -> Any:
        """Numba asks this when compiled code calls us. One form serves every integer width."""
        python_signature, args = self._compiler.fold_argument_types(args, kws)
        args = tuple(map(widened, args))
        if args not in self._fragments:
            description, self._fragments[args], library = self._fragment(args)
            self.targetctx.insert_user_function(self, description, [library])
        name = self.py_func.__name__
        template = typing.make_concrete_template(name, name, [self._fragments[args]])
        return template, python_signature, args, {}

    def get_overload(self, signature: Any) -> Any:
        return self

    def _fragment(self, args: Any) -> tuple[Any, Any, Any]:
        place, codegen = self.place("fragment", args), self.targetctx.codegen()
        library = Fragment(codegen, self.py_func.__qualname__)
        if cached := load_cached(*place):
            description, signature, bitcode = cached
            library.restore(bitcode)
            return description, signature, library
        flags = compiler.Flags()
        self.targetdescr.options.parse_as_flags(flags, _OPTIONS)
        flags.no_compile = flags.no_cpython_wrapper = True
        flags.forceinline = self.inline
        with self._indexing():
            result = compiler.compile_extra(
                self.typingctx, self.targetctx, self.py_func, args, None, flags, {}, library
            )
        description = result.fndesc
        description.typemap = description.calltypes = None  # not needed, and not all picklable
        if not library.has_dynamic_globals:
            save_cached(*place, (description, result.signature, library.bitcode))
        return description, result.signature, library
