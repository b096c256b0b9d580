"""The requests that a table answers, each with its controller method and service method."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import NamedTuple

from msgspec import structs

from dbjavagenix_tui.codegen.api.json_names import NAMINGS
from dbjavagenix_tui.codegen.java.types import JavaType
from dbjavagenix_tui.codegen.model import (
    Endpoint,
    Entity,
    Location,
    Method,
    Operation,
    Parameter,
    PathPart,
    Place,
    Platform,
)
from dbjavagenix_tui.codegen.recipe.model import Options

# The verb, the status if it is not 200, and the summary for OpenAPI.
_OPERATIONS = {
    Operation.LIST: ("GET", "", "List {many}"),
    Operation.GET: ("GET", "", "Get one {one}"),
    Operation.CREATE: ("POST", "CREATED", "Create one {one}"),
    Operation.UPDATE: ("PUT", "", "Replace one {one}"),
    Operation.DELETE: ("DELETE", "NO_CONTENT", "Delete one {one}"),
}


class _Argument(NamedTuple):
    """One parameter of a service's method, and how a controller gets its value."""

    parameter: Parameter
    received: tuple[Parameter, ...]
    value: str
    path: str = ""


def endpoints_of(
    entity: Entity, options: Options, platform: Platform, support: Mapping[str, JavaType]
) -> Iterator[Endpoint]:
    classes, response = entity.classes, entity.classes.response.name
    endpoint = partial(_endpoint, entity, options)
    key = _key(entity, support["BinaryKeys"])
    documented = ("@ParameterObject",) if options.openapi else ()
    renamed = (f"@{support['JsonNames']}.Bound",) if platform.json.naming in NAMINGS else ()
    yield endpoint(
        Operation.LIST,
        f"{support['PageResult']}<{response}>",
        _passed(classes.filter, "filter", Place.QUERY, *documented, *renamed),
        _passed(support["PageQuery"], "page", Place.QUERY, *documented, "@Valid"),
    )
    if entity.key:
        yield endpoint(Operation.GET, response, key)
    if entity.insertion:
        group = f"@Validated({support['OnCreate']}.class)" if entity.checks_on_create else "@Valid"
        create = endpoint(Operation.CREATE, response, _body(entity, group))
        values = tuple(_path_value(part, support["BinaryKeys"]) for part in entity.path)
        yield _located(create, Location(key.path, values)) if entity.has_location else create
    if entity.can_update:
        yield endpoint(Operation.UPDATE, response, key, _body(entity, "@Valid"))
    if entity.can_delete:
        yield endpoint(Operation.DELETE, "void", key)


def _endpoint(
    entity: Entity, options: Options, operation: Operation, result: str, *arguments: _Argument
) -> Endpoint:
    verb, status, summary = _OPERATIONS[operation]
    path = "".join(each.path for each in arguments)
    annotations = [f"@{verb.title()}Mapping" + (f'("{path}")' if path else "")]
    if options.openapi:
        summary = summary.format(one=entity.label, many=entity.plural_label)
        annotations.insert(0, f'@Operation(summary = "{summary}")')
    if status:
        annotations.append(f"@ResponseStatus(HttpStatus.{status})")
    call = f"service.{operation}({', '.join(each.value for each in arguments)})"
    return Endpoint(
        operation=operation,
        verb=verb,
        path=path,
        annotations=tuple(annotations),
        handler=Method(result, operation, tuple(p for each in arguments for p in each.received)),
        service=Method(result, operation, tuple(each.parameter for each in arguments)),
        call=call,
        result="" if result == "void" else call,
    )


def _located(create: Endpoint, location: Location) -> Endpoint:
    return structs.replace(
        create,
        handler=structs.replace(create.handler, result=f"ResponseEntity<{create.handler.result}>"),
        result="ResponseEntity.created(location).body(created)",
        location=location,
    )


def _passed(type: JavaType, name: str, place: Place, *annotations: str) -> _Argument:
    received = Parameter(type.name, name, annotations, place)
    return _Argument(Parameter(type.name, name), (received,), name)


def _body(entity: Entity, validation: str) -> _Argument:
    return _passed(entity.classes.request, "request", Place.BODY, validation, "@RequestBody")


def _key(entity: Entity, binary_keys: JavaType) -> _Argument:
    """One path segment for each column. A binary one travels as Base64."""
    received = tuple(
        Parameter(
            "String" if part.binary else part.property.java_type,
            part.variable,
            (f'@PathVariable("{part.property.name}")', *part.annotations),
            Place.PATH,
        )
        for part in entity.path
    )
    values = ", ".join(_key_value(part, binary_keys) for part in entity.path)
    return _Argument(
        Parameter(entity.id_type.name, "id"),
        received,
        f"new {entity.classes.key}({values})" if entity.composite else values,
        "".join(f"/{{{part.property.name}}}" for part in entity.path),
    )


def _key_value(part: PathPart, binary_keys: JavaType) -> str:
    length = f", {part.length}" if part.length else ""
    return f"{binary_keys}.decode({part.variable}{length})" if part.binary else part.variable


def _path_value(part: PathPart, binary_keys: JavaType) -> str:
    value = f"created.{part.read}"
    if part.binary:
        return f"{binary_keys}.encode({value})"
    return f"{value}.getLabel()" if part.enum else value
