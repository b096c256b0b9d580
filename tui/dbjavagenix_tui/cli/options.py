"""The flags that several commands share."""

import functools
from collections.abc import Callable
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import click

from dbjavagenix_tui.cli.exits import reporting_errors
from dbjavagenix_tui.codegen.recipe.model import Flavor

Command = Callable[..., None]
Decorator = Callable[[Command], Command]


@dataclass(frozen=True)
class Place:
    """Which project and which database, as the flags before and after the command name say."""

    project: Path | None = None
    module: str = ""
    target_module: str = ""
    url: str = ""
    profile: str = ""
    schemas: tuple[str, ...] = ()
    sql: tuple[str, ...] = ()
    engine: str = ""

    @property
    def start(self) -> Path:
        return self.project or Path.cwd()


def _together(*decorators: Decorator) -> Decorator:
    return lambda command: functools.reduce(lambda f, add: add(f), reversed(decorators), command)


project_folder = click.option(
    "--project",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="The project. Default: the nearest one at or above this folder.",
)
project_flags = _together(
    project_folder,
    click.option("--module", metavar="NAME", help="The application, where there are several."),
    click.option("--target-module", metavar="NAME", help="Another module to generate into."),
)
sql_flags = _together(
    click.option("--sql", metavar="PATH", multiple=True, help="Migrations or a dump; repeats."),
    click.option(
        "--engine",
        metavar="NAME",
        help="Of the SQL: mysql, mariadb, postgresql, sqlite or h2. Default: the project's.",
    ),
)
address_flags = _together(
    click.option("--url", metavar="URL", help="A database URL (JDBC too) or a SQLite file."),
    click.option("--profile", metavar="NAME", help="Use the datasource of this Spring profile."),
)
database_flags = _together(
    address_flags,
    click.option("--schema", "schemas", metavar="NAME", multiple=True, help="Read it; repeats."),
    sql_flags,
)
tables_flag = click.option(
    "--tables", metavar="GLOB,...", multiple=True, help="Table names or patterns."
)
flavor_flag = click.option(
    "--flavor",
    type=click.Choice([flavor.value for flavor in Flavor], case_sensitive=False),
    help="The persistence library to generate for.",
)
json_flag = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")


def user_command(function: Command) -> Command:
    """Hands the command its Place, and turns a UserError into a message and an exit code."""

    @click.option("--debug", is_flag=True, help="Show a traceback with an error.")
    @functools.wraps(function)
    def run(debug: bool, **arguments: Any) -> None:
        outer = click.get_current_context().find_root().params
        names = [field.name for field in fields(Place)]
        given = {name: arguments.pop(name, None) or outer.get(name) for name in names}
        place = Place(**{name: value for name, value in given.items() if value})
        with reporting_errors(arguments.get("as_json", False), debug or outer.get("debug", False)):
            function(place, **arguments)

    return run
