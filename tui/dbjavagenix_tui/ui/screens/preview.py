"""Step 4: every file that the write would touch, to read and to decide about."""

import math
import time
from collections.abc import Sequence
from functools import partial

from textual.content import Content

from dbjavagenix_tui.changes.model import Change, Side, Status
from dbjavagenix_tui.changes.plan import warnings as plan_warnings
from dbjavagenix_tui.text import counted
from dbjavagenix_tui.ui import keys
from dbjavagenix_tui.ui.dialogs.dialog import Reader
from dbjavagenix_tui.ui.filtering import matcher
from dbjavagenix_tui.ui.flows.deciding import Decisions, is_open
from dbjavagenix_tui.ui.flows.rendering import render
from dbjavagenix_tui.ui.looks import MUTED, WARN, clean, line
from dbjavagenix_tui.ui.screens.step import StepScreen
from dbjavagenix_tui.ui.session import Step
from dbjavagenix_tui.ui.views import plan_rows
from dbjavagenix_tui.ui.views.findings import draft_lines, warnings_by_table
from dbjavagenix_tui.ui.views.plan_rows import Group, Row, by_folder, by_table
from dbjavagenix_tui.ui.widgets.file_view import FileView
from dbjavagenix_tui.ui.widgets.panes import Pane, RowList
from dbjavagenix_tui.ui.widgets.prompt import Question

_CHANGED, _ALL = "changed", "all"
_NEED_A_DRAFT = {
    *("change", "tick_all", "keep_mine", "take_generated", "edit", "release"),
    *("status", "warnings", "accept"),
}


class PreviewScreen(StepScreen):
    STEP = Step.PREVIEW
    ABOUT = (
        "Nothing is written yet. Ticked files are created, updated, or merged with your edits. "
        "A conflict or a foreign file, marked [!], holds back its table until you settle it. "
        "An orphan is a file that is no longer generated."
    )
    KEYS = keys.PREVIEW
    JOBS = ("draft", "gaps")

    def __init__(self) -> None:
        super().__init__()
        self.list: RowList[Row] = RowList(self._draw, self._describe, "No files.")
        self.detail = FileView()
        self._decisions = Decisions(self, self._decided)
        self._changes: dict[str, Change] = {}
        self._warnings: dict[str, list[str]] = {}
        self._gaps: tuple[str, ...] = ()
        self._group_of = by_table
        self._status = _ALL
        self._filter = ""
        self._drawn_at = math.inf

    @property
    def panes(self) -> list[Pane]:
        return [self.list, self.detail]

    @property
    def _planned(self) -> bool:
        """Whether the list holds the Plan, and not just a first glimpse."""
        return self.session.draft is not None and self.session.previewed

    def place(self) -> str:
        return counted(len(self._changes), "file") if self._planned else ""

    def idle_hints(self) -> Sequence[str]:
        change = self.detail.change
        if not self._planned:
            return ("reload", "back")
        if change and is_open(change):
            return ("keep_mine", "take_generated", "edit", "accept", "jump(1)", "view(1)", "zoom")
        if change and change.status is Status.ORPHAN:
            return ("accept", "change", "release", "view(1)", "zoom", "status")
        views = (
            ("view(1)", "jump(1)") if change and change.disk not in (None, change.result) else ()
        )
        return ("accept", "change", *views, "zoom", "filter", "status", "folders", "copy")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        allowed = super().check_action(action, parameters)
        if allowed and action in _NEED_A_DRAFT and not self._planned:
            self.refuse("The files are not rendered yet. r renders them again.")
            return False
        return allowed

    def enter(self) -> None:
        if not self._planned:
            self.action_reload(afresh=False)

    def action_reload(self, afresh: bool = True) -> None:
        place = self.list.current if afresh else None
        self._changes, self._warnings, self._drawn_at = {}, {}, math.inf
        self._status = _ALL
        self._list_files(0)
        render(self, self._glimpse, partial(self._rendered, place), afresh)

    def _glimpse(self, change: Change) -> None:
        self._changes[change.path] = change
        self._list_files(1 if len(self._changes) == 1 else None)

    def _rendered(self, place: Row | None) -> None:
        draft = self.session.draft
        assert draft is not None
        self.session.mark_previewed()
        changes = draft.plan.changes
        self._changes = {change.path: change for change in changes}
        self._warnings = warnings_by_table(draft)
        self._status = _CHANGED if _CHANGED in self._statuses() else _ALL
        first = plan_rows.most_telling(
            changes, self.list.current if self.list.cursor > 1 else place
        )
        self._list_files(first)
        self.report(f"{plan_rows.totals(draft.plan)}.")
        self.call_after_refresh(self._drawn)
        self._look_for_gaps()

    def _drawn(self) -> None:
        self._drawn_at = time.monotonic()

    def _decided(self) -> None:
        assert self.session.draft is not None
        self._changes = {change.path: change for change in self.session.draft.plan.changes}
        self.list.refresh()
        self._describe()
        self._count()
        self._look_for_gaps()

    def _look_for_gaps(self) -> None:
        """Warns if the ticks leave out a file that others need."""
        assert self.session.draft is not None
        plan = self.session.draft.plan

        def found(gaps: tuple[str, ...]) -> None:
            if fresh := [each for each in gaps if each not in self._gaps]:
                self.ui.say(fresh[0], WARN)
            self._gaps = gaps
            self._count()

        self.run_job("gaps", "", lambda job: plan_warnings(plan), found)

    def _statuses(self) -> list[str]:
        """What the list can be limited to."""
        present = {change.status for change in self._changes.values()}
        mixed = Status.UNCHANGED in present and len(present) > 1
        return [
            *([_CHANGED] * mixed),
            _ALL,
            *(each for each in plan_rows.STYLES if each in present),
        ]

    def _list_files(self, cursor: int | str | None = None) -> None:
        changes: Sequence[Change] = list(self._changes.values())
        if self._status == _CHANGED:
            changes = [each for each in changes if each.status is not Status.UNCHANGED]
        elif self._status != _ALL:
            changes = [each for each in changes if each.status == self._status]
        if self._filter:
            matches = matcher(self._filter)
            changes = [each for each in changes if matches(plan_rows.searched(each))]
        rows = plan_rows.grouped(changes, self._group_of, self._warnings)
        if isinstance(cursor, str):
            cursor = rows.index(cursor) if cursor in rows else 1
        self.list.show(rows, cursor)
        shown = "" if self._status == _ALL else f": {self._status}"
        self.list.border_title = clean(
            f"Files{shown} {'/' * bool(self._filter)}{self._filter}".strip()
        )
        self._count()

    def _count(self) -> None:
        ticked = sum(change.applies for change in self._changes.values())
        warned = sum(map(len, self._warnings.values())) + len(self._gaps)
        warnings = line((f"w: {counted(warned, 'warning')}", WARN), ", ") if warned else ""
        self.list.border_subtitle = (
            line(warnings, f"{ticked:,} to write") if self._planned else None
        )

    def _draw(self, row: Row, width: int) -> Content:
        if isinstance(row, Group):
            return plan_rows.draw_group(row, width)
        if self._planned:
            return plan_rows.draw_change(self._changes[row], width)
        return line((" …  ", MUTED), plan_rows.file_name(row))

    def _describe(self) -> None:
        row = self.list.current
        if isinstance(row, str):
            self.detail.show_change(self._changes[row])
        elif row:
            changes = self._selected if self._planned else []
            self.detail.show_other(row.name, partial(plan_rows.group_lines, row, changes))
        else:
            self.detail.show_other("", lambda width: [])

    @property
    def _selected(self) -> list[Change]:
        """The file under the cursor, or the group's."""
        row = self.list.current
        paths = row.paths if isinstance(row, Group) else [row] if row else []
        return [self._changes[path] for path in paths]

    def action_step(self, number: int) -> None:
        """A key that was pressed before the files were drawn cannot have accepted them."""
        if number != Step.WRITE.value or not self._planned or self.ui.input_time > self._drawn_at:
            super().action_step(number)

    def action_change(self) -> None:
        if isinstance(row := self.list.current, str):
            self._decisions.tick_one(self._changes[row])
        else:
            self._decisions.tick_many(self._selected)

    def action_tick_all(self) -> None:
        self._decisions.tick_many([self._changes[r] for r in self.list.rows if isinstance(r, str)])

    def action_keep_mine(self) -> None:
        self._decisions.settle(self._selected, Side.MINE)

    def action_take_generated(self) -> None:
        self._decisions.settle(self._selected, Side.GENERATED)

    def action_release(self) -> None:
        self._decisions.release(self._selected)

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
        if not self.detail.jump(direction) and not self.detail.search:
            rows = self.list.rows
            for index in range(
                self.list.cursor + direction, -1 if direction < 0 else len(rows), direction
            ):
                row = rows[index]
                if isinstance(row, str) and self._changes[row].status is not Status.UNCHANGED:
                    self.list.go_to(index)
                    if not self.detail.jump(1):
                        self.ui.say(f"{plan_rows.file_name(row)}: {self._changes[row].status}.")
                        return
                    break
            else:
                self.refuse("There are no more changes that way.")
                return
        self.ui.say(self.detail.position)

    def action_filter(self) -> None:
        if self.pane is self.detail:
            self.ask(Question("Search", self.detail.search, self._search, live=True))
        else:
            hint = "a file, a table, a layer, or a glob such as *.xml"
            self.ask(Question("/", self._filter, self._set_filter, live=True, placeholder=hint))

    def _search(self, text: str) -> None:
        self.detail.find(text)
        self.ui.say(self.detail.position if text else "")

    def _set_filter(self, text: str) -> None:
        if text != self._filter:
            self._filter = text
            self._list_files(1)

    def clear_filter(self) -> bool:
        filtered = bool(self._filter or self.detail.search)
        self.detail.find("")
        self._set_filter("")
        return filtered

    def action_status(self) -> None:
        statuses = self._statuses()
        here = statuses.index(self._status) if self._status in statuses else -1
        self._status = statuses[(here + 1) % len(statuses)]
        self._relist()

    def action_folders(self) -> None:
        self._group_of = by_table if self._group_of is by_folder else by_folder
        self._relist()

    def _relist(self) -> None:
        self._list_files(row if isinstance(row := self.list.current, str) else 1)

    def action_warnings(self) -> None:
        assert self.session.draft is not None
        lines = partial(draft_lines, self.session.draft)
        self.ui.open(Reader("Warnings", lambda width: lines(width) or [clean("There are none.")]))

    def action_copy(self) -> None:
        if change := self.detail.change:
            self.app.copy_to_clipboard(self.detail.text)
            self.ui.say(f"Copied {plan_rows.file_name(change.path)} ({self.detail.view.lower()}).")
        else:
            self.refuse("Move to a file to copy it.")
