"""Which properties the project's MetaObjectHandler fills, and whether JPA's auditing is on."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from dbjavagenix_tui.java.elements import CALL, METHOD, TYPES, Element, JavaFiles
from dbjavagenix_tui.java.expressions import origin, string_of, type_of
from dbjavagenix_tui.java.scopes import (
    calls_from,
    implementations,
    method_of,
    qualified,
    variable,
)
from dbjavagenix_tui.java.syntax import simple_name
from dbjavagenix_tui.java.words import annotated_file
from dbjavagenix_tui.project.frameworks import Auditing

_HANDLER = "MetaObjectHandler"
# By method and number of arguments: the positions of the property's name and of its value.
_FILLING_CALLS = {
    ("strictInsertFill", 4): (1, 3),
    ("strictUpdateFill", 4): (1, 3),
    ("strictFillStrategy", 3): (1, 2),
    ("fillStrategy", 3): (1, 2),
    ("setFieldValByName", 3): (0, 1),
    ("setValue", 2): (0, 1),
    ("StrictFill.of", 3): (0, 2),
}


@dataclass(frozen=True)
class _Fill:
    name: str
    type: str
    strict: bool = False
    """The call states the type, and does nothing for a field of another."""
    base: str = ""
    """The class whose setter is called."""


def read_auditing(code: Mapping[str, bytes], files: JavaFiles) -> Auditing:
    candidates = files.with_word(code, _HANDLER, "insertFill", "updateFill")
    handler = next(iter(implementations(candidates, _HANDLER)), None)
    inserts, updates = (_fills(handler, method) for method in ("insertFill", "updateFill"))
    types: dict[str, str] = {}
    for fill in sorted(inserts + updates, key=lambda each: not each.strict):
        if fill.type:
            types.setdefault(fill.name, fill.type)
    base_only = (
        each.name
        for fills in (inserts, updates)
        for each in fills
        if all(other.base for other in fills if other.name == each.name)
    )
    return Auditing(
        fill_handler=handler.file.path if handler else "",
        insert_fills=tuple(dict.fromkeys(each.name for each in inserts)),
        update_fills=tuple(dict.fromkeys(each.name for each in updates)),
        fill_types=types,
        jpa=annotated_file(code, "EnableJpaAuditing"),
        auditor_type=next(_auditor_types(files.with_word(code, "AuditorAware")), ""),
        base_only_fills=tuple(dict.fromkeys(base_only)),
    )


def _fills(handler: Element | None, method_name: str) -> list[_Fill]:
    method = method_of(handler, method_name, 1) if handler else None
    calls = (each for each in calls_from(method) if each.kind == CALL) if method else ()
    return [fill for call in calls if (fill := _by_name(call) or _by_setter(call))]


def _by_name(call: Element) -> _Fill | None:
    arguments = call.arguments
    called = f"{call.text_of('object')}.of" if call.name == "of" else call.name
    positions = _FILLING_CALLS.get((called, len(arguments)))
    name = string_of(arguments[positions[0]]) if positions else None
    if not positions or not name:
        return None
    # `et` is what MyBatis-Plus calls the entity among an update's parameters.
    name = name.removeprefix("et.")
    for each in map(origin, arguments):
        if each.kind == "class_literal":
            return _Fill(name, simple_name(each.children[0].text), strict=True)
    return _Fill(name, type_of(arguments[positions[1]]))


def _by_setter(call: Element) -> _Fill | None:
    name = call.name.removeprefix("set")
    if name == call.name or not name[:1].isupper() or len(call.arguments) != 1:
        return None
    receiver = call.child("object")
    while receiver and receiver.kind == CALL and receiver.name.startswith("set"):
        receiver = receiver.child("object")
    base = _cast_to(origin(receiver)) if receiver else ""
    return (
        _Fill(name[0].lower() + name[1:], type_of(call.arguments[0]), base=base) if base else None
    )


def _cast_to(entity: Element) -> str:
    """The class in `(Base) value` or `value instanceof Base name`, if the value is the entity."""
    cast = variable(entity) if entity.kind == "identifier" else entity
    if cast is None or cast.kind not in ("cast_expression", "instanceof_expression"):
        return ""
    value = cast.child("value") or cast.child("left")
    if value is None or origin(value).name != "getOriginalObject":
        return ""
    return qualified(cast.text_of("type") or cast.text_of("right"), cast)


def _auditor_types(files: list[Element]) -> Iterator[str]:
    for declared in (each for file in files for each in file.find(*TYPES, METHOD)):
        for written in filter(None, (*declared.supertypes, declared.child("type"))):
            if simple_name(written.text) == "AuditorAware":
                arguments = written.type_arguments
                yield from (simple_name(each.text) for each in arguments if each.kind != "wildcard")
