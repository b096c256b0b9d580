"""The annotations that map an entity for MyBatis-Plus, and ways around what it cannot do."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence

from msgspec import structs

from dbjavagenix_tui.codegen import libraries
from dbjavagenix_tui.codegen.engines import DIALECTS, Dialect
from dbjavagenix_tui.codegen.flavors import mybatis
from dbjavagenix_tui.codegen.flavors.interface import NamedColumn
from dbjavagenix_tui.codegen.flavors.mybatis import OGNL_WORDS, condition, fields_avoiding
from dbjavagenix_tui.codegen.java.escaping import java_string
from dbjavagenix_tui.codegen.libraries import Need, coordinates, used_library
from dbjavagenix_tui.codegen.model import (
    Entity,
    EntityMapping,
    Insertion,
    JavaType,
    Operator,
    Platform,
    Property,
)
from dbjavagenix_tui.findings import Finding, Severity
from dbjavagenix_tui.project.model import Dependency
from dbjavagenix_tui.schema.model import Column

# javac puts code for each of a class's `Entity::getName` into one method, of at most 64 KB.
_MAX_REFERENCES = 450
_WRAPPER_METHODS = {Operator.EQUALS: "eq", Operator.FROM: "ge", Operator.TO: "le"}
# It pastes names unescaped into XML scripts and into format strings.
_SCRIPT_SYNTAX = re.compile(r"[<>&{}%\\\n\t]")


def obstacle(dialect: Dialect, table: str, columns: Sequence[str]) -> str | None:
    """What MyBatis-Plus cannot do with a table. It takes names in any letter case for the same."""
    if len(columns) > _MAX_REFERENCES:
        return f"take more than {_MAX_REFERENCES} columns"
    if _SCRIPT_SYNTAX.search(table):
        return f"write the name {table}"
    seen = set()
    for name in columns:
        if _SCRIPT_SYNTAX.search(name) or dialect.quote(name)[1:-1] != name or name.lower() in seen:
            return f"write the name {name}"
        seen.add(name.lower())
    return None


def wrapper_condition(
    each: Property, entity: Entity, value: str, operator: Operator | None = None
) -> str:
    """A wrapper's call that compares a column: as a filter does, or else as a key's equality."""
    given = f"{value} != null, " if operator else ""
    method = _WRAPPER_METHODS.get(operator or Operator.EQUALS)
    room = len(entity.filter.members) + len(entity.properties) <= _MAX_REFERENCES
    if method and room and not each.as_text:
        return f"{method}({given}{entity.name}::get{each.accessor}, {value})"
    # The methods for comparisons pass over a field's type handler.
    parameter = f"{{0,typeHandler={each.handler}}}" if each.as_text else "{0}"
    sql = (
        condition(each, each.sql, operator, parameter) if operator else f"{each.sql} = {parameter}"
    )
    return f"apply({given}{java_string(sql)}, {value})"


def uncleared(entity: Entity) -> list[Property]:
    """Inherited properties that only a second update can clear, as the first skips their nulls."""
    inherited = (each for each in entity.updated if each.inherited)
    return [each for each in inherited if each.column.nullable and not each.kept]


def _can_be_table_id(column: Column, java: JavaType, as_text: bool) -> bool:
    """`@TableId` names no type handler, and its column is handed to the driver unquoted."""
    plain = java.name == "UUID" or not (as_text or java.name == "byte[]")
    return plain and column.name.isidentifier()


def fields(mapped: Sequence[NamedColumn], key: Sequence[str]) -> list[str]:
    """Without a `@TableId` a field named `id` is taken for the key, so none may have that name."""
    told = len(key) == 1 and any(
        _can_be_table_id(each.column, each.value.java, each.value.as_text)
        for each in mapped
        if each.column.name == key[0]
    )
    return fields_avoiding(mapped, OGNL_WORDS if told else OGNL_WORDS | {"id"})


def annotate(
    entity: EntityMapping, platform: Platform, support: Mapping[str, JavaType]
) -> EntityMapping:
    only = entity.key[0] if len(entity.key) == 1 else None
    table_id = only if only and _can_be_table_id(only.column, only.type, only.as_text) else None
    insertion = entity.insertion and _insertion(entity.insertion, platform, table_id)
    # An insert of no columns is a syntax error, so one is always written.
    anchors = [each for each in entity.properties if each.inserted and not each.defaulted]
    anchor = anchors[0] if anchors and all(each.column.nullable for each in anchors) else None
    annotated = [
        structs.replace(
            each,
            annotations=_table_id(each, insertion)
            if each is table_id
            else _table_field(entity, each, each is anchor, support["SqlTextTypeHandler"]),
        )
        for each in entity.properties
    ]
    return structs.replace(
        entity,
        insertion=insertion,
        library_id=(table_id,) if table_id else (),
        annotations=(f"@TableName(value = {java_string(entity.sql)}, autoResultMap = true)",),
    ).with_properties(annotated)


def _insertion(insertion: Insertion, platform: Platform, table_id: Property | None) -> Insertion:
    identity = insertion.identity
    if identity and identity is not table_id:
        query = DIALECTS[platform.engine].last_identity(identity.column)
        insertion = structs.replace(insertion, identity_query=query)
    own = insertion.returning or bool(insertion.empty_sql)
    return structs.replace(insertion, own_statement=own)


def _table_id(key: Property, insertion: Insertion | None) -> tuple[str, ...]:
    returned = insertion and insertion.identity and not insertion.identity_query
    kind = "AUTO" if returned else "INPUT"
    return (f"@TableId(value = {java_string(key.sql)}, type = IdType.{kind})",)


def _table_field(
    entity: EntityMapping, each: Property, anchor: bool, handler: JavaType
) -> tuple[str, ...]:
    """States the strategies that the REST contract rests on: a project may change the defaults."""
    marks = entity.soft_delete and entity.soft_delete.property is each
    marker = entity.soft_delete if marks else None
    settings = [f"typeHandler = {handler}.class"] if each.as_text else []
    if entity.insertion and (anchor or each.defaulted or not each.inserted):
        strategy = "ALWAYS" if anchor else "NOT_NULL" if each.defaulted else "NEVER"
        settings.append(f"insertStrategy = FieldStrategy.{strategy}")
    if entity.can_update and not marker and (not each.updated or each.column.nullable):
        settings.append(f"updateStrategy = FieldStrategy.{'ALWAYS' if each.updated else 'NEVER'}")
    name = java_string(each.sql)
    field = f"@TableField({', '.join([f'value = {name}', *settings]) if settings else name})"
    if not marker:
        return (field,)
    live, deleted = (_logic_value(each, value.sql) for value in (marker.live, marker.deleted))
    return field, f"@TableLogic(value = {live}, delval = {deleted})"


def _logic_value(marker: Property, sql: str) -> str:
    """It puts its own quotes around the values of a String field."""
    quoted = marker.type.name == "String" and sql.startswith("'")
    return java_string(sql[1:-1] if quoted else sql.replace("NULL", "null"))


def _shared_classes(entity: Entity, platform: Platform) -> Iterator[str]:
    if entity.binds_text:
        yield from ("SqlText", "SqlTextTypeHandler")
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
    filters={"wrapper_condition": wrapper_condition, "uncleared": uncleared},
    xml=False,
    seen_in=lambda project: used_library(project, libraries.PLUS_STARTERS),
    starter=lambda line: Need(
        "MyBatis-Plus starter", coordinates(line.mybatis_plus), libraries.PLUS_STARTERS
    ),
    check_build=_check_build,
    obstacle=obstacle,
    fields=fields,
    annotate=annotate,
    shared_classes=_shared_classes,
)
