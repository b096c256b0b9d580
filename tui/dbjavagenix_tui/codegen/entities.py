"""One table as an Entity: its classes, its DTOs and the requests that it answers."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec import structs

from dbjavagenix_tui.codegen.api import members
from dbjavagenix_tui.codegen.api.dtos import path_parts
from dbjavagenix_tui.codegen.api.endpoints import with_endpoints
from dbjavagenix_tui.codegen.api.parameters import key_place
from dbjavagenix_tui.codegen.artifacts import WEB_LAYERS, Layer
from dbjavagenix_tui.codegen.flavors.registry import FLAVORS
from dbjavagenix_tui.codegen.java import naming
from dbjavagenix_tui.codegen.java.types import Family
from dbjavagenix_tui.codegen.mapping import row_markers
from dbjavagenix_tui.codegen.mapping.columns import MAX_CONSTANTS, Warn
from dbjavagenix_tui.codegen.mapping.insertion import insertion_of
from dbjavagenix_tui.codegen.mapping.keys import is_unique
from dbjavagenix_tui.codegen.mapping.matching import match_name
from dbjavagenix_tui.codegen.mapping.properties import (
    properties_of,
)
from dbjavagenix_tui.codegen.mapping.special_columns import special_columns_of
from dbjavagenix_tui.codegen.mapping.table_names import Registry, TableNames
from dbjavagenix_tui.codegen.mapping.tables import MappedTable, Setup
from dbjavagenix_tui.codegen.model import (
    Entity,
    EntityMapping,
    JavaEnum,
    JavaType,
    Keeper,
    Operation,
    Part,
    Place,
    Property,
    Related,
)
from dbjavagenix_tui.codegen.model.related import NOT_RELATED
from dbjavagenix_tui.codegen.model.scope import Scope, ScopedKey, ScopeKind
from dbjavagenix_tui.codegen.options import with_needed_layers
from dbjavagenix_tui.codegen.recipe.file import recipe_key
from dbjavagenix_tui.codegen.recipe.validation import bad_recipe
from dbjavagenix_tui.codegen.relations.finders import finders_of
from dbjavagenix_tui.schema.model import TableKind

# Without a key, pages are kept from overlapping by sorting on this many columns.
_MAX_ORDER = 16


def mapping_of(
    setup: Setup,
    mapped: MappedTable,
    names: TableNames,
    enums: Mapping[str, JavaEnum],
    warn: Warn,
) -> EntityMapping:
    mapping = _mapping(setup, mapped, names, enums, warn)
    rules = FLAVORS[mapped.flavor]
    mapping = rules.annotate(mapping, setup.platform, setup.support)
    unseen = mapping.tenant and mapping.insertion and rules.inserts_unseen(mapping.insertion)
    if unseen and not mapped.sets_tenant:
        return mapping_of(setup, structs.replace(mapped, sets_tenant=True), names, enums, warn)
    for warning in (*rules.warnings(mapping, setup.platform), *_warnings(mapping)):
        warn(warning)
    return mapping


def _warnings(entity: EntityMapping) -> Iterator[str]:
    names = (each.column.name for each in entity.properties)
    if entity.label_column and not match_name(entity.label_column, names):
        yield f"The recipe's {recipe_key('table', entity.table.id, 'label')} matches nothing."


def _mapping(
    setup: Setup, mapped: MappedTable, names: TableNames, enums: Mapping[str, JavaEnum], warn: Warn
) -> EntityMapping:
    table, dialect = mapped.table, setup.dialect
    special = special_columns_of(setup, mapped, warn)
    properties = tuple(each for each, _ in properties_of(setup, mapped, special))
    by_column = {each.column.name: each for each in properties}
    key, soft_delete = tuple(by_column[name] for name in mapped.key), None
    if marker := next((m for m in mapped.columns if m.column.name == special.soft_delete), None):
        name = marker.column.name
        soft_delete = row_markers.soft_delete(
            dialect,
            setup.options,
            table,
            marker,
            by_column[name],
            enums.get(name),
            key,
            special.marks,
        )
    own = setup.overrides.of_table(table)
    changeable = table.kind is TableKind.TABLE and bool(mapped.key)

    def mapped_only(keys: Iterable[ScopedKey]) -> tuple[ScopedKey, ...]:
        return tuple(each for each in keys if by_column.keys() >= {*each.columns})

    return EntityMapping(
        table=table,
        flavor=mapped.flavor,
        layers=_layers(setup, mapped, properties, warn),
        classes=names.classes,
        label=" ".join(names.words),
        plural_label=" ".join(naming.plural(names.words)),
        sql=dialect.table_sql(table),
        properties=properties,
        key=key,
        insertion=insertion_of(dialect, table, properties, special, warn),
        can_update=changeable and any(each.updated and not each.read_only for each in properties),
        can_delete=changeable,
        soft_delete=soft_delete,
        version=row_markers.version(by_column[special.version]) if special.version else None,
        superclass=mapped.superclass,
        enums=tuple(dict.fromkeys(enums.values())),
        datasource=_datasource(setup, mapped, warn),
        group=setup.group,
        wanted=setup.options.operations if own.operations is None else own.operations,
        label_column=own.label or "",
        scope=_scope(setup, mapped),
        scoped_keys=mapped_only(setup.scopes.keys_of(table)),
        scoped_cascades=() if soft_delete else mapped_only(setup.scopes.cascades_from(table)),
    )


def _scope(setup: Setup, mapped: MappedTable) -> Scope:
    every = setup.scopes.of(mapped.table).conditions
    by_library = ScopeKind.TENANT if mapped.tenant else None
    scope = Scope(tuple(each for each in every if each.kind is not by_library))
    table, key = mapped.table, {setup.dialect.identifier(each) for each in mapped.key}
    is_safe = is_unique(table, mapped.key) or all(key >= {*e.columns} for e in scope.conditions)
    if key and table.kind is TableKind.TABLE and not is_safe:
        problem = "is not unique, so a write could reach the rows of other tenants or owners"
        fix = f"Add {', '.join(each.columns_sql() for each in scope.conditions)} to it."
        raise bad_recipe(recipe_key("table", table.id, "key"), problem, fix)
    return scope


def _datasource(setup: Setup, mapped: MappedTable, warn: Warn) -> str:
    name = setup.datasource_of(mapped.table)
    if name and name not in setup.dynamic_datasources:
        warn(
            f"It is in the datasource {name}, but its code runs on the primary one "
            "unless the project routes it. With dynamic-datasource it would get @DS."
        )
        return ""
    return name


def with_api(
    setup: Setup,
    mapped: MappedTable,
    mapping: EntityMapping,
    names: TableNames,
    related: Related = NOT_RELATED,
) -> Entity:
    typed = list(zip(mapping.properties, (each.value for each in mapped.columns), strict=True))
    table, classes, support = mapping.table, mapping.classes, setup.support
    if nested := _is_nested(setup, mapping, related):
        mapping = structs.replace(mapping, layers=_nested_layers(mapping, related))
    if nested and Layer.DTO not in mapping.layers:
        kept = (each.lookup for each in related.parts if each.keeper is Keeper.SERVICE)
        related = structs.replace(related, guards=(), lookups=tuple(filter(None, kept)))
    keys = (*(each.key for each in related.lookups), *(each.key for each in related.parts))
    large = frozenset(own.name for key in keys for own, other in key.pairs if other.made_large)
    dtos = structs.replace(setup.dtos, large_ids=large)
    version = mapping.version.property if mapping.version and mapping.can_update else None
    marker = mapping.soft_delete.property if mapping.soft_delete else None
    response = dtos.response(
        classes.response, table, typed, members.shown(mapping, related, support)
    )
    filtered = [(each, value) for each, value in typed if each is not marker and not each.tenant]
    query = dtos.filter(classes.filter, table, filtered, [*members.filters(mapping, related)])
    keyed = mapping.can_update and key_place(Operation.UPDATE, setup.options) is Place.BODY
    lists = list(members.sent(related, setup.options, support))
    request, entry = dtos.request(classes.request, table, typed, version, keyed, lists), None
    for part in (each for each in related.parts if each.writable and not each.lookup):
        entry = dtos.entry(part.sent_type, table, typed, version, part.key.columns, lists)
    request = members.strict(request, mapping, related, setup.platform, support)
    entry = entry and members.strict(entry, mapping, related, setup.platform, support)
    entity = Entity(
        **structs.asdict(mapping),
        associations=tuple(FLAVORS[mapping.flavor].associations(mapping, related, setup.platform)),
        route=names.route if Layer.CONTROLLER in mapping.layers else None,
        request=request,
        response=response,
        filter=query,
        filters_like_headers=dtos.is_like_headers(query),
        path=path_parts(
            [pair for key in mapping.key for pair in typed if pair[0] is key], response
        ),
        order=mapping.key or tuple(mapping.sortable[:_MAX_ORDER]),
        feature=names.placeholders["feature"].text if names.placeholders else "",
        keyed_request=keyed,
        related=related,
        nested=nested,
        entry=entry,
        finders=finders_of(mapping),
        searched=tuple(mapping.texts),
    )
    return with_endpoints(entity, setup.options, setup.platform, support, names.placeholders)


def _is_nested(setup: Setup, entity: EntityMapping, related: Related) -> bool:
    """Endpoints of its own would go around its owner's rules, so the recipe must ask for them."""
    own = setup.overrides.of_table(entity.table)
    if not related.parts or Layer.SERVICE not in entity.layers:
        return bool(related.parts)
    asked = own.layers is not None or own.operations is not None
    return not asked and any(_is_served(each) for each in related.parts)


def _is_served(part: Part) -> bool:
    """Whether a client can change the list through its owner."""
    owner = part.key.target
    changes = owner.can_update and {Operation.UPDATE, Operation.PATCH} & {*owner.wanted}
    return part.writable and bool(changes)


def _nested_layers(entity: EntityMapping, related: Related) -> tuple[Layer, ...]:
    gone = {Layer.SERVICE, *WEB_LAYERS}
    if all(each.lookup for each in related.parts):
        gone |= {Layer.DTO} if FLAVORS[entity.flavor].xml else {Layer.DTO, Layer.MAPPER}
    return tuple(layer for layer in entity.layers if layer not in gone)


def name_enums(mapped: MappedTable, names: TableNames, registry: Registry) -> dict[str, JavaEnum]:
    """Gives the enum columns their classes, in place, and returns those by column."""
    enums = {}
    for each in mapped.columns:
        sql = each.column.type.element or each.column.type
        is_enum = each.value.family in (Family.ENUM, Family.ARRAY)
        if is_enum and sql.enum and len(sql.enum.labels) <= MAX_CONSTANTS:
            enum = enums[each.column.name] = registry.enum_of(
                mapped.table, names, each.column, sql.enum
            )
            array = each.value.family is Family.ARRAY
            java = JavaType(f"{enum.type}[]") if array else enum.type
            each.value = structs.replace(each.value, java=java)
    return enums


def _layers(
    setup: Setup, mapped: MappedTable, properties: Sequence[Property], warn: Warn
) -> tuple[Layer, ...]:
    chosen = setup.overrides.of_table(mapped.table).layers
    layers = with_needed_layers(setup.options.layers if chosen is None else chosen, mapped.flavor)
    secret_key = next((each for each in properties if each.key and each.secret), None)
    if Layer.CONTROLLER not in layers:
        return layers
    if all(each.secret for each in properties):
        warn("It gets no controller, as all its columns are secrets.")
    elif secret_key and chosen is None:
        warn(
            f"It gets no controller, as its key {secret_key.column.name} is a secret and would "
            "stand in URLs. Mark that column as no secret, or give the table its layers."
        )
    else:
        return layers
    return tuple(layer for layer in layers if layer not in WEB_LAYERS)
