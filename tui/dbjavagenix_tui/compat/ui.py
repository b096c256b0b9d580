"""The UI's functions whose parameters were renamed, with their old parameters."""

from collections.abc import Callable, Sequence
from typing import Any

from dbjavagenix_tui.changes.model import Change
from dbjavagenix_tui.ui.flows import draft
from dbjavagenix_tui.ui.step_screen import StepScreen
from dbjavagenix_tui.ui.views.outcome import FileAction, action_lines, totals_sentence


def render(
    screen: StepScreen, glimpse: Callable[[Change], None], done: Callable[[], None], afresh: bool
) -> None:
    draft.render(screen, glimpse, done, afresh)


def sentence(deeds: Sequence[FileAction], ending: str = "") -> str:
    return totals_sentence(deeds, ending)


def file_lines(deeds: Sequence[FileAction], ending: str, width: int) -> list[Any]:
    return action_lines(deeds, ending, width)
