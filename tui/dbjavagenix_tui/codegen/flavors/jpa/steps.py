"""How a JPA service finds a row, and reads back one that it has written."""

from msgspec import Struct

from dbjavagenix_tui.codegen.model import Entity, Platform
from dbjavagenix_tui.schema.model import Engine


class Steps(Struct, frozen=True, kw_only=True):
    finds_by_query: bool
    finds_again: bool
    """A new row is looked up by its key, in place of refreshing the entity."""
    refreshes: bool
    uses_entity_manager: bool
    runs_sql: bool
    locks: bool = False
    """A write locks the row as it reads it. It then waits for other writes, and sees no row that
    row-level security keeps it from changing."""
    locks_to_delete: bool = False
    lock_sql: str = ""
    """Takes the lock in place of Hibernate, which may give MariaDB a syntax of MySQL's."""
    locks_by_jdbc: bool = False
    """A native query could not take this table's name, or its key's type."""
    queries_page: bool = False
    """Its list bypasses Spring Data, which reads all columns and does not always count."""


def steps(entity: Entity, platform: Platform) -> Steps:
    insertion = entity.insertion
    own_statement = insertion is not None and insertion.own_statement
    persists = insertion is not None and not own_statement
    # A stored key can be spelt otherwise than the one sent: padded, or with another offset or
    # letter case. Hibernate 5 takes that for a change of a composite id, unless a query loaded it.
    queried = entity.composite and platform.boot < (3, 0)
    padded = any(each.column.type.name == "bpchar" for each in entity.key)
    finds_again = own_statement or queried or padded
    can_lock = platform.engine is not Engine.SQLITE
    # MySQL has no row-level security, so only a version, a PATCH or a list needs the lock there.
    mysql = platform.engine is Engine.MYSQL
    can_lock = can_lock and (entity.version is not None or entity.locks or not mysql)
    names = (entity.table.id.replace(".", ""), *(each.column.name for each in entity.key))
    plain = all(map(str.isidentifier, names)) and not any(each.handler for each in entity.key)
    marks = (f"{each.sql} = ?{at if plain else ''}" for at, each in enumerate(entity.key, 1))
    where = " AND ".join(marks)
    guarded = bool(entity.soft_delete or entity.version or entity.related.lists)
    locks_to_delete = can_lock and entity.can_delete and guarded
    locks = locks_to_delete or (can_lock and entity.can_update)
    by_jdbc = locks and mysql and not plain
    queries_page = bool(entity.listed or entity.related.relations)
    return Steps(
        # Before Hibernate 6.6, finding by id does not filter by tenant.
        finds_by_query=queried or entity.hides_rows or entity.related.owner is not None,
        locks=locks,
        locks_by_jdbc=by_jdbc,
        locks_to_delete=locks_to_delete,
        lock_sql=f"SELECT 1 FROM {entity.sql} WHERE {where} FOR UPDATE" if mysql else "",
        finds_again=finds_again,
        refreshes=(entity.can_update and not entity.related.written)
        or (persists and not finds_again),
        uses_entity_manager=entity.can_update
        or persists
        or locks_to_delete
        or queries_page
        or bool(entity.related.queries),
        queries_page=queries_page,
        runs_sql=own_statement or by_jdbc or bool(insertion and insertion.fetched),
    )
