"""What identifies a row, and how a new row is found again."""

from collections.abc import Collection, Iterator, Sequence

from dbjavagenix_tui.codegen.engines.dialect import Dialect
from dbjavagenix_tui.codegen.java.types import Family
from dbjavagenix_tui.codegen.mapping.columns import MappedColumn, Warn
from dbjavagenix_tui.codegen.mapping.matching import find_column
from dbjavagenix_tui.codegen.model import Property
from dbjavagenix_tui.codegen.recipe.file import recipe_key
from dbjavagenix_tui.codegen.recipe.validation import bad_recipe
from dbjavagenix_tui.schema.model import Column, Generation, Table, TableKind
from dbjavagenix_tui.text import likely_fix

_TIMES = ("LocalTime", "OffsetTime", "LocalDateTime", "OffsetDateTime", "Instant")
_UNITS = {0: "SECONDS", 3: "MILLIS", 6: "MICROS"}
WRITABLE = (Generation.NONE, Generation.IDENTITY)
_IDENTITIES = (Generation.IDENTITY, Generation.IDENTITY_ALWAYS)


def choose_key(
    table: Table, mapped: Sequence[MappedColumn], chosen: tuple[str, ...] | None, warn: Warn
) -> tuple[str, ...]:
    """The recipe's key, else the primary key, else a unique index of NOT NULL columns."""
    usable = {
        each.column.name
        for each in mapped
        if each.value.writable and each.value.family is not Family.ARRAY
    }
    if chosen is not None:
        key = _checked(table, chosen, usable)
        if key and table.kind is TableKind.TABLE and not is_unique(table, key):
            warn("No index makes its key unique. A PUT or DELETE may reach several rows.")
        return key
    if table.primary_key and usable.issuperset(table.primary_key):
        return table.primary_key
    for name in table.primary_key:
        if name not in usable:
            warn(f"The primary key is not used: its column {name} is left out or cannot be sent.")
    required = usable & table.not_null_columns
    unique = (columns for columns in table.unique_keys if columns and required.issuperset(columns))
    return min(unique, key=len, default=())


def is_unique(table: Table, key: tuple[str, ...]) -> bool:
    return any(each and set(each) <= set(key) for each in (table.primary_key, *table.unique_keys))


def _checked(table: Table, chosen: tuple[str, ...], usable: set[str]) -> tuple[str, ...]:
    key = recipe_key("table", table.id, "key")
    names: list[str] = []
    for typed in chosen:
        column = find_column(table, typed)
        if column is None:
            fix = likely_fix(typed, (each.name for each in table.columns))
            raise bad_recipe(key, f"names no column of the table: {typed}", fix)
        if column.name not in usable or column.name in names:
            problem = f"names {typed}, which is repeated, left out or cannot be sent"
            raise bad_recipe(key, problem, "Choose other columns.")
        names.append(column.name)
    return tuple(names)


def is_numbered(table: Table, column: Column) -> bool:
    """Whether the database numbers it. One that refers to another table is the client's to give."""
    if column.generation is Generation.IDENTITY:
        return not any(key.columns == (column.name,) for key in table.foreign_keys)
    return column.generation in _IDENTITIES


def is_left_to_client(table: Table, column: Column) -> bool:
    """Whether nothing in the database gives a key its value: no default, trigger or parent row."""
    made = column.generated or column.default is not None or column.set_on_insert
    return not (made or column.name in table.foreign_key_columns)


def is_returned(key: MappedColumn) -> bool:
    """Whether every library can take it as a generated key from the driver."""
    return key.value.java.name in ("Integer", "Long") and key.column.name.isidentifier()


def made_values(
    dialect: Dialect, table: Table, needed: Sequence[Column], by_database: Collection[str] = ()
) -> tuple[str | None, dict[str, str]]:
    """Of the columns that a create has to learn: the one read back, and SQL for those asked first.

    A sequence beside other columns is asked first too, as libraries read back only a lone key.
    So is one whose row a trigger may put elsewhere, after which the insert returns nothing.
    """
    identity = None
    fetched = {}
    for column in needed:
        numbered = is_numbered(table, column)
        settable = column.generation is Generation.IDENTITY and column.sequence
        alone = len(needed) == 1 and not table.diverts_inserts
        if numbered and identity is None and (alone or not settable):
            identity = column.name
        elif (settable if numbered else not column.generated) and (
            query := dialect.default_query(column)
            or (column.name in by_database and dialect.made_query(column))
        ):
            fetched[column.name] = query
    return identity, fetched


def truncations(dialect: Dialect, key: Sequence[Property]) -> Iterator[tuple[Property, str]]:
    """A row whose key the database had to round could not be found by the key that was sent."""
    for each in key:
        if dialect.second_digits is None or each.read_only or each.type.name not in _TIMES:
            continue
        declared = each.column.type.precision
        if unit := _UNITS.get(dialect.second_digits if declared is None else declared):
            yield each, unit
