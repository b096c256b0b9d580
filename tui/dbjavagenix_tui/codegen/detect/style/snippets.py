"""Rewrites a piece of the project's Java so that it means the same in another file."""

import re
from collections.abc import Callable

from dbjavagenix_tui.codegen.java.placeholders import PLACEHOLDER
from dbjavagenix_tui.java.elements import CALL, METHOD, TYPES, Element
from dbjavagenix_tui.java.expressions import origin, type_of
from dbjavagenix_tui.java.scopes import (
    class_of,
    lineage,
    name_of,
    qualified,
    variable,
)

Holes = Callable[[Element], str | None]
"""What to write in place of a part. None leaves the part as it is."""

_JAVA_LANG = re.compile(
    r"Void|Deprecated|System|Math|Class|(Runtime|IllegalArgument|IllegalState)Exception"
)
# For names that a wildcard import brings from a library.
_LIBRARIES = {
    "org.springframework.web.bind.annotation": "CrossOrigin ResponseStatus",
    "org.springframework.http": "HttpStatus HttpHeaders MediaType ResponseEntity",
    "org.springframework.data.domain": "Page PageImpl PageRequest Pageable Slice Sort",
    "java.util": "Collections NoSuchElementException Objects",
}
_LOCAL_ONLY = ("this", "super", "lambda_expression", "method_reference", "class_body")
_MAX_DEPTH = 40


class NotPortable(Exception):
    """The Java needs something that only its own file or feature has."""


def type_name(written: str, place: Element) -> str:
    """The qualified name of a type, without its arguments."""
    name = qualified(written, place)
    if name[:1].islower() or not name:
        return name
    first = name.partition(".")[0]
    if _JAVA_LANG.fullmatch(first):
        return f"java.lang.{name}"
    wildcards = [each[:-2] for each in place.file.imports if each.endswith(".*")]
    known = [each for each in wildcards if first in _LIBRARIES.get(each, "").split()]
    own = ".".join(place.file.package.split(".")[:2])
    others = [
        each
        for each in wildcards
        if each not in _LIBRARIES and each.islower() and not each.startswith(("java.", own))
    ]
    if len(known or others) != 1:
        raise NotPortable(name)
    return f"{(known or others)[0]}.{name}"


def portable(element: Element, holes: Holes | None = None, depth: int = 0) -> str:
    """With qualified names, and with the values of its class's own constants."""
    if holes and (hole := holes(element)) is not None:
        return hole
    kind = element.kind
    if depth > _MAX_DEPTH or kind in _LOCAL_ONLY:
        raise NotPortable(element.text)
    if kind == "string_literal":
        if PLACEHOLDER.search(element.text) or "\n" in element.text:
            raise NotPortable(element.text)
        return element.text
    if kind in ("type_identifier", "scoped_type_identifier"):
        return type_name(element.text, element).removeprefix("java.lang.")
    if kind in ("identifier", "field_access"):
        return _name(element, holes, depth)
    if kind == CALL:
        return _call(element, holes, depth)
    return _parts(element, holes, depth)


def or_none(element: Element, holes: Holes | None = None) -> str | None:
    try:
        return portable(element, holes)
    except NotPortable:
        return None


def _parts(element: Element, holes: Holes | None, depth: int) -> str:
    parts = [portable(each, holes, depth + 1) for each in _operands(element)]
    if element.kind in ("argument_list", "annotation_argument_list"):
        return f"({', '.join(parts)})"
    if element.kind == "element_value_pair":
        return f"{element.text_of('key')} = {parts[0]}"
    if element.kind in ("annotation", "marker_annotation"):
        return f"@{type_name(element.name, element)}{''.join(parts)}"
    source, start = element.node.text or b"", element.node.start_byte
    text, at = "", 0
    for child, part in zip(element.children, parts, strict=True):
        text += _gap(source[at : child.node.start_byte - start]) + part
        at = child.node.end_byte - start
    return text + _gap(source[at:])


def _operands(element: Element) -> list[Element]:
    is_named = element.kind in ("element_value_pair", "annotation", "marker_annotation")
    return element.children[1:] if is_named else element.children


def _gap(source: bytes) -> str:
    return re.sub(r"(?:\s|//[^\n]*|/\*.*?\*/)+", " ", source.decode(), flags=re.DOTALL)


def _name(name: Element, holes: Holes | None, depth: int) -> str:
    if (declared := variable(name)) and declared.kind != "enum_constant":
        holder = declared.parent
        owner = next(each for each in declared.ancestors() if each.is_class)
        if holder and _is_shared_constant(holder) and owner not in name.ancestors():
            return f"{name_of(owner)}.{declared.name}"
        if (value := origin(name)) == name:
            raise NotPortable(name.text)
        return portable(value, holes, depth + 1)
    if re.fullmatch(r"([a-z_]\w*\.){2,}[A-Z][\w.]*", name.text):
        return name.text
    if receiver := name.child("object"):
        return f"{portable(receiver, holes, depth + 1)}.{name.text_of('field')}"
    if imported := _static_import(name.text, name):
        return imported
    is_receiver = name.parent is not None and name.parent.child("object") == name
    if not (is_receiver and name.text[0].isupper()):
        raise NotPortable(name.text)
    return type_name(name.text, name).removeprefix("java.lang.")


def _is_shared_constant(holder: Element) -> bool:
    return holder.kind == "constant_declaration" or {"public", "static"} <= holder.modifiers


def _static_import(member: str, place: Element) -> str:
    for each in place.file.imports:
        holder, _, last = each.rpartition(".")
        if last == member:
            return each
        owner = place.file.files.class_named(holder) if last == "*" else None
        if owner and any(part.name == member for part in owner.members):
            return f"{holder}.{member}"
    return ""


def _call(call: Element, holes: Holes | None, depth: int) -> str:
    return call_head(call, holes, depth) + _parts(call.children[-1], holes, depth)


def call_head(call: Element, holes: Holes | None = None, depth: int = 0) -> str:
    """What stands before a call's arguments. An inherited method stays a bare name."""
    receiver = call.child("object")
    if receiver and receiver.kind not in ("this", "super"):
        return f"{portable(receiver, holes, depth + 1)}.{call.name}"
    owner = next(each for each in call.ancestors() if each.kind in TYPES)
    methods = overloads(call)
    if methods and {"public", "static"} <= methods[0].modifiers:
        return f"{name_of(next(e for e in methods[0].ancestors() if e.kind in TYPES))}.{call.name}"
    if any(each.name == call.name for each in owner.members):
        raise NotPortable(call.name)
    if imported := _static_import(call.name, call):
        return imported
    if methods or owner.child("superclass"):
        return call.name
    raise NotPortable(call.name)


def overloads(call: Element) -> list[Element]:
    """The project's methods of the name that a call has, in the class that it is made on."""
    receiver = call.child("object")
    owners: list[Element | None]
    if receiver is None or receiver.kind in ("this", "super"):
        holder = _static_import(call.name, call).rpartition(".")[0]
        owners = [each for each in call.ancestors() if each.kind in TYPES]
        owners.append(call.file.files.class_named(holder) if holder else None)
    elif receiver.kind in ("identifier", "field_access") and not variable(receiver):
        owners = [class_of(receiver.text, call)]
    else:
        owners = [class_of(name, call)] if (name := type_of(receiver)) else []
    members = (m for owner in owners if owner for each in lineage(owner) for m in each.members)
    return [each for each in members if each.kind == METHOD and each.name == call.name]


def declared_type(expression: Element) -> Element | None:
    """The type of a variable, or of what one of the project's methods returns, as written."""
    if expression.kind == CALL:
        count = len(expression.arguments)
        methods = (m for m in overloads(expression) if len(m.children_of("parameters")) == count)
        return next((each.child("type") for each in methods), None)
    declared = variable(expression) if expression.kind in ("identifier", "field_access") else None
    if declared is None:
        return expression.child("type")
    written = declared.child("type") or (declared.parent or declared).child("type")
    if written and written.text == "var" and (value := declared.child("value")):
        return declared_type(value)
    return written


def returned(method: Element) -> list[Element]:
    """What a method returns, without what its lambdas do."""
    scopes = (METHOD, "lambda_expression")
    return [
        each.children[0]
        for each in method.find("return_statement")
        if each.children and next(a for a in each.ancestors() if a.kind in scopes) == method
    ]
