"""The fields that a generated entity would inherit from one of the project's classes."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.java.elements import METHOD, Element, JavaFiles
from dbjavagenix_tui.java.expressions import string_of
from dbjavagenix_tui.java.scopes import class_of, qualified
from dbjavagenix_tui.java.syntax import capitalized, simple_name
from dbjavagenix_tui.project.framework_code.annotations import unquoted
from dbjavagenix_tui.project.framework_code.declarations import annotations_of
from dbjavagenix_tui.project.framework_code.sources import read_source
from dbjavagenix_tui.project.model import Project

_OBJECT = "java.lang.Object"
_COLUMN_ARGUMENTS = (("Column", "name"), ("TableField", "value"), ("TableId", "value"))
_FILLS = ("INSERT", "UPDATE", "INSERT_UPDATE")
# Lombok's annotations on a class that write the same accessors as @Getter or @Setter.
_SHORTHANDS = {"Getter": ("Data", "Value"), "Setter": ("Data",)}


class Field(Struct, frozen=True):
    name: str
    type: str
    """Qualified and without type arguments: `java.util.Date`, `long`, `byte[]`. One of the base
    class's `type_parameters`, or a name whose package is not known, stays as it is written."""
    annotations: tuple[str, ...] = ()
    """Simple names, with those of its getter."""
    column: str = ""
    """The name that an annotation states, without quotes."""
    fill: str = ""
    """MyBatis-Plus's FieldFill: INSERT, UPDATE, INSERT_UPDATE, or "" for none."""
    persistent: bool = True
    has_getter: bool = False
    has_setter: bool = False


class BaseClass(Struct, frozen=True):
    name: str
    """Qualified."""
    path: str
    fields: tuple[Field, ...] = ()
    """The instance fields, those of the topmost superclass first."""
    annotations: tuple[str, ...] = ()
    """Simple names, with those of its superclasses."""
    unknown_parent: str = ""
    """The first class of the chain whose fields cannot be read: a library's, or one in Kotlin."""
    type_parameters: tuple[str, ...] = ()
    final: bool = False
    """It cannot be extended. That includes a record, an enum and an interface."""


def class_fields(project: Project, qualified_name: str) -> BaseClass | None:
    """Reads a class and its superclasses. None if the project's sources have no such class."""

    def read(path: str) -> bytes:
        try:
            return read_source(project, path)
        except OSError as error:
            raise UserError(f"Cannot read {path}", f"{error.strerror}.") from error

    files = JavaFiles(project.types, read)
    owner = files.class_named(qualified_name)
    if owner is None:
        path = files.path_of(qualified_name)
        is_kotlin = path.endswith(".kt")
        return BaseClass(qualified_name, path, unknown_parent=qualified_name) if is_kotlin else None
    parameters = tuple(_type_parameters(owner))
    chain, unknown_parent = _chain(owner, {name: name for name in parameters})
    methods = [member for each in chain for member in each.members if member.kind == METHOD]
    fields = {
        declarator.name: _field(declarator, member, each, chain[each], methods)
        for each in reversed(chain)
        for member in each.instance_fields
        for declarator in member.declarators
    }
    is_final = "final" in owner.modifiers or owner.has_annotation("Value")
    return BaseClass(
        qualified_name,
        owner.file.path,
        tuple(fields.values()),
        tuple(dict.fromkeys(name for each in chain for name in annotations_of(each))),
        unknown_parent,
        parameters,
        is_final or owner.kind != "class_declaration",
    )


def _chain(owner: Element, bound: dict[str, str]) -> tuple[dict[Element, dict[str, str]], str]:
    """Each class with the types that its type variables stand for, and the unknown parent."""
    chain = {owner: bound}
    while written := next(iter(owner.children_of("superclass")), None):
        parent = class_of(written.text, owner)
        if parent is None or parent in chain:
            name = qualified(written.text, owner)
            return chain, "" if name == _OBJECT else name
        erased = _type_parameters(parent)
        given = (_type(each, chain[owner]) for each in written.type_arguments)
        chain[parent] = erased | dict(zip(erased, given, strict=False))
        owner = parent
    return chain, ""


def _type_parameters(owner: Element) -> dict[str, str]:
    """Each with its bound, which is its type in a subclass that gives no type arguments."""
    found = {}
    for parameter in owner.children_of("type_parameters"):
        name = next(each.text for each in parameter.children if each.kind == "type_identifier")
        bounds = (each.children[0].text for each in parameter.find("type_bound"))
        found[name] = qualified(next(bounds, _OBJECT), owner)
    return found


def _type(written: Element, bound: Mapping[str, str]) -> str:
    if element := written.child("element"):
        return _type(element, bound) + "[]" * written.text_of("dimensions").count("[")
    return bound.get(written.text) or qualified(written.text, written)


def _field(
    declarator: Element,
    member: Element,
    owner: Element,
    bound: Mapping[str, str],
    methods: Sequence[Element],
) -> Field:
    name = declarator.name
    brackets = "[]" * declarator.text_of("dimensions").count("[")
    java_type = _type(member.child("type") or member, bound) + brackets
    suffix = capitalized(name)
    if java_type == "boolean" and name.startswith("is") and name[2:3].isupper():
        suffix = name[2:]
    getter = _accessor(methods, (f"get{suffix}", f"is{suffix}"), 0)
    setter = _accessor(methods, (f"set{suffix}",), 1)
    annotated = [member, getter] if getter else [member]
    names = (name for each in annotated for name in annotations_of(each) if name != "Override")
    annotations = tuple(dict.fromkeys(names))

    def argument(annotation: str, key: str) -> Element | None:
        stated = ((each.annotation(annotation) or {}).get(key) for each in annotated)
        return next(filter(None, stated), None)

    columns = (string_of(argument(*each)) for each in _COLUMN_ARGUMENTS)
    fill, exist = argument("TableField", "fill"), argument("TableField", "exist")
    is_transient = "transient" in member.modifiers or "Transient" in annotations
    can_be_set = "final" not in member.modifiers
    return Field(
        name,
        java_type,
        annotations,
        column=unquoted(next(filter(None, columns), "")),
        fill=simple_name(fill.text) if fill and simple_name(fill.text) in _FILLS else "",
        persistent=not is_transient and not (exist and exist.text == "false"),
        has_getter=getter is not None or _by_lombok("Getter", member, owner),
        has_setter=setter is not None or (can_be_set and _by_lombok("Setter", member, owner)),
    )


def _accessor(methods: Sequence[Element], names: Sequence[str], parameters: int) -> Element | None:
    for each in methods:
        fits = each.name in names and len(each.children_of("parameters")) == parameters
        if fits and each.modifiers.isdisjoint({"private", "static"}):
            return each
    return None


def _by_lombok(annotation: str, member: Element, owner: Element) -> bool:
    """Whether Lombok writes a `getX` or `setX`. What the field says wins over its class."""
    style = (owner.annotation("Accessors") or {}) | (member.annotation("Accessors") or {})
    if "fluent" in style and style["fluent"].text == "true":
        return False
    for each in (member, owner):
        if (arguments := each.annotation(annotation)) is not None:
            level = simple_name(arguments["value"].text) if "value" in arguments else "PUBLIC"
            return level not in ("NONE", "PRIVATE")
    return owner.has_annotation(*_SHORTHANDS[annotation])
