"""Runs half of a long, side-effect-free job in a forked child process."""

import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")


def can_share() -> bool:
    """Forking is unsafe beside other threads, as in the UI, and with macOS's own libraries."""
    alone = threading.active_count() == 1
    return sys.platform == "linux" and alone and len(os.sched_getaffinity(0)) > 1


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Blocks Ctrl+C, so that a child forked meanwhile ignores it. The parent stops the child."""
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def shared_map(work: Callable[[T], R], items: Sequence[T]) -> Iterator[R]:
    """Like `map`. If the child fails, the parent redoes its half and so raises its error."""
    # Not a pool, whose workers outlive a killed parent or leave it waiting for a killed worker.
    from multiprocessing import get_context

    half = len(items) // 2
    source, sink = os.pipe()

    def second_half() -> None:
        os.close(source)
        with suppress(Exception), open(sink, "wb") as writer:
            pickle.dump([work(item) for item in items[half:]], writer)

    child = get_context("fork").Process(target=second_half, daemon=True)
    with open(source, "rb") as reader:
        try:
            with open(sink, "wb"), _interrupts_held(), suppress(OSError):
                child.start()
            yield from map(work, items[:half])
            try:
                rest = pickle.load(reader)
            except (EOFError, pickle.UnpicklingError):
                rest = map(work, items[half:])
        finally:
            if child.pid:
                child.kill()
                child.join()
    yield from rest
