"""The requests that a table answers, each with its controller method and service method."""

from collections.abc import Iterator, Mapping

from msgspec import structs

from dbjavagenix_tui.codegen.api import parameters
from dbjavagenix_tui.codegen.api.guards import guards_among
from dbjavagenix_tui.codegen.api.keys import id_value
from dbjavagenix_tui.codegen.api.parameters import Argument, Support, key_place
from dbjavagenix_tui.codegen.api.results import Answer, page_of, wrapped
from dbjavagenix_tui.codegen.java.naming import property_name
from dbjavagenix_tui.codegen.java.placeholders import Name, fill, fill_java
from dbjavagenix_tui.codegen.model import (
    Endpoint,
    Entity,
    Location,
    Method,
    Operation,
    PathPart,
    Place,
    Platform,
)
from dbjavagenix_tui.codegen.recipe.model import Options
from dbjavagenix_tui.codegen.recipe.style import STYLED_LIKE, EndpointStyle

# The verb, the status if it is not 200, and the summary for the API's documentation.
_OPERATIONS = {
    Operation.LIST: ("GET", "", "List {many}"),
    Operation.GET: ("GET", "", "Get one {one}"),
    Operation.CREATE: ("POST", "CREATED", "Create one {one}"),
    Operation.UPDATE: ("PUT", "", "Replace one {one}"),
    Operation.DELETE: ("DELETE", "NO_CONTENT", "Delete one {one}"),
    Operation.DELETE_MANY: ("DELETE", "NO_CONTENT", "Delete several {many}"),
    Operation.CREATE_MANY: ("POST", "CREATED", "Create several {many}"),
    Operation.PATCH: ("PATCH", "", "Change a part of one {one}"),
    Operation.TREE: ("GET", "", "Get all {many} as a tree"),
}
_OPERATION_IDS = {
    Operation.LIST: "list{many}",
    Operation.DELETE_MANY: "deleteMany{many}",
    Operation.CREATE_MANY: "createMany{many}",
    Operation.TREE: "getTreeOf{many}",
}


def with_endpoints(
    entity: Entity,
    options: Options,
    platform: Platform,
    support: Support,
    names: Mapping[str, Name],
) -> Entity:
    """Adds all that the house style decides of an entity."""
    maker = _Maker(entity, options, platform, support, names)
    operations = [] if entity.nested else list(maker.endpoints())
    endpoints = tuple(each for each, exposed in operations if exposed)
    not_found = f'new {support["RowNotFoundException"]}("{entity.label}")'
    bases, annotated = structs.asdict(options.extends), structs.asdict(options.annotations)
    if not options.service_interface:
        bases["service_impl"] = bases["service_impl"] or bases["service"]
        annotated["service_impl"] += annotated["service"]
    return structs.replace(
        entity,
        operations=tuple(each for each, _ in operations),
        endpoints=endpoints,
        bindings=tuple(parameters.bindings(entity, endpoints, support)),
        page_parameters=parameters.page_names(options),
        not_found=maker.java(options.not_found, {"key": "id"}) or not_found,
        not_saved=maker.java(options.not_found, {"key": id_value(entity, "entity")}) or not_found,
        may_grant=maker.java(options.may_grant),
        extends={role: maker.java(base) for role, base in bases.items()},
        class_annotations={
            role: tuple(map(maker.java, annotations))
            for role, annotations in annotated.items()
            if annotations
        },
    )


class _Maker:
    def __init__(
        self,
        entity: Entity,
        options: Options,
        platform: Platform,
        support: Support,
        names: Mapping[str, Name],
    ) -> None:
        self._entity, self._options, self._platform = entity, options, platform
        resource = (entity.route or "").rpartition("/")[2]
        self._support, self._names = support, {**names, "resource": Name(resource, (resource,))}

    def java(self, source: str, code: Mapping[str, str] = {}) -> str:
        if "{" not in source:
            return source
        classes = {role: str(each) for role, each in structs.asdict(self._entity.classes).items()}
        return fill_java(source, self._names, {**classes, "key": self._entity.id_type.name, **code})

    def endpoints(self) -> Iterator[tuple[Endpoint, bool]]:
        """Each that the service has a method for, and whether the controller has it too."""
        entity, options, support = self._entity, self._options, self._support
        wanted, response = set(entity.wanted), entity.classes.response.name
        listed = (
            parameters.query(entity, options, self._platform, support),
            parameters.page(options, support),
        )
        page = f"{support['PageResult']}<{response}>"
        yield self._endpoint(Operation.LIST, page, *listed), Operation.LIST in wanted
        if entity.related.tree and wanted & {Operation.LIST, Operation.TREE}:
            filtered = listed[: options.endpoints.list.filter == "query"]
            yield self._endpoint(Operation.TREE, f"java.util.List<{response}>", *filtered), True
        if entity.key:
            get = self._endpoint(Operation.GET, response, self._key(Operation.GET))
            yield get, Operation.GET in wanted
        if entity.insertion and wanted & {Operation.CREATE, Operation.CREATE_MANY}:
            group = support["OnCreate"]
            create = self._endpoint(Operation.CREATE, response, parameters.body(entity, group))
            yield self._located(create), Operation.CREATE in wanted
            if Operation.CREATE_MANY in wanted:
                rows, bodies = f"java.util.List<{response}>", parameters.bodies(entity, group)
                yield self._endpoint(Operation.CREATE_MANY, rows, bodies), True
        if entity.can_update and Operation.UPDATE in wanted:
            body = parameters.body(entity, support["OnUpdate"] if entity.checks_on_update else None)
            yield (
                self._endpoint(Operation.UPDATE, response, self._key(Operation.UPDATE), body),
                True,
            )
        if entity.patches:
            key, changes = self._key(Operation.PATCH), parameters.patch(entity, support)
            # The project's own update may be a PATCH already.
            taken = Operation.UPDATE in wanted and self._style(Operation.UPDATE).verb == "PATCH"
            yield self._endpoint(Operation.PATCH, response, key, changes), not taken
        if entity.can_delete and wanted & {Operation.DELETE, Operation.DELETE_MANY}:
            yield from self._deletes(Operation.DELETE in wanted, Operation.DELETE_MANY in wanted)

    def _deletes(self, one: bool, many: bool) -> Iterator[tuple[Endpoint, bool]]:
        """A composite or binary key cannot stand in a list, so its rows are deleted one by one."""
        entity = self._entity
        listable = not (entity.composite or entity.path[0].binary)
        styled_as = Operation.DELETE if one or listable else Operation.DELETE_MANY
        delete = self._endpoint(Operation.DELETE, "void", self._key(styled_as), styled_as=styled_as)
        yield delete, one or not listable
        if many and listable:
            name = fill(self._style(Operation.DELETE_MANY).key_name, self._names)
            ids = parameters.keys(entity, key_place(Operation.DELETE_MANY, self._options), name)
            yield self._endpoint(Operation.DELETE_MANY, "void", ids), True

    def _style(self, operation: Operation) -> EndpointStyle:
        style: EndpointStyle = getattr(
            self._options.endpoints, STYLED_LIKE.get(operation, operation)
        )
        if operation not in STYLED_LIKE:
            return style
        own = EndpointStyle(annotations=style.annotations)
        if operation is Operation.PATCH:
            return structs.replace(own, path=style.path, returns=style.returns, result=style.result)
        batch = f"{style.path or ''}/batch"
        return structs.replace(own, path="tree" if operation is Operation.TREE else batch)

    def _key(self, operation: Operation) -> Argument:
        place = Place.PATH if operation is Operation.PATCH else key_place(operation, self._options)
        name = fill(self._style(operation).key_name, self._names)
        return parameters.key(
            self._entity, place, name, self._support, operation is Operation.UPDATE
        )

    def _endpoint(
        self,
        operation: Operation,
        result: str,
        *arguments: Argument,
        styled_as: Operation | None = None,
    ) -> Endpoint:
        options, style = self._options, self._style(styled_as or operation)
        verb, status, _ = _OPERATIONS[operation]
        verb, method = style.verb or verb, property_name(operation)
        path = self._path(style, "".join(each.path for each in arguments))
        call = f"service.{method}({', '.join(each.value for each in arguments)})"
        answer = self._answer(operation, style, Answer(result, call))
        own = [self.java(each) for each in style.annotations]
        # The controller's template imports all but this one.
        package = "org.springframework.web.bind.annotation." * (verb == "PATCH")
        mapping = f"@{package}{verb.title()}Mapping" + (f'("{path}")' if path else "")
        annotations = [*self._documentation(operation), *own, mapping]
        usual = answer.type == result and not (style.returns or style.result.type)
        if status and usual and not any("ResponseStatus" in each for each in own):
            annotations.append(f"@ResponseStatus(HttpStatus.{status})")
        of_class = (
            *options.controller_annotations,
            *map(self.java, options.annotations.controller),
        )
        received = tuple(each for argument in arguments for each in argument.received)
        return Endpoint(
            operation=operation,
            verb=verb,
            path=path,
            annotations=tuple(annotations),
            handler=Method(answer.type, fill(style.name, self._names) or method, received),
            service=Method(result, method, tuple(each.parameter for each in arguments)),
            call=call,
            result=answer.expression,
            statements=answer.statements,
            guards=guards_among(own, of_class),
        )

    def _path(self, style: EndpointStyle, key: str) -> str:
        path = fill(style.path or "", self._names).strip("/")
        path = path.replace("{key}", key) if "{key}" in path else f"{path}/{key}"
        return "".join(f"/{segment}" for segment in path.split("/") if segment)

    def _documentation(self, operation: Operation) -> Iterator[str]:
        entity = self._entity
        summary = _OPERATIONS[operation][2].format(one=entity.label, many=entity.plural_label)
        if self._options.openapi:
            name = _OPERATION_IDS.get(operation, f"{operation}{{one}}")
            name = name.format(one=self._names["name"].text, many=self._names["names"].text)
            yield f'@Operation(operationId = "{name}", summary = "{summary}")'
        if self._options.swagger2:
            yield f'@io.swagger.annotations.ApiOperation("{summary}")'

    def _answer(self, operation: Operation, style: EndpointStyle, called: Answer) -> Answer:
        entity, results = self._entity, self._options.results
        own = style.result if style.result.type else None
        if operation is Operation.LIST:
            row, records = entity.classes.response.name, self._platform.records
            return page_of(called, row, own or results.page, results, records, self.java)
        if called.type == "void" or style.returns == "nothing":
            nothing = Answer("void", "", (f"{called.expression};",))
            return wrapped(nothing, own or results.none, self.java)
        if style.returns == "key" and entity.has_location and not entity.composite:
            called = Answer(entity.id_type.name, f"{called.expression}.{entity.path[0].read}")
        return wrapped(called, own or results.row, self.java)

    def _located(self, create: Endpoint) -> Endpoint:
        """A plain POST also says where the row is, if a GET finds it just below."""
        entity = self._entity
        if not entity.has_location or create.result != create.call or create.path:
            return create
        key, get = self._key(Operation.GET), self._style(Operation.GET)
        path = self._path(get, key.path)
        found = key.path and Operation.GET in entity.wanted
        if not found or self._style(Operation.CREATE).returns:
            return create
        return structs.replace(
            create,
            handler=structs.replace(
                create.handler, result=f"ResponseEntity<{create.service.result}>"
            ),
            statements=(f"{create.service.result} created = {create.call};",),
            result="ResponseEntity.created(location).body(created)",
            location=Location(path, tuple(map(self._path_value, entity.path))),
        )

    def _path_value(self, part: PathPart) -> str:
        value = f"created.{part.read}"
        if part.binary:
            return f"{self._support['BinaryKeys']}.encode({value})"
        return f"{value}.getLabel()" if part.enum else value
