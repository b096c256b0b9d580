"""The annotations that map an entity for MyBatis-Plus, and ways around what it cannot do."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence

from msgspec import structs

from dbjavagenix_tui.codegen import libraries
from dbjavagenix_tui.codegen.artifacts import Layer
from dbjavagenix_tui.codegen.engines.dialect import Dialect
from dbjavagenix_tui.codegen.engines.dialects import DIALECTS
from dbjavagenix_tui.codegen.flavors.interface import NamedColumn
from dbjavagenix_tui.codegen.flavors.mybatis import rules as mybatis
from dbjavagenix_tui.codegen.flavors.mybatis.rules import fields_avoiding
from dbjavagenix_tui.codegen.flavors.mybatis.sql import OGNL_WORDS, bind, new_value
from dbjavagenix_tui.codegen.flavors.mybatis_plus import settings, wrappers
from dbjavagenix_tui.codegen.java.escaping import java_string
from dbjavagenix_tui.codegen.libraries import Need, coordinates, used_library
from dbjavagenix_tui.codegen.model import (
    Association,
    Entity,
    EntityMapping,
    Insertion,
    JavaType,
    Lookup,
    Platform,
    Property,
    Related,
)
from dbjavagenix_tui.findings import Finding, Severity
from dbjavagenix_tui.project.model import Dependency
from dbjavagenix_tui.schema.model import Column

_USUAL = ("", "DEFAULT", "NOT_NULL")
# It pastes names unescaped into XML scripts and into format strings.
_SCRIPT_SYNTAX = re.compile(r"[<>&{}%\\\n\t]")


def obstacle(dialect: Dialect, table: str, columns: Sequence[str]) -> str | None:
    """What MyBatis-Plus cannot do with a table. It takes names in any letter case for the same."""
    if len(columns) > wrappers.MAX_REFERENCES:
        return f"take more than {wrappers.MAX_REFERENCES} columns"
    if _SCRIPT_SYNTAX.search(table):
        return f"write the name {table}"
    seen = set()
    for name in columns:
        if _SCRIPT_SYNTAX.search(name) or dialect.quote(name)[1:-1] != name or name.lower() in seen:
            return f"write the name {name}"
        seen.add(name.lower())
    return None


def uncleared(entity: Entity, platform: Platform | None = None) -> list[Property]:
    """Inherited properties that only a second update can clear, as the first skips their nulls."""
    skips_empty = platform is not None and platform.plus.update_strategy == "NOT_EMPTY"
    return [
        each
        for each in entity.updated
        if each.inherited and not each.read_only
        if (each.column.nullable and (entity.patches or not each.kept))
        or (skips_empty and each.java_type == "String")
    ]


def _can_be_table_id(column: Column, java: JavaType, as_text: bool, as_bytes: bool) -> bool:
    """`@TableId` names no type handler, and its column is handed to the driver unquoted."""
    plain = java.name == "UUID" or not (as_text or java.name == "byte[]")
    return plain and not as_bytes and column.name.isidentifier()


def fields(mapped: Sequence[NamedColumn], key: Sequence[str]) -> list[str]:
    """Without a `@TableId` a field named `id` is taken for the key, so none may have that name."""
    told = len(key) == 1 and any(
        _can_be_table_id(each.column, each.value.java, each.value.as_text, each.value.as_bytes)
        for each in mapped
        if each.column.name == key[0]
    )
    return fields_avoiding(mapped, OGNL_WORDS if told else OGNL_WORDS | {"id"})


def annotate(
    entity: EntityMapping, platform: Platform, support: Mapping[str, JavaType]
) -> EntityMapping:
    only = entity.key[0] if len(entity.key) == 1 else None
    table_id = (
        only
        if only and _can_be_table_id(only.column, only.type, only.as_text, only.as_bytes)
        else None
    )
    insertion = entity.insertion and _insertion(entity.insertion, platform, table_id)
    # An insert of no columns is a syntax error, so one is always written.
    anchors = [each for each in entity.properties if each.inserted and not each.defaulted]
    anchor = anchors[0] if anchors and all(each.column.nullable for each in anchors) else None
    annotated = [
        structs.replace(
            each,
            annotations=_table_id(each, insertion, platform)
            if each is table_id
            else _table_field(entity, each, each is anchor, platform),
        )
        for each in entity.properties
    ]
    return structs.replace(
        entity,
        insertion=insertion,
        library_id=(table_id,) if table_id else (),
        annotations=(_table_name(entity, platform),),
    ).with_properties(annotated)


def _table_name(entity: EntityMapping, platform: Platform) -> str:
    """A global schema would be put before any name that does not state its own."""
    table, dialect = entity.table, DIALECTS[platform.engine]
    name = f"value = {java_string(entity.sql)}"
    if platform.plus.schema:
        schema, bare = (
            java_string(dialect.identifier(n, True)) for n in (table.schema, table.name)
        )
        name = f"schema = {schema}, value = {bare}"
    return f"@TableName({name}, autoResultMap = true)"


def _assigns_key(platform: Platform, key: NamedColumn, wanted: str | None) -> bool:
    value = key.value
    told = _can_be_table_id(key.column, value.java, value.as_text, value.as_bytes)
    return told and bool(
        settings.id_type(platform, value.java.name, key.column.type.length, wanted)
    )


def _insertion(insertion: Insertion, platform: Platform, table_id: Property | None) -> Insertion:
    identity, own = insertion.identity, insertion.returning or bool(insertion.empty_sql)
    if identity and identity is not table_id:
        query = DIALECTS[platform.engine].last_identity(identity.column)
        insertion, own = structs.replace(insertion, identity_query=query), own or not query
    return structs.replace(insertion, own_statement=own)


def _table_id(key: Property, insertion: Insertion | None, platform: Platform) -> tuple[str, ...]:
    returned = insertion and insertion.identity and not insertion.identity_query
    kind = "AUTO" if returned else "INPUT"
    if key.assigned:
        wanted = key.server.set_by if key.server else None
        kind = settings.id_type(platform, key.java_type, key.column.type.length, wanted)
    return (f"@TableId(value = {java_string(key.sql)}, type = IdType.{kind})",)


def _table_field(
    entity: EntityMapping, each: Property, anchor: bool, platform: Platform
) -> tuple[str, ...]:
    """States the strategies that the REST contract rests on: a project may change the defaults."""
    marks = entity.soft_delete and entity.soft_delete.property is each
    marker = entity.soft_delete if marks else None
    stated = [f"typeHandler = {each.handler.rpartition('.')[2]}.class"] if each.handler else []
    always = "IGNORED" if () < platform.plus_version < (3, 5, 4) else "ALWAYS"
    fill = settings.fill_of(each, platform) if each.by_framework else ""
    if entity.insertion and "INSERT" not in fill:
        usual = "" if platform.plus.insert_strategy in _USUAL else "NOT_NULL"
        strategy = always if anchor and not fill else "NOT_NULL" if each.defaulted else usual
        strategy = strategy if each.inserted else "NEVER"
        stated += [f"insertStrategy = FieldStrategy.{strategy}"] * bool(strategy)
    version = entity.version if entity.version and entity.version.property is each else None
    by_plugin = version and platform.plus.optimistic_locker and not each.column.nullable
    if version and not by_plugin:
        stated += [f'update = "{version.or_zero("%s")} + 1"']
        stated += [f"updateStrategy = FieldStrategy.{always}"]
    elif entity.can_update and not (marker or version) and "UPDATE" not in fill:
        usual = "" if platform.plus.update_strategy in _USUAL else "NOT_NULL"
        strategy = "NEVER" if not each.updated else always if each.column.nullable else usual
        stated += [f"updateStrategy = FieldStrategy.{strategy}"] * bool(strategy)
        if each.rounded and each.updated:
            value = new_value(each, "%1$s", bind(each, f"et.{each.field}"))
            stated += [f'update = "{value}"']
    stated += [f"fill = FieldFill.{fill}"] * bool(fill)
    name = java_string(each.sql)
    field = f"@TableField({', '.join([f'value = {name}', *stated]) if stated else name})"
    if not marker:
        return (field, "@Version") if by_plugin else (field,)
    live, deleted = (_logic_value(each, value.sql) for value in (marker.live, marker.deleted))
    return field, f"@TableLogic(value = {live}, delval = {deleted})"


def _logic_value(marker: Property, sql: str) -> str:
    """It puts its own quotes around the values of a String field."""
    quoted = marker.type.name == "String" and sql.startswith("'")
    return java_string(sql[1:-1] if quoted else sql.replace("NULL", "null"))


def _joins(lookup: Lookup, platform: Platform) -> bool:
    """The DAO spells out such a statement, and knows no superclass's columns or global schema."""
    holder = lookup.key.holder
    plain = not (holder.superclass or holder.listed or platform.plus.schema)
    return plain and mybatis.RULES.joins(lookup, platform)


def _associations(
    entity: EntityMapping, related: Related, platform: Platform
) -> Iterator[Association]:
    for each in mybatis.associations(entity, related, platform):
        yield structs.replace(each, annotations=("@TableField(exist = false)",))


def _shared_classes(entity: Entity, platform: Platform) -> Iterator[str]:
    yield from mybatis.type_handlers(entity)
    by_handler = any(each.handler for query in entity.dao_queries for each in query.by)
    if Layer.SERVICE in entity.layers or (Layer.DAO in entity.layers and by_handler):
        yield "WrapperFilters"
    if any(each.as_text for each in entity.library_id):
        yield "UuidTypeHandler"


def _check_build(declared: Collection[Dependency]) -> Iterator[Finding]:
    if plain := libraries.first_match(declared, libraries.MYBATIS_STARTERS[:1]):
        yield Finding(
            Severity.WARNING,
            "Beside MyBatis-Plus, the plain MyBatis starter and its mybatis.* settings are unused.",
            f"Remove {plain.artifact} from {plain.source}, and rename them to mybatis-plus.*.",
        )


RULES = structs.replace(
    mybatis.RULES,
    folders=("mybatis-plus", "mybatis"),
    filters={**wrappers.FILTERS, "uncleared": uncleared},
    xml=False,
    seen_in=lambda project: used_library(project, libraries.PLUS_STARTERS),
    starter=lambda line: Need(
        "MyBatis-Plus starter", coordinates(line.mybatis_plus), libraries.PLUS_STARTERS
    ),
    check_build=_check_build,
    obstacle=obstacle,
    fields=fields,
    annotate=annotate,
    joins=_joins,
    associations=_associations,
    maps_entities=True,
    looks_up_through=("dao",),
    maps_superclass=lambda base: True,
    fills=settings.fills,
    assigns_key=_assigns_key,
    logic_delete=settings.logic_delete,
    warnings=settings.warnings,
    shared_classes=_shared_classes,
)
