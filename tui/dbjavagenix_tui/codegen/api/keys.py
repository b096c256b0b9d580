"""Java for keys of any number of columns, and for what is passed with them: template filters."""

from collections.abc import Callable, Sequence

from dbjavagenix_tui.codegen.model import (
    Dto,
    Entity,
    EntityMapping,
    JavaType,
    Part,
    Platform,
    Property,
)
from dbjavagenix_tui.schema.model import Engine, Generation

WHOLE_NUMBERS = frozenset(("Byte", "Short", "Integer", "Long", "BigInteger"))


def read(row: str, each: Property) -> str:
    return f"{row}.get{each.accessor}()"


def as_one(values: Sequence[str]) -> str:
    """One object for RowKeys."""
    return values[0] if len(values) == 1 else f"java.util.Arrays.asList({', '.join(values)})"


def key_value(columns: Sequence[Property], row: str) -> str:
    return as_one([read(row, each) for each in columns])


def key_function(columns: Sequence[Property], entity: EntityMapping) -> str:
    if len(columns) == 1:
        return f"{entity.name}::get{columns[0].accessor}"
    return f"each -> {key_value(columns, 'each')}"


def id_value(entity: EntityMapping, row: str) -> str:
    """What its service takes for a key."""
    values = ", ".join(read(row, each) for each in entity.key)
    return f"new {entity.classes.key}({values})" if entity.composite else values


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


def entry_values(entry: Dto, part: Part) -> dict[str, str]:
    """Java for each member of a child's own request."""
    parent = {each.name: parameter.name for parameter, each in part.rows.parameters}
    return {each.name: f"entry.{each.read}" for each in entry.members} | parent


def link_values(part: Part) -> dict[str, str]:
    """Java for the two members of a link's request."""
    assert part.lookup is not None
    return {part.key.columns[0].name: part.arguments, part.lookup.key.columns[0].name: "entry"}


def entry_key(entry: Dto, columns: Sequence[Property]) -> str:
    reads = [entry.read(each) for each in columns]
    if len(reads) == 1:
        return f"{entry}::{reads[0].removesuffix('()')}"
    return f"entry -> {as_one([f'entry.{each}' for each in reads])}"


def takes_write_lock(entity: Entity, platform: Platform) -> str:
    """On SQLite, a statement that changes nothing, for a service whose writes start by reading."""
    related = entity.related
    updates = entity.locks and (entity.patches or entity.has("update"))
    deletes = entity.has("delete") and (entity.lists_to_remove or related.owner)
    reads_first = updates or deletes or (related.guards and entity.has("create"))
    if platform.engine is not Engine.SQLITE or not reads_first:
        return ""
    column = next(p.sql for p in entity.key_first if p.column.generation is not Generation.COMPUTED)
    return f"UPDATE {entity.sql} SET {column} = {column} WHERE 0"


FILTERS: dict[str, Callable[..., object]] = {
    each.__name__: each
    for each in (
        key_value,
        key_function,
        id_value,
        passed,
        converted,
        entry_values,
        link_values,
        entry_key,
        takes_write_lock,
    )
}
