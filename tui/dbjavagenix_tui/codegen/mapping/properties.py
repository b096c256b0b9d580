"""What each column of a table is for, and how a row is inserted."""

from collections.abc import Sequence

from msgspec import Struct

from dbjavagenix_tui.codegen.api.dtos import TypedProperties
from dbjavagenix_tui.codegen.engines import Dialect, has_zero_default
from dbjavagenix_tui.codegen.flavors.registry import FLAVORS
from dbjavagenix_tui.codegen.java import naming
from dbjavagenix_tui.codegen.mapping import keys, row_markers
from dbjavagenix_tui.codegen.mapping.columns import MappedColumn, Warn
from dbjavagenix_tui.codegen.mapping.matching import match_name
from dbjavagenix_tui.codegen.mapping.tables import MappedTable, Setup
from dbjavagenix_tui.codegen.model import Fetched, Insertion, Property
from dbjavagenix_tui.schema.model import Generation, Table, TableKind

_NEVER_WRITTEN = (Generation.COMPUTED, Generation.IDENTITY_ALWAYS)


class SpecialColumns(Struct, frozen=True):
    """The columns with a job of their own, by name."""

    key: tuple[str, ...]
    identity: str | None
    fetched: dict[str, str]
    soft_delete: str | None
    version: str | None
    inherited: frozenset[str] | None
    """None where the entity does not extend the superclass."""


def special_columns_of(setup: Setup, mapped_table: MappedTable, warn: Warn) -> SpecialColumns:
    options, table = setup.options, mapped_table.table
    mapped = {each.column.name: each for each in mapped_table.columns}
    others = [name for name in mapped if name not in mapped_table.key]
    version = match_name(options.version_column, others) if options.version_column else None
    if version and mapped[version].value.java.name not in row_markers.VERSION_TYPES:
        warn(f"Column {version} is no whole number, so it does not count versions.")
        version = None
    marker = match_name(options.soft_delete_column, others) if options.soft_delete_column else None
    inherited = {match_name(name, mapped) for name in options.superclass_columns}
    # Without a key or RETURNING, the stored row is known only by asking for each default.
    needed = mapped_table.key or (
        [] if setup.dialect.returning else [n for n in others if n != marker]
    )
    identity, fetched = keys.made_values(setup.dialect, table, [mapped[n].column for n in needed])
    return SpecialColumns(
        mapped_table.key,
        identity,
        fetched,
        marker,
        version if table.kind is TableKind.TABLE else None,
        None if None in inherited else frozenset(filter(None, inherited)),
    )


def properties_of(
    setup: Setup, mapped_table: MappedTable, special: SpecialColumns
) -> TypedProperties:
    fields = FLAVORS[mapped_table.flavor].fields(mapped_table.columns, mapped_table.key)
    return [
        (_property(setup, mapped_table.table, each, field, label, special), each.value)
        for each, field, label in zip(
            mapped_table.columns, fields, _labels(mapped_table.columns), strict=True
        )
    ]


def _labels(mapped: Sequence[MappedColumn]) -> list[str]:
    """Drivers find a result's columns regardless of letter case, so "a" and "A" need an alias.

    So does a name with `#{`, which no escape gets through the `<foreach>` of an ORDER BY.
    """
    names = [each.column.name.replace("#{", "{") for each in mapped]
    if len({name.lower() for name in names}) == len(names):
        return names
    taken = naming.Names()
    return [taken.claim(name, "_") for name in names]


def _property(
    setup: Setup, table: Table, each: MappedColumn, field: str, label: str, special: SpecialColumns
) -> Property:
    dialect = setup.dialect
    column, name = each.column, each.column.name
    key, fetched = name in special.key, name in special.fetched
    managed = name in (special.soft_delete, special.version)
    writable = each.value.writable and table.kind is TableKind.TABLE
    made = column.generation in _NEVER_WRITTEN or (
        column.generated and keys.is_numbered(table, column)
    )
    sent = writable and not (made or managed or each.choices.read_only)
    sent = sent and (key or not column.on_update)
    has_default = column.default is not None
    sql = dialect.quote(name)
    return Property(
        column=column,
        name=each.name,
        field=field,
        accessor=naming.accessor_of(field),
        type=each.value.java,
        sql=sql,
        label=label,
        label_sql=sql if label == name else dialect.quote(label),
        as_text=each.value.as_text,
        handler=setup.support["SqlTextTypeHandler"].qualified_name if each.value.as_text else "",
        position=dialect.position,
        compared_as=dialect.compared_as.get(each.value.family, ""),
        key=key,
        secret=each.secret,
        read_only=not sent,
        required=sent and not fetched and (key or not (column.nullable or has_default)),
        inserted=sent or (writable and (fetched or (managed and not made))),
        defaulted=sent and has_default and not (key or fetched),
        updated=sent and not key,
        kept=each.secret or (has_default and not column.nullable),
        zero_date=sent and not column.nullable and has_zero_default(column),
        inherited=name in (special.inherited or ()),
        sortable=each.value.sortable and not each.secret and name != special.soft_delete,
    )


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
    for each in (by_column[name] for name in special.key):
        if not each.inserted and each is not identity:
            warn(f"Rows cannot be created: the key's {each.column.name} is read-only.")
            return None
        if each.required and each.column.default is not None and not each.column.generated:
            warn(f"POST requires {each.name}: the default of this key cannot be read back.")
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
        returning=dialect.returning and not special.key,
        empty_sql="" if always else dialect.empty_insert,
    )
