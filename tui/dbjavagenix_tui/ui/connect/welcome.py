"""The rows that Connect starts with in a folder that has no project."""

from collections.abc import Callable

from dbjavagenix_tui.ui.settings import Command
from dbjavagenix_tui.ui.widgets.panes import Heading
from dbjavagenix_tui.ui.widgets.styled_text import MUTED

OPEN = "Open a project"
CREATE = "Create a project"
DEMO = "Try the demo"
_HELP = {
    OPEN: "Find a Maven or Gradle project. Its database, base package and libraries are read from "
    "its files. Starting dbjavagenix-tui in its folder does the same.",
    CREATE: "A new Spring Boot project in a folder below this one. You choose its package, "
    "persistence library and versions, and then the tables.",
    DEMO: "A small shop in a SQLite file, with a project. It needs no server and no Java.",
}


def start_row(label: str, run: Callable[[], None]) -> Command:
    return Command(label, run, _HELP[label])


def welcome_rows(ways: dict[str, Callable[[], None]], database: str) -> list[Command | Heading]:
    """`database` is the one that a new project would be for, if one is chosen."""
    notes = {
        OPEN: "that you already have",
        CREATE: f"for {database or 'a database or SQL files'}",
        DEMO: "a small shop that needs no server",
    }
    return [
        Heading("Turn database tables into a Spring Boot REST API."),
        Heading("This folder has no project. There are three ways to start:", MUTED),
        *(start_row(label, ways[label])._replace(value=notes[label], mark="▸") for label in notes),
        Heading(""),
    ]
