"""Turns the replayed tables into the schema model, through the rows that the catalog would have."""

import re
from collections.abc import Iterator, Sequence

from msgspec import structs

from dbjavagenix_tui.schema import model
from dbjavagenix_tui.schema.catalog import Catalog, Draft, assemble, check_schemas, table_id
from dbjavagenix_tui.schema.model import Engine, FormerName, Schema, TableKind
from dbjavagenix_tui.schema.mysql.columns import make_column
from dbjavagenix_tui.schema.replay.log import RefusedError, UnclearError
from dbjavagenix_tui.schema.replay.mysql.conditions import condition_text
from dbjavagenix_tui.schema.replay.mysql.cursor import written
from dbjavagenix_tui.schema.replay.mysql.defaults import catalog_default
from dbjavagenix_tui.schema.replay.mysql.definitions import PRIMARY
from dbjavagenix_tui.schema.replay.mysql.queries import require_types, view_columns
from dbjavagenix_tui.schema.replay.mysql.state import Column, Place, Server, Table
from dbjavagenix_tui.schema.replay.mysql.types import catalog_text, data_type, printed

_JSON_VALID = re.compile(r"json_valid ?\( ?`?(.*?)`? ?\)", re.IGNORECASE)


def make_schema(server: Server, wanted: Sequence[str]) -> Schema:
    own = server.own_name or server.expected_name
    present = list(dict.fromkeys(database or own for database, _ in server.tables))
    check_schemas(wanted, present)
    likeliest = (server.expected_name, *wanted[:1], own, *present)
    default = next((name for name in likeliest if name in present), own)
    read = wanted or [default]
    if others := [name for name in present if name not in read]:
        server.log.warnings.append(
            f"The files also fill the database {', '.join(others)}. Name one with --schema."
        )
    output = _Output(server, own, default)
    tables = [each for each in server.tables.values() if (each.database or own) in read]
    drafts = {table: draft for table in tables if (draft := output.draft(table))}
    for trigger in server.triggers.values():
        if draft := drafts.get(trigger.table):
            draft.mark_assigned(trigger.event, set(trigger.assigned), str.lower)
    schema = assemble(
        Catalog(None),
        drafts.values(),
        engine=Engine.MYSQL,
        server="MariaDB" if server.mariadb else "MySQL",
        database=default,
        default_schema=default,
    )
    former = tuple(name for table in drafts for name in output.former_names(table))
    return structs.replace(schema, former_names=former)


class _Output:
    def __init__(self, server: Server, own: str, default: str) -> None:
        self._server, self._own, self._default = server, own, default

    def _id(self, place: Place) -> str:
        return table_id(place[0] or self._own, place[1], self._default)

    def draft(self, table: Table) -> Draft | None:
        server, database = self._server, table.database or self._own
        if table.query:
            return self._view(table, Draft(database, table.name, TableKind.VIEW))
        if table.problem:
            raise server.log.failure(UnclearError(table.problem), table.problem_place)
        draft = Draft(database, table.name, TableKind.TABLE, catalog_text(table.comment))
        draft.columns = [self._column(table, each) for each in table.columns]
        for index in table.indexes:
            columns = tuple(part.column for part in index.parts if part.column)
            partial = index.kind == "spatial" or any(p.prefix or not p.column for p in index.parts)
            if index.name == PRIMARY:
                draft.primary_key = columns
            else:
                draft.indexes.append(
                    model.Index(index.name, columns, index.kind == "unique", partial)
                )
        for key in table.foreign_keys:
            target = server.at(key.target) or Table(*key.target)
            others = tuple(getattr(target.find(name), "name", name) for name in key.target_columns)
            draft.foreign_keys.append(
                model.ForeignKey(
                    key.name, key.columns, self._id(target.place), others, key.cascades
                )
            )
        draft.checks += self._checks(table)
        return draft

    def _checks(self, table: Table) -> Iterator[model.Check]:
        for column in table.columns:
            if column.check:
                yield model.Check(
                    column.check_name, condition_text(column.check, self._server.mariadb)
                )
            elif column.type.name == "json" and self._server.mariadb:
                yield model.Check(
                    column.check_name, f"json_valid(`{column.name.replace('`', '``')}`)"
                )
        for check in table.checks:
            if check.enforced:
                yield model.Check(check.name, condition_text(check.condition, self._server.mariadb))

    def _view(self, view: Table, draft: Draft) -> Draft | None:
        try:
            columns = view_columns(self._server, view)
            require_types(columns)
        except (UnclearError, RefusedError, RecursionError) as error:
            self._server.log.skip_view(self._id(view.place), str(error))
            return None
        draft.columns = [self._column(view, each) for each in columns]
        draft.definition = written(view.query)
        return draft

    def _column(self, table: Table, column: Column) -> model.Column:
        mariadb = self._server.mariadb
        default, is_expression = catalog_default(column.default, column.type, mariadb)
        extra = {
            "auto_increment": column.auto_increment,
            "DEFAULT_GENERATED": is_expression and not mariadb,
            "on update": column.on_update and not (mariadb and table.query),
            "VIRTUAL GENERATED": column.computed,
        }
        facts = (
            catalog_text(printed(column.type, mariadb)),
            data_type(column.type, mariadb),
            "YES" if column.nullable else "NO",
            default and catalog_text(default),
            " ".join(word for word, holds in extra.items() if holds),
            catalog_text(column.comment),
        )
        is_json = mariadb and not table.query and _is_checked_json(table, column)
        made = make_column(column.name, facts, is_json, mariadb)
        return structs.replace(made, huge_id=True) if self._is_random(table, column) else made

    def _is_random(self, table: Table, column: Column) -> bool:
        """Whether it is an AUTO_RANDOM key, or refers to one."""
        referred = (
            target.find(other)
            for key in table.foreign_keys
            for own, other in zip(key.columns, key.target_columns, strict=False)
            if own == column.name and (target := self._server.tables.get(key.target))
        )
        return any(each and each.auto_random for each in (column, *referred))

    def former_names(self, table: Table) -> Iterator[FormerName]:
        name = self._id(table.place)
        yield from (FormerName(name, "", self._id(old)) for old in table.former)
        for column in table.columns:
            yield from (FormerName(name, column.name, old) for old in column.former)


def _is_checked_json(table: Table, column: Column) -> bool:
    """MariaDB's JSON is a LONGTEXT with a check, which one written with the column replaces."""
    if column.type.name not in ("json", "longtext"):
        return False
    conditions = (column.check, *(each.condition for each in table.checks))
    found = (_JSON_VALID.fullmatch(written(each)) for each in conditions)
    checked = any(each and each[1].lower() == column.name.lower() for each in found)
    return checked or (column.type.name == "json" and not column.check)
