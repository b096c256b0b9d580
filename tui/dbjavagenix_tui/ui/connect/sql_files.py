"""Picking SQL files to read, and their engine where the project does not show it."""

from collections.abc import Callable
from pathlib import Path

from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.ui.dialogs.picker import Choice, FilePicker, Picker
from dbjavagenix_tui.ui.step_screen import StepScreen
from dbjavagenix_tui.workflow.sources.datasources import Source, sql_source
from dbjavagenix_tui.workflow.sources.sql_files import engine_choices, product_of, whole_history


def pick(screen: StepScreen, picked: Callable[[Source], None]) -> None:
    session = screen.session

    def with_file(file: Path) -> None:
        path = whole_history(session.workspace, file)

        def with_engine(engine: str) -> None:
            paths = [str(path)]
            picked(sql_source(session.workspace, paths, session.start, "what you picked", engine))

        try:
            product = product_of(session.workspace, session.engine)
        except UserError:
            engines = engine_choices(path).items()
            choices = [Choice(each.value, "the SQL looks like it" * fits) for each, fits in engines]
            likely = next((each.name for each in choices if each.note), "")
            screen.ui.open(Picker("Which engine is the SQL for?", choices, with_engine, likely))
        else:
            with_engine(product)

    screen.ui.open(FilePicker(session.start.resolve(), with_file, "SQL", (".sql",)))
