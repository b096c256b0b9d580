"""Which class, variable or method a name in Java code refers to."""

from collections.abc import Iterator
from dataclasses import replace

from dbjavagenix_tui.project.java.elements import CALL, METHOD, NEW, TYPES, Element, simple_name

# The JDK's classes that a field of an entity may have, for names that no import spells out.
_JDK = {
    "java.lang": "Boolean Byte Character CharSequence Double Enum Float Integer Long Number Object "
    "Short String",
    "java.io": "Serializable",
    "java.math": "BigDecimal BigInteger",
    "java.sql": "Array Blob Clob Date NClob Time Timestamp",
    "java.time": "Duration Instant LocalDate LocalDateTime LocalTime MonthDay OffsetDateTime "
    "OffsetTime Period Year YearMonth ZonedDateTime ZoneId",
    "java.util": "ArrayList BitSet Calendar Collection Currency Date HashMap HashSet LinkedHashMap "
    "LinkedHashSet LinkedList List Locale Map Optional Set SortedMap SortedSet TimeZone UUID",
}
FIELDS = ("field_declaration", "constant_declaration")
_LOCAL = "local_variable_declaration"
_BODIES = (METHOD, "constructor_declaration")
_MAX_VISITS = 50


def qualified(written: str, place: Element) -> str:
    """A type's qualified name, without type arguments. As written if its package is not known."""
    first, dot, rest = written.partition("<")[0].strip().partition(".")
    file = place.file
    for owner in (each for each in place.ancestors() if each.kind in TYPES):
        if any(member.kind in TYPES and member.name == first for member in owner.members):
            return f"{name_of(owner)}.{first}{dot}{rest}"
    if imported := next((each for each in file.imports if each.endswith(f".{first}")), None):
        return imported + dot + rest
    wildcards = (each.removesuffix(".*") for each in file.imports if each.endswith(".*"))
    for package in (file.package, *wildcards, "java.lang"):
        name = f"{package}.{first}".lstrip(".")
        in_project = file.files.path_of(name) or file.files.class_named(name)
        if in_project or first in _JDK.get(package, "").split():
            return name + dot + rest
    return first + dot + rest


def name_of(owner: Element) -> str:
    """The qualified name of a class declaration."""
    names = [each.name for each in (owner, *owner.ancestors()) if each.kind in TYPES]
    return ".".join(filter(None, (owner.file.package, *reversed(names))))


def class_of(written: str, place: Element) -> Element | None:
    """The declaration of a type, if it is in the project's Java sources."""
    return place.file.files.class_named(qualified(written, place))


def lineage(owner: Element) -> list[Element]:
    """A class, then its superclasses and interfaces as far as the project has their sources."""
    found = [owner]
    for each in found:
        parents = (class_of(written.text, each) for written in each.supertypes)
        found += [parent for parent in parents if parent and parent not in found]
    return found


def inherits(owner: Element, *names: str) -> bool:
    """Whether it extends or implements, directly or not, a type with one of these simple names."""
    return any(simple_name(t.text) in names for each in lineage(owner) for t in each.supertypes)


def implementations(files: list[Element], *names: str) -> list[Element]:
    """The named and anonymous classes that inherit from these, without those that others extend."""
    classes = (each for file in files for each in file.find(*TYPES, NEW) if each.is_class)
    found = [each for each in classes if inherits(each, *names)]
    extended = [parent for each in found for parent in lineage(each)[1:]]
    return [each for each in found if each not in extended]


def method_of(owner: Element, name: str, parameters: int) -> Element | None:
    """A class's own or inherited method, if its body is in the project."""
    return next(_methods(owner, name, parameters), None)


def _methods(owner: Element, name: str, parameters: int) -> Iterator[Element]:
    for member in (member for each in lineage(owner) for member in each.members):
        fits = member.kind in _BODIES and member.name == name and member.child("body")
        if fits and len(member.children_of("parameters")) == parameters:
            yield member


def callee(call: Element) -> Element | None:
    """The method or constructor that a call runs, with the call's arguments passed to it.

    Only constructors, static methods and the calling class's own methods are found.
    """
    receiver, name = call.text_of("object"), call.name
    if call.kind == NEW:
        name, owners = call.type_name, [class_of(call.text_of("type"), call)]
    elif receiver in ("", "this", "super"):
        owners = [each for each in call.ancestors() if each.is_class]
    else:
        owners = [class_of(receiver, call)] if receiver.replace(".", "").isidentifier() else []
    methods = [m for owner in owners if owner for m in _methods(owner, name, len(call.arguments))]
    # `super.x()` and a call of an overload are both written in a method of the same name.
    around = list(call.ancestors())
    method = next((each for each in methods if each not in around), None)
    if method is None:
        return None
    names = (each.name for each in method.children_of("parameters"))
    return replace(method, passed=dict(zip(names, call.arguments, strict=True)))


def calls_from(method: Element) -> Iterator[Element]:
    """The calls and `new`s in a method, and in the methods that those run."""
    followed: dict[Element, int] = {}
    stack = [_calls_in(method)]
    while stack:
        call = next(stack[-1], None)
        if call is None:
            stack.pop()
            continue
        yield call
        # Each call is followed a few times only, since methods may call each other without end.
        if followed.get(call, 0) < _MAX_VISITS and (target := callee(call)):
            followed[call] = followed.get(call, 0) + 1
            stack.append(_calls_in(target))


def _calls_in(method: Element) -> Iterator[Element]:
    """In the order in which they run: `a().b(c())` gives a, c, b."""
    return iter(sorted(method.find(CALL, NEW), key=lambda each: each.node.end_byte))


def variable(name: Element) -> Element | None:
    """The declaration of the local variable, parameter or field that an expression names."""
    wanted, qualifier = name.text_of("field") or name.text, name.text_of("object")
    if qualifier not in ("", "this"):
        return _field(class_of(qualifier, name), wanted)
    for scope in name.ancestors():
        local = None if qualifier else _local(scope, wanted, name.node.start_byte)
        if found := local or (_field(scope, wanted) if scope.is_class else None):
            return found
    holders = (each.rpartition(".") for each in name.file.imports)
    classes = (name.file.files.class_named(c) for c, _, last in holders if last in (wanted, "*"))
    return next(filter(None, (_field(owner, wanted) for owner in classes)), None)


def _local(scope: Element, name: str, before: int) -> Element | None:
    candidates = [
        *(part for each in scope.children if each.kind == _LOCAL for part in each.children),
        *scope.children_of("parameters"),
        *(scope.find("instanceof_expression") if scope.kind in _BODIES else ()),
        *([scope] if scope.kind == "enhanced_for_statement" else ()),
    ]
    declared = [each for each in candidates if each.name == name and each.node.start_byte < before]
    return declared[-1] if declared else None


def _field(owner: Element | None, name: str) -> Element | None:
    fields = (m for each in (lineage(owner) if owner else ()) for m in each.members)
    parts = (part for each in fields if each.kind in FIELDS for part in each.children)
    return next((p for p in parts if p.kind == "variable_declarator" and p.name == name), None)


def needs_arguments(owner: Element) -> bool:
    """Whether each of a class's constructors, Lombok's included, takes some."""
    counts = [len(each.children_of("parameters")) for each in owner.constructors]
    fields = [(field, each) for field in owner.instance_fields for each in field.declarators]
    unset = [field for field, each in fields if each.child("value") is None]
    by_lombok = {
        "NoArgsConstructor": 0,
        "RequiredArgsConstructor": sum(
            "final" in each.modifiers or each.has_annotation("NonNull") for each in unset
        ),
        "AllArgsConstructor": len(fields),
    }
    counts += (count for name, count in by_lombok.items() if owner.has_annotation(name))
    return bool(counts) and all(counts)
