"""Java for keys of any number of columns, and for what is passed with them: template filters."""

import re
from collections.abc import Callable, Sequence

from dbjavagenix_tui.codegen.model import Dto, EntityMapping, JavaType, Property
from dbjavagenix_tui.schema.model import Generation

WHOLE_NUMBERS = frozenset(("Byte", "Short", "Integer", "Long", "BigInteger"))
# Two of these can be equal for the database, and not for `equals`.
_UNEQUAL = ("BigDecimal", "OffsetDateTime", "byte[]")


def read(row: str, each: Property) -> str:
    return f"{row}.get{each.accessor}()"


def getter(entity: EntityMapping, each: Property) -> str:
    return f"{entity.name}::get{each.accessor}"


def is_plain(columns: Sequence[Property], alike: bool = True) -> bool:
    """Whether `equals` compares the key. `alike`: the other side has the same types."""
    return alike and len(columns) == 1 and columns[0].java_type not in _UNEQUAL


def key_value(columns: Sequence[Property], row: str, row_keys: JavaType, alike: bool = True) -> str:
    """One object that `equals` compares, or null if the key is."""
    values = ", ".join(read(row, each) for each in columns)
    return values if is_plain(columns, alike) else f"{row_keys}.of({values})"


def key_function(
    columns: Sequence[Property], of: EntityMapping | Dto, row_keys: JavaType, alike: bool = True
) -> str:
    """The same as a function of an entity or a DTO."""
    if isinstance(of, Dto):
        name, reads = of.type.name, [of.read(each) for each in columns]
    else:
        name, reads = of.name, [f"get{each.accessor}()" for each in columns]
    if is_plain(columns, alike):
        return f"{name}::{reads[0].removesuffix('()')}"
    return f"each -> {row_keys}.of({', '.join(f'each.{call}' for call in reads)})"


def as_id(values: str, entity: EntityMapping) -> str:
    """What its service takes for a key, given the arguments for that key's columns."""
    return f"new {entity.classes.key}({values})" if entity.composite else values


def id_value(entity: EntityMapping, row: str) -> str:
    return as_id(", ".join(read(row, each) for each in entity.key), entity)


def passed(
    columns: Sequence[Property], row: str, to: Sequence[Property], row_keys: JavaType
) -> str:
    """Arguments with the values of some columns, in the types of others."""
    return ", ".join(
        converted(read(row, each), each, other, row_keys)
        for each, other in zip(columns, to, strict=True)
    )


def converted(value: str, column: Property, to: Property, row_keys: JavaType) -> str:
    return value if column.type == to.type else f"{row_keys}.as({to.type}.class, {value})"


def is_spelled(columns: Sequence[Property]) -> bool:
    """Whether the database may take two different values for one key, by collation or padding."""
    return any(each.java_type == "String" for each in columns)


def operand(java: str) -> str:
    """An expression, ready to follow `!`."""
    return java if re.fullmatch(r'[\w.]+(?:\((?:"[^"]*"|[\w., ])*\))?', java) else f"({java})"


def write_lock(entity: EntityMapping) -> str:
    """A statement that changes nothing, by which a transaction becomes SQLite's one writer."""
    column = next(p.sql for p in entity.key_first if p.column.generation is not Generation.COMPUTED)
    return f"UPDATE {entity.sql} SET {column} = {column} WHERE 0"


FILTERS: dict[str, Callable[..., object]] = {
    each.__name__: each
    for each in (
        as_id,
        id_value,
        is_plain,
        is_spelled,
        key_function,
        key_value,
        operand,
        passed,
        write_lock,
    )
}
