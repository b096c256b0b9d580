"""Connecting: the password if one is needed, the choice of database and schemas, the catalog."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec import structs

from dbjavagenix_tui.errors import Kind, UserError
from dbjavagenix_tui.text import counted
from dbjavagenix_tui.ui.dialogs.picker import Choice, Picker, TickPicker
from dbjavagenix_tui.ui.jobs import Job
from dbjavagenix_tui.ui.session import Step
from dbjavagenix_tui.ui.step_screen import StepScreen
from dbjavagenix_tui.ui.widgets.prompt import Question
from dbjavagenix_tui.ui.widgets.styled_text import WARN
from dbjavagenix_tui.workflow.recipe.ownership import narrowed
from dbjavagenix_tui.workflow.recipe.selection import saved_selection
from dbjavagenix_tui.workflow.report.drift import new_tables
from dbjavagenix_tui.workflow.sources import connection
from dbjavagenix_tui.workflow.sources.connection import LoadedSource, NoPasswordError
from dbjavagenix_tui.workflow.sources.datasources import Source
from dbjavagenix_tui.workflow.sources.user_state import remember_password

_JOB = "connect"


class _Read(NamedTuple):
    loaded: LoadedSource
    saved: tuple[str, ...]
    new: list[str]
    problem: str


def connect(
    screen: StepScreen, source: Source, remember: bool = False, password: str | None = None
) -> None:
    """Reads the source and opens the next step. `remember` puts its password in the keyring."""
    session, ui = screen.session, screen.ui
    workspace = session.workspace
    if source.address and not source.address.database and not source.schemas:
        browse(screen, source, password)
        return
    if password is None:
        password = session.passwords.get(_login(source))

    def read(job: Job) -> _Read:
        loaded = connection.connect(source, workspace, password)
        own = workspace and narrowed(workspace, loaded)
        saved = saved_selection(own, loaded.schema).tables if own else ()
        problem = ""
        if remember and loaded.address and loaded.address.password:
            try:
                remember_password(loaded.address)
            except UserError as error:
                problem = f"{error.title}: {error.cause}"
        ui.preload(Step.TABLES)
        return _Read(loaded, saved, new_tables(own, loaded.schema) if own else [], problem)

    def connected(result: _Read) -> None:
        loaded, saved, new, problem = result
        _accepted(screen, source, password)
        same = session.loaded is not None and place_of(session.loaded.source) == place_of(source)
        if session.loaded:
            session.loaded.close()
        use_source(screen, loaded)
        session.forget_suggestions()
        if not same or not session.ticked:
            session.ticked = frozenset(saved)
        session.new_tables = tuple(new)
        if problem:
            screen.ui.say(problem, WARN)
        is_chosen = session.merge or (saved and session.ticked == set(saved) and not new)
        step = Step.PREVIEW if is_chosen else Step.TABLES
        screen.ui.go(step, job.typed_ahead or ())

    again = partial(connect, screen, source, remember)
    failed = partial(_failed, screen, source, again)
    doing = "Reading" if source.sql else "Connecting to"
    job = screen.run_job(_JOB, f"{doing} {source.label}", read, connected, failed)
    if workspace:  # Without one, the same keys would create a project unseen.
        job.typed_ahead = []


def use_source(screen: StepScreen, loaded: LoadedSource) -> None:
    """Makes this the session's connection. Tables that it lacks are unticked."""
    schema = loaded.schema
    screen.session.loaded = loaded
    screen.session.ticked &= {table.id for table in schema.tables}
    tables = counted(len(schema.tables), "table")
    origin = f"{schema.server} in {counted(schema.queries, 'query', 'queries')}"
    if schema.files:
        origin = counted(schema.files, "SQL file")
    warnings = f" Preview shows {counted(len(schema.warnings), 'warning')}."
    text = f"Read {tables} from {origin}.{warnings * bool(schema.files and schema.warnings)}"
    screen.ui.say(text, seconds=loaded.seconds)


def place_of(source: Source) -> object:
    """What tells one database, or one set of files, from another."""
    return (
        (source.sql.paths, source.sql.product)
        if source.sql
        else source.address and source.address.url
    )


def _login(source: Source) -> object:
    """The key under which a typed password is kept: the account, and the password it replaces."""
    return source.address and (source.address.account, source.address.password)


def _accepted(screen: StepScreen, source: Source, password: str | None) -> None:
    if password is not None:
        screen.session.passwords[_login(source)] = password


def _failed(
    screen: StepScreen, source: Source, again: Callable[[str], None], error: UserError
) -> None:
    loaded = screen.session.loaded
    screen.ui.say(f"Still connected to {loaded.source.label}." if loaded else "Not connected.")
    if not isinstance(error, NoPasswordError):
        screen.fail(error)
    if error.kind is Kind.LOGIN and source.address:
        user = source.address.user
        label = f"Password for {user}" if user else "Password"
        hint = f"on {source.address.server}; kept until you quit"
        screen.ask(Question(label, "", again, secret=True, placeholder=hint))


def browse(
    screen: StepScreen, source: Source, password: str | None = None, chosen: bool = False
) -> None:
    """Asks which database unless it is `chosen`, then which of its schemas if it has several."""
    workspace = screen.session.workspace
    if password is None:
        password = screen.session.passwords.get(_login(source))

    def with_database(name: str) -> None:
        assert source.address is not None
        other = source
        if name != source.address.database:
            address = source.address.with_database(name)
            other = Source(name, source.origin, address.label, address)
        browse(screen, other, password, chosen=True)

    def with_schemas(schemas: tuple[str, ...]) -> None:
        connect(screen, structs.replace(source, schemas=schemas), password=password)

    def listed(names: tuple[list[str], list[str]]) -> None:
        databases, schemas = names
        _accepted(screen, source, password)
        screen.ui.say("")
        if not chosen and not databases:
            screen.refuse(f"{source.label} offers no databases to choose from.")
        elif not chosen:
            current = source.address.database if source.address else ""
            choices = list(map(Choice, databases))
            screen.ui.open(Picker("Which database?", choices, with_database, current))
        elif len(schemas) > 1 and schemas != databases:
            title = "Which schemas? None ticked reads them all"
            ticked = [name for name in source.schemas if name in schemas]
            screen.ui.open(TickPicker(title, list(map(Choice, schemas)), ticked, with_schemas))
        else:
            with_schemas(())

    screen.run_job(
        _JOB,
        f"Looking at {source.label}",
        lambda job: connection.browse(source, workspace, password),
        listed,
        partial(_failed, screen, source, lambda typed: browse(screen, source, typed, chosen)),
    )
