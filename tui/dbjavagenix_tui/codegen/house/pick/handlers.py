"""A controller's handlers, each with the operation that it stands for."""

import re
from collections.abc import Iterator, Set
from dataclasses import dataclass

from dbjavagenix_tui.codegen.java.naming import words_of
from dbjavagenix_tui.codegen.recipe.style import Operation
from dbjavagenix_tui.java.elements import METHOD, Element
from dbjavagenix_tui.java.expressions import string_of
from dbjavagenix_tui.java.scopes import lineage

_VERBS = ("GET", "POST", "PUT", "PATCH", "DELETE")
_KEY = re.compile(r"(?:\w*[a-z](?:Id|ID)|id|uuid)(?:s|List)?")
_DELETES = {"delete", "remove", "del"}
_UPDATES = {"update", "edit", "modify", "patch"}
_CREATES = {"create", "add", "save", "insert", "new", "submit"}
_LISTS = {"list", "page", "search", "paged", "pages", "paging", "all", "index"}
_READS = {
    "get",
    "read",
    "find",
    "select",
    "query",
    "info",
    "detail",
    "details",
    "view",
    "one",
    "show",
    "form",
}
_MANY = {"batch", "bulk", "many", "multiple", "ids", "list"}
_PLAIN = _DELETES | _UPDATES | _CREATES | _LISTS | _READS | _MANY | {"by", "id", "or", "data"}
WRITES = frozenset(Operation) - {Operation.LIST, Operation.GET, Operation.TREE}


@dataclass(frozen=True)
class Handler:
    method: Element
    verb: str
    path: str
    """With its controller's."""
    action: tuple[str, ...]
    """The words of its own path, without the feature's."""
    operation: Operation | None
    """None for one that is no part of CRUD."""


def handlers_of(controller: Element, own: Set[str]) -> list[Handler]:
    """Those that answer with data, inherited ones too. `own` are the words of its names."""
    classes = lineage(controller)
    is_rest = any(each.has_annotation("RestController", "ResponseBody") for each in classes)
    route = _path(next(filter(None, (each.annotation("RequestMapping") for each in classes)), {}))
    found = [
        (method, verb, path)
        for method, verb, path in _mapped(classes)
        if is_rest or method.has_annotation("ResponseBody") or method.type_name == "ResponseEntity"
    ]
    words = [words_of(re.sub(r"\{.*?\}", "/", path)) for _, _, path in found]
    # Each method may repeat a part of the route.
    shared = set.intersection(*map(set, words)) - _PLAIN if len(words) > 1 else set()
    actions = (tuple(w for w in each if w not in own and w not in shared) for each in words)
    return [
        Handler(method, verb, route + path, action, _operation(method, verb, path, set(action)))
        for (method, verb, path), action in zip(found, actions, strict=True)
    ]


def is_mapped(method: Element) -> bool:
    return _mapping(method) is not None


def _mapped(classes: list[Element]) -> Iterator[tuple[Element, str, str]]:
    methods = [each for owner in classes for each in owner.members if each.kind == METHOD]
    seen = set()
    for method in methods:
        signature = method.name, len(method.parameters)
        twins = (each for each in methods if (each.name, len(each.parameters)) == signature)
        mapping = _mapping(method) if method in classes[0].members else None
        if mapping is None and signature not in seen:
            mapping = next(filter(None, map(_mapping, twins)), None)
        seen.add(signature)
        if mapping:
            yield method, *mapping


def _mapping(method: Element) -> tuple[str, str] | None:
    for verb in _VERBS:
        if (arguments := method.annotation(f"{verb.capitalize()}Mapping")) is not None:
            return verb, _path(arguments)
    if (arguments := method.annotation("RequestMapping")) is None:
        return None
    written = arguments["method"].text if "method" in arguments else ""
    return next((verb for verb in _VERBS if verb in written), "ANY"), _path(arguments)


def _path(arguments: dict[str, Element]) -> str:
    value = arguments.get("value") or arguments.get("path")
    if value is None:
        return ""
    choices = value.children if value.kind == "element_value_array_initializer" else [value]
    paths = [each.text if (text := string_of(each)) is None else text for each in choices] or [""]
    path = next((each for each in paths if "{" in each), paths[0])
    return "".join(f"/{part}" for part in path.split("/") if part)


def _operation(method: Element, verb: str, path: str, words: set[str]) -> Operation | None:
    if not words <= _PLAIN or path.count("{") > 1:
        return None
    has_key = "{" in path or any(_KEY.fullmatch(each.name) for each in method.parameters)
    if verb == "DELETE" or words & _DELETES:
        several = re.search(r"\[\]|List|Set<|Collection<|[iI]ds\b", method.text_of("parameters"))
        return Operation.DELETE_MANY if several or words & _MANY else Operation.DELETE
    if verb == "PATCH":
        return Operation.PATCH
    if words & _CREATES:
        return Operation.CREATE_MANY if words & _MANY else Operation.CREATE
    if verb == "PUT" or words & _UPDATES:
        return Operation.UPDATE
    if verb == "POST" and not words:
        return Operation.UPDATE if has_key else Operation.CREATE
    is_list = words & _LISTS or not (has_key or words & {"detail", "details", "info", "one"})
    return Operation.LIST if is_list else Operation.GET
