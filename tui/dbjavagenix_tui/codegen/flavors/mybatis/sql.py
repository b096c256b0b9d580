"""Parameters, conditions and joins in MyBatis's SQL: template filters."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from dbjavagenix_tui.codegen.engines.dialect import Dialect
from dbjavagenix_tui.codegen.java import naming
from dbjavagenix_tui.codegen.java.escaping import xml_sql
from dbjavagenix_tui.codegen.model import (
    Entity,
    EntityMapping,
    Lookup,
    Member,
    Operator,
    Parameter,
    Part,
    Property,
    Query,
)
from dbjavagenix_tui.codegen.model.scope import CallerValue

# The operators of OGNL, the language of `<if test>`.
OGNL_WORDS = frozenset(
    ("and", "band", "bor", "eq", "gt", "gte", "in", "lt", "lte", "neq", "not", "or", "xor")
) | {"shl", "shr", "ushr"}
# PostgreSQL cuts a name off after 63 bytes.
_MAX_LABEL = 56


def bind(each: Property, path: str = "") -> str:
    """The parameter for a column's value, which is at `path` or else the entity's field."""
    handler = f", typeHandler={each.handler}" if each.handler else ""
    return f"#{{{path or each.field}{handler}}}"


def mapper_parameters(values: Iterable[Parameter | CallerValue]) -> list[str]:
    return [f'@Param("{each.name}") {each.type} {each.name}' for each in values]


def new_value(each: Property, column: str, parameter: str) -> str:
    """What an update sets a column to. One that was read rounded stays, unless it has changed."""
    if not each.rounded:
        return parameter
    return f"CASE WHEN CONCAT({column}, '') = {parameter} THEN {column} ELSE {parameter} END"


def condition(each: Property, column: str, operator: Operator, parameter: str) -> str:
    """A part is found by its position, so that `%` and `_` in it are no wildcards."""
    if operator is Operator.CONTAINS:
        return f"{each.position.format(text=f'LOWER({column})', part=f'LOWER({parameter})')} > 0"
    if each.compared_as:
        return f"{each.compared_as}({column}) {operator} {each.compared_as}({parameter})"
    return f"{column} {operator} {parameter}"


def xml_condition(member: Member, prefix: str) -> str:
    """`prefix` is the table's name and a dot, in a statement that has joins."""
    each = member.column_property
    column = xml_sql(prefix + each.sql)
    if member.operator is Operator.IS_NULL:
        return f'{column} IS <if test="!filter{ognl_read(member)}">NOT </if>NULL'
    value = bind(each, "value" if member.many else f"filter.{member.name}")
    sql = condition(each, column, member.operator, value).replace("<", "&lt;")
    if not member.many:
        return sql
    loop = f'<foreach collection="filter{ognl_read(member)}" item="value" open="(" separator='
    if member.operator is Operator.EQUALS and not each.compared_as:
        return f'{column} IN {loop}"," close=")">{value}</foreach>'
    return f'{loop}" OR " close=")">{sql}</foreach>'


def xml_by_columns(query: Query, prefix: str = "") -> str:
    """The condition that compares its columns with its parameters."""
    return " AND ".join(
        f"{xml_sql(prefix + each.sql)} = {bind(each, p.name)}" for p, each in query.parameters
    )


def xml_search(each: Property, prefix: str) -> str:
    return condition(each, xml_sql(prefix + each.sql), Operator.CONTAINS, bind(each, "filter.q"))


def link_condition(part: Part, comparison: str, parameter: str) -> str:
    """SQL for the owners that have a link whose target's column passes the comparison.

    `parameter` is for the caller's values, as `Scope.sql` takes it.
    """
    assert part.lookup is not None
    near, far = part.key, part.lookup.key
    link, target, column = near.holder, far.target, far.columns[0].sql
    conditions = [f"{column} {comparison}", *_live(link)]
    if target.hides_rows:
        visible = " AND ".join(filter(None, (*_live(target), target.scope.sql(parameter))))
        where = f" WHERE {visible}" if visible else ""
        conditions.append(f"{column} IN (SELECT {far.referred[0].sql} FROM {target.sql}{where})")
    links = f"SELECT {near.columns[0].sql} FROM {link.sql} WHERE {' AND '.join(conditions)}"
    return f"{near.referred[0].sql} IN ({links})"


def xml_link_condition(part: Part, values: str, prefix: str) -> str:
    assert part.lookup is not None
    value = bind(part.lookup.key.columns[0], "value")
    loop = f'<foreach collection="{values}" item="value" open="(" separator="," close=")">'
    sql = xml_sql(prefix + link_condition(part, "IN \0", "\1{name}}}"))
    return sql.replace("\0", f"{loop}{value}</foreach>").replace("\1", "#{")


def xml_scope(entity: EntityMapping, prefix: str = "") -> str:
    return entity.scope.sql("#{{{name}}}", prefix, xml_sql)


def _live(entity: EntityMapping) -> list[str]:
    return [entity.soft_delete.condition] if entity.soft_delete else []


def ognl_read(member: Member) -> str:
    """What follows a filter's name to read one of its members.

    A record's accessor is called outright: asked for `active`, OGNL would take `isActive()`.
    """
    if member.name in OGNL_WORDS:
        return f"['{member.name}']"
    return f".{member.read}" if member.read == f"{member.name}()" else f".{member.name}"


class JoinedColumn(NamedTuple):
    property: Property
    sql: str
    label: str
    label_sql: str
    path: str
    """Where it goes in the entity: `customer.fullName`."""


class JoinedTable(NamedTuple):
    clause: str
    derived: str
    """The same join of a subquery, whose columns' names are unlike those of the table itself."""
    columns: list[JoinedColumn]


def joined_tables(entity: Entity, dialect: Dialect) -> list[JoinedTable]:
    """Each under the initials of its relation."""
    lookups = entity.related.joined
    aliases = naming.Names((entity.table.name, *(n for each in lookups for n in _hiders(each))))
    own = (*(p.label for p in entity.properties), *(each.name for each in entity.table.columns))
    labels = naming.Names(own)
    found = []
    for lookup in lookups:
        key, initials = lookup.key, "".join(word[0] for word in naming.words_of(lookup.field.name))
        bare = dialect.alias(initials, table=True) == initials
        alias = aliases.claim(initials if bare else f"{initials}1")
        on = [f"{alias}.{other.sql} = {entity.sql}.{own.sql}" for own, other in key.pairs]
        on += [f"{alias}.{each}" for each in _live(key.target)]
        on += [f"NOT {lookup.query.owner.hides(alias)}"] if lookup.query.owner else []
        columns = []
        for each in lookup.query.selected:
            label = "_".join((alias, *naming.words_of(each.name)))[:_MAX_LABEL]
            path = f"{lookup.field}.{each.field}"
            label = labels.claim(label, "_")
            sql = f"{alias}.{each.sql}"
            columns.append(JoinedColumn(each, sql, label, dialect.alias(label), path))
        clause = f"LEFT JOIN {key.target.sql} {alias} ON {' AND '.join(on)}"
        found.append(JoinedTable(clause, _derived(lookup, alias, columns), columns))
    return found


def _derived(lookup: Lookup, alias: str, columns: list[JoinedColumn]) -> str:
    key, owner = lookup.key, lookup.query.owner
    labels = {each.property: each.label_sql for each in columns}
    selected = ", ".join(f"{each.sql} AS {label}" for each, label in labels.items())
    shown = " AND ".join((*_live(key.target), *([owner.condition] if owner else ())))
    on = " AND ".join(f"{labels[other]} = {own.sql}" for own, other in key.pairs)
    source = f"{key.target.sql} WHERE {shown}" if shown else key.target.sql
    return f"LEFT JOIN (SELECT {selected} FROM {source}) {alias} ON {on}"


def _hiders(lookup: Lookup) -> list[str]:
    """The tables that a subquery names beside an alias."""
    owner = lookup.query.owner
    return [each.table.name for each in owner.tables] if owner else []


FILTERS: dict[str, Callable[..., object]] = {
    "ognl": ognl_read,
    **{
        each.__name__: each
        for each in (bind, mapper_parameters, new_value, joined_tables, xml_by_columns)
    },
    **{each.__name__: each for each in (xml_condition, xml_link_condition, xml_scope, xml_search)},
}
