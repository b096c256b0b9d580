"""The tools that read the database: its catalog, and one query at a time."""

from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.mcp.handlers.logins import Connected
from dbjavagenix_tui.mcp.results import advice, without_blanks
from dbjavagenix_tui.mcp.session import Session
from dbjavagenix_tui.schema.model import Schema, Table, TableKind
from dbjavagenix_tui.workflow.explain.entities import entity_of
from dbjavagenix_tui.workflow.explain.sample_rows import harmless_query
from dbjavagenix_tui.workflow.explain.table_lookup import matching_tables, one_table, tables_of
from dbjavagenix_tui.workflow.report import reports
from dbjavagenix_tui.workflow.report.mermaid import mermaid
from dbjavagenix_tui.workflow.report.reports import Json

_LARGEST_DIAGRAM = 100


class InDatabase(Connected, frozen=True, kw_only=True):
    database: str = ""
    schema: str = ""


class OnTable(InDatabase, frozen=True, kw_only=True):
    table: str


class Describe(OnTable, frozen=True, kw_only=True):
    include_java_types: bool = True


class Diagram(InDatabase, frozen=True, kw_only=True):
    tables: list[str] | str = []


class Query(Connected, frozen=True, kw_only=True):
    query: str
    limit: int = 100


def _catalog(session: Session, place: InDatabase) -> Schema:
    return session.connections.get(place.connection_id).read(place.database, place.schema).schema


def _table(session: Session, named: OnTable) -> Table:
    return one_table(_catalog(session, named), named.schema, named.table)


def databases(session: Session, connected: Connected) -> Json:
    with session.connections.get(connected.connection_id).database() as database:
        return {"databases": database.databases()}


def tables(session: Session, place: InDatabase) -> Json:
    catalog = _catalog(session, place)
    found = tables_of(catalog, place.schema)
    views = [table.id for table in found if table.kind is TableKind.VIEW]
    return {"tables": [table.id for table in found], "count": len(found)} | without_blanks(
        {"views": views, "warnings": list(map(advice, catalog.warnings))}
    )


def table_exists(session: Session, named: OnTable) -> Json:
    spellings = (
        spelling.casefold()
        for table in tables_of(_catalog(session, named), named.schema)
        for spelling in (table.name, f"{table.schema}.{table.name}")
    )
    return {"exists": named.table.casefold() in spellings}


def execute(session: Session, query: Query) -> Json:
    # A project that cannot be opened stops the query, as its recipe may name more secrets.
    workspace = session.folder.open_if_any("")
    with session.connections.get(query.connection_id).database() as database:
        result, hidden = harmless_query(workspace, database, query.query, query.limit)
    data = [dict(zip(result.columns, row, strict=True)) for row in result.rows]
    reply = {"data": data, "row_count": len(data), "truncated": result.truncated}
    return reply | without_blanks({"secrets_read_as_null": list(hidden)})


def describe(session: Session, named: Describe) -> Json:
    catalog = _catalog(session, named)
    table = one_table(catalog, named.schema, named.table)
    entity = None
    if named.include_java_types:
        entity = entity_of(session.folder.open_if_readable(""), catalog, table)
    return {
        "comment": table.comment,
        "columns": [without_blanks(column) for column in reports.columns_report(table, entity)],
        "primary_keys": table.primary_key,
        "foreign_keys": reports.foreign_keys_report(table),
        "indexes": reports.indexes_report(table),
    }


def columns(session: Session, named: OnTable) -> Json:
    report = reports.columns_report(_table(session, named), None)
    return {"columns": [without_blanks(column) for column in report]}


def primary_keys(session: Session, named: OnTable) -> Json:
    return {"primary_keys": _table(session, named).primary_key}


def foreign_keys(session: Session, named: OnTable) -> Json:
    return {"foreign_keys": reports.foreign_keys_report(_table(session, named))}


def indexes(session: Session, named: OnTable) -> Json:
    return {"indexes": reports.indexes_report(_table(session, named))}


def diagram(session: Session, asked: Diagram) -> Json:
    patterns = [asked.tables] if isinstance(asked.tables, str) else asked.tables
    found = matching_tables(_catalog(session, asked), asked.schema, patterns or ["*"])
    if len(found) > _LARGEST_DIAGRAM:
        raise UserError(
            "Too many tables",
            f"{len(found):,} match, and a diagram takes {_LARGEST_DIAGRAM} at most.",
            "Narrow it with `tables`.",
        )
    return {"mermaid": mermaid(found)}
