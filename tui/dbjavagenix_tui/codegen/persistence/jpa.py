"""The annotations that map an entity for Hibernate, and ways around what it cannot do."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import structs

from dbjavagenix_tui.codegen import java_types, naming
from dbjavagenix_tui.codegen.engines import DIALECTS
from dbjavagenix_tui.codegen.escaping import java_string
from dbjavagenix_tui.codegen.java_types import Family, ValueType
from dbjavagenix_tui.codegen.model import Entity, JavaType, Platform, Property, Relation
from dbjavagenix_tui.codegen.recipe import Layer
from dbjavagenix_tui.schema.model import Column, Engine, ForeignKey, TableKind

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
    "LocalTime": ("time",),
    "LocalDateTime": ("datetime", "timestamp"),
    "OffsetDateTime": ("timestamptz",),
    "UUID": ("uuid",),
    "byte[]": ("bytea", "varbinary"),
}


def adapt(platform: Platform, column: Column, value: ValueType) -> ValueType:
    postgresql = platform.engine is Engine.POSTGRESQL
    if postgresql and value.family is Family.UUID and column.type.name == "uuid":
        return java_types.UUID
    if platform.boot < (3, 0):
        return java_types.READ_ONLY_TEXT if postgresql and value.as_text else value
    # Hibernate would pass a time through java.sql.Time, which drops its microseconds.
    return structs.replace(value, as_text=True) if value.family is Family.TIME else value


def annotate(entity: Entity, platform: Platform, support: Mapping[str, JavaType]) -> Entity:
    identity = entity.insertion.identity if entity.insertion else None
    # Hibernate reads a number back only for an id of one column.
    ids = (identity,) if identity else entity.key
    annotated = [
        structs.replace(each, annotations=tuple(_field(entity, each, ids, platform, support)))
        for each in entity.properties
    ]
    annotations = tuple(_class(entity, ids, platform))
    return structs.replace(
        entity, properties=tuple(annotated), library_id=ids, annotations=annotations
    )


def _quoted(platform: Platform, name: str) -> str:
    """Hibernate swaps the outer quotes for the database's own, and escapes nothing between them."""
    mark = DIALECTS[platform.engine].quotes[0]
    return java_string(f'"{name.replace(mark, mark * 2)}"')


def _class(entity: Entity, ids: Sequence[Property], platform: Platform) -> Iterator[str]:
    table = entity.table
    yield "@Entity"
    place = "catalog" if platform.engine is Engine.MYSQL else "schema"
    schema = "" if table.id == table.name else f", {place} = {_quoted(platform, table.schema)}"
    yield f"@Table(name = {_quoted(platform, table.name)}{schema})"
    if len(ids) > 1:
        yield f"@IdClass({entity.classes.key}.class)"
    if table.kind is TableKind.VIEW:
        yield "@Immutable"
    if any(each.defaulted for each in entity.properties):
        yield "@DynamicInsert"


def _field(
    entity: Entity,
    each: Property,
    ids: Sequence[Property],
    platform: Platform,
    support: Mapping[str, JavaType],
) -> Iterator[str]:
    is_id = any(each is part for part in ids)
    counts = entity.version is not None and entity.version.property is each
    marks = entity.soft_delete is not None and entity.soft_delete.property is each
    if is_id:
        yield "@Id"
    if entity.insertion and entity.insertion.identity is each:
        yield "@GeneratedValue(strategy = GenerationType.IDENTITY)"
    if counts:
        yield "@Version"
    if each.as_text and platform.boot >= (3, 0):
        yield f"@JdbcType({support['SqlTextJdbcType']}.class)"
    settings = [f"name = {_quoted(platform, each.column.name)}"]
    if not is_id and not each.inserted:
        settings.append("insertable = false")
    if not (is_id or each.updated or counts or marks):
        settings.append("updatable = false")
    if definition := _definition(each, platform):
        settings.append(f"columnDefinition = {java_string(definition)}")
    yield f"@Column({', '.join(settings)})"


def _definition(each: Property, platform: Platform) -> str:
    """The type's name as the driver reports it, where `ddl-auto=validate` would expect another."""
    sql = each.column.type
    if platform.engine is Engine.SQLITE:
        return ""
    if sql.name in _EXPECTED.get(each.type.name, ()) and not (sql.unsigned or sql.domain):
        return ""
    if platform.engine is Engine.MYSQL:
        return f"{sql.name} unsigned" if sql.unsigned else sql.name
    named = sql.element or sql
    name = named.domain or (named.enum.name if named.enum else named.name)
    return sql.domain or (f"_{name}" if sql.element else name)


def with_relations(entities: Sequence[Entity], platform: Platform) -> list[Entity]:
    """A lazy, read-only `@ManyToOne` for each foreign key to the id of another entity."""
    by_table = {entity.table.id: entity for entity in entities if Layer.ENTITY in entity.layers}
    related = []
    for entity in entities:
        taken = naming.Names(each.field for each in entity.properties)
        columns = {each.column.name for each in entity.properties}
        relations = [
            _relation(key, target, taken, platform)
            for key in entity.table.foreign_keys
            if (target := by_table.get(key.target))
            and columns.issuperset(key.columns)
            and set(key.target_columns) == {each.column.name for each in target.library_id}
        ]
        related.append(structs.replace(entity, relations=tuple(relations)))
    return related


def _relation(key: ForeignKey, target: Entity, taken: naming.Names, platform: Platform) -> Relation:
    words = naming.words_of(key.columns[0])
    words = words[:-1] if words[-1:] == ("id",) else words
    usual = naming.property_name(" ".join(words) if words and not key.columns[1:] else target.label)
    name = taken.claim(naming.numbered(f"{usual}Ref" if usual in taken else usual))
    joins = [
        f"@JoinColumn(name = {_quoted(platform, own)}, "
        + (f"referencedColumnName = {_quoted(platform, other)}, " if key.columns[1:] else "")
        + "insertable = false, updatable = false)"
        for own, other in zip(key.columns, key.target_columns, strict=True)
    ]
    annotations = ("@ManyToOne(fetch = FetchType.LAZY)", *joins)
    return Relation(name, naming.accessor_of(name), target.classes.entity, annotations)
