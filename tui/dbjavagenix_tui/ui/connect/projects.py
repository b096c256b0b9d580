"""Opening a project: the one that is here, one of its applications, a new one, or the demo."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.project.model import Application
from dbjavagenix_tui.schema.address import Address
from dbjavagenix_tui.schema.replay.model import SqlFiles
from dbjavagenix_tui.ui.dialogs.dialog import Confirm
from dbjavagenix_tui.ui.dialogs.picker import Choice, Picker
from dbjavagenix_tui.ui.jobs import Job
from dbjavagenix_tui.ui.session import Session
from dbjavagenix_tui.ui.step_screen import StepScreen
from dbjavagenix_tui.ui.widgets.styled_text import WARN, short_path
from dbjavagenix_tui.workflow.branches.resolution import (
    OpenMerge,
    open_with_merge,
    reopen_with_merge,
)
from dbjavagenix_tui.workflow.workspace import (
    Workspace,
    applications_at,
    has_project,
)

Then = Callable[[], None]


def is_outside_a_project(session: Session) -> bool:
    """False for a project that exists but cannot be opened: that one needs fixing."""
    return session.workspace is None and session.start.is_dir() and not has_project(session.start)


def open_project(screen: StepScreen, then: Then, failed: Callable[[UserError], None]) -> None:
    """Reads the session's project, or reads it again with the choices kept."""
    session = screen.session
    before = session.workspace

    def read(job: Job) -> tuple[Workspace, OpenMerge | None]:
        if before:
            return reopen_with_merge(before, recovers=True)
        return open_with_merge(session.start, session.module, session.target, recovers=True)

    def opened(found: tuple[Workspace, OpenMerge | None]) -> None:
        workspace, merge = found
        # A choice that was made while the project was being read must not be lost.
        if session.workspace is before or merge:
            session.use_project(workspace, merge)
        if workspace.recovery:
            screen.report(workspace.recovery, WARN)
        elif merge:
            said = f"Git has stopped in a {merge.command}. Connect to resolve the generated files."
            screen.ui.say(said, WARN)
        else:
            screen.report(f"Read the project in {short_path(workspace.root)}.")
        then()

    screen.run_job("project", "Reading the project", read, opened, failed)


def explain_failure(
    screen: StepScreen, error: UserError, then: Callable[[tuple[Application, ...]], None]
) -> None:
    """Shows why the project is not open, if there is one, and passes on its applications."""
    start = screen.session.start

    def look(job: Job) -> tuple[bool, tuple[Application, ...]]:
        return is_outside_a_project(screen.session), applications_at(start)

    def explain(found: tuple[bool, tuple[Application, ...]]) -> None:
        outside, applications = found
        undecided = len(applications) > 1 and not screen.session.module
        fix = "Choose one above." if undecided else f"{error.fix} Then press r."
        if not outside:
            screen.fail(UserError(error.title, error.cause, fix.strip()), lasting=True)
        then(applications if len(applications) > 1 else ())

    screen.run_job("project", "Reading the project", look, explain)


def qualified(application: Application) -> str:
    return f"{application.package}.{application.name}"


def choose_application(
    screen: StepScreen, applications: tuple[Application, ...], chosen: Callable[[str], None]
) -> None:
    choices = [Choice(qualified(each), each.module) for each in applications]
    workspace = screen.session.workspace
    current = qualified(workspace.project.application) if workspace else ""
    screen.ui.open(Picker("Which application?", choices, chosen, current))


def _leave_for(session: Session, folder: Path) -> None:
    session.start, session.workspace, session.draft, session.merge = folder, None, None, None
    session.module = session.target = session.profile = ""
    session.forget_renames()
    session.accepted, session.like, session.feature = frozenset(), "", ""
    session.forget_suggestions()


def _move_to(screen: StepScreen, then: Then, folder: Path) -> None:
    _leave_for(screen.session, folder)
    open_project(screen, then, screen.fail)


def _disconnect(session: Session) -> None:
    if session.loaded:
        session.loaded.close()
    session.loaded, session.ticked = None, frozenset()


def pick_project(screen: StepScreen, then: Then) -> None:
    """Makes the picked folder the session's, for `then` to read."""
    from dbjavagenix_tui.ui.connect.project_picker import ProjectPicker

    def picked(folder: Path) -> None:
        _disconnect(screen.session)  # The ticks so far must not replace the project's own.
        _leave_for(screen.session, folder)
        then()

    start = screen.session.start.resolve()
    screen.ui.open(ProjectPicker(start if start.is_dir() else Path.cwd(), picked))


def create_project(screen: StepScreen, address: Address | SqlFiles | None, then: Then) -> None:
    """Opens the form for a new project: on that database, or else from the connected SQL files."""
    from dbjavagenix_tui.ui.connect.new_project import new_project_form

    session = screen.session
    start = address or session.connected.source.sql
    assert start is not None

    def created(folder: Path) -> None:
        session.summary.append(f"Created a project in {folder}.")
        _move_to(screen, then, folder)

    screen.ui.open(
        new_project_form(session.start.resolve(), start, created, session.summary.extend)
    )


def try_demo(screen: StepScreen, then: Then) -> None:
    from dbjavagenix_tui.workflow.new_project.starters import DEMO_FOLDER, open_demo

    session = screen.session

    def made(folder: Path) -> None:
        _disconnect(session)
        session.url, session.schemas, session.sql, session.engine = "", (), (), ""
        session.summary.append(f"The demo is in {folder}.")
        _move_to(screen, then, folder)

    def make() -> None:
        start = session.start
        screen.run_job("demo", "Making the demo", lambda job: open_demo(start), made, vital=True)

    folder = short_path(session.start.resolve() / DEMO_FOLDER)
    text = f"The demo is a project of its own, with a SQLite file, in {folder}."
    leave = partial(screen.ui.open, Confirm("Leave this project for the demo?", text, make))
    (leave if session.workspace else make)()
