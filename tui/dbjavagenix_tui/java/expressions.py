"""The value and the type of a Java expression, where the source alone shows them."""

import re
from collections.abc import Iterator

from dbjavagenix_tui.java.elements import CALL, NEW, Element
from dbjavagenix_tui.java.scopes import callee, variable
from dbjavagenix_tui.java.syntax import simple_name

_NAMES = ("identifier", "field_access")
_MAX_STEPS = 200
_BOXES = {"long": "Long", "int": "Integer", "boolean": "Boolean", "short": "Short", "byte": "Byte"}
_LITERALS = {"string_literal": "String", "true": "Boolean", "false": "Boolean"}
_RESULTS = {"currentTimeMillis": "Long", "toString": "String"}
# Static methods that return an instance of their own class.
_FACTORY = re.compile(
    r"(?:\w+\.)*(Local(?:Date|Time|DateTime)|(?:Offset|Zoned)DateTime|Instant|Date|Timestamp"
    r"|String|Long|Integer|UUID)(?:\.|::)(?:now|from|valueOf|randomUUID|new)"
)


def origin(expression: Element) -> Element:
    """What a variable, constant or parameter was set to. Any other expression is its own origin."""
    for _ in range(_MAX_STEPS):
        earlier = _step_back(expression)
        if earlier is None:
            break
        expression = earlier
    return expression


def _step_back(expression: Element) -> Element | None:
    if expression.kind == "parenthesized_expression":
        return expression.children[0]
    declared = variable(expression) if expression.kind in _NAMES else None
    if declared is None or (holder := declared.parent) is None:
        return None
    if declared.kind == "formal_parameter":
        return (expression.passed or {}).get(declared.name)
    if declared.kind != "variable_declarator" or _may_change(declared, holder):
        return None
    return declared.child("value")


def _may_change(declared: Element, holder: Element) -> bool:
    if "final" in holder.modifiers:
        return False
    # Spring, a setter or a constructor may set an instance field.
    if holder.kind == "field_declaration" and "static" not in holder.modifiers:
        return True
    assignments = (holder.parent or holder).find("assignment_expression")
    return any(simple_name(each.text_of("left")) == declared.name for each in assignments)


def string_of(expression: Element | None) -> str | None:
    """The text of a literal, a constant, an injected field or a sum of those. None if unknown."""
    parts = list(string_parts(expression)) if expression else [None]
    texts = [each for each in parts if isinstance(each, str)]
    return "".join(texts) if len(texts) == len(parts) else None


def string_parts(expression: Element, steps: int = _MAX_STEPS) -> Iterator[str | Element]:
    """The parts of a sum of strings: the text of each that is known, and else its element.

    At most `steps` names are looked up, since constants may refer to each other without end.
    """
    stack = [expression]
    while stack:
        part = stack.pop()
        if part.kind in ("binary_expression", "parenthesized_expression"):
            stack += reversed(part.children)
        elif part.kind == "string_literal":
            yield re.sub(r"""\\(["'\\])""", r"\1", part.text[1:-1])
        elif part.kind not in _NAMES or (steps := steps - 1) < 0:
            yield part
        elif earlier := _step_back(part):
            stack.append(earlier)
        else:
            yield part if (text := _set_elsewhere(part)) is None else text


def _set_elsewhere(name: Element) -> str | None:
    """What a framework injects, or a constant that Lombok's `@FieldNameConstants` writes."""
    if declared := variable(name):
        return name.file.files.injected(declared.declaration)
    return name.text_of("field") if simple_name(name.text_of("object")) == "Fields" else None


def stated_type(expression: Element) -> str:
    """The simple name of the type that a variable, a cast or a `new` states. Else empty."""
    while expression.kind == "parenthesized_expression":
        expression = expression.children[-1]
    if expression.kind in (NEW, "cast_expression"):
        return expression.type_name
    declared = variable(expression) if expression.kind in _NAMES else None
    name = declared.declaration.type_name if declared else ""
    if declared and name == "var":
        value = declared.child("value")
        return value.type_name if value and value.kind == NEW else ""
    return name


def type_of(expression: Element) -> str:
    """The simple name of its class, with primitives boxed. Empty if it is not known."""
    for _ in range(_MAX_STEPS):
        name = stated_type(expression) or _inferred_type(expression)
        if name not in ("", "Object") and len(name) > 1:
            return _BOXES.get(name, name)
        earlier = _step_back(expression)
        if expression.kind == "lambda_expression":
            earlier = expression.child("body")
        if earlier is None:
            break
        expression = earlier
    return ""


def _inferred_type(expression: Element) -> str:
    if expression.kind == "decimal_integer_literal":
        return "Long" if expression.text[-1] in "lL" else "Integer"
    if expression.kind == CALL and (method := callee(expression)):
        return method.type_name
    called = f"{expression.text_of('object')}.{expression.name}"
    if factory := _FACTORY.fullmatch(called if expression.kind == CALL else expression.text):
        return factory[1]
    return _RESULTS.get(expression.name) or _LITERALS.get(expression.kind, "")
