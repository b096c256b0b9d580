"""The rows of the Connect screen, and what each key does to them."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from textual.content import Content

from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.project.model import Application
from dbjavagenix_tui.schema.address import parse_url
from dbjavagenix_tui.ui.connect import connection, projects, sql_files, welcome
from dbjavagenix_tui.ui.connect.connection_form import Answer, ConnectionForm
from dbjavagenix_tui.ui.connect.listed_sources import SAVED, listed_sources, reads_the_same
from dbjavagenix_tui.ui.connect.source_rows import ListedSource, describe_row, draw_source
from dbjavagenix_tui.ui.dialogs.dialog import Confirm
from dbjavagenix_tui.ui.dialogs.picker import Choice, FilePicker, Picker
from dbjavagenix_tui.ui.session import Step
from dbjavagenix_tui.ui.settings import Command, draw_row
from dbjavagenix_tui.ui.step_screen import StepScreen
from dbjavagenix_tui.ui.widgets.panes import Heading, RowList
from dbjavagenix_tui.ui.widgets.styled_text import clean
from dbjavagenix_tui.workflow.sources import user_state
from dbjavagenix_tui.workflow.sources.datasources import Source
from dbjavagenix_tui.workflow.sources.user_state import SavedConnection

Row = ListedSource | Command
Use = Callable[[ListedSource], None]


class SourceMenu:
    def __init__(self, screen: StepScreen, rows: RowList[Row]) -> None:
        self._screen = screen
        self._list = rows
        self._typed: list[Source] = []
        """The sources that were entered in this run and not saved."""
        self._applications: tuple[Application, ...] = ()
        self._sources: list[tuple[str, ListedSource]] = []
        self._welcome = False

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
        self._welcome = projects.is_outside_a_project(self._screen.session)
        self.show(0)
        if self._welcome and (chosen := self._chosen()):
            self._go_to(chosen)

    def _open_application(self, application: Application) -> None:
        self._screen.session.module = projects.qualified(application)
        self.open_project()

    def show(self, cursor: int | None = None) -> None:
        self._welcome &= self._screen.session.workspace is None
        self._sources = listed_sources(self._screen.session, self._typed, self._saved())
        self._list.border_title = clean("Welcome" if self._welcome else "Databases")
        self._list.show(list(self._rows()), cursor)

    def _go_to(self, source: Source, name: str = "") -> None:
        """Moves the cursor to that source, or to the saved connection with that name."""
        for index, row in enumerate(self._list.rows):
            if isinstance(row, ListedSource) and (
                (row.saved and row.saved.name == name)
                if name
                else reads_the_same(row.source, source)
            ):
                self._list.go_to(index)
                return

    def _rows(self) -> Iterator[Row | Heading]:
        screen, chosen = self._screen, self._chosen()
        ways: dict[str, Callable[[], None]] = {
            welcome.OPEN: partial(projects.pick_project, screen, self.open_project),
            welcome.CREATE: self._create_project,
            welcome.DEMO: partial(projects.try_demo, screen, self._demo_opened),
        }
        if self._welcome:
            yield from welcome.welcome_rows(ways, chosen.label if chosen else "")
        if self._applications:
            yield Heading("Choose the application")
        for each in self._applications:
            help = f"Generate for the application in the package {each.package}."
            choose = partial(self._open_application, each)
            yield Command(f"{each.module} ({each.name})", choose, help, mark="▸")
        for title, section in groupby(self._sources, itemgetter(0)):
            yield Heading(title)
            yield from (entry for _, entry in section)
        only_ways = self._welcome and not self._sources
        yield Heading("Or look at the tables first" if only_ways else "More")
        yield from self._ways_to_read(self._connect)
        if not self._welcome:
            labels = [welcome.DEMO] if screen.session.workspace else [welcome.OPEN, welcome.DEMO]
            yield from (welcome.start_row(label, ways[label]) for label in labels)

    def _saved(self) -> tuple[SavedConnection, ...]:
        try:
            return user_state.load_state().connections
        except UserError as error:
            self._screen.fail(error)
            return ()

    def _ways_to_read(self, then: Use) -> list[Command]:
        """The rows that add a database or SQL files to the list, and pass it to `then`."""
        return [
            Command(
                "New connection",
                partial(self._ask_for_url, then),
                "Paste a URL, or fill in the fields.",
            ),
            Command(
                "Open a SQLite file",
                partial(self._pick_file, then),
                "Find it in a list of folders.",
            ),
            Command(
                "Open SQL files",
                partial(
                    sql_files.pick, self._screen, lambda source: then(self._list_typed(source))
                ),
                "A dump, a schema, or one migration for all in its folder. It needs no database.",
            ),
        ]

    def _demo_opened(self) -> None:
        self._typed.clear()
        self._screen.recover()
        self._opened()

    def _chosen(self) -> Source | None:
        """The connected source, or else the first one that was named for this run."""
        if loaded := self._screen.session.loaded:
            return loaded.source
        named = (entry.source for title, entry in self._sources if title != SAVED)
        return next(named, None)

    def _create_project(self) -> None:
        if (chosen := self._chosen()) and not chosen.problem:
            listed = (each for _, each in self._sources if each.source is chosen)
            self._create_for(next(listed, ListedSource(chosen)))
            return
        usable = [entry for _, entry in self._sources if not entry.source.problem]
        ways = {f"{each.label}…": each.run for each in self._ways_to_read(self._create_for)}
        choices = [*(Choice(o.source.name, o.source.label) for o in usable), *map(Choice, ways)]
        ways |= {each.source.name: partial(self._create_for, each) for each in usable}
        title = "Which database is the project for?"
        self._screen.ui.open(Picker(title, choices, lambda name: ways[name]()))

    def _create_for(self, entry: ListedSource) -> None:
        screen, source = self._screen, entry.source
        if source.address and not source.address.database:
            cause = f"{source.label} is a server, and no database on it is named."
            raise UserError("Cannot create the project", cause, "Name one, or connect and choose.")

        def created() -> None:
            self._opened()
            if screen.session.loaded:
                screen.ui.go(Step.TABLES)
            else:
                self._go_to(source)
                self._connect(entry)

        projects.create_project(screen, source.address or source.sql, created)

    def draw(self, row: Row, width: int) -> Content:
        if isinstance(row, Command):
            return draw_row(row, width)
        loaded = self._screen.session.loaded
        connected = loaded is not None and reads_the_same(loaded.source, row.source)
        cells = max(clean(entry.source.name).cell_length for _, entry in self._sources)
        return draw_source(row, connected, width, cells)

    def describe(self, row: Row | None, width: int) -> list[Content]:
        return describe_row(row, self._screen.session.workspace, width)

    def hints(self) -> tuple[str, ...]:
        row = self._list.current
        if not isinstance(row, ListedSource) or row.source.sql:
            return ("add",)
        server = ("browse",) if row.source.address and row.source.address.host else ()
        return ("add", "edit", *(("delete",) if row.saved else ()), *server)

    def choose(self) -> None:
        row = self._list.current
        if isinstance(row, Command):
            row.run()
        elif row:
            self._connect(row)

    def _connect(self, entry: ListedSource) -> None:
        connection.connect(self._screen, entry.source, bool(entry.saved and entry.saved.keyring))

    def add(self, url: str = "") -> None:
        self._ask_for_url(self._connect, url)

    def _ask_for_url(self, then: Use, url: str = "") -> None:
        def answered(answer: Answer) -> None:
            form.close(partial(then, self._keep(answer)))

        start = Answer(parse_url(url, Path()) if url else None)
        form = ConnectionForm("New connection", start, answered)
        self._screen.ui.open(form)

    def _pick_file(self, then: Use) -> None:
        def picked(file: Path) -> None:
            then(self._keep(Answer(parse_url(str(file), file))))

        self._screen.ui.open(FilePicker(self._screen.session.start.resolve(), picked))

    def _list_typed(self, source: Source) -> ListedSource:
        self._typed = [source, *(each for each in self._typed if each.label != source.label)]
        self.show()
        self._go_to(source)
        return ListedSource(source)

    def edit(self) -> None:
        row = self._list.current
        if not isinstance(row, ListedSource) or row.source.sql:
            self._screen.refuse("Move to a connection to edit it.")
            return
        screen, saved = self._screen, row.saved

        def keep(answer: Answer) -> None:
            if saved and not answer.name:
                raise UserError("Cannot save the connection", "it has no name.", "Fill in Save as.")
            source = self._keep(answer, saved).source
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

    def _keep(self, answer: Answer, replacing: SavedConnection | None = None) -> ListedSource:
        """Lists the connection, saves it if it has a name, and puts the cursor on it."""
        address = answer.address
        assert address is not None
        name = answer.name or Path(address.database).name or address.host
        source = Source(name, "what you typed", address.label, address, schemas=answer.schemas)
        if not answer.name:
            return self._list_typed(source)
        saved = SavedConnection(name, address.url, answer.schemas, answer.keyring)
        user_state.save_connection(saved, replacing.name if replacing else "")
        self.show()
        self._go_to(source, name)
        return ListedSource(source, saved)

    def delete(self) -> None:
        row = self._list.current
        if not isinstance(row, ListedSource) or row.saved is None:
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
        if isinstance(row, ListedSource) and row.source.address and row.source.address.host:
            connection.browse(self._screen, row.source)
        else:
            self._screen.refuse("Only a server has other databases to choose from.")
