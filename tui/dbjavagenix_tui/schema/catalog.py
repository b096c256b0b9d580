"""What the three catalog readers share: counted queries, limits, and putting tables together."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.schema.model import (
    Check,
    Column,
    Engine,
    ForeignKey,
    Index,
    Schema,
    Table,
    TableKind,
)

MAX_TABLES = 20_000

Record = tuple[Any, ...]


class Catalog:
    """Runs and counts catalog queries on a SQLAlchemy Connection, or on a DB-API connection."""

    def __init__(self, connection: Any) -> None:
        self._connection = connection
        self.queries = 0

    def rows(self, sql: str, **values: object) -> list[Record]:
        """Placeholders and exceptions are those of the driver."""
        from dbjavagenix_tui.schema import alchemy

        self.queries += 1
        if not hasattr(self._connection, "cursor"):
            return alchemy.fetch(self._connection, sql, values)
        with closing(self._connection.cursor()) as cursor:
            cursor.execute(sql, values)
            return list(cursor.fetchall())

    def many_rows(self, sql: str, **values: object) -> Iterable[Record]:
        """As `rows`, without holding them all. Take every one before the next query."""
        from dbjavagenix_tui.schema import alchemy

        if hasattr(self._connection, "cursor"):
            return self.rows(sql, **values)
        self.queries += 1
        return alchemy.stream(self._connection, sql, values)

    def names(self, sql: str) -> tuple[str, ...]:
        return tuple(sorted(name for (name,) in self.rows(sql)))


@dataclass
class Draft:
    """A mutable table, to which a reader adds columns, keys and indexes."""

    schema: str
    name: str
    kind: TableKind
    comment: str = ""
    populated: bool = True
    columns: list[Column] = field(default_factory=list)
    primary_key: tuple[str, ...] = ()
    foreign_keys: list[ForeignKey] = field(default_factory=list)
    indexes: list[Index] = field(default_factory=list)
    diverts_inserts: bool = False
    row_security: bool = False
    checks: list[Check] = field(default_factory=list)
    definition: str = ""

    def mark_assigned(self, event: str, names: set[str], fold: Callable[[str], str] = str) -> None:
        """Notes that a trigger assigns these columns. Names are compared after `fold`."""
        folded = set(map(fold, names))
        for index, column in enumerate(self.columns):
            if fold(column.name) in folded:
                self.columns[index] = replace(
                    column,
                    set_on_insert=column.set_on_insert or event == "INSERT",
                    set_on_update=column.set_on_update or event == "UPDATE",
                )


def table_id(schema: str, name: str, default_schema: str) -> str:
    return name if schema == default_schema else f"{schema}.{name}"


def grouped(rows: Iterable[Record], width: int) -> dict[Record, list[Record]]:
    """Groups rows by their first `width` values, which are removed. Row order is kept."""
    groups: dict[Record, list[Record]] = defaultdict(list)
    for row in rows:
        groups[row[:width]].append(row[width:])
    return groups


def check_size(tables: int) -> None:
    if tables > MAX_TABLES:
        raise UserError(
            "Too many tables",
            f"there are more than {MAX_TABLES:,}.",
            "Read fewer schemas with --schema, or a copy that has only the tables you need.",
        )


def check_schemas(wanted: Iterable[str], present: Collection[str]) -> None:
    if unknown := [name for name in wanted if name not in present]:
        raise UserError(
            "Unknown schema",
            f"{', '.join(unknown)} does not exist, or this user may not see it.",
            choose_from(present),
        )


def choose_from(names: Collection[str]) -> str:
    most = 30
    if not names:
        return "This user can see none."
    return f"Choose from: {', '.join(list(names)[:most])}{', ...' if len(names) > most else '.'}"


def assemble(
    catalog: Catalog,
    drafts: Iterable[Draft],
    *,
    engine: Engine,
    server: str,
    database: str,
    default_schema: str,
    warnings: Sequence[str] = (),
) -> Schema:
    tables: dict[str, Table] = {}
    left_out = []
    for draft in drafts:
        name = table_id(draft.schema, draft.name, default_schema)
        if not draft.columns:
            left_out.append(f"{name} is left out: it has no column that this user can read.")
        elif name in tables:
            left_out.append(f"{name} names two tables; the one in {draft.schema} is left out.")
        else:
            tables[name] = _finish(name, draft)
    return Schema(
        engine,
        server,
        database,
        default_schema,
        tuple(tables[name] for name in sorted(tables)),
        tuple(sorted([*warnings, *left_out])),
        catalog.queries,
    )


def _finish(name: str, draft: Draft) -> Table:
    # A key over a column that is hidden from this user is of no use to generated code.
    visible = {column.name for column in draft.columns}.issuperset
    foreign_keys = [key for key in draft.foreign_keys if visible(key.columns)]
    indexes = [index for index in draft.indexes if visible(index.columns)]
    return Table(
        id=name,
        schema=draft.schema,
        name=draft.name,
        columns=tuple(draft.columns),
        kind=draft.kind,
        comment=draft.comment,
        primary_key=draft.primary_key if visible(draft.primary_key) else (),
        foreign_keys=tuple(sorted(foreign_keys, key=lambda key: (key.name, key.columns))),
        indexes=tuple(sorted(indexes, key=lambda index: index.name)),
        populated=draft.populated,
        diverts_inserts=draft.diverts_inserts,
        row_security=draft.row_security,
        checks=tuple(sorted(draft.checks, key=lambda check: (check.name, check.condition))),
        definition=draft.definition,
    )
