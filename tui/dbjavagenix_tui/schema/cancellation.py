"""Stops the statements of one piece of work, on whichever connections it opens."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from dbjavagenix_tui.errors import UserError


class Cancellation:
    """Sets the alarms that are registered with it. Safe to share between threads."""

    def __init__(self, error: UserError) -> None:
        self._error = error.args
        self._alarms: set[threading.Event] = set()
        self._cancelled = False

    def cancel(self) -> None:
        self._cancelled = True
        for alarm in self._alarms.copy():
            alarm.set()

    def check(self) -> None:
        if self._cancelled:
            raise UserError(*self._error)

    @contextmanager
    def ringing(self, alarm: threading.Event) -> Iterator[None]:
        """Once cancelled, the block ends in this error and no other."""
        self._alarms.add(alarm)
        try:
            self.check()
            yield
        finally:
            self._alarms.discard(alarm)
            self.check()


_current: ContextVar[Cancellation | None] = ContextVar("cancellation", default=None)


def current() -> Cancellation:
    """That of the work under way. Outside `cancellable`, one that nobody can cancel."""
    return _current.get() or _new()


@contextmanager
def cancellable() -> Iterator[Cancellation]:
    """Covers each database call in the block, and in the threads that inherit its context."""
    cancellation = _new()
    token = _current.set(cancellation)
    try:
        yield cancellation
    finally:
        _current.reset(token)


def _new() -> Cancellation:
    return Cancellation(UserError("Cancelled", "the request was withdrawn."))
