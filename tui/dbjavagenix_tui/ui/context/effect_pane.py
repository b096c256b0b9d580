"""The pane beside Context's list: a row's help, and the generated lines that the row changes."""

from collections.abc import Callable, Sequence
from functools import partial
from threading import Lock
from typing import NamedTuple

from textual.cache import LRUCache
from textual.content import Content

from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.schema.model import Table
from dbjavagenix_tui.ui.context.effect import effect_drawing, effect_summary
from dbjavagenix_tui.ui.jobs import Job, Jobs
from dbjavagenix_tui.ui.widgets.findings import example_lines
from dbjavagenix_tui.ui.widgets.panes import Drawing, Pager
from dbjavagenix_tui.ui.widgets.styled_text import BLANK, MUTED, WARN, clean, wrapped
from dbjavagenix_tui.workflow.explain.choices import Choices
from dbjavagenix_tui.workflow.explain.comparisons import Compare
from dbjavagenix_tui.workflow.explain.effects import effect_of
from dbjavagenix_tui.workflow.explain.entities import file_names
from dbjavagenix_tui.workflow.recipe.mapping import context_of

JOB = "effect"
# In a lower pane the help follows the code, which it would push out of sight.
_HELP_FIRST_FROM = 6


class Shown(NamedTuple):
    title: str
    drawing: Drawing
    subtitle: Content = BLANK


Work = Callable[[Job], Shown]


def _said(text: str, style: str = "") -> Shown:
    return Shown("Generated code", partial(wrapped, text, style=style))


def code_changed_by(compare: Compare, choices: Choices, job: Job) -> Shown:
    comparison = compare(choices)
    if comparison is None:
        return _said("It changes nothing until you set it.")
    effect = effect_of(comparison, choices, partial(job.progress, 0, 0))
    return Shown(comparison.caption, effect_drawing(effect), effect_summary(effect))


def classes_of(table: Table, choices: Choices, job: Job) -> Shown:
    context = context_of(choices.generated(), choices.loaded.schema, [table])
    if not context.entities:
        return _said("\n".join(f"{e.name} is skipped: {e.reason}" for e in context.skipped), WARN)
    return Shown("Its files", partial(example_lines, context.entities[0], file_names(context)))


class EffectPane(Pager):
    def __init__(self) -> None:
        super().__init__("detail")
        self._known: LRUCache[object, Shown] = LRUCache(64)
        self._wanted: object = None
        # A held key would otherwise have a thread at work for each row that it passes.
        self._one_at_a_time = Lock()

    def forget(self) -> None:
        self._known.clear()
        self._wanted = None

    def show_now(self, jobs: Jobs, help: str, shown: Shown) -> None:
        self._wanted = None
        jobs.cancel(JOB)
        self._put(help, shown)

    def show_later(self, jobs: Jobs, help: str, name: object, work: Work) -> None:
        """Runs the work in the background, and caches its result under `name` until `forget`."""
        if name == self._wanted:
            return
        self.show_now(jobs, help, self._known.get(name) or _said("Rendering…", MUTED))
        self._wanted = name

        def in_turn(job: Job) -> Shown:
            with self._one_at_a_time:
                job.progress(0, 0)
                return work(job)

        def done(shown: Shown) -> None:
            self._known[name] = shown
            self._put(help, shown)

        def failed(error: UserError) -> None:
            done(_said(f"No code can be shown. {error.title}: {error.cause}", WARN))

        def start() -> None:
            if name == self._wanted:
                jobs.start(JOB, "", in_turn, done, failed)

        if name not in self._known:
            self.call_after_refresh(start)

    def on_resize(self) -> None:
        """Lays the text out again, since the height decides whether help or code comes first."""
        self._redraw()

    def _put(self, help: str, shown: Shown) -> None:
        def draw(width: int) -> Sequence[Content]:
            parts = [wrapped(help, width, MUTED) if help else [], shown.drawing(width)]
            first, second = parts if self.size.height >= _HELP_FIRST_FROM else reversed(parts)
            gap = bool(first and second) and self.size.height >= 2 * _HELP_FIRST_FROM
            return [*first, *[BLANK] * gap, *second]

        self.border_title, self.border_subtitle = clean(shown.title), shown.subtitle
        self.show(draw)
