"""The names of tables and columns in JPA's annotations."""

from collections.abc import Iterator

from dbjavagenix_tui.codegen.engines.dialects import DIALECTS
from dbjavagenix_tui.codegen.java.escaping import java_string
from dbjavagenix_tui.codegen.model import Platform
from dbjavagenix_tui.codegen.model.related import Key
from dbjavagenix_tui.schema.model import Engine, Table


def quoted(platform: Platform, name: str, table: bool = False) -> str:
    """In quotes where SQL needs them, or a naming strategy would change its capitals."""
    dialect = DIALECTS[platform.engine]
    if dialect.identifier(name, table) == name.lower():
        return java_string(name.lower())
    # Hibernate swaps the outer quotes for the database's own, and escapes nothing between them.
    mark = dialect.quotes[0]
    return java_string(f'"{name.replace(mark, mark * 2)}"')


def table_arguments(platform: Platform, table: Table) -> str:
    place = "catalog" if platform.engine is Engine.MYSQL else "schema"
    schema = "" if table.id == table.name else f", {place} = {quoted(platform, table.schema, True)}"
    return f"name = {quoted(platform, table.name, True)}{schema}"


def join_columns(platform: Platform, key: Key) -> Iterator[str]:
    """Read-only, for each column of a foreign key and the column that it refers to."""
    pairs = [(own.column.name, other.column.name) for own, other in key.pairs]
    for own, other in pairs:
        referred = f"referencedColumnName = {quoted(platform, other)}, " if len(pairs) > 1 else ""
        name = quoted(platform, own)
        yield f"@JoinColumn(name = {name}, {referred}insertable = false, updatable = false)"
