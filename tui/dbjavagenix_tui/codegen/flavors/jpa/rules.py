"""The annotations that map an entity for Hibernate, and ways around what it cannot do."""

import re
from collections.abc import Iterator, Mapping

from msgspec import structs

from dbjavagenix_tui.codegen.artifacts import Layer
from dbjavagenix_tui.codegen.engines.dialects import DIALECTS
from dbjavagenix_tui.codegen.flavors.interface import FlavorRules
from dbjavagenix_tui.codegen.flavors.jpa import associations as jpa_associations
from dbjavagenix_tui.codegen.flavors.jpa import auditing as jpa_auditing
from dbjavagenix_tui.codegen.flavors.jpa import project as jpa_project
from dbjavagenix_tui.codegen.flavors.jpa import steps as jpa_steps
from dbjavagenix_tui.codegen.flavors.jpa.names import quoted, table_arguments
from dbjavagenix_tui.codegen.java import types as java_types
from dbjavagenix_tui.codegen.java.escaping import java_string
from dbjavagenix_tui.codegen.java.types import Family, ValueType
from dbjavagenix_tui.codegen.libraries import JPA_STARTERS, Need, coordinates
from dbjavagenix_tui.codegen.model import (
    Entity,
    EntityMapping,
    JavaType,
    Platform,
    Property,
)
from dbjavagenix_tui.project.frameworks import TenancyKind
from dbjavagenix_tui.schema.model import Column, Engine, SqlType, TableKind

# The SQL types that Hibernate's schema validation expects for a Java type without being told.
_EXPECTED = {
    "String": ("varchar",),
    "Integer": ("int", "int4"),
    "Long": ("bigint", "int8"),
    "Boolean": ("bool", "bit", "tinyint"),
    "BigDecimal": ("decimal", "numeric"),
    "Float": ("float4",),
    "Double": ("double", "float8"),
    "LocalDate": ("date",),
    "LocalDateTime": ("datetime", "timestamp"),
    "OffsetDateTime": ("timestamptz",),
    "UUID": ("uuid",),
    "byte[]": ("bytea", "varbinary"),
}

# Before this Boot line, Hibernate passes a LocalDateTime through the JVM's time zone, which moves
# it out of the hour that summer time skips. From it on, it can be told not to.
_BINDS_LOCAL_DATE_TIME = (3, 3)

_INFINITE = {"LocalDate": "LOCAL_DATE", "OffsetDateTime": "OFFSET_DATE_TIME"}
_TIME_TYPES = {"LocalTime": "Local", "OffsetTime": "Offset"}

_PART = re.compile(r'"((?:[^"]|"")*)"|([^."]+)')


def adapt(platform: Platform, column: Column, value: ValueType) -> ValueType:
    postgresql = platform.engine is Engine.POSTGRESQL
    if postgresql and value.family is Family.UUID and column.type.name == "uuid":
        return java_types.UUID
    zoned = _type_code(platform, value.java.name) and platform.boot < _BINDS_LOCAL_DATE_TIME
    # A time would pass through java.sql.Time, which drops its microseconds.
    return structs.replace(value, as_text=True) if zoned or value.family is Family.TIME else value


def _type_code(platform: Platform, java_type: str) -> str:
    """Hibernate's code for handing such a value to the driver as it is, where that matters."""
    # Through java.sql's types, PostgreSQL's infinity would become a date that cannot be stored.
    if platform.engine is Engine.POSTGRESQL and java_type in _INFINITE:
        return _INFINITE[java_type]
    return "LOCAL_DATE_TIME" if java_type == "LocalDateTime" else ""


def annotate(
    entity: EntityMapping, platform: Platform, support: Mapping[str, JavaType]
) -> EntityMapping:
    annotated = tuple(
        structs.replace(each, annotations=tuple(_field(entity, each, platform, support)))
        for each in entity.properties
    )
    insertion = entity.insertion
    if insertion and insertion.identity and _cannot_insert(entity, platform):
        query = DIALECTS[platform.engine].last_identity(insertion.identity.column)
        insertion = structs.replace(insertion, own_statement=True, identity_query=query)
    elif insertion and (
        insertion.returning or (entity.table.diverts_inserts and not insertion.identity)
    ):
        # Hibernate reads back no key but a number, and takes an insert of no row for a failure.
        insertion = structs.replace(insertion, own_statement=True)
    return structs.replace(
        entity,
        insertion=insertion,
        annotations=tuple(_class(entity, platform)),
    ).with_properties(annotated)


def _cannot_insert(entity: EntityMapping, platform: Platform) -> bool:
    """Hibernate reads back only a whole id, and its SQLite dialect on Boot 2 needs some value."""
    old_sqlite = platform.engine is Engine.SQLITE and platform.boot < (3, 0)
    if entity.composite or not old_sqlite:
        return entity.composite
    # With a default to take, Hibernate leaves every null out.
    dynamic = entity.has_defaults
    return not any(each.required if dynamic else each.inserted for each in entity.properties)


def has_times(entity: EntityMapping) -> bool:
    return any(each.type.name in _TIME_TYPES for each in entity.properties)


def _class(entity: EntityMapping, platform: Platform) -> Iterator[str]:
    table = entity.table
    yield "@Entity"
    yield f"@Table({table_arguments(platform, table)})"
    if entity.composite:
        yield f"@IdClass({entity.classes.key}.class)"
    if table.kind is TableKind.VIEW:
        yield "@Immutable"
    if entity.has_defaults:
        yield "@DynamicInsert"
    if entity.can_update:
        yield "@DynamicUpdate"
    if jpa_auditing.audited(entity):
        yield "@EntityListeners(AuditingEntityListener.class)"
    if entity.scope:
        yield from _scope_filter(entity, platform)


def _scope_filter(entity: EntityMapping, platform: Platform) -> Iterator[str]:
    """Unlike a specification, it needs no entity for the tables that the scope comes from."""
    package, name = "@org.hibernate.annotations", f'name = "scopeOf{entity.name}"'
    types = (
        (each.name, f"{each.type}.class" if platform.boot >= (3, 0) else f'"{each.type.lower()}"')
        for each in entity.scope.values
    )
    parameters = [f'{package}.ParamDef(name = "{name}", type = {type})' for name, type in types]
    listed = f"{{{', '.join(parameters)}}}" if parameters[1:] else parameters[0]
    condition = java_string(entity.scope.sql(":{name}", "{alias}."))
    yield f"{package}.FilterDef({name}, parameters = {listed})"
    yield f"{package}.Filter({name}, condition = {condition}, deduceAliasInjectionPoints = false)"


def _field(
    entity: EntityMapping, each: Property, platform: Platform, support: Mapping[str, JavaType]
) -> Iterator[str]:
    is_id = each.key
    counts = entity.version is not None and entity.version.property is each
    marks = entity.soft_delete is not None and entity.soft_delete.property is each
    if is_id:
        yield "@Id"
    if entity.insertion and entity.insertion.identity is each and not entity.composite:
        yield "@GeneratedValue(strategy = GenerationType.IDENTITY)"
    if counts:
        yield "@Version"
    if each.by_framework:
        yield jpa_auditing.annotation(each)
    is_tenant = each.tenant and platform.tenancy and platform.tenancy.kind is TenancyKind.HIBERNATE
    if is_tenant:
        yield "@TenantId"
    yield from _binding(each, platform, support)
    settings = [f"name = {quoted(platform, each.column.name)}"]
    if not (is_id or each.inserted or is_tenant):
        settings.append("insertable = false")
    if not (is_id or each.updated or counts or marks):
        settings.append("updatable = false")
    if definition := _definition(each, platform):
        settings.append(f"columnDefinition = {java_string(definition)}")
    yield f"@Column({', '.join(settings)})"


def _binding(each: Property, platform: Platform, support: Mapping[str, JavaType]) -> Iterator[str]:
    if not each.as_text:
        # Hibernate 5 stores any UUID as bytes.
        binary = "BINARY" if each.as_bytes and platform.boot >= (3, 0) else ""
        if code := binary or _type_code(platform, each.java_type):
            yield f"@JdbcTypeCode(SqlTypes.{code})"
    elif platform.boot < (3, 0):
        # Qualified, since an entity may well be called Type.
        yield f"@org.hibernate.annotations.Type(type = {support['SqlTextUserType']}.NAME)"
    else:
        yield f"@JdbcType({support['SqlTextJdbcType']}.class)"
        if each.type.name in _TIME_TYPES:
            yield f"@JavaType({support['TimeTypes']}.{_TIME_TYPES[each.type.name]}.class)"


def _definition(each: Property, platform: Platform) -> str:
    """The type's name as the driver reports it, where `ddl-auto=validate` would expect another."""
    sql = each.column.type
    if platform.engine is Engine.SQLITE:
        return ""
    expected = _EXPECTED["String"] if each.as_text else _EXPECTED.get(each.type.name, ())
    if sql.name in expected and not (sql.unsigned or sql.domain):
        return ""
    if platform.engine is Engine.H2:
        return sql.raw
    if platform.engine is Engine.MYSQL:
        return _mysql_name(sql, platform.driver == "mariadb")
    return _postgresql_name(each.column)


def _mysql_name(sql: SqlType, mariadb_driver: bool) -> str:
    if (sql.name, sql.length) == ("tinyint", 1) and not sql.unsigned:
        return "boolean" if mariadb_driver else "bit"
    if sql.name == "json":
        return sql.raw  # MariaDB's is a longtext.
    zerofill = mariadb_driver and "zerofill" in sql.raw
    return " ".join([sql.name, *["unsigned"] * sql.unsigned, *["zerofill"] * zerofill])


def _postgresql_name(column: Column) -> str:
    sql = column.type
    named = sql if sql.domain else sql.element or sql
    if named.domain:
        *places, name = (
            marked.replace('""', '"') or bare for marked, bare in _PART.findall(named.domain)
        )
        schema = "".join(places)
    elif named.enum and named.enum.name:
        schema, name = named.enum.schema, named.enum.name
    else:
        serial = column.sequence and column.default and named.name == "int2"
        schema, name = "", "smallserial" if serial else named.name
    name = name if named is sql else f"_{name}"
    return name if schema in ("", "public") else f'"{schema}"."{name}"'


def _shared_classes(entity: Entity, platform: Platform) -> Iterator[str]:
    hibernate_6 = platform.boot >= (3, 0)
    derived = (each.unique and jpa_associations.is_derived(each) for each in entity.dao_queries)
    if Layer.DAO in entity.layers and not all(derived):
        yield "SpecificationBuilder"
    if Layer.SERVICE in entity.layers or entity.nested:
        yield from ("SpecificationBuilder", "EntityQuery", "References")
        if entity.insertion and entity.insertion.own_statement:
            yield "PlainInsert"
        if entity.binds_bytes:
            yield "BinaryUuids"
    if entity.binds_text:
        yield from ("SqlText", "SqlTextJdbcType" if hibernate_6 else "SqlTextUserType")
    if hibernate_6 and has_times(entity):
        yield "TimeTypes"


RULES = FlavorRules(
    library="JPA",
    folders=("jpa",),
    filters={
        "jpa_steps": jpa_steps.steps,
        "is_derived": jpa_associations.is_derived,
        "has_field": jpa_associations.has_field,
    },
    dao_suffix="Repository",
    needs_key=True,
    dao_interfaces_are_mappers=False,
    maps_entities=True,
    flushes=True,
    tenancy=TenancyKind.HIBERNATE,
    inserts_unseen=lambda insertion: insertion.own_statement,
    seen_in=jpa_project.seen_in,
    starter=lambda line: Need("JPA starter", coordinates(JPA_STARTERS[0])),
    driver_needs=jpa_project.driver_needs,
    spring_settings=("jpa:", "  open-in-view: false", "  hibernate:", "    ddl-auto: none"),
    place=jpa_project.place,
    check_scans=jpa_project.check_scans,
    adapt=adapt,
    fields=lambda columns, key: [each.name for each in columns],
    annotate=annotate,
    joins=jpa_associations.joins,
    sets_reference=jpa_associations.sets_reference,
    keeper=jpa_associations.keeper,
    associations=jpa_associations.fields,
    maps_superclass=lambda base: "MappedSuperclass" in base.annotations,
    filled_on=jpa_auditing.filled_on,
    fills=jpa_auditing.fills,
    warnings=jpa_auditing.warnings,
    shared_classes=_shared_classes,
)
