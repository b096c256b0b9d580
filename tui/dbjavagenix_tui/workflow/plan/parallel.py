"""Runs half of a long, side-effect-free job in a forked child process."""

import gc
import os
import pickle
import signal
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import IO, TypeVar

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

    half = done = len(items) // 2
    with ExitStack() as stack:
        child = None
        if not gc.get_freeze_count():
            gc.freeze()  # Or each process searches all that they share for garbage, and copies it.
            stack.callback(gc.unfreeze)
        with suppress(OSError), _interrupts_held():
            # Through a file, so that neither process holds all the results of the other half.
            results = stack.enter_context(tempfile.TemporaryFile())
            process = get_context("fork").Process(
                target=_into_file, args=(work, items[half:], results), daemon=True
            )
            process.start()
            stack.callback(process.join)
            stack.callback(process.kill)
            child = process
        yield from map(work, items[:half])
        if child:
            child.join()
            results.seek(0)
            while child.exitcode == 0 and done < len(items):
                yield pickle.load(results)
                done += 1
    yield from map(work, items[done:])


def _into_file(work: Callable[[T], object], items: Sequence[T], file: IO[bytes]) -> None:
    with suppress(Exception):
        for item in items:
            pickle.dump(work(item), file)
        file.flush()
        return
    sys.exit(1)
