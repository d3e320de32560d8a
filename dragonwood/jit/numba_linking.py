"""How LLVM is driven. docs/performance.md says what each change to Numba's ways gains.

Numba optimises and assembles every function together with all that it calls, so a deep call tree
is compiled over and over. Here a function called from compiled code stays a *fragment* of LLVM IR,
and the whole is optimised once, in the *program* that Python calls. A large function that many
programs need is *shared*: it becomes machine code once, and they link to that.
"""

import contextlib
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

import llvmlite.binding as llvm
from numba.core import codegen, compiler, config, typed_passes, untyped_passes
from numba.cpython import slicing

# The machine code of shared functions, by symbol. Whatever calls one carries it along.
SharedCode = dict[str, Any]
_loaded_symbols: set[str] = set()
# These serve closures and array expressions, which the engine does not have.
_IDLE_PASSES = (untyped_passes.InlineClosureLikes, typed_passes.NopythonRewrites)


def _make_private(module: Any, prefix: str, keep: tuple[str, ...] = ()) -> None:
    for function in module.functions:
        name = function.name
        if not function.is_declaration and name.startswith(prefix) and name not in keep:
            function.linkage = "internal"


def load_shared(generator: Any, shared: SharedCode) -> None:
    """Puts shared functions where a program that is loaded next will find them."""
    for symbol, machine_code in shared.items():
        if symbol not in _loaded_symbols:
            generator.unserialize_library(machine_code)
            _loaded_symbols.add(symbol)


class _Library(codegen.JITCodeLibrary):  # type: ignore[misc]
    def __init__(self, generator: Any, name: str) -> None:
        super().__init__(generator, name)
        self.shared: SharedCode = {}

    def add_linking_library(self, library: Any) -> None:
        super().add_linking_library(library)
        self.shared |= getattr(library, "shared", {})

    def _optimize_functions(self, module: Any) -> None:
        """Only drops what is dead, which includes the addresses of Python objects."""
        module.data_layout = self._codegen._data_layout
        passes = llvm.create_new_module_pass_manager()
        passes.add_sroa_pass()
        passes.add_dead_code_elimination_pass()
        passes.add_simplify_cfg_pass()
        passes.run(module, self._pass_builder(speed_level=1))

    def _pass_builder(self, speed_level: int) -> Any:
        tuning = llvm.create_pipeline_tuning_options(speed_level=speed_level)
        return llvm.create_pass_builder(self._codegen._tm, tuning)


class Fragment(_Library):
    """Once finished it is kept only as bitcode, which takes far less memory."""

    _final_module: Any

    def _optimize_final_module(self) -> None:
        # Numba numbers its helpers per process, so cached fragments could clash over their names.
        _make_private(self._final_module, "_ZN5numba")

    def _finalize_final_module(self) -> None:
        self._finalize_dynamic_globals()
        self.restore(self._final_module.as_bitcode(), self.shared)

    def restore(self, bitcode: bytes, shared: SharedCode) -> None:
        """Makes this the finished fragment that has that bitcode, and calls those functions."""
        self.bitcode, self.shared, self._finalized = bitcode, shared, True
        self._final_module = self._shared_module = None

    def _get_module_for_linking(self) -> Any:
        module = llvm.parse_bitcode(self.bitcode)
        for function in module.functions:  # so that two callers may each bring a copy
            if not function.is_declaration and function.linkage.name == "external":
                function.linkage = "linkonce_odr"
        return module


class Program(_Library):
    """Machine code, with its own copy of each callee that is not shared."""

    def __init__(self, generator: Any, name: str) -> None:
        super().__init__(generator, name)
        self.enable_object_caching()

    def _optimize_final_module(self) -> None:
        load_shared(self._codegen, self.shared)
        module = self._final_module
        own = tuple(one.name for one in module.functions if one.linkage.name == "external")
        _make_private(module, "", keep=own)
        # NUMBA_OPT is 3 unless set. At 0, compiling takes longer than at 1.
        builder = self._pass_builder(max(1, int(config.OPT)))
        builder.getModulePassManager().run(module, builder)

    def as_shared(self, symbol: str, stub: str) -> Fragment:
        """A fragment with the function `stub`, which calls this program's function `symbol`."""
        _loaded_symbols.add(symbol)
        fragment = Fragment(self._codegen, self.name)
        module = fragment._final_module
        calling = llvm.parse_assembly(_stub_source(self._final_module.get_function(symbol), stub))
        calling.triple, calling.data_layout = module.triple, module.data_layout
        shared = {**self.shared, symbol: self.serialize_using_object_code()}
        fragment.restore(calling.as_bitcode(), shared)
        return fragment


def _stub_source(function: Any, stub: str) -> str:
    """LLVM's text for a function that calls `function`, but passes only what that one reads.

    Numba passes each array as seven words, of which the engine seldom needs more than the address.
    """
    mentions = Counter(re.findall(r"%([\w.]+)", str(function)))
    kinds = [str(argument.type) for argument in function.arguments]
    taken = [f"{kind} %a{index}" for index, kind in enumerate(kinds)]
    passed = [
        taken[index] if mentions[argument.name] != 1 else f"{kinds[index]} undef"
        for index, argument in enumerate(function.arguments)
    ]
    return f"""
        declare i32 @"{function.name}"({", ".join(kinds)})
        define i32 @"{stub}"({", ".join(taken)}) alwaysinline {{
            %status = call i32 @"{function.name}"({", ".join(passed)})
            ret i32 %status
        }}
    """


class EngineCompiler(compiler.Compiler):  # type: ignore[misc]
    """Compiles into the library that it is given, or else into a new program."""

    def __init__(self, typing: Any, target: Any, library: Any, *rest: Any) -> None:
        super().__init__(typing, target, library or Program(target.codegen(), "dragonwood"), *rest)

    def define_pipelines(self) -> list[Any]:
        """Numba's own passes. For our functions, some are left out."""
        (pipeline,) = super().define_pipelines()
        if is_ours(self.state.func_id.func):
            pipeline.passes[:] = [one for one in pipeline.passes if one[0] not in _IDLE_PASSES]
        return [pipeline]


def is_ours(function: Any) -> bool:
    """Whether it keeps to the rules of docs/design.md. A plugin's function need not."""
    return bool(function.__module__.startswith("dragonwood."))


@contextlib.contextmanager
def negative_indexes(allowed: bool) -> Iterator[None]:
    """The engine never counts from the end of an array, and testing for it at each use is slow."""
    before = slicing.fix_index
    slicing.fix_index = _WRAPPING_INDEX if allowed else lambda builder, index, size: index
    try:
        yield
    finally:
        slicing.fix_index = before


_WRAPPING_INDEX = slicing.fix_index
