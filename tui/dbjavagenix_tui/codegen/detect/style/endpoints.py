"""Learns the route, and each operation's verb, path, method name and place of the key."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dbjavagenix_tui.codegen.detect.style.handlers import (
    Controller,
    Handler,
    evidence,
    examples_of,
    names_only_its_operation,
)
from dbjavagenix_tui.codegen.detect.style.model import Learned, NotLearned
from dbjavagenix_tui.codegen.detect.style.own_words import commonest, shared_pattern
from dbjavagenix_tui.codegen.java.naming import property_name
from dbjavagenix_tui.codegen.recipe.style import STYLED_OPERATIONS, Operation, Place


class _Address(NamedTuple):
    """Its fields are keys of `endpoints.OPERATION`."""

    verb: str
    path: str
    key: str = ""
    key_name: str = ""
    filter: str = "query"


_OUR_ROUTE = "/api/{names:kebab}"
_OURS = {
    Operation.LIST: _Address("GET", ""),
    Operation.GET: _Address("GET", "/{key}", "path"),
    Operation.CREATE: _Address("POST", ""),
    Operation.UPDATE: _Address("PUT", "/{key}", "path"),
    Operation.DELETE: _Address("DELETE", "/{key}", "path"),
}
DELETES = (Operation.DELETE, Operation.DELETE_MANY)
WRITES = (Operation.CREATE, Operation.UPDATE, *DELETES)


def learn_route(controllers: Sequence[Controller]) -> Iterator[Learned | NotLearned]:
    routed = [each for each in controllers if each.route and not re.search(r"[{?]", each.route)]
    examples = [(each, found) for each in routed if (found := each.own.patterns(each.route))]
    if not examples:
        if any(each.route for each in controllers):
            yield NotLearned("route", "The controllers' routes do not follow from their names.")
        return
    route, count = shared_pattern([patterns for _, patterns in examples])
    if route != _OUR_ROUTE:
        example = next(each for each, patterns in examples if route in patterns)
        seen = evidence(count, len(controllers), "controllers", example.owner)
        yield Learned("style:route", f"Routes are {route}", seen, {"route": route})


def usual_operations(controllers: Sequence[Controller]) -> list[Operation]:
    """All but the deletes, and those deletes that most controllers have."""
    deleting = [each for each in controllers if examples_of([each], *DELETES)]
    counts = {each: len(examples_of(deleting, each)) for each in DELETES}
    deletes = [
        each
        for each in DELETES
        if deleting and (counts[each] * 2, each in deleting[0].operations) > (len(deleting), False)
    ]
    addresses = {_usual_address(controllers, each)[0][:2] for each in deletes}
    if len(addresses) < len(deletes):
        deletes = [max(deletes, key=counts.__getitem__)]
    return [*(each for each in STYLED_OPERATIONS if each not in DELETES), *(deletes or DELETES[:1])]


def learn_endpoint(
    controllers: Sequence[Controller], operation: Operation
) -> Iterator[Learned | NotLearned]:
    examples = examples_of(controllers, operation)
    if not examples:
        return
    if operation is Operation.DELETE and sum(not each.key for each in examples) * 2 > len(examples):
        text = f"{examples[0].owner.name} takes the key to delete in a class of its own."
        yield NotLearned("endpoints.delete.key", text)
    address, count = _usual_address(controllers, operation)
    if count == 1 and len(examples) > 1 and not names_only_its_operation(address.path, operation):
        text = f"No two such endpoints share a path, and {address.path} is of one feature."
        yield NotLearned(f"endpoints.{operation}.path", text)
        return
    ours = _OURS.get(operation, _Address("", "?"))._asdict()
    settings = {key: value for key, value in address._asdict().items() if value != ours[key]}
    if settings.keys() & {"key", "path"}:
        settings |= {"path": address.path} | ({"key": address.key} if address.key else {})
    if name := _method_name(examples, operation):
        settings["name"] = name
    if settings:
        example = next(each for each in examples if _address(each) == address)
        key = f", with the key in the {address.key}" if address.key not in ("", "path") else ""
        called = f", in {name}()" if name else ""
        yield Learned(
            f"style:endpoints.{operation}",
            f"{title_of(operation)} is {address.verb} {address.path or '/'}{key}{called}",
            evidence(count, len(examples), "such endpoints", example.owner),
            {f"endpoints.{operation}.{key}": value for key, value in settings.items()},
        )


def title_of(operation: Operation) -> str:
    return operation.replace("_", " ").capitalize()


def _usual_address(controllers: Sequence[Controller], operation: Operation) -> tuple[_Address, int]:
    return commonest(map(_address, examples_of(controllers, operation)))


def _address(handler: Handler) -> _Address:
    operation, key = handler.operation, handler.key
    path = re.sub(r"\{.*\}", "\0", handler.path)
    patterns = handler.own.patterns(path) or [path]
    path = patterns[0].replace("\0", "{key}")
    reads = operation in (Operation.LIST, Operation.GET) and not handler.has_body
    verb = handler.verb or ("GET" if reads else "POST")
    if operation is Operation.LIST:
        return _Address(verb, path, filter="body" if handler.has_body else "query")
    if operation is Operation.CREATE:
        return _Address(verb, path)
    if "{key}" in path:
        return _Address(verb, path, Place.PATH.value)
    if key is None or key.place is not Place.QUERY:
        takes_body = operation in (Operation.UPDATE, Operation.DELETE_MANY)
        return _Address(verb, path, (Place.BODY if takes_body else Place.QUERY).value)
    is_ours = handler.own.are_in(key.name) or key.name == "ids"
    return _Address(verb, path, key.place.value, "" if is_ours else key.name)


def _method_name(examples: Sequence[Handler], operation: Operation) -> str:
    names = [each.own.patterns(each.method.name) or [each.method.name] for each in examples]
    name, count = shared_pattern(names)
    is_usual = count > 1 or len(examples) == 1 or "{" in name
    is_legal = not re.search(r":(kebab|words)", name)
    return name if is_usual and is_legal and name != property_name(operation) else ""
