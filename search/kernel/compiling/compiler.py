"""Numba's compiler, with unsigned indexes, and machine code for entry points alone."""

from typing import Any, Final

from llvmlite import binding
from numba import types
from numba.core import ir, typed_passes, untyped_passes
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import CompilerBase, DefaultPassBuilder, compile_result
from numba.core.compiler_machinery import FunctionPass, register_pass

# For closures, array expressions and other things that kernel code does not use
_NEEDLESS_PASSES: Final = (
    untyped_passes.WithLifting,
    untyped_passes.InlineClosureLikes,
    untyped_passes.RewriteSemanticConstants,
    untyped_passes.DeadBranchPrune,
    untyped_passes.RewriteDynamicRaises,
    untyped_passes.MakeFunctionToJitFunction,
    untyped_passes.InlineInlinables,
    untyped_passes.FindLiterallyCalls,
    untyped_passes.LiteralUnroll,
    untyped_passes.LiteralPropagationSubPipelinePass,
    typed_passes.NopythonRewrites,
    typed_passes.DumpParforDiagnostics,
)


def _unsigned(index: Any) -> Any:
    """Such an index needs no test for being negative. Bounds checks still catch one that is."""
    if isinstance(index, types.BaseTuple):
        return types.BaseTuple.from_types([_unsigned(part) for part in index])
    return types.uint64 if isinstance(index, types.Integer) else index


@register_pass(mutates_CFG=False, analysis_only=False)
class _UnsignedIndexes(FunctionPass):  # type: ignore[misc]
    _name = "unsigned_indexes"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        for node, signature in list(state.calltypes.items()):
            indexes = isinstance(node, ir.SetItem) or getattr(node, "op", None) == "getitem"
            if indexes and isinstance(signature.args[0], types.Array):
                array, index, *value = signature.args
                del state.calltypes[node]
                state.calltypes[node] = signature.replace(args=(array, _unsigned(index), *value))
        return True


class KernelCompiler(CompilerBase):  # type: ignore[misc]
    def define_pipelines(self) -> list[Any]:
        pipeline = DefaultPassBuilder.define_nopython_pipeline(self.state)
        pipeline.passes = [each for each in pipeline.passes if each[0] not in _NEEDLESS_PASSES]
        pipeline.add_pass_after(_UnsignedIndexes, typed_passes.NopythonTypeInference)
        pipeline.finalize()
        return [pipeline]


class _KernelLibrary(JITCodeLibrary):  # type: ignore[misc]
    """Without Numba's first round of optimising, which only prunes the counting of references."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout


class EntryLibrary(_KernelLibrary):
    """An entry point and all that it calls, optimised once."""

    def _optimize_final_module(self) -> None:
        builder = self._codegen._pass_builder()
        builder.getModulePassManager().run(self._final_module, builder)


class EntryCompiler(KernelCompiler):
    def compile_extra(self, function: Any) -> Any:
        self.state.library = EntryLibrary(self.state.targetctx.codegen(), function.__name__)
        self.state.library.enable_object_caching()
        return super().compile_extra(function)


class InnerLibrary(_KernelLibrary):
    """A function and those that it calls, each simplified alone, as LLVM's intermediate code."""

    def finalize(self) -> None:
        libraries = dict.fromkeys(self._linking_libraries)
        callees = [library for library in libraries if isinstance(library, InnerLibrary)]
        self._link([library for library in libraries if library not in callees])
        for function in self._final_module.functions:
            # Numba's own helpers are numbered by each process, so their names could clash. The
            # loader would match even an internal name, so these must be private.
            is_helper = function.name.startswith("_ZN5numba")
            if is_helper and function.linkage == binding.Linkage.linkonce_odr:
                function.linkage = binding.Linkage.private
        passes = binding.create_new_module_pass_manager()
        passes.add_sroa_pass()
        passes.add_instruction_combine_pass()
        passes.add_simplify_cfg_pass()
        passes.run(self._final_module, self._codegen._pass_builder())
        self._link(callees)
        # Several callers may bring a copy of this function, and unused copies are dropped.
        for function in self._final_module.functions:
            if not function.is_declaration and function.linkage == binding.Linkage.external:
                function.linkage = binding.Linkage.linkonce_odr
        self._shared_module, self._finalized = self._final_module, True

    def bitcode(self) -> bytes:
        self._ensure_finalized()
        code: bytes = self._shared_module.as_bitcode()
        return code

    def _link(self, libraries: list[Any]) -> None:
        for library in libraries:
            self._final_module.link_in(library._get_module_for_linking(), preserve=True)


class InnerCompiler(KernelCompiler):
    def compile_extra(self, function: Any) -> Any:
        self.state.flags.no_compile = True
        self.state.library = InnerLibrary(self.state.targetctx.codegen(), function.__name__)
        return super().compile_extra(function)._replace(entry_point=object())


def restore_inner(context: Any, bitcode: bytes, description: Any, signature: Any) -> Any:
    library = InnerLibrary(context.codegen(), description.qualname)
    library._shared_module, library._finalized = binding.parse_bitcode(bitcode), True
    return compile_result(
        target_context=context,
        library=library,
        entry_point=object(),  # only a key, under which callers find the library
        fndesc=description,
        signature=signature,
        objectmode=False,
        reload_init=[],
    )
