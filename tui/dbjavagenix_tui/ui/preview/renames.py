"""Asks whether a dropped column or table was renamed to a similar new one."""

from collections.abc import Callable

from dbjavagenix_tui.ui.dialogs.dialog import Confirm
from dbjavagenix_tui.ui.step_screen import StepScreen
from dbjavagenix_tui.workflow.plan.likely_renames import question

_EFFECT = "If so, your edits and its settings move to the new name."


class _Question(Confirm):
    def __init__(self, text: str, agreed: Callable[[], None], declined: Callable[[], None]) -> None:
        super().__init__("A rename?", text, agreed)
        self._declined = declined

    def close(self, then: Callable[[], object] | None = None) -> None:
        super().close(then or self._declined)


def ask_about_renames(screen: StepScreen, render_again: Callable[[], None]) -> None:
    """One question at a time, and each only once."""
    session = screen.session
    likely = session.drafted.likely_renames
    rename = next((each for each in likely if each not in session.asked_renames), None)
    if rename is None:
        return

    def agreed() -> None:
        session.renames = (*session.renames, rename)
        render_again()

    session.asked_renames += (rename,)
    text = f"{question(rename)}\n{_EFFECT}"
    screen.ui.open(_Question(text, agreed, lambda: ask_about_renames(screen, render_again)))
