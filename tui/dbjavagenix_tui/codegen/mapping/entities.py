"""One table as an Entity: its classes, its DTOs and the requests that it answers."""

from msgspec import structs

from dbjavagenix_tui.codegen.api.dtos import Typed, path_parts
from dbjavagenix_tui.codegen.flavors.registry import FLAVORS
from dbjavagenix_tui.codegen.java import naming
from dbjavagenix_tui.codegen.java.types import Family
from dbjavagenix_tui.codegen.mapping import row_markers
from dbjavagenix_tui.codegen.mapping.columns import Warn
from dbjavagenix_tui.codegen.mapping.properties import insertion_of, properties_of, roles_of
from dbjavagenix_tui.codegen.mapping.table_names import Registry, TableNames
from dbjavagenix_tui.codegen.mapping.tables import Setup, Shape
from dbjavagenix_tui.codegen.model import Entity, JavaEnum, JavaType
from dbjavagenix_tui.codegen.recipe.model import Layer
from dbjavagenix_tui.codegen.recipe.validation import with_needed_layers
from dbjavagenix_tui.schema.model import TableKind

# Without a key, pages are kept from overlapping by sorting on this many columns.
_MAX_ORDER = 16


def entity_of(
    setup: Setup, shape: Shape, names: TableNames, registry: Registry, warn: Warn
) -> Entity:
    table, dialect = shape.table, setup.dialect
    enums = _name_enums(shape, names, registry)
    roles = roles_of(setup, shape, warn)
    typed = properties_of(setup, shape, roles)
    by_column = {each.column.name: (each, value) for each, value in typed}
    key = [by_column[name] for name in shape.key]
    version = row_markers.version(by_column[roles.version][0]) if roles.version else None
    soft_delete = None
    if marker := next((m for m in shape.mapped if m.column.name == roles.soft_delete), None):
        name = marker.column.name
        soft_delete = row_markers.soft_delete(
            dialect, setup.options, table, marker, by_column[name][0], enums.get(name)
        )
    classes, dtos = names.classes, setup.dtos
    response = dtos.response(classes.response, table, typed)
    layers = _layers(setup, shape, typed, warn)
    changeable = table.kind is TableKind.TABLE and bool(key)
    can_update = changeable and any(each.updated for each, _ in typed)
    filtered = [pair for pair in typed if pair[0].column.name != roles.soft_delete]
    filter_dto = dtos.filter(classes.filter, table, filtered)
    sortable = [each for each, _ in typed if each.sortable]
    words = naming.words_of(names.stem) or ("row",)
    entity = Entity(
        table=table,
        flavor=shape.flavor,
        layers=layers,
        classes=classes,
        label=" ".join(words),
        plural_label=" ".join(naming.plural(words)),
        route=names.route if Layer.CONTROLLER in layers else None,
        sql=dialect.table_sql(table),
        properties=tuple(each for each, _ in typed),
        key=tuple(each for each, _ in key),
        request=dtos.request(
            classes.request, table, typed, version.property if version and can_update else None
        ),
        response=response,
        filter=filter_dto,
        filters_like_headers=dtos.is_like_headers(filter_dto),
        path=path_parts(key, response),
        order=tuple(each for each, _ in key) or tuple(sortable[:_MAX_ORDER]),
        insertion=insertion_of(dialect, table, [each for each, _ in typed], roles, warn),
        can_update=can_update,
        can_delete=changeable,
        soft_delete=soft_delete,
        version=version,
        superclass=None if roles.inherited is None else setup.superclass,
        enums=tuple(dict.fromkeys(enums.values())),
    )
    return FLAVORS[shape.flavor].annotate(entity, setup.platform, setup.support)


def _name_enums(shape: Shape, names: TableNames, registry: Registry) -> dict[str, JavaEnum]:
    """Gives the enum columns their classes, in place, and returns those by column."""
    enums = {}
    for each in shape.mapped:
        sql = each.column.type.element or each.column.type
        if sql.enum and each.value.family in (Family.ENUM, Family.ARRAY):
            enum = enums[each.column.name] = registry.enum_of(
                shape.table, names, each.column, sql.enum
            )
            array = each.value.family is Family.ARRAY
            java = JavaType(f"{enum.type}[]") if array else enum.type
            each.value = structs.replace(each.value, java=java)
    return enums


def _layers(setup: Setup, shape: Shape, typed: Typed, warn: Warn) -> tuple[Layer, ...]:
    chosen = setup.overrides.of_table(shape.table).layers
    layers = with_needed_layers(setup.options.layers if chosen is None else chosen, shape.flavor)
    secret_key = next((each for each, _ in typed if each.key and each.secret), None)
    if Layer.CONTROLLER not in layers:
        return layers
    if all(each.secret for each, _ in typed):
        warn("It gets no controller, as all its columns are secrets.")
    elif secret_key and chosen is None:
        warn(
            f"It gets no controller, as its key {secret_key.column.name} is a secret and would "
            "stand in URLs. Mark that column as no secret, or give the table its layers."
        )
    else:
        return layers
    return tuple(layer for layer in layers if layer is not Layer.CONTROLLER)
