"""Finds the foreign keys of MySQL or MariaDB that are `ON DELETE CASCADE`."""

import re
from collections.abc import Collection, Iterator

from dbjavagenix_tui.schema.catalog import Catalog, Record
from dbjavagenix_tui.schema.mysql.grants import NAME, rows_unless_denied, unquoted

_RULES = """
SELECT constraint_schema, table_name, constraint_name, delete_rule
FROM information_schema.referential_constraints WHERE constraint_schema IN %(schemas)s
"""
_CASCADING = re.compile(rf"(?m)^ +CONSTRAINT ({NAME}) FOREIGN KEY .*\) ON DELETE CASCADE")


def cascading_keys(catalog: Catalog, tables: Collection[Record], schemas: list[str]) -> set[Record]:
    """Each as its schema, table and name. `tables` are those that have foreign keys.

    MariaDB hides the rules from an account that may only SELECT. Each table is then asked alone.
    """
    rules = catalog.rows(_RULES, schemas=schemas)
    found = {tuple(key) for *key, rule in rules if rule == "CASCADE"}
    for table in sorted(set(tables) - {tuple(each[:2]) for each in rules}):
        found.update(_in_definition(catalog, table))
    return found


def _in_definition(catalog: Catalog, table: Record) -> Iterator[Record]:
    for _, definition in rows_unless_denied(catalog, "SHOW CREATE TABLE {}", table) or ():
        yield from ((*table, unquoted(name)) for name in _CASCADING.findall(definition))
