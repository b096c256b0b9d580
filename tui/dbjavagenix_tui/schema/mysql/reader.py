"""Reads MySQL's and MariaDB's catalog.

No query joins information_schema's views for MariaDB, which would do so by nested loops.
"""

import re
import sys
from collections.abc import Sequence

from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.schema.catalog import (
    MAX_TABLES,
    Catalog,
    Draft,
    Record,
    assemble,
    check_schemas,
    check_size,
    choose_from,
    grouped,
    table_id,
)
from dbjavagenix_tui.schema.model import Check, Column, Engine, ForeignKey, Index, Schema, TableKind
from dbjavagenix_tui.schema.mysql.columns import make_column
from dbjavagenix_tui.schema.mysql.delete_rules import cascading_keys
from dbjavagenix_tui.schema.mysql.grants import with_hidden_columns
from dbjavagenix_tui.schema.mysql.triggers import add_triggers
from dbjavagenix_tui.schema.privileges import privilege_warnings

_Drafts = dict[Record, Draft]

SYSTEM_DATABASES = ("information_schema", "mysql", "performance_schema", "sys")

# Names alone come from the directory, without MariaDB opening each table.
_COUNT = f"""
SELECT count(*) FROM (
  SELECT table_name FROM information_schema.tables
  WHERE table_schema IN %(schemas)s LIMIT {MAX_TABLES + 1}) AS names
"""
_TABLES = """
SELECT table_schema, table_name, table_type, table_comment FROM information_schema.tables
WHERE table_schema IN %(schemas)s AND table_type NOT IN ('SEQUENCE', 'TEMPORARY')
UNION ALL
SELECT table_schema, table_name, 'DEFINITION', view_definition FROM information_schema.views
WHERE table_schema IN %(schemas)s
"""
_COLUMNS = """
SELECT table_schema, table_name, ordinal_position, column_name, column_type, data_type,
       is_nullable, column_default, extra, column_comment, generation_expression,
       locate('select', privileges)
FROM information_schema.columns WHERE table_schema IN %(schemas)s
"""
# Neither of the next two uses the constraint views, which are empty for a SELECT-only MariaDB user.
_INDEXES = """
SELECT table_schema, table_name, index_name, seq_in_index, column_name, non_unique, sub_part
FROM information_schema.statistics WHERE table_schema IN %(schemas)s
"""
_FOREIGN_KEYS = """
SELECT table_schema, table_name, constraint_name, referenced_table_schema, referenced_table_name,
       ordinal_position, column_name, referenced_column_name
FROM information_schema.key_column_usage
WHERE table_schema IN %(schemas)s AND referenced_table_name IS NOT NULL
"""
_MARIADB_CHECKS = """
SELECT constraint_schema, table_name, constraint_name, check_clause
FROM information_schema.check_constraints WHERE constraint_schema IN %(schemas)s
"""
_MYSQL_CHECKS = """
SELECT table_schema, table_name, constraint_name, check_clause
FROM information_schema.table_constraints
JOIN information_schema.check_constraints USING (constraint_schema, constraint_name)
WHERE table_schema IN %(schemas)s AND constraint_type = 'CHECK' AND enforced = 'YES'
"""
_FIRST_WITH_CHECKS = [8, 0, 16]
_JSON_VALID = re.compile(r"json_valid\(([`\"])(.*)\1\)")


def server(catalog: Catalog) -> str:
    return _product(catalog.rows("SELECT version()")[0][0])


def _product(version: str) -> str:
    return f"{'MariaDB' if 'MariaDB' in version else 'MySQL'} {version.partition('-')[0]}"


def databases(catalog: Catalog) -> tuple[str, ...]:
    return tuple(name for name in catalog.names("SHOW DATABASES") if name not in SYSTEM_DATABASES)


def read(catalog: Catalog, wanted: Sequence[str]) -> Schema:
    [(current, version)] = catalog.rows("SELECT database(), version()")
    present = databases(catalog)
    if not wanted and not current:
        raise UserError(
            "No database chosen", "the URL names none after the host.", choose_from(present)
        )
    check_schemas([name for name in wanted if name not in SYSTEM_DATABASES], present)
    schemas = list(wanted or [current])
    default = current or schemas[0]
    product = _product(version)

    check_size(catalog.rows(_COUNT, schemas=schemas)[0][0])
    listed = catalog.rows(_TABLES, schemas=schemas)
    drafts = {
        (schema, name): Draft(schema, name, TableKind.VIEW)
        if "VIEW" in kind
        else Draft(schema, name, TableKind.TABLE, comment or "")
        for schema, name, kind, comment in listed
        if kind != "DEFINITION"
    }
    for schema, name, kind, query in listed:
        if kind == "DEFINITION" and (draft := drafts.get((schema, name))):
            draft.definition = query or ""
    mariadb = product.startswith("MariaDB")
    _add_checks(catalog, drafts, schemas, product)
    row_ends, denied = _add_columns(catalog, drafts, schemas, mariadb)
    _add_indexes(catalog, drafts, schemas, row_ends)
    _add_foreign_keys(catalog, drafts, schemas, default)
    add_triggers(catalog, drafts, schemas, mariadb)
    unreadable = [(drafts[table], columns) for table, columns in denied.items()]
    return assemble(
        catalog,
        drafts.values(),
        engine=Engine.MYSQL,
        server=product,
        database=default,
        default_schema=default,
        warnings=privilege_warnings(
            unreadable, default, with_hidden_columns(catalog, drafts, denied)
        ),
    )


def _add_checks(catalog: Catalog, drafts: _Drafts, schemas: list[str], product: str) -> None:
    mariadb = product.startswith("MariaDB")
    if not mariadb and [*map(int, re.findall(r"\d+", product))] < _FIRST_WITH_CHECKS:
        return
    query = _MARIADB_CHECKS if mariadb else _MYSQL_CHECKS
    for schema, table, name, clause in catalog.rows(query, schemas=schemas):
        if draft := drafts.get((schema, table)):
            draft.checks.append(Check(name, clause if mariadb else _as_written(clause)))


def _as_written(clause: str) -> str:
    """MySQL escapes a whole clause as if it were a string, and prints each byte as a character."""
    unescaped = re.sub(r"\\(.)", r"\1", clause)
    return unescaped.encode("latin-1", "backslashreplace").decode(errors="backslashreplace")


def _add_columns(
    catalog: Catalog, drafts: _Drafts, schemas: list[str], mariadb: bool
) -> tuple[set[Record], dict[Record, list[str]]]:
    """Adds the columns.

    Returns the ROW END columns of MariaDB's system-versioned tables, and by table the columns
    that this user may not read.
    """
    json_columns = {
        (*table, found[2].replace(found[1] * 2, found[1]))
        for table, draft in (drafts.items() if mariadb else ())
        for check in draft.checks
        if (found := _JSON_VALID.fullmatch(check.condition))
    }
    row_ends = set()
    denied: dict[Record, list[str]] = {}
    placed: dict[Record, dict[int, Column]] = {table: {} for table in drafts}
    for row in catalog.many_rows(_COLUMNS, schemas=schemas):
        table, (position, name, *facts, expression, readable) = row[:2], row[2:]
        if table not in drafts:
            continue
        checked = (*table, name) in json_columns
        # Most names recur in other tables.
        placed[table][position] = make_column(sys.intern(name), facts, checked, mariadb)
        if expression == "ROW END":
            row_ends.add((*table, name))
        if not readable:
            denied.setdefault(table, []).append(name)
    for table, columns in placed.items():
        drafts[table].columns += (columns[position] for position in sorted(columns))
    return row_ends, denied


def _add_indexes(
    catalog: Catalog, drafts: _Drafts, schemas: list[str], row_ends: set[Record]
) -> None:
    for (schema, table, name), rows in grouped(catalog.rows(_INDEXES, schemas=schemas), 3).items():
        if (draft := drafts.get((schema, table))) is None:
            continue
        # MariaDB adds the row's end to every unique key; among current rows it never differs.
        columns = tuple(
            column
            for _, column, _, _ in sorted(rows)
            if column is not None and (schema, table, column) not in row_ends
        )
        if name == "PRIMARY":
            draft.primary_key = columns
        else:
            partial = any(column is None or prefix for _, column, _, prefix in rows)
            draft.indexes.append(Index(name, columns, not int(rows[0][2]), partial))


def _add_foreign_keys(catalog: Catalog, drafts: _Drafts, schemas: list[str], default: str) -> None:
    keys = grouped(catalog.rows(_FOREIGN_KEYS, schemas=schemas), 5)
    cascading = cascading_keys(catalog, drafts.keys() & {key[:2] for key in keys}, schemas)
    for key, rows in keys.items():
        schema, table, name, target_schema, target = key
        if draft := drafts.get((schema, table)):
            _, columns, target_columns = zip(*sorted(rows), strict=True)
            target = table_id(target_schema, target, default)
            cascades = (schema, table, name) in cascading
            draft.foreign_keys.append(ForeignKey(name, columns, target, target_columns, cascades))
