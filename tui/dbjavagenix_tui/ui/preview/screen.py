"""Step 4: every file that the write would touch, to read and to decide about."""

from collections.abc import Sequence
from functools import partial

from dbjavagenix_tui.changes.model import Change, Side, Status
from dbjavagenix_tui.text import counted
from dbjavagenix_tui.ui import keys
from dbjavagenix_tui.ui.dialogs.dialog import Reader
from dbjavagenix_tui.ui.preview import plan_rows
from dbjavagenix_tui.ui.preview.decisions import Decisions
from dbjavagenix_tui.ui.preview.file_list import FileList
from dbjavagenix_tui.ui.preview.file_view import FileView
from dbjavagenix_tui.ui.preview.renames import ask_about_renames
from dbjavagenix_tui.ui.preview.rendering import render
from dbjavagenix_tui.ui.session import Step
from dbjavagenix_tui.ui.step_screen import StepScreen
from dbjavagenix_tui.ui.widgets.findings import draft_lines, warnings_by_table
from dbjavagenix_tui.ui.widgets.panes import Pane
from dbjavagenix_tui.ui.widgets.prompt import Question
from dbjavagenix_tui.ui.widgets.styled_text import WARN, clean, line
from dbjavagenix_tui.workflow.report.origins import origins_of
from dbjavagenix_tui.workflow.report.outlook import compile_warnings

_ABOUT_FILES = {"change", "tick_all", "edit", "release", "follow"}
_SIDES = {"keep_mine", "take_generated"}
_NEED_A_DRAFT = {*_ABOUT_FILES, *_SIDES, "status", "warnings", "accept"}


class PreviewScreen(StepScreen):
    STEP = Step.PREVIEW
    ABOUT = (
        "Nothing is written yet. Ticked files are created, updated, or merged with your edits. "
        "A conflict or a foreign file, marked [!], holds back its table until you settle it. "
        "An orphan is a file that is no longer generated."
    )
    KEYS = keys.PREVIEW
    JOBS = ("draft", "ticks")
    FILTER_HINT = "a file, a table, a layer, or a glob such as *.xml"

    def __init__(self) -> None:
        super().__init__()
        self.list = FileList(self._describe)
        self.detail = FileView()
        self._decisions = Decisions(self, self._decided, self._render_again)
        self._warned = 0
        self._gaps: tuple[str, ...] = ()

    @property
    def panes(self) -> list[Pane]:
        return [self.list, self.detail]

    @property
    def _planned(self) -> bool:
        """Whether the list holds the Plan, and not just the first table's files."""
        return self.session.draft is not None and self.session.previewed

    def place(self) -> str:
        return counted(len(self.list.changes), "file") if self._planned else ""

    def idle_hints(self) -> Sequence[str]:
        change = self.detail.change
        if self.session.merge:
            first = ("accept",) if self._planned else ("reload",)
            return (*first, "keep_mine", "take_generated", "jump(1)", "view(1)", "zoom")
        if not self._planned:
            return ("reload", "back")
        if change and self.session.drafted.plan.lookalikes(change):
            return ("follow", "keep_mine", "take_generated", "accept", "zoom")
        if change and change.needs_choice:
            return ("keep_mine", "take_generated", "edit", "accept", "jump(1)", "view(1)", "zoom")
        if change and change.status is Status.ORPHAN:
            return ("accept", "change", "release", "view(1)", "zoom", "status")
        views = (
            ("view(1)", "jump(1)") if change and change.disk not in (None, change.result) else ()
        )
        return ("accept", "change", *views, "zoom", "filter", "status", "folders", "copy")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        allowed = super().check_action(action, parameters)
        if allowed and self.session.merge and action in _ABOUT_FILES:
            self.refuse("A merge is resolved as a whole. m and t choose a side for all files.")
            return False
        if self.session.merge and action in _SIDES:  # A side may be what a failed Draft lacks.
            return allowed
        if allowed and action in _NEED_A_DRAFT and not self._planned:
            self.refuse("The files are not rendered yet. r renders them again.")
            return False
        return allowed

    def enter(self) -> None:
        if not self._planned:
            self.clear_filter()  # An old one could hide a conflict among the new files.
            self._render_again()

    def action_reload(self, afresh: bool = True) -> None:
        place = self.list.path if afresh else ""
        self.await_showing()
        self.list.show_unplanned(())
        self.list.border_subtitle = None
        render(self, self._show_early, partial(self._rendered, place), afresh)

    def _render_again(self) -> None:
        self.action_reload(afresh=False)

    def _show_early(self, change: Change) -> None:
        self.list.show_unplanned([*self.list.changes, change])

    def _rendered(self, place: str) -> None:
        self.session.mark_previewed()
        draft = self.session.drafted
        changes, warnings = draft.plan.changes, warnings_by_table(draft)
        self.detail.questions = {each.id: each.text for each in draft.questions}
        self.detail.origins = origins_of(draft)
        self._warned = sum(map(len, warnings.values()))
        if self.list.cursor > 1:  # The user is reading one of the first files.
            place = self.list.path
        self.list.plan(changes, warnings, place or plan_rows.first_to_show(changes))
        totals = plan_rows.totals(draft.plan)
        if merge := self.session.merge:
            self.report(f"Resolves git's {merge.command}: {totals}.")
        elif questions := draft.questions:
            self.ui.say(f"{totals}. Press 3 to answer {counted(len(questions), 'question')}.", WARN)
        elif offered := sum(each.is_open_offer for each in draft.decisions):
            self.report(f"{totals}. Press 3 for {counted(offered, 'suggestion')}.")
        else:
            self.report(f"{totals}.")
        self.mark_shown()
        self._count_ticks()
        ask_about_renames(self, self._render_again)

    def _decided(self) -> None:
        self.list.decided(self.session.drafted.plan.changes)
        self._describe()
        self.call_after_refresh(self._count_ticks)  # Its thread would slow the painting.

    def _count_ticks(self) -> None:
        """Counts the ticks, and warns if they leave out a file that others need."""
        draft = self.session.drafted

        def show(found: tuple[int, tuple[str, ...]]) -> None:
            ticked, gaps = found
            if fresh := [each for each in gaps if each not in known]:
                self.ui.say(plan_rows.without_folders(fresh[0]), WARN)
            self._gaps = gaps
            warned = self._warned + len(gaps)
            warnings = line((f"w: {counted(warned, 'warning')}", WARN), ", ") if warned else ""
            self.list.border_subtitle = line(warnings, f"{ticked:,} to write")

        known = set(self._gaps)
        self.run_job(
            "ticks", "", lambda job: (len(draft.plan.pending), compile_warnings(draft)), show
        )

    def _describe(self) -> None:
        row = self.list.current
        if isinstance(row, str):
            self.detail.show_change(self.list.change(row))
        elif row:
            changes = self.list.selected if self._planned else []
            self.detail.show_other(row.name, partial(plan_rows.group_lines, row, changes))
        else:
            self.detail.show_other("", lambda width: [])

    def action_step(self, number: int) -> None:
        if number != Step.WRITE.value or not self._planned or self.was_seen:
            super().action_step(number)

    def action_change(self) -> None:
        if self.list.path:
            self._decisions.tick_one(self.list.change(self.list.path))
        else:
            self._decisions.tick_many(self.list.selected)

    def action_tick_all(self) -> None:
        self._decisions.tick_many(self.list.shown)

    def action_keep_mine(self) -> None:
        self._decisions.settle(self.list.selected, Side.MINE)

    def action_take_generated(self) -> None:
        self._decisions.settle(self.list.selected, Side.GENERATED)

    def action_release(self) -> None:
        self._decisions.release(self.list.selected)

    def action_follow(self) -> None:
        self._decisions.follow(self.detail.change)

    def action_edit(self) -> None:
        if change := self.detail.change:
            self._decisions.edit(change)
        else:
            self.refuse("Move to a file to edit it.")

    def action_view(self, steps: int) -> None:
        if not self.detail.next_view(steps):
            self.refuse("There is no other view here: only a file that changes has a diff.")

    def action_jump(self, direction: int) -> None:
        """Past a file's last change, it goes on to the next file that changes."""
        detail = self.detail
        if detail.jump(direction) or detail.search:
            self.ui.say(detail.position)
        elif self.list.next_changed(direction):
            self.ui.say(detail.position if detail.jump(1) else "")
        else:
            self.refuse("There are no more changes that way.")

    def action_filter(self) -> None:
        if self.pane is self.detail:
            self.ask(Question("Search", self.detail.search, self._search, live=True))
        else:
            super().action_filter()

    def _search(self, text: str) -> None:
        self.detail.find(text)
        self.ui.say(self.detail.position if text else "")

    def refilter(self) -> None:
        self.list.filter(self.filter)

    def clear_filter(self) -> bool:
        searching = bool(self.detail.search)
        if searching:
            self._search("")
        return searching or super().clear_filter()

    def action_status(self) -> None:
        self.list.next_status()

    def action_folders(self) -> None:
        self.list.other_grouping()

    def action_warnings(self) -> None:
        lines = partial(draft_lines, self.session.drafted)
        self.ui.open(Reader("Warnings", lambda width: lines(width) or [clean("There are none.")]))

    def action_copy(self) -> None:
        if change := self.detail.change:
            self.app.copy_to_clipboard(self.detail.text)
            self.ui.say(f"Copied {plan_rows.file_name(change.path)} ({self.detail.view.lower()}).")
        else:
            self.refuse("Move to a file to copy it.")
