"""How a JPA service finds and locks a row, and reads back one that it has written."""

from msgspec import Struct

from dbjavagenix_tui.codegen.api.keys import is_spelled
from dbjavagenix_tui.codegen.model import Entity, Platform
from dbjavagenix_tui.schema.model import Engine

# Some release of Spring Data or Hibernate may refuse these as names. All take `order` and `group`.
_HQL = """
    abs all and any as asc avg between both breadth by case cast ceiling coalesce collate column
    columns concat conditional conflict constraint contains count cross cube current cycle date
    datetime day default delete depth desc distinct do element elements else empty end entry epoch
    error escape every except exclude exists exp extract false fetch filter first fk floor
    following for format from full function groups having hour ignore ilike in includes index
    indices inner insert instant intersect intersects interval into is join json key keys last
    lateral leading left length like limit list listagg ln local locate lower map materialized max
    maxelement maxindex member microsecond millisecond min minelement minindex minute mod month
    name nanosecond naturalid nested new next no not nothing nullif nulls object of offset on only
    or ordinality others outer over overflow overlay pad partition passing path percent placing
    position power preceding quarter range replace respect returning right rollup round row rows
    search second select set sign size some sqrt substring sum then ties time timestamp to
    trailing treat trim true trunc truncate type unbounded unconditional union unique update upper
    using value values version versioned week when where with within without wrapper xml year
    zoned
"""
_HQL_WORDS = frozenset(_HQL.split())


class Steps(Struct, frozen=True, kw_only=True):
    finder: str
    """The repository's method that reads a row by its key. Empty where it takes a specification."""
    jpql: str
    """That method's query, if it joins. Hibernate plans it once, and an entity graph each time."""
    finds_again: bool
    """A written row is looked up by its key, in place of refreshing the entity."""
    lock_sql: str
    """Takes the lock in place of Hibernate, which may give MariaDB a syntax of MySQL's."""
    locks_by_jdbc: bool
    """A native query could not take this table's name, or its key's type."""


def steps(entity: Entity, platform: Platform) -> Steps:
    # A stored key can be spelt otherwise than the one sent: padded, or with another offset or
    # letter case. Hibernate 5 takes that for a change of a composite id, unless a query loaded it.
    queried = is_spelled(entity.key) or (entity.composite and platform.boot < (3, 0))
    own_statement = entity.insertion is not None and entity.insertion.own_statement
    mysql = platform.engine is Engine.MYSQL
    names = (entity.table.id.replace(".", ""), *(each.column.name for each in entity.key))
    plain = all(map(str.isidentifier, names)) and not any(each.handler for each in entity.key)
    marks = (f"{each.sql} = ?{at if plain else ''}" for at, each in enumerate(entity.key, 1))
    # Before Hibernate 6.6, finding by id does not filter by tenant.
    finder = "" if queried or entity.hides_rows or entity.related.owner else _finder(entity)
    return Steps(
        finder=finder,
        jpql=_jpql(entity) if finder and entity.related.joined else "",
        finds_again=own_statement or queried or bool(entity.related.lists),
        lock_sql=f"SELECT 1 FROM {entity.sql} WHERE {' AND '.join(marks)} FOR UPDATE" * mysql,
        locks_by_jdbc=mysql and not plain,
    )


def _finder(entity: Entity) -> str:
    """`findById` stays as lazy as it is for the project's own code."""
    if not entity.related.joined:
        return "findById"
    names = (entity.name, entity.key[0].field, *(each.field.name for each in entity.related.joined))
    is_plain = not entity.composite and _HQL_WORDS.isdisjoint(map(str.lower, names))
    return "findWithReferencesById" if is_plain else ""


def _jpql(entity: Entity) -> str:
    joins = "".join(f" left join fetch e.{each.field}" for each in entity.related.joined)
    return f"select e from {entity.name} e{joins} where e.{entity.key[0].field} = ?1"
