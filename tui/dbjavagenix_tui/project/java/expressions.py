"""The value and the type of a Java expression, where the source alone shows them."""

import re

from dbjavagenix_tui.project.java.elements import CALL, NEW, Element, simple_name
from dbjavagenix_tui.project.java.scopes import callee, variable
from dbjavagenix_tui.project.placeholders import unfilled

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
        return expression.passed.get(declared.name)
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
    """The text of a literal, a constant, a `@Value` or a sum of those. None if it is not known."""
    text, stack = "", [expression]
    for _ in range(_MAX_STEPS):
        if not stack:
            return text
        if (part := stack.pop()) is None:
            return None
        part = origin(part)
        if part.kind == "binary_expression":
            stack += reversed(part.children)
        elif (piece := _literal(part) if part.kind not in _NAMES else _named(part)) is not None:
            text += piece
        else:
            return None
    return None


def _literal(literal: Element) -> str | None:
    is_string = literal.kind == "string_literal"
    return re.sub(r"""\\(["'\\])""", r"\1", literal.text[1:-1]) if is_string else None


def _named(name: Element) -> str | None:
    """What a `@Value` injects, or a constant that Lombok's `@FieldNameConstants` writes."""
    declared = variable(name)
    if declared is None:
        is_lombok = simple_name(name.text_of("object")) == "Fields"
        return name.text_of("field") if is_lombok else None
    injected = _declaration(declared).annotation("Value") or {}
    written = _literal(injected["value"]) if "value" in injected else None
    fill = name.file.files.fill
    text = fill(written, name.file.path) if written and fill else None
    return None if text is None or unfilled(text) or "#{" in text else text


def _declaration(declared: Element) -> Element:
    """The node that has a variable's type and annotations."""
    return (declared.kind == "variable_declarator" and declared.parent) or declared


def type_of(expression: Element) -> str:
    """The simple name of its class, with primitives boxed. Empty if it is not known."""
    for _ in range(_MAX_STEPS):
        declared = variable(expression) if expression.kind in _NAMES else None
        name = _declaration(declared).type_name if declared else _shown_type(expression)
        if name not in ("", "var", "Object") and len(name) > 1:
            return _BOXES.get(name, name)
        earlier = _step_back(expression)
        if expression.kind == "lambda_expression":
            earlier = expression.child("body")
        if earlier is None:
            break
        expression = earlier
    return ""


def _shown_type(expression: Element) -> str:
    if expression.kind in (NEW, "cast_expression"):
        return expression.type_name
    if expression.kind == "decimal_integer_literal":
        return "Long" if expression.text[-1] in "lL" else "Integer"
    if expression.kind == CALL and (method := callee(expression)):
        return method.type_name
    called = f"{expression.text_of('object')}.{expression.name}"
    if factory := _FACTORY.fullmatch(called if expression.kind == CALL else expression.text):
        return factory[1]
    return _RESULTS.get(expression.name) or _LITERALS.get(expression.kind, "")
