"""The tables that go with a table. A table is never its own parent or child."""

from collections.abc import Iterable

from dbjavagenix_tui.codegen.detect.suggestions import prefix_of
from dbjavagenix_tui.schema.model import Schema, Table


def children(schema: Schema, table: Table) -> tuple[Table, ...]:
    """The tables that refer to this one."""
    name = table.id
    found = {t.id: t for t in schema.tables for key in t.foreign_keys if key.target == name}
    found.pop(name, None)
    return tuple(found.values())


def with_parents(schema: Schema, ids: Iterable[str]) -> set[str]:
    """These tables and all that they refer to, directly or through others."""
    keys = {table.id: table.foreign_keys for table in schema.tables}
    found = set(ids)
    waiting = list(found)
    while waiting:
        targets = {key.target for key in keys.get(waiting.pop(), ()) if key.target in keys} - found
        found |= targets
        waiting += targets
    return found


def same_prefix(schema: Schema, table: Table) -> set[str]:
    """The tables whose names start with this one's prefix, such as `sys_`. None without one."""
    prefix = prefix_of(table.name)
    return {each.id for each in schema.tables if prefix and each.name.startswith(prefix)}
