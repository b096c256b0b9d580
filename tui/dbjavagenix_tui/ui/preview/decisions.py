"""The user's decisions about the files of a Plan. One that loses a hand edit is confirmed first."""

from collections.abc import Callable, Sequence
from functools import partial

from dbjavagenix_tui.changes.model import Change, Side, Status
from dbjavagenix_tui.text import counted
from dbjavagenix_tui.ui.dialogs.dialog import Confirm
from dbjavagenix_tui.ui.dialogs.picker import Choice, Picker
from dbjavagenix_tui.ui.preview.editor import edit_text
from dbjavagenix_tui.ui.preview.plan_rows import file_name
from dbjavagenix_tui.ui.step_screen import StepScreen
from dbjavagenix_tui.workflow.plan import file_decisions
from dbjavagenix_tui.workflow.plan.draft import Draft


class Decisions:
    def __init__(
        self, screen: StepScreen, changed: Callable[[], None], render_again: Callable[[], None]
    ) -> None:
        self._screen = screen
        self._changed = changed
        self._render_again = render_again
        self._unfinished: dict[str | None, str] = {}
        """What was typed in the editor, by the text that it started from."""

    @property
    def _draft(self) -> Draft:
        return self._screen.session.drafted

    def _apply(self, draft: Draft, changes: Sequence[Change], said: str) -> None:
        session = self._screen.session
        session.draft = draft
        session.chosen.update(change.path for change in changes)
        self._screen.ui.say(f"{said} {_named(changes)}.")
        self._changed()

    def _confirm(self, title: str, loss: str, agreed: Callable[[], None]) -> None:
        self._screen.ui.open(Confirm(title, f"{loss} That happens with the write.", agreed))

    def tick_one(self, change: Change) -> None:
        tick = partial(self._tick, [change], not change.ticked)
        if change.status is Status.UNCHANGED:
            self._screen.refuse("This file is up to date, so there is nothing to write.")
        elif change.status is Status.CONFLICT:
            self._screen.refuse("Settle the conflict: m keeps yours, t takes generated, e edits.")
        elif not change.ticked and change.loses_edits:
            verb = "Remove" if change.status is Status.ORPHAN else "Replace"
            self._confirm(f"{verb} {_named([change])}?", "What you wrote in it is lost.", tick)
        else:
            tick()

    def tick_many(self, changes: Sequence[Change]) -> None:
        routine, ticked = file_decisions.group_tick(changes)
        if routine:
            self._tick(routine, ticked)
        else:
            self._screen.refuse("None of these files can simply be ticked.")

    def _tick(self, changes: Sequence[Change], ticked: bool) -> None:
        said = "Ticked" if ticked else "Unticked"
        self._apply(file_decisions.with_ticks(self._draft, changes, ticked), changes, said)

    def settle(self, changes: Sequence[Change], side: Side) -> None:
        if self._screen.session.merge:
            self._settle_merge(side)
            return
        found = [each for each in changes if each.needs_choice]
        said = "Kept your text in" if side is Side.MINE else "Took the generated text in"

        def settle() -> None:
            self._apply(file_decisions.with_side(self._draft, found, side), found, said)

        if not found:
            self._screen.refuse("There is no conflict or foreign file here to settle.")
        elif side is Side.MINE:
            settle()
        else:
            foreign = any((each.settled or each.status) is Status.FOREIGN for each in found)
            where = (
                "All that you wrote in a foreign file" if foreign else "Your side of each conflict"
            )
            self._confirm(
                f"Take the generated text in {_named(found)}?", f"{where} is lost.", settle
            )

    def _settle_merge(self, side: Side) -> None:
        def settle() -> None:
            self._screen.session.merge_side = side
            self._render_again()

        if side is Side.MINE:
            settle()
        else:
            loss = "Hand edits that conflict with it are lost."
            self._confirm("Take the generated text in all files?", loss, settle)

    def follow(self, change: Change | None) -> None:
        def chosen(path: str) -> None:
            self._screen.session.followed += (path,)
            self._render_again()

        if change and (paths := self._draft.plan.lookalikes(change)):
            title = f"Which file is {_named([change])} now?"
            by_name = {file_name(path): path for path in paths}
            by_name = by_name if len(by_name) == len(paths) else {path: path for path in paths}
            choices = [Choice(name, path.rpartition("/")[0]) for name, path in by_name.items()]
            self._screen.ui.open(Picker(title, choices, lambda name: chosen(by_name[name])))
        else:
            self._screen.refuse("Only a file that is gone, and has a lookalike, can be followed.")

    def edit(self, change: Change) -> None:
        if not change.needs_choice:
            self._screen.refuse("Only a conflict or a foreign file is settled in the editor.")
            return
        start = change.disk if change.status is Status.FOREIGN else change.result
        text = self._unfinished.get(start, start or "")
        self._unfinished[start] = text = edit_text(self._screen.app, file_name(change.path), text)
        self._apply(
            file_decisions.with_text(self._draft, change, text), [change], "Took your edit of"
        )

    def release(self, changes: Sequence[Change]) -> None:
        if orphans := [each for each in changes if each.status is Status.ORPHAN]:
            draft = file_decisions.with_released(self._draft, orphans)
            self._apply(draft, orphans, "From the write on, you own")
            owned = sum(each.released for each in draft.plan.changes)
            if owned > len(orphans):
                self._screen.ui.say(f"From the write on, you own the {owned:,} files marked yours.")
        else:
            self._screen.refuse("Only a file that is no longer generated can become your own.")


def _named(changes: Sequence[Change]) -> str:
    return file_name(changes[0].path) if len(changes) == 1 else counted(len(changes), "file")
