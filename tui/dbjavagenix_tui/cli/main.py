"""The commands and their flags. What they do is imported only once one of them runs."""

import atexit
import gc
import io
import os
import sys
from pathlib import Path
from typing import Any

import click

from dbjavagenix_tui import __version__
from dbjavagenix_tui.cli.exits import Commands
from dbjavagenix_tui.cli.options import (
    Place,
    address_flags,
    database_flags,
    flavor_flag,
    json_flag,
    project_flags,
    project_folder,
    sql_flags,
    tables_flag,
    user_command,
)
from dbjavagenix_tui.errors import UserError

rename_flag = click.option(
    "--rename", metavar="[TABLE.]OLD=NEW", multiple=True, help="A renamed table or column; repeats."
)


@click.group(
    cls=Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="Exit codes: 0 done, 1 needs attention, 2 could not run.",
)
@click.version_option(__version__, prog_name="dbjavagenix-tui")
@project_flags
@database_flags
@click.option("--demo", is_flag=True, help="Open a sample shop, made in ./dbjavagenix-demo.")
@user_command
def cli(place: Place, demo: bool) -> None:
    """Turn database tables into Spring Boot code. Without a command, opens the terminal UI."""
    if click.get_current_context().invoked_subcommand:
        if demo:
            raise click.UsageError("--demo opens the terminal UI, so it takes no command.")
        return
    start = place.start
    if demo:
        from dbjavagenix_tui.workflow.new_project.starters import open_demo

        start = open_demo(Path.cwd())
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise UserError(
            "Cannot open the terminal UI",
            "this is not a terminal.",
            f"Without one, run: dbjavagenix-tui generate --project {start} --all",
        )
    from dbjavagenix_tui.ui.launch import run

    run(
        start,
        url=place.url,
        profile=place.profile,
        module=place.module,
        target=place.target_module,
        schemas=place.schemas,
        sql=place.sql,
        engine=place.engine,
    )


@cli.command()
@project_flags
@database_flags
@tables_flag
@click.option("--all", "all_tables", is_flag=True, help="Select every table and view.")
@flavor_flag
@click.option("--package", metavar="NAME", help="The base package.")
@click.option("--suggested", is_flag=True, help="Also extend tables that have code.")
@click.option("--accept", metavar="ID", multiple=True, help="Accept this suggestion; repeats.")
@click.option("--decline", metavar="ID", multiple=True, help="Decline it for good; repeats.")
@click.option("--like", metavar="NAME", help="Follow this controller, entity or table's style.")
@click.option("--feature", metavar="WORD", help="What {feature} is for this run's tables.")
@rename_flag
@click.option("--follow", metavar="PATH", multiple=True, help="A generated file that you moved.")
@click.option("--fix-build", is_flag=True, help="Add what is missing to the build file.")
@click.option("--prune", is_flag=True, help="Remove unedited files that are no longer generated.")
@click.option("--release", is_flag=True, help="Keep such files, if edited, as your own.")
@click.option("--restore", is_flag=True, help="Bring back generated files that you deleted.")
@click.option("--keep-mine", is_flag=True, help="Settle conflicting parts with your text.")
@click.option("--take-generated", is_flag=True, help="Settle them with the generated text.")
@click.option("--overwrite-foreign", is_flag=True, help="Replace your files at generated paths.")
@click.option("--dry-run", is_flag=True, help="Show what would happen, and write nothing.")
@click.option("--diff", is_flag=True, help="Show each change as a diff.")
@click.option("--format", "reformat", is_flag=True, help="Then run the build's formatter.")
@click.option("--verify", is_flag=True, help="Then compile with the project's own build.")
@json_flag
@user_command
def generate(place: Place, **flags: Any) -> None:
    """Generate code for the selected tables."""
    if flags["keep_mine"] and (flags["take_generated"] or flags["overwrite_foreign"]):
        raise click.UsageError("--keep-mine excludes --take-generated and --overwrite-foreign.")
    if flags["dry_run"] and flags["verify"]:
        raise click.UsageError("--dry-run writes nothing for --verify to compile.")
    if flags["dry_run"] and flags["reformat"]:
        raise click.UsageError("--dry-run writes nothing for --format to format.")
    if "" in (flags["like"], flags["feature"]):
        raise click.UsageError("--like and --feature cannot be empty.")
    from dbjavagenix_tui.cli.commands.generate import generate

    generate(place, flags)


@cli.command()
@project_flags
@database_flags
@click.option("--diff", is_flag=True, help="Show each change as a diff.")
@json_flag
@user_command
def check(place: Place, diff: bool, as_json: bool) -> None:
    """Exit 1 if the code is out of step. Writes nothing."""
    from dbjavagenix_tui.cli.commands.check import check

    check(place, diff, as_json)


@cli.command()
@project_flags
@database_flags
@rename_flag
@click.option("--keep-mine", is_flag=True, help="Hand edits win where the generator differs.")
@click.option("--take-generated", is_flag=True, help="The generated text wins there.")
@click.option("--dry-run", is_flag=True, help="Show what would happen, and write nothing.")
@click.option("--diff", is_flag=True, help="Show each change as a diff.")
@json_flag
@user_command
def resolve(place: Place, **flags: Any) -> None:
    """Settle git's conflicts in generated files."""
    if flags["keep_mine"] and flags["take_generated"]:
        raise click.UsageError("--keep-mine excludes --take-generated.")
    from dbjavagenix_tui.cli.commands.resolve import Flags, resolve

    resolve(place, Flags(**flags))


@cli.command()
@project_flags
@database_flags
@tables_flag
@click.option("--mermaid", is_flag=True, help="Print a Mermaid ER diagram.")
@json_flag
@user_command
def inspect(place: Place, tables: tuple[str, ...], mermaid: bool, as_json: bool) -> None:
    """Show the tables with their Java names and types."""
    if mermaid and as_json:
        raise click.UsageError("Choose either --mermaid or --json.")
    from dbjavagenix_tui.cli.commands.inspect import inspect

    inspect(place, tables, mermaid, as_json)


@cli.command()
@project_flags
@address_flags
@sql_flags
@flavor_flag
@click.option("--fix", is_flag=True, help="Add what is missing to the build file.")
@json_flag
@user_command
def doctor(place: Place, flavor: str | None, fix: bool, as_json: bool) -> None:
    """Validate the project. Never connects."""
    from dbjavagenix_tui.cli.commands.doctor import doctor

    doctor(place, flavor, fix, as_json)


@cli.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option("--package", metavar="NAME", required=True, help="The base package.")
@click.option("--url", metavar="URL", help="The database that it starts on.")
@sql_flags
@click.option("--boot", metavar="VERSION", help="A Spring Boot line or version. Default: 3.5.")
@click.option("--java", type=int, metavar="N", help="Default: the oldest that Boot runs on.")
@flavor_flag
@click.option("--build", type=click.Choice(["maven", "gradle"]), help="Default: maven.")
@click.option(
    "--no-security",
    "security",
    flag_value=False,
    default=True,
    help="Leave the endpoints open, on 127.0.0.1 only.",
)
@click.option("--no-tests", "tests", flag_value=False, default=True, help="Generate no tests.")
@click.option(
    "--no-wrapper",
    is_flag=True,
    envvar="DBJAVAGENIX_NO_WRAPPER",
    help="Do not run Maven or Gradle to write the wrapper.",
)
@json_flag
@user_command
def new(place: Place, folder: Path, as_json: bool, build: str | None, **settings: Any) -> None:
    """Create a Spring Boot project: empty, or with --sql as its migrations."""
    if not (place.sql or place.url or place.engine == "h2"):
        raise click.UsageError("Missing option '--url' or '--sql'.")
    if place.engine and place.url and not place.sql:
        raise click.UsageError("--engine needs --sql.")
    from dbjavagenix_tui.cli.commands.new import new

    chosen = {"build_tool": build, "wrapper": not settings.pop("no_wrapper")}
    new(folder, place, settings | chosen, as_json)


@cli.command()
@project_folder
@json_flag
@user_command
def undo(place: Place, as_json: bool) -> None:
    """Take back the last write."""
    from dbjavagenix_tui.cli.commands.undo import undo

    undo(place, as_json)


@cli.group()
def templates() -> None:
    """Work with the project's own templates."""


@templates.command()
@click.argument("names", metavar="[NAME]...", nargs=-1)
@project_folder
@json_flag
@user_command
def eject(place: Place, names: tuple[str, ...], as_json: bool) -> None:
    """Copy built-in templates, or all of them, into the project for editing."""
    from dbjavagenix_tui.cli.commands.templates import eject

    eject(place, names, as_json)


@cli.command()
@project_folder
@click.option(
    "--tools",
    type=click.Choice(["full", "progressive", "read-only"]),
    help="Which tools are listed. Default: full.",
)
@user_command
def mcp(place: Place, tools: str | None) -> None:
    """Serve the workflow to coding agents, on stdio."""
    from dbjavagenix_tui.cli.commands.mcp import mcp

    mcp(place, tools)


def main() -> None:
    # A run builds many small values that all live to its end, so collecting is waste, at exit too.
    gc.set_threshold(1_000_000, 50, 100)
    atexit.register(gc.freeze)
    # Output that is redirected on Windows has a code page, which may lack a name's characters.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    # On Windows, click would take a table's pattern for files, and $ or % in a URL for a variable.
    # Only ~ is expanded, which its shells leave to the program.
    typed = [os.path.expanduser(each) if os.name == "nt" else each for each in sys.argv[1:]]
    cli(typed, prog_name="dbjavagenix-tui")
