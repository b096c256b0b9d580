"""Jinja's sandbox, with limits that stop a template which loops or grows without end."""

from collections.abc import Iterable, Sized
from typing import Any

from jinja2 import Template, TemplateRuntimeError, nodes, pass_context
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.visitor import NodeTransformer

_STEPS = 1_000_000
_STEPS_PER_TABLE = 1000
_MAX_LENGTH = 20_000_000
_MAX_DIGITS = 10_000


class _Metered(NodeTransformer):
    """Puts a filter around what a loop runs over, and around what `~` joins."""

    def visit_For(self, node: nodes.For) -> nodes.Node:
        self.generic_visit(node)
        node.iter = _filtered(node.iter, "_counted")
        return node

    def visit_Concat(self, node: nodes.Concat) -> nodes.Node:
        self.generic_visit(node)
        return _filtered(node, "_measured")


def _filtered(node: nodes.Node, name: str) -> nodes.Filter:
    return nodes.Filter(node, name, [], [], None, None, lineno=node.lineno)


class LimitedSandbox(ImmutableSandboxedEnvironment):
    """A step is a turn of a loop, a call or an include. `render` counts them for each file."""

    intercepted_binops = frozenset(("+", "*", "**"))

    def __init__(self, tables: int, **settings: Any) -> None:
        super().__init__(**settings)
        self._most_steps = _STEPS + _STEPS_PER_TABLE * tables
        self._steps = 0
        # With the context, so that Jinja does not work it out once while it compiles.
        self.filters["_counted"] = pass_context(lambda _, items: self._counted(items))
        self.filters["_measured"] = _measured

    def render(self, template: Template, variables: dict[str, object]) -> str:
        self._steps, length, pieces = 0, 0, []
        for piece in template.generate(variables):
            pieces.append(piece)
            length += len(piece)
            _check_length(length)
        return "".join(pieces)

    def compile(self, source: Any, *arguments: Any, **keywords: Any) -> Any:
        if isinstance(source, str):
            source = _Metered().visit(self.parse(source, *arguments[:2]))
            source.set_environment(self)
        return super().compile(source, *arguments, **keywords)

    def call(self, context: Context, function: Any, /, *arguments: Any, **keywords: Any) -> Any:
        self._step(1)
        return super().call(context, function, *arguments, **keywords)

    def join_path(self, template: str, parent: str) -> str:
        self._step(1)
        return super().join_path(template, parent)

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        numbers = [each for each in (left, right) if isinstance(each, int)]
        if len(numbers) == 2 and operator != "+":
            bits = left.bit_length() * right if operator == "**" else left.bit_length()
            if bits > 3 * _MAX_DIGITS:
                raise TemplateRuntimeError(f"it makes a number of over {_MAX_DIGITS:,} digits")
        elif numbers and operator == "*":
            _check_length(numbers[0] * sum(len(e) for e in (left, right) if isinstance(e, Sized)))
        return _measured(super().call_binop(context, operator, left, right))

    def _counted(self, items: Iterable[object]) -> list[object]:
        listed = list(items)
        self._step(len(listed))
        return listed

    def _step(self, count: int) -> None:
        self._steps += count
        if self._steps > self._most_steps:
            raise TemplateRuntimeError(
                f"it takes more than {self._most_steps:,} loop turns and calls for one file"
            )


def _measured(value: object) -> object:
    _check_length(len(value) if isinstance(value, Sized) else 0)
    return value


def _check_length(length: int) -> None:
    if length > _MAX_LENGTH:
        raise TemplateRuntimeError(f"it makes more than {_MAX_LENGTH:,} characters")
