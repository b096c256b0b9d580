"""Step 5: the final summary, the write, and what follows it: undo, format and compile."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial

from textual.content import Content

from dbjavagenix_tui.changes.model import Written
from dbjavagenix_tui.errors import Kind, UserError
from dbjavagenix_tui.text import counted
from dbjavagenix_tui.ui import keys
from dbjavagenix_tui.ui.jobs import Job
from dbjavagenix_tui.ui.session import Step
from dbjavagenix_tui.ui.step_screen import StepScreen
from dbjavagenix_tui.ui.widgets.findings import draft_lines, warning_lines
from dbjavagenix_tui.ui.widgets.panes import Drawing, Pager, Pane
from dbjavagenix_tui.ui.widgets.styled_text import (
    BAD,
    BLANK,
    GOOD,
    MUTED,
    WARN,
    clean,
    line,
    wrapped,
)
from dbjavagenix_tui.ui.write import outcome
from dbjavagenix_tui.workflow.branches.resolution import (
    OpenMerge,
    how_to_continue,
    reopen_with_merge,
    unresolved,
)
from dbjavagenix_tui.workflow.build.compiler import Build, BuildResult, Formatter
from dbjavagenix_tui.workflow.plan.draft import Draft
from dbjavagenix_tui.workflow.report.next_steps import NextSteps, next_steps, start_command_for
from dbjavagenix_tui.workflow.report.outlook import Outlook, outlook_of
from dbjavagenix_tui.workflow.run import revalidate, undo_write, write_draft
from dbjavagenix_tui.workflow.sources.connection import password_note
from dbjavagenix_tui.workflow.workspace import Workspace, with_recipe

_OUTPUT_LINES = 2000

_Report = Callable[[BuildResult, int], list[Content]]


class WriteScreen(StepScreen):
    STEP = Step.WRITE
    ABOUT = (
        "The write is all or nothing, and stops if a file has changed since Preview. "
        "Undo puts back the bytes from before it. The project's build runs only on b and f."
    )
    KEYS = keys.WRITE
    JOBS = ("check",)

    def __init__(self) -> None:
        super().__init__()
        self.summary = Pager("summary")
        self.detail = Pager("detail")
        self._ready: Draft | None = None
        """What Enter writes."""
        self._unresolved: list[str] = []
        """The files that a resolved merge leaves to the user."""
        self._summary_lines: Drawing = lambda width: []
        self._before: Workspace | None = None
        """The choices as they were before this run's write, which an undo should not lose."""
        self._style_before: tuple[str, str, frozenset[str]] = ("", "", frozenset())

    @property
    def panes(self) -> list[Pane]:
        return [self.summary, self.detail]

    def idle_hints(self) -> Sequence[str]:
        undoable = ("undo",) if self.session.opened.can_undo else ()
        if self._ready:
            return ("accept", "back", *undoable)
        formats = ("format",) if self.session.opened.project.format_command else ()
        return ("back",) if self.error else ("build", *formats, *undoable, "copy", "back")

    def _show_summary(self, title: str, summary_lines: Drawing) -> None:
        self._summary_lines = summary_lines
        self.summary.border_title = clean(title)
        self.summary.show(summary_lines)

    def _list(self, actions: Sequence[outcome.FileAction], ending: str = "") -> None:
        self.remove_class("-building")
        self.detail.border_title = clean(counted(len(actions), "file"))
        self.detail.show(partial(outcome.action_lines, actions, ending))

    def enter(self) -> None:
        draft = self.session.drafted
        self._ready = None
        self.await_showing()
        self.set_focus(self.summary)
        self._show_summary("Write", lambda width: [clean("Validating…", MUTED)])
        self._list(outcome.planned(draft.plan.pending))
        self.run_job(
            "check",
            "Validating the project",
            lambda job: _check(draft),
            lambda checked: self._checked(*checked),
            partial(self.fail, lasting=True),
        )

    def _checked(self, draft: Draft, outlook: Outlook, left: list[str]) -> None:
        self._unresolved = left
        actions = outcome.planned(draft.plan.pending)
        blocked = outlook is Outlook.REFUSED
        self._ready = draft if outlook is Outlook.WRITES else None
        steps = next_steps(draft)
        merge = self.session.merge

        def summary_lines(width: int) -> list[Content]:
            if blocked:
                text = "The project failed validation, so nothing can be written."
                top = outcome.failed(text, width)
            elif outlook is Outlook.WRITES:
                label = f"Write {counted(len(actions), 'file')}" if actions else "Write"
                hint = clean("  enter. Nothing is written yet.", MUTED)
                done = f"Resolves git's {merge.command}." if merge else "Project validated."
                top = outcome.passed(f"{done} {outcome.totals_sentence(actions)}", width)
                top += [BLANK, line("  ", outcome.button(label, "accept"), hint)]
            else:
                top = [
                    *outcome.passed("There is nothing to write.", width),
                    *_commands(steps, width),
                ]
            rest = [*_warnings(_left_over(draft, left), width), *draft_lines(draft, width)]
            return [*top, BLANK, *rest] if rest else top

        self._show_summary("Write", summary_lines)
        self.report("Validation failed." if blocked else "Validated the project.")
        self.mark_shown()

    def _idle(self) -> bool:
        if job := self.ui.jobs.announced:
            self.refuse(f"{job.label} is not finished.")
        return job is None

    def action_accept(self) -> None:
        draft, workspace = self._ready, self.session.opened
        if not self._idle():
            return
        if draft is None:
            self.refuse("There is nothing to write here. Backspace goes back, q quits.")
        elif self.was_seen:
            self.run_job(
                "write",
                "Writing",
                lambda job: (write_draft(draft, job.progress), _reopened(workspace)[0]),
                lambda result: self._written(draft, *result),
                self._write_failed,
                vital=True,
            )

    def _write_failed(self, error: UserError) -> None:
        self.ui.say("Nothing was written.", WARN)
        self.fail(error)
        if error.kind is Kind.ATTENTION:
            self._ready = None
            self.session.outdate_draft()
            text = "Press backspace to see the files as they are now."
            self._show_summary("Not written", lambda width: warning_lines(text, width))

    def _changed_disk(self, workspace: Workspace, merge: OpenMerge | None) -> None:
        session = self.session
        session.use_project(workspace, merge)
        session.draft, session.chosen, self._ready = None, set(), None
        session.forget_renames()
        session.outdate_draft()
        session.forget_suggestions()

    def _written(self, draft: Draft, written: Written, workspace: Workspace) -> None:
        session = self.session
        self._before = session.opened
        self._style_before = session.like, session.feature, session.accepted
        # They were about this write's tables, and the recipe holds them now.
        session.like = session.feature = ""
        session.accepted = frozenset()
        left = _left_over(draft, self._unresolved)
        left += [how_to_continue(session.merge, self._unresolved)] if session.merge else []
        self._changed_disk(workspace, None)
        actions = outcome.done(written)
        said = outcome.totals_sentence(actions, "d")
        steps = next_steps(draft)
        notes = [each for each in (steps.permissions_note, steps.security_note) if each]
        password = password_note(workspace, self.session.connected)

        def summary_lines(width: int) -> list[Content]:
            buttons = line("  ", outcome.button("b Compile", "build"), "  ")
            if steps.format_command:
                buttons = line(buttons, outcome.button("f Format", "format"), "  ")
            return [
                *outcome.passed(said, width),
                *_commands(steps, width),
                *(wrapped(password, width, WARN, clean("  ")) if password else ()),
                BLANK,
                line(buttons, outcome.button("u Undo", "undo")),
                BLANK,
                *_warnings([*left, *notes], width),
            ]

        self._show_summary("Written", summary_lines)
        self._list(actions, "d")
        self.report(said, GOOD)
        start = steps.start_command and f"Start the application there with: {steps.start_command}"
        lines = (f"{workspace.root}: {said}", *left, start, password, *notes)
        self.session.summary += filter(None, lines)

    def action_undo(self) -> None:
        workspace = self.session.opened
        if self._idle():
            self.run_job(
                "write",
                "Undoing",
                lambda job: (undo_write(workspace.root), *_reopened(workspace)),
                lambda result: self._undone(*result),
                vital=True,
            )

    def _undone(self, written: Written, workspace: Workspace, merge: OpenMerge | None) -> None:
        before, self._before = self._before, None
        if before and before.root == workspace.root and not merge:
            self.session.like, self.session.feature, self.session.accepted = self._style_before
            workspace = with_recipe(workspace, before.recipe)
        self._changed_disk(workspace, merge)
        actions = outcome.done(written)
        said = written.recovery or f"Undid the last write. {outcome.totals_sentence(actions, 'd')}"
        self._show_summary("Undone", lambda width: outcome.passed(said, width))
        self._list(actions, "d")
        self.report(said)
        self.session.summary.append(f"{workspace.root}: {said}")

    def action_build(self) -> None:
        if self._ready:
            self.refuse("Write first: the build compiles what is on disk.")
        elif self._idle():
            self._run(Build(self.session.opened.project), "Compiling", outcome.build_lines)

    def action_format(self) -> None:
        project = self.session.opened.project
        if not project.format_command:
            self.refuse("The project's build has no formatter.")
        elif self._ready:
            self.refuse("Write first: the formatter changes what is on disk.")
        elif self._idle():
            self.session.outdate_draft()
            self._run(Formatter(project), "Formatting", outcome.format_lines)

    def _run(self, build: Build, label: str, report: _Report) -> None:
        output: deque[Content] = deque(maxlen=_OUTPUT_LINES)

        def show(text: str) -> None:
            style = BAD if "ERROR" in text or "error:" in text else ""
            output.append(clean(text, style))
            self.detail.show(lambda width: list(output), keep_place=True)
            self.detail.show_line(len(output) + self.detail.size.height)

        def run(job: Job) -> BuildResult:
            return build.run(lambda text: job.post(partial(show, text)))

        self.add_class("-building")
        self.summary.show(self._summary_lines)
        self.detail.border_title = clean(" ".join(build.command))
        self.detail.show(lambda width: [])
        built = partial(self._built, report)
        job = self.run_job("build", label, run, built, self._not_built, vital=True)
        job.on_cancel = build.cancel

    def _not_built(self, error: UserError) -> None:
        self.remove_class("-building")
        self.fail(error)

    def _built(self, report: _Report, result: BuildResult) -> None:
        explained = result.ok or result.errors or result.cancelled or result.misformatted
        self.set_class(not explained, "-building")
        summary_lines = self._summary_lines
        self.summary.show(lambda width: [*report(result, width), *summary_lines(width)])
        self.report(report(result, 200)[0].plain, GOOD if result.ok else WARN)

    def action_copy(self) -> None:
        loaded = self.session.loaded
        command = start_command_for(self.session.opened, loaded.source if loaded else None)
        self.app.copy_to_clipboard(command)
        self.ui.say(f"Copied: {command}")


def _check(draft: Draft) -> tuple[Draft, Outlook, list[str]]:
    draft = revalidate(draft)
    return draft, outlook_of(draft), unresolved(draft)


def _reopened(workspace: Workspace) -> tuple[Workspace, OpenMerge | None]:
    """Ignores an error in reading the project again, which would look like a failed write."""
    try:
        return reopen_with_merge(workspace, recovers=True)
    except UserError:
        return workspace, None


def _commands(steps: NextSteps, width: int) -> list[Content]:
    return [
        *outcome.command_lines("Start it with", steps.start_command, width),
        *outcome.command_lines("Format it with", steps.format_command, width),
    ]


def _left_over(draft: Draft, unresolved: Sequence[str]) -> list[str]:
    """What the write leaves to the user."""
    if draft.plan.resolves_merge:
        return [f"Left to you, with a conflict: {path}" for path in unresolved]
    steps = next_steps(draft)
    counts = {"left unsettled": steps.unsettled, "held back": steps.held_back}
    text = " and ".join(f"{counted(n, 'file')} {state}" for state, n in counts.items() if n)
    asked = len(draft.questions)
    advice = f"Press 3 to answer {counted(asked, 'question')}." if asked else "See Preview."
    return [f"{text}. {advice}"] if text else []


def _warnings(texts: Sequence[str], width: int) -> list[Content]:
    return [each for text in texts for each in warning_lines(text, width)]
