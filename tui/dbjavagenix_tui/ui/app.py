"""The application: which step is open, the status line, themes and quitting."""

import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from importlib import import_module
from types import ModuleType
from typing import Any, cast

from rich.console import Console, RenderableType
from rich.text import Text
from textual import events
from textual.app import App
from textual.screen import Screen

from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.ui.jobs import Jobs
from dbjavagenix_tui.ui.page import Navigator, Page
from dbjavagenix_tui.ui.session import Session, Step
from dbjavagenix_tui.ui.step_screen import StepScreen
from dbjavagenix_tui.ui.theme import DEFAULT_THEME, tints
from dbjavagenix_tui.ui.widgets.bars import Status

_TYPE_AHEAD_KEYS = {"enter", "space", "a", "2", "3", "4"}


def _module_of(step: Step) -> ModuleType:
    """A step's module is imported when it is first needed, to keep the start quick."""
    return import_module(f"dbjavagenix_tui.ui.{step.name.lower()}.screen")


def _screen_of(step: Step) -> Screen[None]:
    return cast("Screen[None]", getattr(_module_of(step), f"{step.title}Screen")())


class _CrashConsole(Console):
    """Prints our report of a crash. Textual's lists every local variable, and so any password."""

    reports: tuple[RenderableType, ...] = ()

    def print(self, *objects: Any, **options: Any) -> None:
        reports, self.reports = self.reports, ()
        if reports:
            super().print(reports[0])


class GeneratorApp(App[None]):
    TITLE = "dbjavagenix-tui"
    CSS_PATH = "style.tcss"
    SCREENS = {step.name: partial(_screen_of, step) for step in Step}
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (130, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (20, "-tall")]
    # Textual's own palette closes on Esc alone, which IntelliJ keeps for itself.
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.error_console: _CrashConsole = _CrashConsole(stderr=True)
        self.session = session
        self.jobs = Jobs(self, self._jobs_changed)
        self.status = Status()
        self.input_time = 0.0
        """When the key or click that is being handled was made."""
        self._quitting = False
        self.animation_level = "none"
        self.register_theme(DEFAULT_THEME)
        self.theme = self._remembered_theme()

    @property
    def page(self) -> Page:
        return cast("Page", self.screen)

    @property
    def step(self) -> Step:
        return self.step_screen.STEP

    @property
    def step_screen(self) -> StepScreen:
        """It lies on Textual's default screen, and dialogs lie on it."""
        return cast("StepScreen", self.screen_stack[1])

    def _remembered_theme(self) -> str:
        from dbjavagenix_tui.workflow.sources.user_state import load_state

        with suppress(UserError):  # Connect reads the same file, and reports it.
            if (theme := load_state().theme) in self.available_themes:
                return theme
        return DEFAULT_THEME.name

    def get_css_variables(self) -> dict[str, str]:
        variables = super().get_css_variables()
        return variables | tints(variables, self.current_theme.ansi)

    async def on_mount(self) -> None:
        await self.push_screen(Step.CONNECT.name)
        self.set_interval(0.1, self._tick)
        self.step_screen.enter()

    async def on_event(self, event: events.Event) -> None:
        """Text goes into a field at once: in the field's own queue, Enter could overtake it."""
        if isinstance(event, events.InputEvent) and not event.is_forwarded:
            self.input_time = event.time
            if self._holds(event):
                return
        if isinstance(event, events.Paste):
            self._guarded(partial(self.page.paste, event.text))
            return
        if isinstance(event, events.Key) and not event.is_forwarded and self.page.typing:
            self.page.set_focus(self.page.prompt.field)
            if event.is_printable and event.character:
                self.page.paste(event.character)
                return
        await super().on_event(event)

    def _holds(self, event: events.InputEvent) -> bool:
        """Keeps keys that are typed ahead for the next step. Another key or a click drops them."""
        job = self.jobs.announced
        if job is None or job.typed_ahead is None:
            return False
        if isinstance(event, events.Key) and event.key in _TYPE_AHEAD_KEYS:
            job.typed_ahead.append(event)
            return True
        if isinstance(event, events.Key | events.MouseDown):
            job.typed_ahead = None
        return False

    async def run_action(self, action: Any, *args: Any, **kwargs: Any) -> bool:
        """The one place where an error in what a key does is shown."""
        try:
            return await super().run_action(action, *args, **kwargs)
        except UserError as error:
            self.page.fail(error)
            return True
        finally:
            self.page.refresh_bars()

    def bell(self) -> None:
        """Textual rings it while it handles a crash, and has no other hook for that moment."""
        if self.return_code:
            self.error_console.reports += (Text(traceback.format_exc()),)
        super().bell()

    def panic(self, *renderables: RenderableType) -> None:
        """For errors that describe themselves, such as those in a stylesheet."""
        self.error_console.reports += renderables
        super().panic(*renderables)

    def _guarded(self, call: Callable[[], None]) -> None:
        try:
            call()
        except UserError as error:
            self.page.fail(error)

    def say(self, text: str, style: str = "", seconds: float | None = None) -> None:
        self.status = Status(text, style, seconds)
        self.step_screen.refresh_bars()

    def preload(self, step: Step) -> None:
        """Imports a step's screen. Called from a job, it keeps that import from delaying a key."""
        _module_of(step)

    def go(self, step: Step, typed_ahead: Sequence[events.Key] = ()) -> None:
        self.call_next(self._go, step)
        for key in typed_ahead:  # Each keeps its time, so none can accept what was not yet drawn.
            self.post_message(key)

    async def _go(self, step: Step) -> None:
        while self.screen is not self.step_screen:
            await self.pop_screen()
        self.step_screen.leave()
        await self.switch_screen(step.name)
        self._guarded(self.step_screen.enter)
        self.step_screen.refresh_bars()

    def open(self, dialog: Page) -> None:
        self.call_next(self._open, dialog)

    async def _open(self, dialog: Page) -> None:
        with self.batch_update():  # Or a frame is painted while it is still empty.
            await self.push_screen(dialog)
            self._guarded(dialog.enter)
            dialog.refresh_bars()

    def close(self, dialog: Page, then: Callable[[], object] | None = None) -> None:
        self.call_next(self._close, dialog, then)

    async def _close(self, dialog: Page, then: Callable[[], None] | None) -> None:
        if self.screen is dialog:
            await self.pop_screen()
            if then:
                self._guarded(then)
            self.page.refresh_bars()

    def show_help(self, page: Page) -> None:
        from dbjavagenix_tui.ui.dialogs.commands import show_help

        show_help(page, page.STEP if isinstance(page, StepScreen) else None)

    def _tick(self) -> None:
        if self.jobs.announced and self.is_running:
            self.step_screen.status_line.redraw()

    def _jobs_changed(self) -> None:
        if self._quitting and not self.jobs.vital:
            self.exit()
        else:
            self.step_screen.refresh_bars()

    async def action_quit(self) -> None:
        self.step_screen.action_quit()

    def quit(self) -> None:
        """A write rolls back first, and a build is stopped. Nothing else is waited for."""
        self._quitting = True
        for name in list(self.jobs.running):
            self.jobs.cancel(name)
        self._jobs_changed()


# Has mypy check that the app offers all that the pages ask of it.
_NAVIGATOR: type[Navigator] = GeneratorApp
