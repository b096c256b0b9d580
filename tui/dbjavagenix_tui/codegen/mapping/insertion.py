"""Whether a table's rows can be created, and how."""

from collections.abc import Mapping, Sequence

from dbjavagenix_tui.codegen.engines.dialect import Dialect
from dbjavagenix_tui.codegen.mapping import keys
from dbjavagenix_tui.codegen.mapping.columns import Warn
from dbjavagenix_tui.codegen.mapping.special_columns import SpecialColumns
from dbjavagenix_tui.codegen.model import Fetched, Insertion, Property
from dbjavagenix_tui.schema.model import Column, Engine, Table, TableKind


def insertion_of(
    dialect: Dialect,
    table: Table,
    properties: Sequence[Property],
    special: SpecialColumns,
    warn: Warn,
) -> Insertion | None:
    if table.kind is TableKind.VIEW:
        return None
    by_column = {each.column.name: each for each in properties}
    identity = by_column[special.identity] if special.identity else None
    if obstacle := _obstacle(dialect, table, by_column, special):
        warn(f"Rows cannot be created, so it has no POST: {obstacle}.")
        return None
    for each in (by_column[name] for name in special.key):
        if each.required and each.column.default is not None and not each.column.generated:
            warn(f"POST requires {each.name}: the default of this key cannot be read back.")
        elif each.required and each.column.set_on_insert:
            warn(f"POST requires {each.name}, and gets 404 if the trigger replaces that key.")
    if table.diverts_inserts:
        warn(
            "A trigger or rule can skip an insert. A POST fails unless its row shows in this table."
        )
    # Drivers are told the key's name in a list, unquoted.
    returned = identity and dialect.generated_keys and identity.column.name.isidentifier()
    always = any(each.inserted and not each.defaulted for each in properties)
    return Insertion(
        fetched=tuple(
            Fetched(by_column[name], sql)
            for name, sql in special.fetched.items()
            if by_column[name].inserted
        ),
        truncated=tuple(keys.truncations(dialect, [by_column[name] for name in special.key])),
        identity=identity,
        identity_query=dialect.last_identity(identity.column) if identity and not returned else "",
        returning=special.returning,
        empty_sql="" if always else dialect.empty_insert,
    )


def _obstacle(
    dialect: Dialect, table: Table, properties: Mapping[str, Property], special: SpecialColumns
) -> str:
    for name, value in special.server.items():
        if value.java.startswith("currentCaller.") and properties[name].column.generated:
            return f"the database numbers {name}, which says whose row it is"
    for name in () if special.returning else special.key:
        if not properties[name].inserted and name != special.identity:
            made = properties[name].server is not None
            return f"the key's {name} {'cannot be read back' if made else 'is read-only'}"
    for column in table.columns:
        if not _needs_value(dialect, column) or column.name == special.tenant:
            continue
        each = properties.get(column.name)
        if each is None and column.name not in (special.inherited or ()):
            return f"{column.name} is NOT NULL without a default, and is left out"
        if each is not None and not (each.inserted or each.server):
            return f"{column.name} is NOT NULL without a default, and is read-only"
    return ""


def _needs_value(dialect: Dialect, column: Column) -> bool:
    # SQLite's triggers run after the check, and MySQL gives an enum its first label.
    by_trigger = column.set_on_insert and dialect.engine is not Engine.SQLITE
    implicit = dialect.engine is Engine.MYSQL and column.type.name == "enum"
    given = column.nullable or column.default is not None or column.generated
    return not (given or by_trigger or implicit)
