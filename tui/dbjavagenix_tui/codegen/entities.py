"""One table as an Entity: what each column is for, and which requests the table answers."""

from collections.abc import Collection, Mapping, Sequence

from msgspec import Struct, structs

from dbjavagenix_tui.codegen import keys, naming, row_markers
from dbjavagenix_tui.codegen.columns import Mapped, Warn, map_columns, name_columns
from dbjavagenix_tui.codegen.dtos import DtoMaker, Typed, path_parts
from dbjavagenix_tui.codegen.engines import DIALECTS, Dialect
from dbjavagenix_tui.codegen.escaping import is_plain_text
from dbjavagenix_tui.codegen.flavors import FLAVORS
from dbjavagenix_tui.codegen.java_types import Family
from dbjavagenix_tui.codegen.matching import match_name
from dbjavagenix_tui.codegen.model import (
    Entity,
    Fetched,
    Insertion,
    JavaEnum,
    JavaType,
    Platform,
    Property,
    Skipped,
)
from dbjavagenix_tui.codegen.options import with_needed_layers
from dbjavagenix_tui.codegen.overrides import Overrides, recipe_key
from dbjavagenix_tui.codegen.recipe import Flavor, Layer, Options
from dbjavagenix_tui.codegen.table_names import Registry, TableNames
from dbjavagenix_tui.schema.model import Generation, Schema, Table, TableKind

_NEVER_WRITTEN = (Generation.COMPUTED, Generation.IDENTITY_ALWAYS)
# Sorting by more than this many columns costs much and settles little.
_MAX_ORDER = 16


class Setup(Struct, frozen=True):
    """What holds for all the tables of a run."""

    schema: Schema
    options: Options
    platform: Platform
    overrides: Overrides
    dtos: DtoMaker
    superclass: JavaType | None
    support: Mapping[str, JavaType]

    @property
    def dialect(self) -> Dialect:
        return DIALECTS[self.platform.engine]


class Shape(Struct, frozen=True):
    """A table that can be generated, before its classes have names."""

    table: Table
    flavor: Flavor
    mapped: list[Mapped]
    key: tuple[str, ...]
    settled: dict[str, str]


class _Roles(Struct, frozen=True):
    """The columns with a job of their own, by name."""

    key: tuple[str, ...]
    identity: str | None
    fetched: dict[str, str]
    soft_delete: str | None
    version: str | None
    inherited: frozenset[str] | None
    """None where the entity does not extend the superclass."""


def shape_of(
    setup: Setup, table: Table, established: Collection[str], warn: Warn
) -> Shape | Skipped:
    if not table.name or not is_plain_text(table.id):
        return Skipped(table.id, "its name cannot be written in a source file")
    flavor = setup.options.flavor
    record = FLAVORS[flavor]
    mapped = map_columns(
        setup.schema,
        table,
        setup.overrides.of_columns(table),
        lambda column, value: record.adapt(setup.platform, column, value),
        warn,
    )
    if not mapped:
        return Skipped(table.id, "it has no column that Java can read")
    key = keys.choose_key(table, mapped, setup.overrides.of_table(table).key, warn)
    if record.needs_key and not key:
        fix = f"name one as {recipe_key('table', table.id, 'key')} in the recipe"
        return Skipped(table.id, f"JPA needs a key, and this {table.kind} has none: {fix}")
    columns = [each.column.name for each in mapped]
    if obstacle := record.obstacle(setup.dialect, table.id, columns):
        warn(f"Its SQL is in an XML mapper, as {flavor} cannot {obstacle}.")
        flavor = Flavor.MYBATIS
    if not table.populated:
        warn("This materialized view cannot be listed until it is refreshed.")
    return Shape(table, flavor, mapped, key, name_columns(table, mapped, established))


def entity_of(
    setup: Setup, shape: Shape, names: TableNames, registry: Registry, warn: Warn
) -> Entity:
    table, dialect = shape.table, setup.dialect
    enums = _name_enums(shape, names, registry)
    roles = _roles(setup, shape, warn)
    fields = FLAVORS[shape.flavor].fields(dialect, shape.mapped, shape.key)
    typed = [
        (_property(setup, table, each, field, label, roles), each.value)
        for each, field, label in zip(shape.mapped, fields, _labels(shape.mapped), strict=True)
    ]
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
        order=tuple(each for each, _ in key) or _order_without_key(typed),
        insertion=_insertion(dialect, table, [each for each, _ in typed], roles, warn),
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


def _roles(setup: Setup, shape: Shape, warn: Warn) -> _Roles:
    options, table = setup.options, shape.table
    mapped = {each.column.name: each for each in shape.mapped}
    others = [name for name in mapped if name not in shape.key]
    version = match_name(options.version_column, others) if options.version_column else None
    if version and mapped[version].value.java.name not in row_markers.VERSION_TYPES:
        warn(f"Column {version} is no whole number, so it does not count versions.")
        version = None
    marker = match_name(options.soft_delete_column, others) if options.soft_delete_column else None
    inherited = {match_name(name, mapped) for name in options.superclass_columns}
    # Without a key or RETURNING, the stored row is known only by asking for each default.
    needed = shape.key or ([] if setup.dialect.returning else [n for n in others if n != marker])
    identity, fetched = keys.made_values(setup.dialect, table, [mapped[n].column for n in needed])
    return _Roles(
        shape.key,
        identity,
        fetched,
        marker,
        version if table.kind is TableKind.TABLE else None,
        None if None in inherited else frozenset(filter(None, inherited)),
    )


def _labels(mapped: Sequence[Mapped]) -> list[str]:
    """Drivers find a result's columns regardless of letter case, so "a" and "A" need an alias.

    So does a name with `#{`, which no escape gets through the `<foreach>` of an ORDER BY.
    """
    names = [each.column.name.replace("#{", "{") for each in mapped]
    if len({name.lower() for name in names}) == len(names):
        return names
    taken = naming.Names()
    return [taken.claim(name, "_") for name in names]


def _property(
    setup: Setup, table: Table, each: Mapped, field: str, label: str, roles: _Roles
) -> Property:
    dialect = setup.dialect
    column, name = each.column, each.column.name
    key, fetched = name in roles.key, name in roles.fetched
    managed = name in (roles.soft_delete, roles.version)
    writable = each.value.writable and table.kind is TableKind.TABLE
    made = column.generation in _NEVER_WRITTEN or (
        column.generated and keys.is_numbered(table, column)
    )
    sent = writable and not (made or managed or each.choices.read_only)
    sent = sent and (key or not column.on_update)
    has_default = column.default is not None
    sql = dialect.quote(name)
    return Property(
        column=column,
        name=each.name,
        field=field,
        accessor=naming.accessor_of(field),
        type=each.value.java,
        sql=sql,
        label=label,
        label_sql=sql if label == name else dialect.quote(label),
        as_text=each.value.as_text,
        handler=setup.support["SqlTextTypeHandler"].qualified_name if each.value.as_text else "",
        position=dialect.position,
        compared_as=dialect.compared_as.get(each.value.family, ""),
        key=key,
        secret=each.secret,
        read_only=not sent,
        required=sent and not fetched and (key or not (column.nullable or has_default)),
        inserted=sent or (writable and (fetched or (managed and not made))),
        defaulted=sent and has_default and not (key or fetched),
        updated=sent and not key,
        kept=each.secret or (has_default and not column.nullable),
        inherited=name in (roles.inherited or ()),
        sortable=each.value.sortable and not each.secret and name != roles.soft_delete,
    )


def _insertion(
    dialect: Dialect, table: Table, properties: Sequence[Property], roles: _Roles, warn: Warn
) -> Insertion | None:
    if table.kind is TableKind.VIEW:
        return None
    by_column = {each.column.name: each for each in properties}
    identity = by_column[roles.identity] if roles.identity else None
    for each in (by_column[name] for name in roles.key):
        if not each.inserted and each is not identity:
            warn(f"Rows cannot be created: the key's {each.column.name} is read-only.")
            return None
        if each.required and each.column.default is not None and not each.column.generated:
            warn(f"POST requires {each.name}: the default of this key cannot be read back.")
    # Drivers are told the key's name in a list, unquoted.
    returned = identity and dialect.generated_keys and identity.column.name.isidentifier()
    always = any(each.inserted and not each.defaulted for each in properties)
    return Insertion(
        fetched=tuple(
            Fetched(by_column[name], sql)
            for name, sql in roles.fetched.items()
            if by_column[name].inserted
        ),
        truncated=tuple(keys.truncations(dialect, [by_column[name] for name in roles.key])),
        identity=identity,
        identity_query=dialect.last_identity(identity.column) if identity and not returned else "",
        returning=dialect.returning and not roles.key,
        empty_sql="" if always else dialect.empty_insert,
    )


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


def _order_without_key(typed: Typed) -> tuple[Property, ...]:
    """Some order is needed for pages not to overlap. Long text would overflow MySQL's sort."""
    sortable = [each for each, _ in typed if each.sortable]
    short = [each for each in sortable if (each.column.type.length or 0) <= 1000]
    return tuple(short or sortable[:1])[:_MAX_ORDER]
