"""Each column as a Property: which requests and statements have it."""

from collections.abc import Mapping, Sequence

from dbjavagenix_tui.codegen.api.dtos import TypedProperties
from dbjavagenix_tui.codegen.engines.dialect import has_zero_default
from dbjavagenix_tui.codegen.flavors.registry import FLAVORS
from dbjavagenix_tui.codegen.java import naming
from dbjavagenix_tui.codegen.java.types import JavaType, ValueType
from dbjavagenix_tui.codegen.mapping import keys
from dbjavagenix_tui.codegen.mapping.columns import MappedColumn
from dbjavagenix_tui.codegen.mapping.special_columns import SpecialColumns
from dbjavagenix_tui.codegen.mapping.tables import MappedTable, Setup
from dbjavagenix_tui.codegen.model import Property
from dbjavagenix_tui.codegen.model.properties import JSON_TYPES, is_large
from dbjavagenix_tui.codegen.recipe.file import recipe_key
from dbjavagenix_tui.codegen.recipe.model import SetBy
from dbjavagenix_tui.codegen.recipe.validation import bad_recipe
from dbjavagenix_tui.schema.model import Engine, Table, TableKind


def properties_of(
    setup: Setup, mapped_table: MappedTable, special: SpecialColumns
) -> TypedProperties:
    fields = FLAVORS[mapped_table.flavor].fields(mapped_table.columns, mapped_table.key)
    for at, each in enumerate(mapped_table.columns if mapped_table.inherited else ()):
        if inherited := (mapped_table.inherited or {}).get(each.column.name):
            fields[at] = inherited.name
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
    made = column.generation not in keys.WRITABLE or (
        column.generated and keys.is_numbered(table, column)
    )
    server, tenant = special.server.get(name), name == special.tenant
    set_in_java = server is not None and server.set_by is not SetBy.DATABASE
    by_user = server is not None and server.set_by is SetBy.SERVICE
    sent = writable and not (made or managed or each.choices.read_only or server or tenant)
    assigned = name == special.assigned
    sent = sent and (key or not column.on_update)
    keeps_all = setup.options.update_skips_missing
    has_default = column.default is not None
    sql = dialect.identifier(name)
    unlisted = each.secret or (is_large(column, each.value.java) and not key)
    if each.choices.hashed and (key or each.value.java.name != "String"):
        setting = recipe_key("table", table.id, "columns", name, "hashed")
        raise bad_recipe(setting, "is only for a text column that is no key", "Remove it.")
    return Property(
        column=column,
        name=each.name,
        field=field,
        accessor=naming.accessor_of(field),
        type=each.value.java,
        sql=sql,
        label=label,
        label_sql=sql if label == name else dialect.identifier(label),
        as_text=each.value.as_text,
        handler=_handler(each.value, setup.support),
        # Only as a function does it ignore letter case for citext.
        position="strpos({text}, {part})" if column.type.name == "citext" else dialect.position,
        compared_as=dialect.compared_as.get(each.value.family, ""),
        key=key,
        secret=each.secret,
        hashed=sent and bool(each.choices.hashed),
        grants=sent and bool(each.choices.grants),
        read_only=not sent,
        required=sent
        and not (fetched or assigned)
        and (key or not (column.nullable or has_default)),
        inserted=sent or set_in_java or (writable and (fetched or (managed and not made))),
        defaulted=(sent or by_user) and has_default and not (key or fetched),
        updated=server.on_update if server else sent and not key,
        kept=not server and (keeps_all or unlisted or (has_default and not column.nullable)),
        zero_date=sent and not column.nullable and has_zero_default(column),
        inherited=name in (special.inherited or ()),
        sortable=each.value.sortable and not each.secret and name != special.soft_delete,
        as_bytes=each.value.as_bytes,
        server=server,
        assigned=assigned,
        tenant=tenant,
        searchable=each.value.searchable,
        rounded=dialect.engine is Engine.MYSQL and column.type.name == "float",
        json=column.type.name in JSON_TYPES
        and each.value.java.name == "String"
        and not each.choices.type,
    )


def _handler(value: ValueType, support: Mapping[str, JavaType]) -> str:
    if value.as_bytes:
        return support["BinaryUuidsTypeHandler"].qualified_name
    return support["SqlTextTypeHandler"].qualified_name if value.as_text else ""
