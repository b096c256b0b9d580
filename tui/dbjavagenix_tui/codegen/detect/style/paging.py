"""Learns how a request asks for a page."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from dbjavagenix_tui.codegen.detect.style.handlers import Handler, evidence, request_name
from dbjavagenix_tui.codegen.detect.style.model import Learned, NotLearned
from dbjavagenix_tui.codegen.detect.style.own_words import commonest
from dbjavagenix_tui.codegen.recipe.style import PAGEABLE
from dbjavagenix_tui.java.elements import Element
from dbjavagenix_tui.java.expressions import origin, string_of
from dbjavagenix_tui.java.scopes import calls_from, class_of, lineage, name_of, qualified
from dbjavagenix_tui.java.syntax import simple_name

_NAMES = {
    "page": r"page(no|num|number|index)?|cur(r|rent)(page)?",
    "size": r"(page)?(size|limit|rows)|perpage",
    "sort": r"(sort|order)(by)?(column|field)|(sort|order)by|sort|sidx",
    "direction": r"isasc|asc|(sort|order)?dir(ection)?|sortorder|order(type)?",
}
_NUMBERS = ("int", "Integer", "long", "Long")
_MAX_CALLS = 200


class Request(NamedTuple):
    """Its fields, but for the last, are keys of `paging`."""

    type: str = ""
    page: str = "page"
    size: str = "size"
    sort: str = "sort"
    direction: str = "direction"
    first: int = 0
    default_size: int = 20
    in_filter: bool = False


class _Value(NamedTuple):
    name: str
    default: int | None = None


def learn_paging(lists: Sequence[Handler]) -> Iterator[Learned | NotLearned]:
    paged = [each for each in lists if each.is_paged]
    found = [(each, request) for each in paged if (request := _request(each))]
    if paged and len(found) * 2 < len(paged):
        yield NotLearned("paging", f"How {paged[0].owner.name} reads its page is not known.")
    if not found or len(found) * 2 < len(paged):
        return
    request, count = commonest(request for _, request in found)
    ours = Request()._asdict()
    changed = {key: value for key, value in request._asdict().items() if value != ours[key]}
    options = {f"paging.{key}": value for key, value in changed.items() if key != "in_filter"}
    if request.in_filter:
        options["extends.filter"] = request.type
    if options:
        example = next(each for each, other in found if other == request)
        names = simple_name(request.type) or f"{request.page} and {request.size}"
        text = f"A page is asked for with {names}, counted from {request.first}"
        seen = evidence(count, len(paged), "paged lists", example.owner)
        yield Learned("style:paging", text, seen, options)


def _request(handler: Handler) -> Request | None:
    for parameter in handler.parameters:
        if request := _from_class(parameter, handler):
            return request
    values = (
        _Value(
            request_name(each), _number((each.annotation("RequestParam") or {}).get("defaultValue"))
        )
        for each in handler.parameters
        if each.type_name in (*_NUMBERS, "String")
    )
    sources = (values, _read_from_request(handler), _documented(handler))
    return next(filter(None, (_named(each, handler) for each in sources)), None)


def _documented(handler: Handler) -> Iterator[_Value]:
    """The parameters that its API docs name, as they do where it takes them all in a Map."""
    for pair in handler.method.find("element_value_pair"):
        if pair.text_of("key") == "name" and (name := string_of(pair.child("value"))):
            yield _Value(name)


def _number(expression: Element | None) -> int | None:
    text = (string_of(expression) or origin(expression).text).rstrip("lL") if expression else ""
    return int(text) if text.isdecimal() else None


def _by_role(values: Iterable[_Value]) -> dict[str, _Value]:
    found: dict[str, _Value] = {}
    for value in values:
        plain = re.sub(r"[_-]", "", value.name.lower())
        if role := next((role for role, names in _NAMES.items() if re.fullmatch(names, plain)), ""):
            found.setdefault(role, value)
    return found


def _named(values: Iterable[_Value], handler: Handler) -> Request | None:
    found = _by_role(values)
    if "page" not in found:
        return None
    first = found["page"].default
    if first not in (0, 1):
        # Only Spring Data counts from 0.
        source = handler.method.text
        first = int("PageRequest" not in source or bool(re.search(r"-\s*1\b", source)))
    size = found["size"].default if "size" in found else None
    ours = Request()
    page, count, sort, direction = (
        found[role].name if role in found else getattr(ours, role) for role in _NAMES
    )
    return Request("", page, count, sort, direction, first or 0, size or ours.default_size)


def _read_from_request(handler: Handler) -> Iterator[_Value]:
    """The parameters that the handler's helpers take from the servlet's request."""
    for call in islice(calls_from(handler.method), _MAX_CALLS):
        if call.name.startswith("getParam") and call.arguments:
            around = call.parent.parent if call.parent else None
            others = [*call.arguments[1:], *(around.arguments[1:] if around else ())]
            if name := string_of(call.arguments[0]):
                yield _Value(name, _number(others[0]) if others else None)


def _from_class(parameter: Element, handler: Handler) -> Request | None:
    name = qualified(parameter.text_of("type"), parameter)
    if simple_name(name) == "Pageable":
        default = parameter.annotation("PageableDefault")
        size = 20 if default is None else _number(default.get("size") or default.get("value")) or 10
        return Request(PAGEABLE, default_size=size)
    if name.startswith("com.baomidou.") and name.endswith("Page"):
        return Request(page="current", first=1, default_size=10)
    own = class_of(name, parameter) if name not in _NUMBERS else None
    for owner in lineage(own) if own else ():
        values = list(_fields(owner))
        request = _named(values, handler)
        if request is None or "size" not in _by_role(values):
            continue
        getters = [_getter(owner, each) for each in (request.page, request.size)]
        if handler.own.are_in(owner.name) or not all(getters) or "public" not in owner.modifiers:
            return request
        if owner == own and "abstract" in owner.modifiers:
            return request
        found = _by_role(values)
        sort, direction = (
            (_getter(owner, found[role].name) if role in found else "") or role
            for role in ("sort", "direction")
        )
        names = (name_of(owner), getters[0], getters[1], sort, direction)
        return Request(*names, request.first, request.default_size, owner != own)
    return None


def _fields(owner: Element) -> Iterator[_Value]:
    yield from (_Value(each.name) for each in owner.children_of("parameters"))
    for field in owner.instance_fields:
        if field.type_name in (*_NUMBERS, "String"):
            yield from (_Value(e.name, _number(e.child("value"))) for e in field.declarators)


def _getter(owner: Element, field: str) -> str:
    if owner.kind == "record_declaration":
        return f"{field}()"
    name = f"get{field[0].upper()}{field[1:]}"
    by_lombok = owner.has_annotation("Data", "Getter", "Value")
    return f"{name}()" if by_lombok or any(each.name == name for each in owner.members) else ""
