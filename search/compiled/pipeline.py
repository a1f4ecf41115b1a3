"""Numba's compiler, less the work that is wasted on a loop made of many small methods."""

from typing import Any

from numba import types
from numba.core import codegen, compiler
from numba.core.datamodel import models
from numba.extending import register_model

# They are for parts of Python that no loop uses: `with`, inner functions, arithmetic on whole arrays, and the like.
NEEDLESS_PASSES = {
    "WithLifting",
    "InlineClosureLikes",
    "MakeFunctionToJitFunction",
    "InlineInlinables",
    "FindLiterallyCalls",
    "LiteralUnroll",
    "NopythonRewrites",
    "DumpParforDiagnostics",
}


class Draft(codegen.JITCodeLibrary):
    """The code of a function that is only ever inlined. It becomes machine code within a loop, and never by itself.

    It is still simplified by itself: without that, the loops run a tenth slower.
    """

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        self._ensure_finalized()
        return 0

    @property
    def codegen(self) -> Any:
        return self  # which is asked only for `set_env`

    def set_env(self, name: str, environment: Any) -> None:
        """It has no place in memory yet: see `link_environments`."""


class InlinedCompiler(compiler.Compiler):
    def define_pipelines(self) -> Any:
        self.state.library = Draft(self.state.targetctx.codegen(), self.state.func_id.func_qualname)
        (pipeline,) = super().define_pipelines()
        pipeline.passes = [(step, text) for step, text in pipeline.passes if step.__name__ not in NEEDLESS_PASSES]
        pipeline.finalize()
        return [pipeline]


def link_environments(loop: Any) -> None:
    """Let the drafts in a compiled loop reach Python, as a `print` in one of them must."""
    for environment in loop._find_referenced_environments():
        loop.codegen.set_env(environment.env_name, environment)


class InOnePiece(models.TupleModel):
    """Numba would take an object apart for each call of a method, and build it again inside."""

    def get_argument_type(self) -> Any:
        return self.get_value_type()

    def as_argument(self, builder: Any, value: Any) -> Any:
        return value

    def from_argument(self, builder: Any, value: Any) -> Any:
        return value


@register_model(types.NamedTuple)
def _model(manager: Any, kind: Any) -> Any:
    """A twin is taken apart, or else LLVM would not see the constants that `borrowed` puts into it."""
    is_ours = kind.instance_class.__module__.startswith("search.") and not hasattr(kind.instance_class, "is_twin")
    return InOnePiece(manager, kind) if is_ours else models.TupleModel(manager, kind)
