"""The calls of MyBatis-Plus's wrappers that compare a column: template filters."""

from collections.abc import Callable, Sequence

from dbjavagenix_tui.codegen.api.keys import getter
from dbjavagenix_tui.codegen.flavors.mybatis.sql import JoinedTable, bind, condition, link_condition
from dbjavagenix_tui.codegen.java.escaping import java_string
from dbjavagenix_tui.codegen.model import (
    Entity,
    EntityMapping,
    JavaType,
    Member,
    Operator,
    Part,
    Property,
)

# javac puts code for each of a class's `Entity::getName` into one method, of at most 64 KB.
MAX_REFERENCES = 450
_SQL_WIDTH = 84
_METHODS = {Operator.EQUALS: "eq", Operator.FROM: "ge", Operator.TO: "le"}


def wrapper_filter(member: Member, entity: Entity, filters: JavaType) -> str:
    """The statement that adds a member of `filter` to `query`."""
    each, operator, value = member.column_property, member.operator, f"filter.{member.read}"
    if operator is Operator.IS_NULL:
        return f"{filters}.isNull(query, {java_string(each.sql)}, {value})"
    has_room = len(entity.filter.members) + len(entity.properties) <= MAX_REFERENCES
    if operator in _METHODS and has_room and not each.handler:
        if member.many:
            return f"{filters}.anyOf(query, {getter(entity, each)}, {value})"
        return f"query.{_METHODS[operator]}({value} != null, {getter(entity, each)}, {value})"
    sql = _sql(each, condition(each, each.sql, operator, "{0}"))
    if member.many:
        return f"{filters}.anyOf(query, {sql}, {value})"
    return f"query.and({value} != null, {filters}.sql({sql}, {value}))"


def wrapper_links(part: Part) -> str:
    assert part.lookup is not None
    sql = link_condition(part, "= {0}", "#{{ew.paramNameValuePairs.{name}}}")
    return _sql(part.lookup.key.columns[0], sql)


def wrapper_scope(entity: EntityMapping) -> str:
    """The call that leaves only the caller's rows, if the table has a scope."""
    values = "".join(f", {each.java}" for each in entity.scope.values)
    return f".apply({java_string(entity.scope.sql('{{{index}}}'))}{values})" if values else ""


def select_lines(entity: Entity, joins: Sequence[JoinedTable]) -> list[str]:
    """A SELECT with those joins, in parts that fit a line of Java."""
    columns = [each.sql for each in entity.properties]
    columns += (each.label_sql for join in joins for each in join.columns)
    lines = [f"SELECT {columns[0]}"]
    for column in columns[1:]:
        lines[-1] += ","
        if len(lines[-1]) + len(column) > _SQL_WIDTH:
            lines.append("")
        lines[-1] += f" {column}"
    return [*lines, f" FROM {entity.sql}", *(f" {each.derived}" for each in joins)]


def by_id(entity: Entity) -> str:
    """SQL for the row that the API shows under the parameter `id`."""
    paths = (f"id.{each.field}" if entity.composite else "id" for each in entity.key)
    keys = (f"{p.sql} = {bind(p, path)}" for p, path in zip(entity.key, paths, strict=True))
    shown = (each.condition for each in (entity.soft_delete, entity.related.owner) if each)
    return " AND ".join((*keys, *shown))


def wrapper_key(each: Property, entity: EntityMapping, value: str, filters: JavaType) -> str:
    """A wrapper's call that compares a column of any table with one value."""
    if each.handler:
        return f"and({filters}.sql({_sql(each, each.sql + ' = {0}')}, {value}))"
    return f"eq({getter(entity, each)}, {value})"


def _sql(each: Property, sql: str) -> str:
    """The arguments for a condition. A wrapper's own methods pass over a field's type handler."""
    handler = f"{each.handler.rpartition('.')[2]}.class" if each.handler else "null"
    return f"{java_string(sql)}, {handler}"


FILTERS: dict[str, Callable[..., object]] = {
    each.__name__: each
    for each in (by_id, select_lines, wrapper_filter, wrapper_key, wrapper_links, wrapper_scope)
}
