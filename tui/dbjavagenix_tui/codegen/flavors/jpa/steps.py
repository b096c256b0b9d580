"""How a JPA service finds and locks a row, and reads back one that it has written."""

from msgspec import Struct

from dbjavagenix_tui.codegen.api.keys import is_spelled
from dbjavagenix_tui.codegen.flavors.jpa.associations import is_derived
from dbjavagenix_tui.codegen.model import Entity, Platform, Query
from dbjavagenix_tui.schema.model import Engine


class Steps(Struct, frozen=True, kw_only=True):
    finder: str
    """The repository's method that reads a row by its key. Empty where it takes a specification."""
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
    return Steps(
        # Before Hibernate 6.6, finding by id does not filter by tenant.
        finder="" if queried or entity.hides_rows or entity.related.owner else _finder(entity),
        finds_again=own_statement or queried or bool(entity.related.lists),
        lock_sql=f"SELECT 1 FROM {entity.sql} WHERE {' AND '.join(marks)} FOR UPDATE" * mysql,
        locks_by_jdbc=mysql and not plain,
    )


def _finder(entity: Entity) -> str:
    """`findById` stays as lazy as it is for the project's own code."""
    if not entity.related.joined:
        return "findById"
    name = f"findWithReferencesBy{entity.key[0].accessor}"
    can_derive = is_derived(Query(name=name, source=entity, by=entity.key))
    return name if can_derive and not entity.composite else ""
