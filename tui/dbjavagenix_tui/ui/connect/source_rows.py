"""The databases and SQL files that Connect lists, and the project that they were found in."""

from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from textual.content import Content

from dbjavagenix_tui.project.model import Project
from dbjavagenix_tui.text import counted
from dbjavagenix_tui.ui.settings import Command
from dbjavagenix_tui.ui.widgets.styled_text import (
    BLANK,
    GOOD,
    MUTED,
    NAME,
    WARN,
    clean,
    fit,
    line,
    short_path,
    spread,
    wrapped,
)
from dbjavagenix_tui.workflow.sources.datasources import Source
from dbjavagenix_tui.workflow.sources.user_state import SavedConnection
from dbjavagenix_tui.workflow.workspace import Workspace

_NAME_CELLS = 13


class ListedSource(NamedTuple):
    source: Source
    saved: SavedConnection | None = None
    also_from: tuple[str, ...] = ()
    """The other places that name the same database."""


def draw_source(entry: ListedSource, connected: bool, width: int, name_cells: int) -> Content:
    source = entry.source
    named = source.address.engine if source.address else source.sql.product if source.sql else ""
    engine = clean(named, NAME) if named else clean("! unusable", WARN)
    note = clean(source.origin.rpartition("/")[2], MUTED)
    if connected:
        note = clean("● connected", GOOD)
    elif entry.saved:
        note = clean("password in the keyring" if entry.saved.keyring else "", MUTED)
    name = fit(clean(source.name, "bold"), max(_NAME_CELLS, min(name_cells, width // 3)))
    schemas = f" ({', '.join(source.schemas)})" * bool(source.schemas)
    left = line(name, " ", fit(engine, 11), source.label, (schemas, MUTED))
    return spread(left, fit(note, min(note.cell_length, width // 3)), width)


def platform(project: Project) -> str:
    tool = project.build_tool.capitalize()
    return f"Spring Boot {project.boot_version}, Java {project.java_version}, {tool}"


def describe_row(
    row: ListedSource | Command | None, workspace: Workspace | None, width: int
) -> list[Content]:
    def fact(label: str, text: str, style: str = "") -> list[Content]:
        return wrapped(text, width, style, fit(clean(label, MUTED), 10)) if text else []

    lines = []
    if isinstance(row, Command):
        lines += wrapped(row.help, width)
    elif row:
        source = row.source
        address = source.address
        where = source.label
        if address:
            where = unquote(address.url) if address.host else short_path(Path(address.database))
        lines += fact("Name", source.name if clean(source.name).cell_length > _NAME_CELLS else "")
        lines += fact("SQL" if source.sql else "Database", where)
        lines += fact("Problem", source.problem, WARN)
        lines += fact("Schemas", ", ".join(source.schemas))
        lines += fact("From", ", ".join(dict.fromkeys((source.origin, *row.also_from))))
    if workspace:
        project, tables = workspace.project, workspace.recipe.tables
        lines.append(BLANK)
        lines += fact("Project", f"{project.application.package}: {platform(project)}")
        lines += fact("Recipe", f"selects {counted(len(tables), 'table')}" if tables else "")
    return lines
