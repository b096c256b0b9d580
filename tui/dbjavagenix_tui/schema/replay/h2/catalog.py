"""PostgreSQL's catalog, with what H2 knows beyond it. Each H2 type is a domain there."""

from collections.abc import Sequence

from msgspec.structs import replace

from dbjavagenix_tui.schema import model
from dbjavagenix_tui.schema.model import Engine, FormerName, Schema, SqlType
from dbjavagenix_tui.schema.replay.h2.names import Names, tokenize
from dbjavagenix_tui.schema.replay.h2.types import nearest, read_type
from dbjavagenix_tui.schema.replay.log import Log, UnclearError
from dbjavagenix_tui.schema.replay.model import Product, SqlFiles
from dbjavagenix_tui.schema.replay.mysql.cursor import Cursor
from dbjavagenix_tui.schema.replay.postgresql.replay import PostgresqlReplay
from dbjavagenix_tui.schema.replay.postgresql.state import Column, Namespace, Table, Type, UserType

INDEX_MARK = "#"
"""Ends the kept name of an index that a table or a key has too, as H2 allows."""
# The types of a view's expressions on which H2 and PostgreSQL agree.
_COMPUTED = {"int8": "bigint", "bool": "boolean", "text": "varchar"}


class Catalog:
    def __init__(self, files: SqlFiles, log: Log) -> None:
        self.names, self.mode = Names(files.h2), files.h2.get("MODE", "").lower()
        named = (*files.flyway.schemas, files.liquibase.schema, files.h2.get("SCHEMA", ""))
        path = tuple(self.names.swapped(each) for each in named if each and each != "PUBLIC")
        own = replace(files, flyway=replace(files.flyway, schemas=path), product=Product.POSTGRESQL)
        self.replay = PostgresqlReplay(
            replace(own, liquibase=replace(own.liquibase, schema="")), log
        )
        self.database = self.replay.database
        self.updated: set[Column] = set()
        """The columns with ON UPDATE."""
        self.domains: dict[str, Column] = {}
        self._types: dict[SqlType, UserType] = {}

    def type(self, of: SqlType) -> Type:
        if of not in self._types:
            name = f"t{len(self._types)}"
            self._types[of] = UserType(Namespace("h2"), name, base=Type(nearest(of)))
        return Type(self._types[of])

    def schema(self, wanted: Sequence[str]) -> Schema:
        for table in self.database.tables():
            for column in table.columns:
                self._settle(table, column)
        made = self.replay.schema([self.names.swapped(each) for each in wanted])
        swap, types = self.names.swapped, {str(own): of for of, own in self._types.items()}
        tables = sorted((self._table(each, types) for each in made.tables), key=lambda t: t.id)
        self.database.log.unread = [swap(each) for each in self.database.log.unread]
        former = (FormerName(swap(e.table), swap(e.column), swap(e.old)) for e in made.former_names)
        return replace(
            made,
            engine=Engine.H2,
            server="H2",
            default_schema=swap(made.default_schema),
            tables=tuple(tables),
            former_names=tuple(former),
        )

    def _settle(self, table: Table, column: Column) -> None:
        if column.type is None or column.type.base in self._types.values():
            return
        if name := not column.type.dimensions and _COMPUTED.get(str(column.type.base)):
            column.type = self.type(read_type(Cursor(tokenize(name)), ""))
        else:
            table.problem = table.problem or f"the type of {column.name} cannot be worked out"

    def _table(self, table: model.Table, types: dict[str, SqlType]) -> model.Table:
        swap, own = self.names.swapped, self.database.get(Table, [table.schema, table.name])

        def swapped(names: Sequence[str]) -> tuple[str, ...]:
            return tuple(map(swap, names))

        names = (table.name, *(each.name for each in table.columns))
        if not self.names.uppers and (loud := next(filter(str.isupper, names), "")):
            raise UnclearError(f"{loud} is in capitals, though the URL says that H2 makes none")
        columns = (
            replace(
                each,
                name=swap(each.name),
                type=types[each.type.domain],
                on_update=own.column(each.name) in self.updated,
                sequence=None,
            )
            for each in table.columns
        )
        keys = (
            model.ForeignKey(
                swap(e.name),
                swapped(e.columns),
                swap(e.target),
                swapped(e.target_columns),
                e.cascades,
            )
            for e in table.foreign_keys
        )
        indexes = (
            model.Index(swap(e.name).removesuffix(INDEX_MARK), swapped(e.columns), e.unique)
            for e in table.indexes
        )
        return replace(
            table,
            id=swap(table.id),
            schema=swap(table.schema),
            name=swap(table.name),
            columns=tuple(columns),
            primary_key=swapped(table.primary_key),
            foreign_keys=tuple(keys),
            indexes=tuple(indexes),
            checks=tuple(replace(each, name=swap(each.name)) for each in table.checks),
        )
