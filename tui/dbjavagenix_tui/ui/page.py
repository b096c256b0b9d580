"""What steps and dialogs have in common: panes to move in, a field to type in, an error to show."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar, Protocol, TypeVar, cast

from textual import events
from textual.content import Content
from textual.screen import Screen

from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.ui import keys
from dbjavagenix_tui.ui.jobs import Job, Jobs
from dbjavagenix_tui.ui.keys import Key
from dbjavagenix_tui.ui.session import Session, Step
from dbjavagenix_tui.ui.widgets.bars import KeyBar, Status
from dbjavagenix_tui.ui.widgets.panes import Pager, Pane
from dbjavagenix_tui.ui.widgets.prompt import Prompt, Question
from dbjavagenix_tui.ui.widgets.styled_text import BAD, MUTED, line, wrapped

T = TypeVar("T")


def _names(table: Sequence[Key]) -> set[str]:
    return {key.action.partition("(")[0] for key in table}


_WHILE_TYPING = _names(keys.TYPING)
_ONLY_LOOKING = _names(keys.MOVING) | {"help", "palette", "theme", "erase", "move_typing"}


class Navigator(Protocol):
    """What a page may ask of the application, which imports the pages and so is not imported."""

    session: Session
    jobs: Jobs
    status: Status
    input_time: float

    @property
    def step(self) -> Step: ...
    @property
    def step_screen(self) -> Page: ...
    def say(self, text: str, style: str = "", seconds: float | None = None) -> None: ...
    def preload(self, step: Step) -> None: ...
    def go(self, step: Step, typed_ahead: Sequence[events.Key] = ()) -> None: ...
    def open(self, dialog: Page) -> None: ...
    def close(self, dialog: Page, then: Callable[[], object] | None = None) -> None: ...
    def show_help(self, page: Page) -> None: ...
    def quit(self) -> None: ...


class Page(Screen[None], inherit_bindings=False):
    KEYS: ClassVar[tuple[Key, ...]] = ()
    """Its own keys."""
    SHARED_KEYS: ClassVar[tuple[Key, ...]] = ()
    HINTS: ClassVar[tuple[str, ...]] = ()
    """The actions that the footer shows, as far as there is room."""
    TYPING_HINTS: ClassVar[tuple[str, ...]] = ("finish_typing", "cancel_typing")
    ABOUT: ClassVar[str] = ""
    """What its help opens with."""
    AUTO_FOCUS = ""

    def __init_subclass__(cls) -> None:
        cls.BINDINGS = keys.bindings(*cls.KEYS, *cls.SHARED_KEYS)
        super().__init_subclass__(inherit_bindings=False)

    def __init__(self) -> None:
        super().__init__()
        self.notice = Pager(id="notice")
        self.notice.display = False
        self.prompt = Prompt()
        self.key_bar = KeyBar(self._footer)
        self.error: UserError | None = None
        self._lasting: UserError | None = None
        self._asked_from: Pane | None = None

    @property
    def ui(self) -> Navigator:
        return cast("Navigator", self.app)

    @property
    def session(self) -> Session:
        return self.ui.session

    @property
    def panes(self) -> list[Pane]:
        """The list comes first."""
        raise NotImplementedError

    @property
    def pane(self) -> Pane:
        return self.focused if isinstance(self.focused, Pane) else self.panes[0]

    @property
    def typing(self) -> bool:
        return self.prompt.question is not None

    def on_mount(self) -> None:
        self.set_focus(self.panes[0])

    def enter(self) -> None:
        """Called each time that the page comes up."""

    def hints(self) -> Sequence[str]:
        return self.HINTS

    def relabel(self, key: Key) -> Key:
        """For a key that does something else on this row than its label says."""
        return key

    def _footer(self) -> tuple[list[Key], list[Key]]:
        """The keys that give way on a narrow terminal, and those that never do."""
        known = {k.action: k for k in (*keys.TYPING, *keys.MOVING, *self.SHARED_KEYS, *self.KEYS)}
        if self.typing:
            return [known[action] for action in self.TYPING_HINTS], []
        return [self.relabel(known[action]) for action in self.hints()], [
            known[action] for action in ("help", "quit" if "quit" in known else "back")
        ]

    def refresh_bars(self) -> None:
        self.key_bar.redraw()

    def fail(self, error: UserError, lasting: bool = False) -> None:
        """A lasting error stays until `recover`; another, until the next key that acts."""
        if lasting:
            self._lasting = error
        self._show_error(error)

    def recover(self) -> None:
        self._lasting = None
        self._show_error(None)

    def _show_error(self, error: UserError | None) -> None:
        if error is self.error:
            return
        self.error = error
        if error is None and self.focused is self.notice:
            self.set_focus(self.panes[0])
        self.notice.display = error is not None
        self.set_class(error is not None, "-failed")
        if error:
            self.notice.show(partial(_error_lines, error))

    def run_job(
        self,
        name: str,
        label: str,
        work: Callable[[Job], T],
        done: Callable[[T], None],
        failed: Callable[[UserError], None] | None = None,
        vital: bool = False,
    ) -> Job:
        def explain(error: UserError) -> None:
            self.ui.say("")  # What the step before did would read as this one's result.
            (failed or self.fail)(error)

        return self.ui.jobs.start(name, label, work, done, explain, vital)

    def ask(self, question: Question) -> None:
        self._asked_from = self.pane
        self.prompt.open(question)
        self.set_focus(self.prompt.field)
        self.refresh_bars()

    def paste(self, text: str) -> None:
        if self.typing:
            self.prompt.field.put(text)
            self.prompt.apply()

    def stop_typing(self) -> None:
        if self.typing:
            self.set_focus(self._asked_from)
            self.prompt.close()
            self.refresh_bars()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """While a field is open, the keys are the field's."""
        allowed = action == "interrupt" or self.typing == (action in _WHILE_TYPING)
        if allowed and action not in _ONLY_LOOKING:
            self._show_error(self._lasting)
        return allowed

    def on_click(self, event: events.Click) -> None:
        if event.widget is not self.prompt.field:
            self.app.call_later(self._clicked, event)

    async def _clicked(self, event: events.Click) -> None:
        action = event.style.meta.get("action", "")
        if self.app.screen is not self:
            return
        if action.partition("(")[0] not in _WHILE_TYPING:
            self.stop_typing()
        if isinstance(event.widget, Pane):
            self.set_focus(event.widget)
            if event.widget.pick(event) and event.chain == 2:
                action = action or ("change" if hasattr(self, "action_change") else "accept")
        if action:
            await self.app.run_action(action, self)
        self.refresh_bars()

    def action_finish_typing(self) -> None:
        """A value that is refused stays in the field, with the reason above it."""
        question = self.prompt.question
        if question:
            question.accept(self.prompt.field.value)
        if self.prompt.question is question:
            self.stop_typing()

    def action_cancel_typing(self) -> None:
        question = self.prompt.question
        self.stop_typing()
        if question and question.live:
            question.accept("")

    def action_move_typing(self, rows: int) -> None:
        if self._asked_from and self.prompt.question and self.prompt.question.live:
            self._asked_from.move(rows)
        else:
            self.action_cancel_typing()

    def action_next_field(self) -> None:
        self.action_finish_typing()

    def action_erase(self) -> None:
        if self.prompt.field.value:
            self.prompt.field.action_delete_left()
            self.prompt.apply()
        elif self.prompt.question and self.prompt.question.live:
            self.action_cancel_typing()

    def action_move(self, rows: int) -> None:
        self.pane.move(rows)

    def action_page(self, direction: int) -> None:
        self.pane.move(direction * max(self.pane.size.height - 1, 1))

    def action_edge(self, direction: int) -> None:
        self.pane.move(direction * self.pane.virtual_size.height)

    def action_sideways(self, direction: int) -> None:
        pane = self.pane if isinstance(self.pane, Pager) else self.panes[-1]
        pane.scroll_relative(x=8 * direction, animate=False, immediate=True)

    def action_peek(self, direction: int) -> None:
        self.panes[-1].move(3 * direction)

    def action_pane(self, direction: int) -> None:
        shown = [pane for pane in (*self.panes, self.notice) if pane.display]
        here = shown.index(self.pane) if self.pane in shown else 0
        self.set_focus(shown[(here + direction) % len(shown)])

    def action_help(self) -> None:
        self.ui.show_help(self)

    async def action_interrupt(self) -> None:
        if self.typing:
            self.action_cancel_typing()
        elif job := self.ui.jobs.announced:
            self.ui.jobs.cancel(job.name)
            self.ui.say(f"Cancelled: {job.label[0].lower()}{job.label[1:]}.")
        elif self is not self.ui.step_screen:
            await self.run_action("back")
        else:
            await self.app.action_quit()


def _error_lines(error: UserError, width: int) -> list[Content]:
    cause = line((f"{error.title}: ", f"bold {BAD}"), error.cause)
    fix = wrapped(error.fix, width - 2, MUTED, line("  ")) if error.fix else []
    return [*wrapped(cause, width, lead=line(("✗ ", BAD))), *fix]
