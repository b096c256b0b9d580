"""Plain MyBatis: field names and expressions that it does not misread."""

from collections.abc import Collection, Iterator, Sequence

from msgspec import structs

from dbjavagenix_tui.codegen import libraries
from dbjavagenix_tui.codegen.artifacts import Layer
from dbjavagenix_tui.codegen.engines.dialects import DIALECTS
from dbjavagenix_tui.codegen.flavors.interface import FlavorRules, NamedColumn
from dbjavagenix_tui.codegen.flavors.mybatis import project as mybatis_project
from dbjavagenix_tui.codegen.java import naming
from dbjavagenix_tui.codegen.java.escaping import xml_sql
from dbjavagenix_tui.codegen.java.types import ValueType
from dbjavagenix_tui.codegen.libraries import Need, coordinates, used_library
from dbjavagenix_tui.codegen.model import (
    Entity,
    EntityMapping,
    Member,
    Operator,
    Part,
    Platform,
    Property,
    Query,
)
from dbjavagenix_tui.codegen.recipe.model import SetOn
from dbjavagenix_tui.project.base_class import Field
from dbjavagenix_tui.schema.model import Column, Engine

# The operators of OGNL, the language of `<if test>`.
OGNL_WORDS = frozenset(
    ("and", "band", "bor", "eq", "gt", "gte", "in", "lt", "lte", "neq", "not", "or", "xor")
) | {"shl", "shr", "ushr"}
_FILLS = {"INSERT": SetOn.CREATE, "UPDATE": SetOn.UPDATE, "INSERT_UPDATE": SetOn.UPDATE}


def adapt(platform: Platform, column: Column, value: ValueType) -> ValueType:
    """Older PostgreSQL drivers move a LocalDateTime out of the hour that the JVM's zone skips."""
    old_driver = platform.engine is Engine.POSTGRESQL and platform.boot < (3, 3)
    zoned = old_driver and value.java.name == "LocalDateTime"
    return structs.replace(value, as_text=True) if zoned else value


def fields_avoiding(mapped: Sequence[NamedColumn], avoided: Collection[str]) -> list[str]:
    """Each property's name, with `Value` after those that are to be avoided in any letter case."""
    taken = naming.Names(each.name for each in mapped)
    return [
        taken.claim(f"{each.name}Value") if each.name.lower() in avoided else each.name
        for each in mapped
    ]


def fields(mapped: Sequence[NamedColumn], key: Sequence[str]) -> list[str]:
    return fields_avoiding(mapped, OGNL_WORDS)


def bind(each: Property, path: str = "") -> str:
    """The parameter for a column's value, which is at `path` or else the entity's field."""
    handler = f", typeHandler={each.handler}" if each.handler else ""
    return f"#{{{path or each.field}{handler}}}"


def condition(each: Property, column: str, operator: Operator, parameter: str) -> str:
    """A part is found by its position, so that `%` and `_` in it are no wildcards."""
    if operator is Operator.CONTAINS:
        return f"{each.position.format(text=column, part=parameter)} > 0"
    if operator is Operator.CONTAINS_ANY_CASE:
        return f"{each.position.format(text=f'LOWER({column})', part=f'LOWER({parameter})')} > 0"
    if each.compared_as:
        return f"{each.compared_as}({column}) {operator} {each.compared_as}({parameter})"
    return f"{column} {operator} {parameter}"


def xml_condition(member: Member) -> str:
    each = member.column_property
    if member.operator is Operator.IS_NULL:
        return f'{xml_sql(each.sql)} IS <if test="!filter{ognl_read(member)}">NOT </if>NULL'
    column, value = (
        xml_sql(each.sql),
        bind(each, "value" if member.many else f"filter.{member.name}"),
    )
    sql = condition(each, column, member.operator, value).replace("<", "&lt;")
    if not member.many:
        return sql
    loop = f'<foreach collection="filter{ognl_read(member)}" item="value" open="(" separator='
    if member.operator is Operator.EQUALS and not each.compared_as:
        return f'{column} IN {loop}"," close=")">{value}</foreach>'
    return f'{loop}" OR " close=")">{sql}</foreach>'


def xml_by_columns(query: Query) -> str:
    """The condition that compares its columns with its parameters."""
    return " AND ".join(
        f"{xml_sql(each.sql)} = {bind(each, p.name)}" for p, each in query.parameters
    )


def xml_search(each: Property) -> str:
    return condition(each, xml_sql(each.sql), Operator.CONTAINS_ANY_CASE, bind(each, "filter.q"))


def link_condition(part: Part, comparison: str) -> str:
    """SQL for the owners that have a link whose target's column passes the comparison."""
    assert part.lookup is not None
    near, far = part.key, part.lookup.key
    link, target, column = near.holder, far.target, far.columns[0].sql
    conditions = [f"{column} {comparison}", *_live(link)]
    if target.hides_rows:
        where = "".join(f" WHERE {each}" for each in _live(target))
        conditions.append(f"{column} IN (SELECT {far.referred[0].sql} FROM {target.sql}{where})")
    links = f"SELECT {near.columns[0].sql} FROM {link.sql} WHERE {' AND '.join(conditions)}"
    return f"{near.referred[0].sql} IN ({links})"


def xml_link_condition(part: Part, values: str) -> str:
    assert part.lookup is not None
    value = bind(part.lookup.key.columns[0], "value")
    loop = f'<foreach collection="{values}" item="value" open="(" separator="," close=")">'
    return xml_sql(link_condition(part, "IN \0")).replace("\0", f"{loop}{value}</foreach>")


def _live(entity: EntityMapping) -> list[str]:
    return [entity.soft_delete.condition] if entity.soft_delete else []


def ognl_read(member: Member) -> str:
    """What follows a filter's name to read one of its members.

    A record's accessor is called outright: asked for `active`, OGNL would take `isActive()`.
    """
    if member.name in OGNL_WORDS:
        return f"['{member.name}']"
    return f".{member.read}" if member.read == f"{member.name}()" else f".{member.name}"


def filled_on(field: Field) -> SetOn | None:
    """By MyBatis-Plus's `fill`, which says so to plain mappers in its projects too."""
    return _FILLS.get(field.fill)


def _shared_classes(entity: Entity, platform: Platform) -> Iterator[str]:
    if Layer.DAO in entity.layers:
        yield "SortOrder"
        yield from type_handlers(entity)


def type_handlers(entity: Entity) -> Iterator[str]:
    """The shared classes that bind its columns."""
    if entity.binds_text:
        yield from ("SqlText", "SqlTextTypeHandler")
    if entity.binds_bytes:
        yield from ("BinaryUuids", "BinaryUuidsTypeHandler")


def tenant_warnings(entity: EntityMapping, platform: Platform) -> Iterator[str]:
    """Where MyBatis-Plus's tenant plugin, which also sees plain mappers, would miss a statement."""
    if entity.tenant is None:
        return
    name = DIALECTS[platform.engine].identifier(entity.table.name, table=True)
    if name != entity.table.name:
        yield (
            f"Its name needs quotes, so the tenant handler is asked about {name}. "
            "Unless ignoreTable knows that spelling, tenants see each other's rows."
        )
    if entity.insertion and entity.insertion.empty_sql:
        yield "A POST that gives no value bypasses the tenant plugin, which needs some column."


RULES = FlavorRules(
    library="MyBatis",
    is_like=lambda dao: ("Mapper" in dao.annotations or dao.some_have_xml) and not dao.parents,
    folders=("mybatis",),
    filters={
        "bind": bind,
        "ognl": ognl_read,
        "xml_condition": xml_condition,
        "xml_by_columns": xml_by_columns,
        "xml_search": xml_search,
        "xml_link_condition": xml_link_condition,
    },
    xml=True,
    seen_in=lambda project: used_library(project, libraries.MYBATIS_STARTERS),
    starter=lambda line: Need(
        "MyBatis starter",
        coordinates(line.mybatis),
        libraries.MYBATIS_STARTERS + libraries.PLUS_STARTERS,
    ),
    required_dao_suffix=lambda project: mybatis_project.dao_suffix(
        mybatis_project.mapper_location(project)
    ),
    place=mybatis_project.place,
    adapt=adapt,
    fields=fields,
    filled_on=filled_on,
    warnings=tenant_warnings,
    shared_classes=_shared_classes,
)
