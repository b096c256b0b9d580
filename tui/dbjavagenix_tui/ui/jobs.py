"""Runs slow work on threads, and hands each result back to the UI's event loop."""

import asyncio
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar

from textual.app import App
from textual.events import Key

from dbjavagenix_tui.errors import UserError

T = TypeVar("T")


class _CancelledError(Exception):
    pass


@dataclass(eq=False)
class Job:
    name: str
    """A new job replaces the one of the same name."""
    label: str
    """What the status line says meanwhile. A job without one runs unannounced."""
    vital: bool
    """Its outcome must not be lost, so cancelling, quitting and the next step wait for it."""
    post: Callable[[Callable[[], None]], None]
    """From the job's thread: runs a function in the UI, unless the job is over by then."""
    on_cancel: Callable[[], None] | None = None
    typed_ahead: list[Key] | None = None
    """Where a job that leads to another step collects the keys that are meant for that step."""
    cancelled: bool = False
    count: tuple[int, int] = (0, 0)
    started: float = field(default_factory=time.perf_counter)

    @property
    def seconds(self) -> float:
        return time.perf_counter() - self.started

    def progress(self, done: int, total: int) -> None:
        """For the workflow to call. It ends the work if that was cancelled."""
        self.count = done, total
        if self.cancelled:
            raise _CancelledError


class Jobs:
    def __init__(self, app: App[None], changed: Callable[[], None]) -> None:
        self._app = app
        self._changed = changed
        self.running: dict[str, Job] = {}
        self.seconds = 0.0
        """How long the last job took."""

    @property
    def announced(self) -> Job | None:
        return next((job for job in reversed(self.running.values()) if job.label), None)

    @property
    def vital(self) -> Job | None:
        return next((job for job in self.running.values() if job.vital), None)

    def start(
        self,
        name: str,
        label: str,
        work: Callable[[Job], T],
        done: Callable[[T], None],
        failed: Callable[[UserError], None],
        vital: bool = False,
    ) -> Job:
        self.cancel(name)

        def while_running(call: Callable[[], None]) -> None:
            if self.running.get(name) is job:
                call()

        def post(call: Callable[[], None]) -> None:
            self._app.call_later(while_running, call)

        def finish(outcome: Future[T]) -> None:
            del self.running[name]
            self.seconds = job.seconds
            try:
                done(outcome.result())
            except UserError as error:
                failed(error)
            except _CancelledError:
                failed(UserError("Cancelled", "nothing was changed."))
            self._changed()

        async def wait() -> None:
            outcome = await _on_thread(lambda: work(job), daemon=not vital)
            job.post(lambda: finish(outcome))

        job = Job(name, label, vital, post)
        self.running[name] = job
        self._app.run_worker(wait, group=name, exclusive=True)  # type: ignore[arg-type]
        self._changed()
        return job

    def cancel(self, name: str) -> None:
        if job := self.running.get(name):
            job.cancelled = True
            if job.on_cancel:
                job.on_cancel()
            if not job.vital:
                del self.running[name]
                self._app.workers.cancel_group(self._app, name)
            self._changed()


async def _on_thread(work: Callable[[], T], daemon: bool) -> Future[T]:
    """Python waits at exit for Textual's own threads, so a hung connection would block quitting."""
    outcome: Future[Any] = Future()
    loop, ended = asyncio.get_running_loop(), asyncio.Event()

    def run() -> None:
        try:
            outcome.set_result(work())
        except Exception as error:  # noqa: BLE001 - raised again where the outcome is read
            outcome.set_exception(error)
        with suppress(RuntimeError):  # The app has quit meanwhile.
            loop.call_soon_threadsafe(ended.set)

    threading.Thread(target=run, daemon=daemon).start()
    await ended.wait()
    return outcome
