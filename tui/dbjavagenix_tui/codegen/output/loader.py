"""Loading templates, and compiling the built-in ones to run fast."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemBytecodeCache, FunctionLoader, nodes
from jinja2.bccache import Bucket
from jinja2.compiler import CodeGenerator, Frame
from platformdirs import user_cache_path

from dbjavagenix_tui import __version__
from dbjavagenix_tui.codegen.output.environment import FILTERS, SETTINGS
from dbjavagenix_tui.codegen.output.template_sources import builtin_templates


def loader_with(own: dict[str, str]) -> FunctionLoader:
    """A project's template hides the built-in one of its name, which `builtin/` still reaches."""

    def load(name: str) -> tuple[str, str, Callable[[], bool]] | None:
        source = own.get(name, builtin_templates().get(name.removeprefix("builtin/")))
        return None if source is None else (source, name if name in own else f"<{name}>", bool)

    return FunctionLoader(load)


class _DirectCode(CodeGenerator):
    """Gives the same text as Jinja's own code, sooner. It would explain a mistake less well."""

    def visit_Output(self, node: nodes.Output, frame: Frame) -> None:
        """A run of text and values is formatted at once, and not yielded piece by piece."""
        values = [each for each in node.nodes if not isinstance(each, nodes.TemplateData)]
        pattern = "".join(
            each.data.replace("%", "%%") if isinstance(each, nodes.TemplateData) else "%s"
            for each in node.nodes
        )
        node.nodes = [nodes.Mod(nodes.Const(pattern), nodes.Tuple(values, "load"))]
        node.set_lineno(node.lineno).set_environment(self.environment)
        super().visit_Output(node, frame)

    def visit_Block(self, node: nodes.Block, frame: Frame) -> None:
        """An empty block is entered only if another template fills it."""
        self.writeline(f"if {bool(node.body)} or len(context.blocks[{node.name!r}]) > 1:")
        self.indent()
        self.writeline("pass")
        super().visit_Block(node, frame)
        self.outdent()

    def visit_Getattr(self, node: nodes.Getattr, frame: Frame) -> None:
        """An attribute is never a key."""
        self.visit(node.node, frame)
        self.write(f".{node.attr}")

    def visit_CondExpr(self, node: nodes.CondExpr, frame: Frame) -> None:
        """Without an `else` it gives empty text, not a new undefined value."""
        node.expr2 = node.expr2 or nodes.Const("")
        super().visit_CondExpr(node, frame)


class _CompiledTemplates(FileSystemBytecodeCache):
    """Saves a run the time to compile the templates. Without a usable folder it does nothing."""

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            Path(self.directory).mkdir(mode=0o700, parents=True, exist_ok=True)
            super().dump_bytecode(bucket)


@cache
def builtin_environment() -> Environment:
    """For a project without templates of its own, which needs no sandbox."""
    cached = _CompiledTemplates(str(user_cache_path("dbjavagenix-tui") / __version__))
    environment = Environment(loader=loader_with({}), bytecode_cache=cached, **SETTINGS)
    environment.code_generator_class = _DirectCode
    environment.filters.update(FILTERS)
    return environment
