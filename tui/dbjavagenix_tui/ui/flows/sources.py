"""The rows of the Connect screen, and what each key does to them."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from msgspec import structs
from textual.content import Content

from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.project.model import Application
from dbjavagenix_tui.schema.address import parse_url
from dbjavagenix_tui.ui.dialogs.connection import Answer, ConnectionForm
from dbjavagenix_tui.ui.dialogs.dialog import Confirm
from dbjavagenix_tui.ui.dialogs.picker import FilePicker
from dbjavagenix_tui.ui.flows import connection, projects, sql_files
from dbjavagenix_tui.ui.session import Step
from dbjavagenix_tui.ui.settings import Command, draw_row
from dbjavagenix_tui.ui.source_rows import Offer, describe_row, draw_offer
from dbjavagenix_tui.ui.step_screen import StepScreen
from dbjavagenix_tui.ui.widgets.panes import Heading, RowList
from dbjavagenix_tui.workflow import user_state
from dbjavagenix_tui.workflow.datasources import Source, choose_source, found_sources, saved_source
from dbjavagenix_tui.workflow.user_state import SavedConnection

Row = Offer | Command


class SourceMenu:
    def __init__(self, screen: StepScreen, rows: RowList[Row]) -> None:
        self._screen = screen
        self._list = rows
        self._typed: list[Source] = []
        """Those that were entered in this run and not saved."""
        self._applications: tuple[Application, ...] = ()

    def open_project(self) -> None:
        def failed(error: UserError) -> None:
            projects.explain_failure(self._screen, error, self._opened)

        self._screen.recover()
        projects.open_project(self._screen, self._opened, failed)

    def retry_project(self) -> None:
        """On coming back without a project, looks for one again and says what is wrong."""
        if self._screen.session.workspace is None:
            self.open_project()

    def _opened(self, applications: tuple[Application, ...] = ()) -> None:
        self._applications = applications
        self.show(0)

    def _open_application(self, application: Application) -> None:
        self._screen.session.module = projects.qualified(application)
        self.open_project()

    def show(self, cursor: int | None = None) -> None:
        self._list.show(list(self._rows()), cursor)

    def _rows(self) -> Iterator[Row | Heading]:
        session = self._screen.session
        applications = [
            Command(
                f"{each.module} ({each.name})",
                partial(self._open_application, each),
                f"Generate for the application in the package {each.package}.",
                mark="▸",
            )
            for each in self._applications
        ]
        found = found_sources(session.workspace)
        sections: dict[str, list[Offer] | list[Command]] = {
            "Choose the application": applications,
            "Given": [Offer(source) for source in (*self._named(), *self._typed)],
            "Found in this project": [
                Offer(structs.replace(each, schemas=(*each.schemas, *session.schemas)))
                for each in found
            ],
            "Saved": [Offer(saved_source(each), each) for each in self._saved()],
            "More": self._commands(),
        }
        listed = (row for rows in sections.values() for row in rows if isinstance(row, Offer))
        if session.link and not any(map(self._is_connected, listed)):
            sections = {"Connected": [Offer(session.link.source)], **sections}
        for title, rows in sections.items():
            if rows:
                yield Heading(title)
                yield from rows

    def _named(self) -> list[Source]:
        """The database or the SQL that the command line names."""
        session = self._screen.session
        in_project = session.workspace and (session.profile or session.engine)
        if not (session.url or session.sql or in_project):
            return []
        try:
            named = session.url, session.profile, session.schemas, session.sql, session.engine
            return [choose_source(session.workspace, *named)]
        except UserError as error:
            flag = "--url" if session.url else "--profile" if session.profile else "--sql"
            return [Source(flag, "the command line", "", None, f"{error.cause} {error.fix}")]

    def _saved(self) -> tuple[SavedConnection, ...]:
        try:
            return user_state.load_state().connections
        except UserError as error:
            self._screen.fail(error)
            return ()

    def _commands(self) -> list[Command]:
        screen = self._screen
        commands = [
            Command("New connection", self.add, "Paste a URL, or fill in the fields."),
            Command("Open a SQLite file", self._pick_file, "Find it in a list of folders."),
            Command(
                "Open SQL files",
                partial(sql_files.pick, screen, self._open_sql),
                "A dump, a schema, or one migration for all in its folder. It needs no database.",
            ),
            Command(
                "Try the demo",
                partial(projects.try_demo, screen, self._demo_opened),
                "A small shop in a SQLite file, with a project. It needs no server and no Java.",
            ),
        ]
        if projects.is_outside_a_project(screen.session):
            help = "An empty Spring Boot project that starts on a database of yours."
            commands.append(Command("Create a project", self._create_project, help))
        return commands

    def _demo_opened(self) -> None:
        self._typed.clear()
        self._screen.recover()
        self._opened()

    def _create_project(self) -> None:
        screen = self._screen

        def created() -> None:
            screen.recover()
            self._opened()

        def for_database(answer: Answer) -> None:
            source = self._keep(answer, None)
            assert source.address is not None
            screen.app.call_later(projects.create_project, screen, source.address, created)

        if link := screen.session.link:
            projects.create_project(screen, link.address, partial(screen.ui.go, Step.TABLES))
        else:
            screen.ui.open(ConnectionForm("The new project's database", Answer(), for_database))

    def draw(self, row: Row, width: int) -> Content:
        if isinstance(row, Command):
            return draw_row(row, width)
        return draw_offer(row, self._is_connected(row), width)

    def _is_connected(self, offer: Offer) -> bool:
        link, source = self._screen.session.link, offer.source
        if link is None or source.schemas != link.source.schemas:
            return False
        return connection.place_of(source) == connection.place_of(link.source)

    def describe(self, row: Row | None, width: int) -> list[Content]:
        return describe_row(row, self._screen.session.workspace, width)

    def hints(self) -> tuple[str, ...]:
        row = self._list.current
        if not isinstance(row, Offer) or row.source.sql:
            return ("add",)
        server = ("browse",) if row.source.address and row.source.address.host else ()
        return ("add", "edit", *(("delete",) if row.saved else ()), *server)

    def choose(self) -> None:
        row = self._list.current
        if isinstance(row, Command):
            row.run()
        elif row:
            connection.connect(self._screen, row.source, bool(row.saved and row.saved.keyring))

    def add(self, url: str = "") -> None:
        def connect(answer: Answer) -> None:
            connection.connect(self._screen, self._keep(answer, None), answer.keyring)

        start = Answer(parse_url(url, Path()) if url else None)
        self._screen.ui.open(ConnectionForm("New connection", start, connect))

    def _pick_file(self) -> None:
        def connect(file: Path) -> None:
            connection.connect(self._screen, self._keep(Answer(parse_url(str(file), file)), None))

        self._screen.ui.open(FilePicker(self._screen.session.start.resolve(), connect))

    def _open_sql(self, source: Source) -> None:
        self._typed = [source, *(each for each in self._typed if each.label != source.label)]
        self.show()
        connection.connect(self._screen, source)

    def edit(self) -> None:
        row = self._list.current
        if not isinstance(row, Offer) or row.source.sql:
            self._screen.refuse("Move to a connection to edit it.")
            return
        screen, saved = self._screen, row.saved

        def keep(answer: Answer) -> None:
            if saved and not answer.name:
                raise UserError("Cannot save the connection", "it has no name.", "Fill in Save as.")
            source = self._keep(answer, saved)
            address = source.address
            screen.ui.say(f"Press enter to connect to {source.name}.")
            if answer.keyring and address and address.password:
                screen.run_job(
                    "keyring",
                    "Saving the password",
                    lambda job: user_state.remember_password(address),
                    lambda _: screen.report(f"Saved {source.name}, and its password."),
                )

        name, keyring = (saved.name, saved.keyring) if saved else ("", False)
        start = Answer(row.source.address, row.source.schemas, name, keyring)
        screen.ui.open(ConnectionForm(f"Edit {name}" if saved else "Edit a copy", start, keep))

    def _keep(self, answer: Answer, replacing: SavedConnection | None) -> Source:
        """Lists the connection, saves it if it has a name, and puts the cursor on it."""
        address = answer.address
        assert address is not None
        name = answer.name or Path(address.database).name or address.host
        source = Source(name, "what you typed", address.label, address, schemas=answer.schemas)
        if answer.name:
            saved = SavedConnection(name, address.url, answer.schemas, answer.keyring)
            user_state.save_connection(saved, replacing.name if replacing else "")
        else:
            self._typed = [source, *(each for each in self._typed if each.label != source.label)]
        self.show()
        self._list.go_to(
            next(
                index
                for index, row in enumerate(self._list.rows)
                if isinstance(row, Offer)
                and (row.source is source or (row.saved and row.saved.name == answer.name))
            )
        )
        return source

    def delete(self) -> None:
        row = self._list.current
        if not isinstance(row, Offer) or row.saved is None:
            self._screen.refuse("Only a saved connection can be deleted.")
            return
        screen, name = self._screen, row.saved.name

        def deleted(_: None) -> None:
            self.show()
            screen.report(f"Deleted the connection {name}.")

        def delete() -> None:
            screen.run_job(
                "keyring", "Deleting", lambda _: user_state.delete_connection(name), deleted
            )

        text = "It leaves your saved connections, and its password leaves the keyring."
        screen.ui.open(Confirm(f"Delete {name}?", text, delete))

    def browse(self) -> None:
        row = self._list.current
        if isinstance(row, Offer) and row.source.address and row.source.address.host:
            connection.browse(self._screen, row.source)
        else:
            self._screen.refuse("Only a server has other databases to choose from.")
