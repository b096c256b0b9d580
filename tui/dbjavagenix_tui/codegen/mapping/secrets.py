"""Which columns are secrets where the recipe does not say: by name, type, key or a view's query."""

import re
from collections.abc import Callable, Iterator

from dbjavagenix_tui.codegen.engines.dialects import DIALECTS
from dbjavagenix_tui.codegen.java.naming import plain_name
from dbjavagenix_tui.codegen.java.types import Family
from dbjavagenix_tui.codegen.mapping.matching import find_column, table_by_id
from dbjavagenix_tui.codegen.mapping.secret_names import (
    holds_table_secret,
    is_secret_code,
    is_secret_name,
)
from dbjavagenix_tui.schema.lineage import origins_of
from dbjavagenix_tui.schema.model import Column, Schema, Table

_TEXTS = (Family.TEXT, Family.BINARY, Family.UUID, Family.ARRAY)
_NUMBERS = (Family.INTEGER, Family.DECIMAL)
_ADDRESS = re.compile("address|city|street|district")

Stated = Callable[[Table, Column], bool | None]
"""The recipe's `secret` for a column."""


def secret_columns(schema: Schema, table: Table, stated: Stated) -> Iterator[str]:
    origins = origins_of(schema, table) if table.definition else {}

    def is_secret_origin(table_id: str, name: str) -> bool:
        source = table_by_id(schema, table_id)
        column = source and find_column(source, name)
        if not (source and column):
            return is_secret_name(name)
        said = stated(source, column)
        return _is_secret(schema, source, column) if said is None else said

    for column in table.columns:
        inherits = any(is_secret_origin(*each) for each in origins.get(column.name, ()))
        inherits = inherits and DIALECTS[schema.engine].family_of(column) is not Family.BOOLEAN
        if inherits or _is_secret(schema, table, column):
            yield column.name


def _is_secret(schema: Schema, table: Table, column: Column) -> bool:
    if not (is_secret_name(column.name) or holds_table_secret(table.name, column.name)):
        return False
    name, family = plain_name(column.name), DIALECTS[schema.engine].family_of(column)
    if name == "pincode" and any(_ADDRESS.search(each.name.lower()) for each in table.columns):
        return False  # India's postal code.
    if name.endswith("id") and _refers_to_plain_key(table, column):
        return False  # As the session_id of a talk.
    if family in _NUMBERS:
        return is_secret_code(column.name) or column.name.lower() == "code"
    return family in _TEXTS


def _refers_to_plain_key(table: Table, column: Column) -> bool:
    return any(
        key.columns == (column.name,) and not is_secret_name(key.target_columns[0])
        for key in table.foreign_keys
    )
