"""`inspect`: shows the tables with their Java names and types."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len

from dbjavagenix_tui.cli.options import Place
from dbjavagenix_tui.cli.output import show, show_json, tell
from dbjavagenix_tui.cli.steps import connected, open_project
from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.workflow.explain.entities import describe
from dbjavagenix_tui.workflow.recipe.ownership import narrowed
from dbjavagenix_tui.workflow.recipe.selection import find_tables, tables_in
from dbjavagenix_tui.workflow.report import reports
from dbjavagenix_tui.workflow.report.mermaid import mermaid
from dbjavagenix_tui.workflow.workspace import Workspace, has_project


def _workspace(place: Place) -> Workspace | None:
    """With --url or --sql and no --project, a broken project in this folder is only a warning."""
    if place.project is None and not has_project(place.start):
        return None
    try:
        return open_project(place)
    except UserError as error:
        if place.project or not (place.url or place.sql):
            raise
        tell(f"warning: the project here is not used. {error.title}: {error.cause}", "yellow")
        return None


def inspect(place: Place, patterns: Sequence[str], as_mermaid: bool, as_json: bool) -> None:
    workspace = _workspace(place)
    with connected(place, workspace) as loaded:
        schema = loaded.schema
        workspace = workspace and narrowed(workspace, loaded)
    tables = find_tables(schema, patterns) if patterns else tables_in(schema, place.schemas)
    if as_mermaid:
        show(mermaid(tables).rstrip("\n"))
        for warning in schema.warnings if schema.files else ():
            tell(f"warning: {warning}", "yellow")
        return
    report = reports.inspect_report(schema, tables, describe(workspace, schema, tables))
    if as_json:
        show_json(report)
        return
    for table, entry in zip(tables, report["tables"], strict=True):
        heading = f"{table.id} ({table.kind}) -> {entry['class'] or 'no class'}  {table.comment}"
        show(" ".join(heading.split()), "cyan")
        show("".join(f"  {line}\n" for line in _lines(entry)))
    for warning in report["warnings"]:
        tell(f"warning: {warning}", "yellow")


def _lines(table: reports.Json) -> Iterator[str]:
    targets = {name: key["target"] for key in table["foreign_keys"] for name in key["columns"]}
    rows = []
    for column in table["columns"]:
        name = column["name"]
        traits = (
            "key" if name in table["primary_key"] else "",
            "generated" if column["generated"] else "",
            "" if column["nullable"] else "not null",
            f"refers to {targets[name]}" if name in targets else "",
        )
        java = f"{column['java_type']} {column['java_name']}" if column["java_name"] else "left out"
        rows.append((name, column["sql_type"], java, ", ".join(filter(None, traits))))
    widths = [max(map(cell_len, cells)) for cells in zip(*rows, strict=True)]
    for row in rows:
        padded = (cell + " " * (w - cell_len(cell)) for cell, w in zip(row, widths, strict=True))
        yield "  ".join(padded).rstrip()
