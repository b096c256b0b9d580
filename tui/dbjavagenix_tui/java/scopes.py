"""Which class, variable or method a name in Java code refers to."""

import re
from collections.abc import Iterator
from dataclasses import replace

from dbjavagenix_tui.java.elements import CALL, CONSTRUCTOR, METHOD, NEW, TYPES, Element, JavaFile
from dbjavagenix_tui.java.syntax import simple_name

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
_BODIES = (METHOD, CONSTRUCTOR)
_VARIABLE_LISTS = ("formal_parameters", "inferred_parameters", "resource_specification")
_MAX_VISITS = 50


def qualified(written: str, place: Element) -> str:
    """A type's qualified name, without type arguments. As written if its package is not known."""
    name = written.partition("<")[0].strip()
    first = name.partition(".")[0]
    for owner in (each for each in place.ancestors() if each.kind in TYPES):
        if any(member.kind in TYPES and member.name == first for member in owner.members):
            return f"{name_of(owner)}.{name}"
    return qualified_in(place.file, name)


def qualified_in(file: JavaFile, written: str) -> str:
    """As `qualified`, for a name that is written outside the file's classes."""
    first, dot, rest = written.partition("<")[0].strip().partition(".")
    for name in file.meanings(first):
        in_jdk = first in _JDK.get(name.rpartition(".")[0], "").split()
        if (
            name in file.imports
            or in_jdk
            or file.files.path_of(name)
            or file.files.class_named(name)
        ):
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


def static_method(call: Element) -> str:
    """The qualified name of the method in a call such as `Users.id()`. Else empty."""
    owner = call.text_of("object") if call.kind == "method_invocation" else ""
    if not re.fullmatch(r"(?:[a-z]\w*\.)*[A-Z]\w*[a-z]\w*", owner):
        return ""
    name = qualified(owner, call)
    return f"{name}.{call.name}" if "." in name else ""


def calls_from(method: Element) -> Iterator[Element]:
    """The calls and `new`s in a method, and in the methods that those run."""
    followed: dict[Element, int] = {}
    stack = [_calls_as_run(method)]
    while stack:
        call = next(stack[-1], None)
        if call is None:
            stack.pop()
            continue
        yield call
        # Each call is followed a few times only, since methods may call each other without end.
        if followed.get(call, 0) < _MAX_VISITS and (target := callee(call)):
            followed[call] = followed.get(call, 0) + 1
            stack.append(_calls_as_run(target))


def _calls_as_run(method: Element) -> Iterator[Element]:
    """A method's calls in the order in which they run: `a().b(c())` gives a, c, b."""
    return iter(sorted(method.find(CALL, NEW), key=lambda each: each.node.end_byte))


def variable(name: Element) -> Element | None:
    """The declaration of the local variable, parameter or field that an expression names."""
    return variable_named(name.text_of("object"), name.text_of("field") or name.text, name)


def variable_named(qualifier: str, name: str, place: Element) -> Element | None:
    """The declaration of `qualifier.name`, or of `name` alone, if it were written at a place."""
    if qualifier not in ("", "this"):
        return _field(class_of(qualifier, place), name)
    for scope in (place, *place.ancestors()):
        if scope.is_class:
            if found := _field(scope, name):
                return found
        elif not qualifier:
            for each in reversed(_declared(scope, name)):
                if (each.child("name") or each).node.start_byte <= place.node.start_byte:
                    return each
    holders = (each.rpartition(".") for each in place.file.imports)
    classes = (place.file.files.class_named(c) for c, _, last in holders if last in (name, "*"))
    return next(filter(None, (_field(owner, name) for owner in classes)), None)


def _field(owner: Element | None, name: str) -> Element | None:
    if owner is None:
        return None
    found = _declared(owner, name) or [f for each in lineage(owner) for f in _declared(each, name)]
    return next(iter(found), None)


def _declared(scope: Element, name: str) -> list[Element]:
    """The variables of this name that a scope itself declares, in the order of the source."""
    cache = scope.file.variables
    if scope.node.id not in cache:
        declared = cache[scope.node.id] = {}
        variables = scope.fields if scope.is_class else _locals(scope)
        for each in sorted(variables, key=lambda each: each.node.start_byte):
            declared.setdefault(each.name or each.text, []).append(each.node)
    return [scope.at(each) for each in cache[scope.node.id].get(name, ())]


def _locals(scope: Element) -> Iterator[Element]:
    """The variables that a method, block, loop, `try`, `catch` or lambda declares."""
    if scope.kind == "enhanced_for_statement":
        yield scope
    for each in scope.children:
        if each.kind == "local_variable_declaration":
            yield from each.declarators
        elif each.kind in _VARIABLE_LISTS:
            yield from each.children
        elif each.kind == "catch_formal_parameter" or each == scope.child("parameters"):
            yield each
    if scope.kind in ("block", "constructor_body"):
        # The variable of a pattern may be used for the rest of the block.
        yield from (each for each in scope.find("instanceof_expression") if each.name)
