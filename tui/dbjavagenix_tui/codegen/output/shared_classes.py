"""Which of the shared classes the tables need."""

from collections.abc import Iterable, Iterator

from dbjavagenix_tui.codegen.api.json_names import NAMINGS
from dbjavagenix_tui.codegen.artifacts import Layer
from dbjavagenix_tui.codegen.flavors.registry import FLAVORS
from dbjavagenix_tui.codegen.model import Context, Entity, Operation, Platform
from dbjavagenix_tui.codegen.model.features import ENUMS
from dbjavagenix_tui.codegen.recipe.model import Options, SetBy

BEANS = frozenset(
    (
        "CrudExceptionHandler",
        "CurrentCaller",
        "DaoScanConfiguration",
        "JsonNamesConfiguration",
        "LabeledEnumConfiguration",
        "PatchDocumentation",
        "QuotedNamesStrategy",
        "UuidTypeHandler",
    )
)
WEB = frozenset(
    (
        "BatchValidator",
        "BinaryKeys",
        "CrudApi",
        "CrudExceptionHandler",
        "JsonNamesConfiguration",
        "LabeledEnumConfiguration",
        "PatchDocumentation",
        "QueryFilters",
    )
)
"""Those that only controllers use, and that go into their module."""
OF_TESTS = ("CrudApiTest", "CrudSample")
# The shared classes that others need. Each entry stands before those of what it needs.
_NEEDS = {
    "CurrentCaller": ("ForbiddenException",),
    "ForbiddenException": ("InvalidValueException",),
    "CrudExceptionHandler": ("FailedFields",),
    "NestedRows": ("FailedFields", "ConflictException"),
    "FailedFields": ("StrictBody",),
    "RowReference": ("Lossless",),
    "StaleVersionException": ("InvalidValueException",),
    "References": ("ConflictException",),
    "PageQuery": ("InvalidValueException",),
    "ConflictException": ("InvalidValueException",),
    "JsonMergePatch": ("InvalidValueException",),
    "StrictBody": ("InvalidValueException",),
}
_VALUE_CLASSES = {SetBy.USER: "Principals", SetBy.SNOWFLAKE: "SnowflakeIds"}


def needed_support(
    context: Context, entities: Iterable[Entity] | None = None
) -> Iterator[tuple[str, bool]]:
    """Each class's usual name, and whether it is a bean: for those entities, or for all."""
    needed: set[str] = set()
    for entity in context.entities if entities is None else entities:
        needed.update(
            _needed_by(context.groups.get(entity.group, context).options, context.platform, entity)
        )
    for name, others in _NEEDS.items():
        needed.update(others if name in needed else ())
    if context.platform.json.naming in NAMINGS and needed & {"JsonMergePatch", "StrictBody"}:
        needed.add("JsonNames")
    if "SqlText" in needed and ENUMS in context.features:
        needed.add("LabeledEnum")
    if context.placement.mapper_scan:
        needed.add("DaoScanConfiguration")
    if context.placement.naming_strategy:
        needed.add("QuotedNamesStrategy")
    return ((name, name in BEANS) for name in sorted(needed))


def _needed_by(options: Options, platform: Platform, entity: Entity) -> Iterator[str]:
    yield from FLAVORS[entity.flavor].shared_classes(entity, platform)
    if entity.enums:
        yield "LabeledEnum"
    if Layer.DTO in entity.layers and entity.checks_on_update:
        yield "OnUpdate"
    if Layer.DTO in entity.layers:
        yield from _of_api(options, entity)
    renames = platform.json.naming in NAMINGS
    if Layer.SERVICE in entity.layers or entity.nested:
        yield from ["JsonNames"] * renames
        sources = {each.server.set_by for each in entity.set_by_service if each.server}
        yield from (name for source, name in _VALUE_CLASSES.items() if source in sources)
        yield from ("PageQuery", "PageResult", "SortOrder")
        yield from ("InvalidValueException", *["RowNotFoundException"] * (not options.not_found))
        yield from _of_access(options, entity)
        if entity.version:
            yield "StaleVersionException"
    if entity.test:
        yield from OF_TESTS
    if Layer.CONTROLLER in entity.layers:
        if options.endpoints.list.filter == "query":
            yield from ("QueryFilters", *["JsonNamesConfiguration"] * renames)
        if options.error_handler:
            yield from ("CrudApi", "CrudExceptionHandler", "RowNotFoundException")
        if entity.enums:
            yield "LabeledEnumConfiguration"
        if any(part.binary for part in entity.path):
            yield "BinaryKeys"


def _of_access(options: Options, entity: Entity) -> Iterator[str]:
    if entity.asks_caller or (entity.granting and "currentCaller" in options.may_grant):
        yield "CurrentCaller"
    if entity.granting:
        yield "ForbiddenException"
    if entity.scoped_keys or entity.scoped_cascades:
        yield from ("ConflictException", "RowKeys")


def _of_api(options: Options, entity: Entity) -> Iterator[str]:
    related = entity.related
    dtos = (entity.request, entity.response) if entity.takes_requests else (entity.response,)
    annotations = " ".join(a for dto in dtos for each in dto.members for a in each.annotations)
    exposed = {each.operation for each in entity.endpoints if entity.route}
    uses = {
        **dict.fromkeys(("StrictBody", "OnCreate"), entity.takes_requests),
        **dict.fromkeys(("RowReference", "RowKeys", "ConflictException"), bool(related.relations)),
        "JsonMergePatch": entity.patches,
        "PatchDocumentation": options.openapi and Operation.PATCH in exposed,
        "BatchValidator": Operation.CREATE_MANY in exposed,
        "RowTrees": related.tree is not None,
        "NestedRows": bool(related.lists) or entity.has(Operation.CREATE_MANY),
        "Lossless": True,
        **{name: name in annotations for name in ("EmbeddedJson", "FailedFields", "OneOfNumbers")},
    }
    return (name for name, used in uses.items() if used)
