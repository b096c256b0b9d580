"""How a controller receives what a service's method takes: a key, a body, a filter and a page."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from dbjavagenix_tui.codegen.api.json_names import NAMINGS
from dbjavagenix_tui.codegen.api.keys import as_id
from dbjavagenix_tui.codegen.java.types import JavaType
from dbjavagenix_tui.codegen.model import (
    Binding,
    Endpoint,
    Entity,
    Operation,
    Parameter,
    PathPart,
    Place,
    Platform,
)
from dbjavagenix_tui.codegen.recipe.model import Options
from dbjavagenix_tui.codegen.recipe.style import PAGEABLE, EndpointStyle, Paging
from dbjavagenix_tui.java.syntax import bean_name

_REQUEST_PARAM = "@org.springframework.web.bind.annotation.RequestParam"
Support = Mapping[str, JavaType]


class Argument(NamedTuple):
    """One parameter of a service's method, and how a controller gets its value."""

    parameter: Parameter
    received: tuple[Parameter, ...]
    value: str
    path: str = ""
    """What stands for `{key}` in the path."""


def key_place(operation: Operation, options: Options) -> Place:
    style: EndpointStyle = getattr(options.endpoints, operation)
    if style.key:
        return style.key
    if "{key}" in (style.path or "") or (style.path is None and operation != "delete_many"):
        return Place.PATH
    return Place.BODY if operation is Operation.UPDATE else Place.QUERY


def _passed(type: JavaType, name: str, place: Place, *annotations: str) -> Argument:
    return Argument(
        Parameter(type.name, name), (Parameter(type.name, name, annotations, place),), name
    )


def body(entity: Entity, group: JavaType | None) -> Argument:
    validation = f"@Validated({group}.class)" if group else "@Valid"
    return _passed(entity.classes.request, "request", Place.BODY, validation, "@RequestBody")


def bodies(entity: Entity, group: JavaType) -> Argument:
    type = JavaType(f"java.util.List<{entity.classes.request}>")
    return _passed(type, "requests", Place.BODY, f"@Validated({group}.class)", "@RequestBody")


def patch(entity: Entity, support: Support) -> Argument:
    type = JavaType(f"{support['JsonMergePatch']}<{entity.classes.request}>")
    return _passed(type, "changes", Place.BODY, "@Valid", "@RequestBody")


def bindings(entity: Entity, endpoints: Iterable[Endpoint], support: Support) -> Iterator[Binding]:
    """For the bodies that Bean Validation cannot look into by itself."""
    for each in endpoints:
        if each.operation is Operation.PATCH:
            name = support["JsonMergePatch"].name
            yield Binding(bean_name(name), "bindPatch", f"{name}.prepare(binder);")
        elif each.operation is Operation.CREATE_MANY:
            name = bean_name(entity.classes.request.name) + "List"
            yield Binding(name, "bindBatch", f"{support['BatchValidator']}.prepare(binder);")


def page_names(options: Options) -> str:
    """Arguments for QueryFilters: the class that has a page's parameters, or else their names."""
    paging = options.paging
    own = paging.type not in ("", PAGEABLE)
    named = [getattr(paging, each) for each in ("page", "size", "sort", "direction")]
    usual = ("page", "size", "sort", "")
    names = [
        name if name and not paging.type else default
        for name, default in zip(named, usual, strict=True)
        if not (own and name)
    ]
    return ", ".join([*[f"{paging.type}.class"] * own, *(f'"{name}"' for name in names if name)])


def _binding(place: Place, name: str) -> str:
    if place is Place.BODY:
        return "@RequestBody"
    return f'@PathVariable("{name}")' if place is Place.PATH else f'{_REQUEST_PARAM}("{name}")'


def key(entity: Entity, place: Place, name: str, support: Support, in_request: bool) -> Argument:
    """One parameter for each column. A binary one travels as Base64."""
    parameter = Parameter(entity.id_type.name, "id")
    if place is Place.BODY and in_request:
        values = (f"request.{entity.request.read(each)}" for each in entity.key)
        return Argument(parameter, (), as_id(", ".join(values), entity))
    place = Place.QUERY if place is Place.BODY and entity.composite else place
    name = "" if entity.composite or place is Place.PATH else name
    received = tuple(
        Parameter(
            "String" if part.binary else part.property.java_type,
            part.variable,
            (_binding(place, name or part.property.name), *part.annotations),
            place,
        )
        for part in entity.path
    )
    value = as_id(", ".join(_decoded(part, support) for part in entity.path), entity)
    segments = "/".join(f"{{{part.property.name}}}" for part in entity.path)
    return Argument(parameter, received, value, segments if place is Place.PATH else "")


def _decoded(part: PathPart, support: Support) -> str:
    length = f", {part.length}" if part.length else ""
    return (
        f"{support['BinaryKeys']}.decode({part.variable}{length})" if part.binary else part.variable
    )


def keys(entity: Entity, place: Place, name: str) -> Argument:
    """Several keys of one column each."""
    type, name = f"java.util.List<{entity.id_type}>", name or "ids"
    parsing = () if place is Place.BODY else entity.path[0].annotations
    received = Parameter(type, "ids", (_binding(place, name), *parsing), place)
    return Argument(
        Parameter(type, "ids"), (received,), "ids", f"{{{name}}}" * (place is Place.PATH)
    )


def query(entity: Entity, options: Options, platform: Platform, support: Support) -> Argument:
    is_page = ("@Valid",) * _filter_is_page(options)
    if options.endpoints.list.filter == "body":
        return _passed(entity.classes.filter, "filter", Place.BODY, *is_page, "@RequestBody")
    renamed = (f"@{support['JsonNames']}.Bound",) * (platform.json.naming in NAMINGS)
    annotations = (*_documented(options), *is_page, *renamed)
    return _passed(entity.classes.filter, "filter", Place.QUERY, *annotations)


def _documented(options: Options) -> tuple[str, ...]:
    return ("@ParameterObject",) * options.openapi


def _filter_is_page(options: Options) -> bool:
    return bool(options.paging.type) and options.paging.type == options.extends.filter


def page(options: Options, support: Support) -> Argument:
    paging, ours = options.paging, support["PageQuery"]
    usual = _passed(ours, "page", Place.QUERY, *_documented(options), "@Valid")
    if paging == Paging():
        return usual
    if paging.type == PAGEABLE:
        pageable = Parameter(PAGEABLE, "pageable", _documented(options), Place.QUERY)
        return Argument(usual.parameter, (pageable,), f"{ours}.of(pageable)")
    received = []
    owner = "filter" if _filter_is_page(options) else "page"
    if paging.type and owner == "page":
        received.append(Parameter(paging.type, owner, usual.received[0].annotations, Place.QUERY))

    def read(name: str, type: str, default: object = None) -> str:
        setting = getattr(paging, name)
        if paging.type and setting:
            return f"{owner}.{setting}"
        absent = "required = false" if default is None else f'defaultValue = "{default}"'
        annotation = f'{_REQUEST_PARAM}(name = "{setting or name}", {absent})'
        received.append(Parameter(type, name, (annotation,), Place.QUERY))
        return name

    values = [
        read("page", "int", paging.first) + " - 1" * paging.first,
        read("size", "int", paging.default_size),
        read("sort", "String"),
        *([read("direction", "String")] if paging.direction else []),
    ]
    return Argument(usual.parameter, tuple(received), f"{ours}.of({', '.join(values)})")
