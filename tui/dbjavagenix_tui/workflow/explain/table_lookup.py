"""Finds tables by names or globs, which may be those within one schema."""

from collections.abc import Sequence

from msgspec import structs

from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.schema.model import Schema, Table
from dbjavagenix_tui.workflow.recipe.selection import find_tables, tables_in


def tables_of(catalog: Schema, schema: str) -> list[Table]:
    return tables_in(catalog, [schema] if schema else [])


def matching_tables(catalog: Schema, schema: str, patterns: Sequence[str]) -> list[Table]:
    """With a schema, names and globs are those within it."""
    tables = tables_of(catalog, schema)
    if not tables:
        raise UserError(
            "No such table",
            f"{schema or catalog.database} has no tables that can be read.",
            "Check `database` and `schema`, and the account's privileges.",
        )
    by_name = {table.name if schema else table.id: table for table in tables}
    within = tuple(structs.replace(table, id=name) for name, table in by_name.items())
    found = find_tables(structs.replace(catalog, tables=within), patterns)
    return [by_name[table.id] for table in found]


def one_table(catalog: Schema, schema: str, name: str) -> Table:
    first, *others = matching_tables(catalog, schema, [name])
    if others:
        raise UserError(
            "Several tables",
            f"{name} matches {len(others) + 1} tables, and this tool takes one.",
            f"Name one, such as {first.id}.",
        )
    return first
