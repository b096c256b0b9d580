"""The frame of a step: its bars, and the keys that work on every step."""

import math
import time
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import ClassVar, NamedTuple, cast

from textual.app import ComposeResult
from textual.containers import Container

from dbjavagenix_tui.ui import keys
from dbjavagenix_tui.ui.page import Page
from dbjavagenix_tui.ui.session import Step
from dbjavagenix_tui.ui.widgets.bars import Bar, status_line, steps_line
from dbjavagenix_tui.ui.widgets.panes import RowList
from dbjavagenix_tui.ui.widgets.prompt import Question
from dbjavagenix_tui.ui.widgets.styled_text import WARN, short_path


class Destination(NamedTuple):
    """A row of a step that the palette finds."""

    name: str
    note: str
    show: Callable[[], None]
    """Called once the step is open."""


class StepScreen(Page):
    STEP: ClassVar[Step]
    JOBS: ClassVar[tuple[str, ...]] = ()
    """The jobs that are of no use once the step is left."""
    FILTER_HINT: ClassVar[str] = ""
    SHARED_KEYS = keys.EVERYWHERE

    def __init__(self) -> None:
        super().__init__()
        self.filter = ""
        self._shown_at = math.inf
        self.step_bar = Bar(
            lambda width: steps_line(self.session, self.STEP, self.place(), width), "steps"
        )
        self.status_line = Bar(
            lambda width: status_line(self.ui.status, self.ui.jobs.announced, width), "status"
        )

    def compose(self) -> ComposeResult:
        yield self.step_bar
        with Container(id="body"):
            yield from self.body()
        yield self.notice
        yield self.prompt
        yield self.status_line
        yield self.key_bar

    def body(self) -> ComposeResult:
        yield from self.panes

    def place(self) -> str:
        """What the top right corner says."""
        workspace = self.session.workspace
        return short_path(workspace.root if workspace else self.session.start.resolve())

    def hints(self) -> Sequence[str]:
        return ("interrupt",) if self.ui.jobs.announced else self.idle_hints()

    def idle_hints(self) -> Sequence[str]:
        return self.HINTS

    def refresh_bars(self) -> None:
        super().refresh_bars()
        self.step_bar.redraw()
        self.status_line.redraw()
        # Unless a job is running, a field takes this row, so that no pane changes its size.
        shown = not self.typing or self.ui.jobs.announced is not None
        if shown != self.status_line.display:
            self.status_line.display = shown
            self.refresh(layout=True)  # Or one more frame is painted before the row changes.

    def leave(self) -> None:
        self.stop_typing()
        self.recover()
        for name in self.JOBS:
            self.ui.jobs.cancel(name)

    @property
    def was_seen(self) -> bool:
        """Whether the current key was pressed after the step's result was drawn."""
        return self.ui.input_time > self._shown_at

    def await_showing(self) -> None:
        self._shown_at = math.inf

    def mark_shown(self) -> None:
        def drawn() -> None:
            self._shown_at = time.monotonic()

        self.call_after_refresh(drawn)

    def refuse(self, why: str) -> None:
        """Says why a key does nothing here."""
        self.ui.say(why, WARN)

    def report(self, text: str, style: str = "") -> None:
        """Says what a job did, and how long it took."""
        self.ui.say(text, style, self.ui.jobs.seconds)

    def action_step(self, number: int) -> None:
        self._go(Step(number))

    def _go(self, step: Step) -> bool:
        """Whether the step can be opened. If not, it says why."""
        job = self.ui.jobs.vital
        if why := f"{job.label} is not finished." if job else self.session.obstacle(step):
            self.refuse(why)
        elif step is not self.STEP:
            if self.ui.status.style == WARN:
                self.ui.say("")
            self.ui.go(step)
        return not why

    def action_accept(self) -> None:
        self.action_step(self.STEP.value + 1)

    def action_back(self) -> None:
        if self.has_class("-zoomed"):
            self.action_zoom()
        elif self.pane is not self.panes[0]:
            self.set_focus(self.panes[0])
        elif not self.clear_filter():
            skips = self.session.merge and self.STEP is Step.PREVIEW
            self.action_step(1 if skips else max(self.STEP.value - 1, 1))

    def clear_filter(self) -> bool:
        """Whether there was one."""
        filtered = bool(self.filter)
        self._set_filter("")
        return filtered

    def action_filter(self) -> None:
        self.remove_class("-zoomed")
        self.set_focus(self.panes[0])
        hint = self.FILTER_HINT
        self.ask(Question("/", self.filter, self._set_filter, live=True, placeholder=hint))

    def _set_filter(self, text: str) -> None:
        if text != self.filter:
            self.filter = text
            self.refilter()

    def refilter(self) -> None:
        """Lists what matches the filter as it is now."""

    def action_zoom(self) -> None:
        self.toggle_class("-zoomed")
        self.set_focus(self.panes[-1 if self.has_class("-zoomed") else 0])

    def destinations(self) -> Iterable[Destination]:
        """It is asked while any step is open."""
        return ()

    def show_list(self) -> None:
        """Whole and with the focus, whatever a filter or the zoom has hidden."""
        self.remove_class("-zoomed")
        self.clear_filter()
        self.set_focus(self.panes[0])

    def show_row(self, row: object) -> None:
        self.show_list()
        rows = cast("RowList[object]", self.panes[0])
        rows.go_to(rows.rows.index(row))

    def _visit(self, step: Step, show: Callable[[], None]) -> None:
        if self._go(step):
            self.app.call_next(show)

    def action_palette(self) -> None:
        from dbjavagenix_tui.ui.dialogs.commands import Entry, show_palette

        def screen(step: Step) -> StepScreen:
            return cast("StepScreen", self.app.get_screen(step.name))

        found = []
        if self.session.workspace:
            for name, note, show in screen(Step.CONTEXT).destinations():
                found.append(Entry(name, note, partial(self._visit, Step.CONTEXT, show)))
        if self.session.loaded:
            show_row = screen(Step.TABLES).show_row
            for table in self.session.schema.tables:
                visit = partial(self._visit, Step.TABLES, partial(show_row, table))
                found.append(Entry(table.id, table.kind.value, visit))
        show_palette(self, found)

    def action_theme(self) -> None:
        from dbjavagenix_tui.ui.dialogs.commands import show_themes

        show_themes(self)

    def action_quit(self) -> None:
        if self.session.holds_an_edit and not self.ui.jobs.vital:
            from dbjavagenix_tui.ui.dialogs.dialog import Confirm

            text = "What you wrote in the editor is not written yet, and would be lost."
            self.ui.open(Confirm("Quit?", text, self.ui.quit))
        else:
            self.ui.quit()
