"""The one-line bars: the steps at the top, the status and the keys at the bottom."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from textual.content import Content
from textual.widget import Widget

from dbjavagenix_tui.ui.jobs import Job
from dbjavagenix_tui.ui.keys import Key
from dbjavagenix_tui.ui.session import Session, Step
from dbjavagenix_tui.ui.widgets.styled_text import (
    ACCENT,
    BLANK,
    FAINT,
    KEY,
    MUTED,
    clean,
    clickable,
    duration,
    fit_end,
    line,
    spread,
)

_SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏"
_BAR_CELLS = 16


class Status(NamedTuple):
    text: str = ""
    style: str = ""
    seconds: float | None = None


class Bar(Widget):
    """A line that is drawn from its width."""

    def __init__(self, draw: Callable[[int], Content], id: str) -> None:
        super().__init__(id=id)
        self._draw = draw
        self._shown = BLANK

    def redraw(self) -> None:
        if not self._draw(self.size.width).is_same(self._shown):
            self.refresh()

    def render(self) -> Content:
        self._shown = self._draw(self.size.width)
        return self._shown


class KeyBar(Bar):
    def __init__(self, keys: Callable[[], tuple[list[Key], list[Key]]]) -> None:
        super().__init__(lambda width: _keys_line(*map(tuple, keys()), width), "keys")


@lru_cache(maxsize=16)
def _keys_line(wanted: tuple[Key, ...], kept: tuple[Key, ...], width: int) -> Content:
    def hint(key: Key) -> Content:
        return clickable(line((key.names[0], KEY), f" {key.label}"), key.action)

    gap = Content("  ")
    right, left = gap.join(map(hint, kept)), BLANK
    for each in map(hint, wanted):
        if left.cell_length + each.cell_length + 2 + right.cell_length > width:
            break
        left = line(left, each, gap)
    return spread(left.rstrip(), right, width)


def steps_line(session: Session, current: Step, place: str, width: int) -> Content:
    def tab(step: Step) -> Content:
        text = f"{step.value} {step.title}" if width >= 60 or step is current else step.value
        if step is current:
            return clean(f"[{text}]", "bold $text-primary on $tint-cursor")
        style = FAINT if session.obstacle(step) else ""
        return clickable(clean(f" {text} ", style), f"step({step.value})")

    tabs = clean("›", FAINT).join(map(tab, Step))
    room = width - tabs.cell_length - 2
    return spread(tabs, fit_end(place, room, MUTED) if room > 5 else BLANK, width)


def status_line(status: Status, job: Job | None, width: int) -> Content:
    if job is None:
        took = BLANK if status.seconds is None else clean(duration(status.seconds), MUTED)
        return spread(clean(status.text, status.style or MUTED), took, width)
    spinner = _SPINNER[int(job.seconds * 10) % len(_SPINNER)]
    done, total = job.count
    bar = BLANK
    if total:
        filled = _BAR_CELLS * done // total
        bar = line(
            ("━" * filled, ACCENT),
            ("─" * (_BAR_CELLS - filled), MUTED),
            (f" {done:,}/{total:,}", MUTED),
        )
    label = "Stopping" if job.cancelled else job.label
    return spread(line((f"{spinner} ", ACCENT), f"{label}…"), bar, width)
