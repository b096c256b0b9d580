"""Python's garbage collector, set for a run, whose many small values live to its end."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

THRESHOLDS = (1_000_000, 50, 100)


@contextmanager
def collecting_seldom() -> Iterator[None]:
    """For a run inside another program, whose own setting comes back afterwards."""
    before = gc.get_threshold()
    if before in (THRESHOLDS, (0, *before[1:])):  # Another thread runs, or the collector is off.
        yield
        return
    gc.set_threshold(*THRESHOLDS)
    try:
        yield
    finally:
        gc.set_threshold(*before)
