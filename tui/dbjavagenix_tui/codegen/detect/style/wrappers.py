"""Reads what one handler wraps its result in, and the expression that does it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from dbjavagenix_tui.codegen.detect.style.handlers import Controller, Handler
from dbjavagenix_tui.codegen.detect.style.snippets import (
    NotPortable,
    call_head,
    declared_type,
    or_none,
    overloads,
    portable,
    returned,
    type_name,
)
from dbjavagenix_tui.codegen.recipe.style import Operation
from dbjavagenix_tui.java.elements import CALL, METHOD, NEW, Element
from dbjavagenix_tui.java.expressions import origin
from dbjavagenix_tui.java.scopes import class_of, name_of
from dbjavagenix_tui.java.syntax import simple_name

ENTITY = "org.springframework.http.ResponseEntity"
_STATUS = "org.springframework.http.HttpStatus"
_STATUSES = {"created": "CREATED", "noContent": "NO_CONTENT", "accepted": "ACCEPTED"}
PLAIN = re.compile(
    r"List|Set|Collection|Iterable|(Hash)?Map|Optional|Object|String|[Vv]oid|[Bb]oolean|[Ll]ong"
    r"|int|Integer|UUID|Mono|Flux|CompletableFuture|Callable|ModelAndView|\?.*|.*\]"
)
_PAGE = re.compile(r"Pag(e|ing|inat)|Slice|Table|Grid")
_FAILURE = re.compile(r"error|fail|warn|notFound|badRequest|NOT_FOUND|BAD_REQUEST", re.IGNORECASE)
_SUCCESS = ("success", "ok", "succeed", "data", "of")
_ANYTHING = re.compile(r"Object|[A-Z]")


class Answer(NamedTuple):
    type: str = ""
    """The wrapper, with `{type}`. Empty if there is none."""
    expression: str = ""
    """With `{value}` if it holds one. Empty if it cannot be written elsewhere."""
    held: Element | None = None
    """The type of what it holds."""
    argument: str = ""
    """What stands for `{type}`, if that can be written elsewhere."""
    value: Element | None = None


def short(java: str) -> str:
    """Without packages, for a person to read."""
    return re.sub(r"\b(?:[a-z_]\w*\.)+(?=[A-Z])", "", java)


def success_of(method: Element) -> Element | None:
    """The last thing that a method returns and that is no failure."""
    choices = [
        branch
        for each in returned(method)
        for branch in (each.children[1:] if each.kind == "ternary_expression" else [each])
    ]
    good = [each for each in choices if not _FAILURE.search(each.text.partition("(")[0])]
    return good[-1] if good else None


class Wrappers:
    def __init__(self, controllers: Sequence[Controller], inherits: bool) -> None:
        self._inherits = inherits
        self._uses: dict[str, list[Handler]] = {}
        for handler in (each for c in controllers for each in c.operations.values()):
            written = handler.method.child("type")
            while written:
                self._uses.setdefault(simple_name(written.text), []).append(handler)
                written = next(iter(written.type_arguments), None)

    def _is_wrapper(self, written: Element) -> bool:
        name = simple_name(written.text)
        uses = self._uses.get(name, [])
        operations = {each.operation for each in uses}
        holds_rows = any(each.kind == "type_identifier" for each in written.type_arguments)
        is_page = _PAGE.search(name) or (holds_rows and name != "ResponseEntity")
        if PLAIN.fullmatch(name) or (is_page and operations <= {Operation.LIST}):
            return False
        if name == "ResponseEntity" or len(written.type_arguments) == 1:
            return True
        is_own = all(each.own.are_in(name) for each in uses)
        is_shared = len({each.owner for each in uses}) > 1 or Operation.DELETE in operations
        return not is_own and len(operations) > 1 and (is_shared or len(operations) > 3)

    def answer(self, handler: Handler) -> Answer:
        written = handler.method.child("type")
        pattern, layers = "{type}", []
        try:
            while written and self._is_wrapper(written):
                name = type_name(written.text, written)
                declared = class_of(written.text, written)
                inner = next(iter(written.type_arguments), None)
                is_generic = (
                    inner or name == ENTITY or (declared and declared.child("type_parameters"))
                )
                pattern = pattern.replace("{type}", f"{name}<{{type}}>" if is_generic else name)
                layers.append(name)
                written = inner
        except NotPortable:
            return Answer()
        made = success_of(handler.method)
        if not layers:
            return Answer(held=written, value=made)
        expression, value = _expression(made, layers, handler) if made else ("", None)
        if not self._can_call(expression):
            expression = ""
        argument = (or_none(written) if written else "") or ""
        if written is None or written.text in ("?", "Object"):
            written = declared_type(value) if value else None
        if handler.own.are_in(short(argument)):
            argument = ""
        return Answer(pattern, expression, written, argument, value)

    def _can_call(self, expression: str) -> bool:
        """A call with no class before it needs the controllers' base class."""
        return self._inherits or not re.search(r"(^|\()[a-z]\w*\(", expression)

    def factory(self, handler: Handler, argument: str) -> str:
        """A call that makes the handler's wrapper from any value, or from none."""
        written = handler.method.child("type")
        made = success_of(handler.method)
        if written is None:
            return ""
        if simple_name(written.text) == "ResponseEntity":
            if any(map(self._is_wrapper, written.type_arguments)):
                return ""
            return f"{ENTITY}.ok({argument})" if argument else f"{ENTITY}.noContent().build()"
        if made and made.kind == CALL and made.name in _SUCCESS:
            takes = any(_takes(each, argument) for each in overloads(made))
            if takes and (head := _head(made)) and self._can_call(f"{head}("):
                return f"{head}({argument})"
        owner = class_of(written.text, written)
        for method in (each for each in (owner.members if owner else ()) if each.kind == METHOD):
            is_factory = {"public", "static"} <= method.modifiers and _takes(method, argument)
            if owner and is_factory and method.name.lower() in _SUCCESS:
                return f"{name_of(owner)}.{method.name}({argument})"
        return ""


def _head(call: Element) -> str:
    try:
        return call_head(call)
    except NotPortable:
        return ""


def _takes(method: Element, argument: str) -> bool:
    types = [each.type_name for each in method.children_of("parameters")]
    return len(types) == 1 and bool(_ANYTHING.fullmatch(types[0])) if argument else not types


def _expression(made: Element, layers: list[str], handler: Handler) -> tuple[str, Element | None]:
    """With the part that `{value}` stands for."""
    if layers[0] != ENTITY:
        return _wrapping(made, handler)
    outer, body = _entity(origin(made), handler)
    if len(layers) == 1:
        return outer, body
    inner, value = _wrapping(body, handler) if body else ("", None)
    return inner and outer.replace("{value}", inner), value


def _entity(made: Element, handler: Handler) -> tuple[str, Element | None]:
    """Its status and body. Headers are about the example's own rows."""
    if made.kind == NEW:
        *others, last = made.arguments or [made]
        found = re.fullmatch(r"(?:HttpStatus\.)?([A-Z_]+)", last.text)
        status = f"{_STATUS}.{found[1] if found else 'OK'}"
        body = others[0] if others and others[0].text != "null" else None
        return f"new {ENTITY}<>({'{value}, ' if body else ''}{status})", body
    chain = [made]
    while (receiver := chain[-1].child("object")) and receiver.kind == CALL:
        chain.append(receiver)
    first = chain[-1]
    named = re.search(r"\b(CREATED|NO_CONTENT|ACCEPTED)\b", first.text)
    status = named[1] if named and first.name == "status" else _STATUSES.get(first.name, "")
    start = f"{ENTITY}.status({_STATUS}.{status})" if status else f"{ENTITY}.ok()"
    is_empty = made.name == "build" or handler.method.text_of("type").endswith("<Void>")
    if is_empty:
        return (
            f"{ENTITY}.noContent().build()" if status == "NO_CONTENT" else f"{start}.build()",
            None,
        )
    body = made.arguments[0] if made.arguments else made
    return f"{start}.body({{value}})" if status else f"{ENTITY}.ok({{value}})", body


def _wrapping(made: Element, handler: Handler) -> tuple[str, Element | None]:
    if made.kind == "identifier":
        calls = (each for each in handler.method.find(CALL) if each.text_of("object") == made.text)
        if any(calls):
            return "", None
        made = origin(made)
    values: list[Element] = []

    def hole(part: Element) -> str | None:
        if part.kind == "type_arguments":
            # The example's own class. Java infers ours, unless a call on the result follows.
            return "<>" if made.kind == NEW or not part.children else "<{type}>"
        holder = part.parent
        if holder is None or holder.kind != "argument_list" or holder.parent is None:
            return None
        if part.kind == "string_literal" and handler.own.are_in(part.text):
            return (handler.own.patterns(part.text) or [part.text])[0]
        if part.kind != CALL and or_none(part) is not None:
            return None
        if not _holds_anything(holder.parent, holder.children.index(part)):
            raise NotPortable(part.text)
        values.append(part)
        return "{value}"

    try:
        text = portable(made, hole)
    except NotPortable:
        return "", None
    if len(values) > 1 or made.kind not in (CALL, NEW):
        return "", None
    return text, next(iter(values), None)


def _holds_anything(call: Element, place: int) -> bool:
    """False for a method that takes only a message, or a count of changed rows."""
    methods = overloads(call) if call.kind == CALL else []
    lists = (each.children_of("parameters") for each in methods)
    types = [each[place].type_name for each in lists if len(each) == len(call.arguments)]
    return not types or any(map(_ANYTHING.fullmatch, types))
