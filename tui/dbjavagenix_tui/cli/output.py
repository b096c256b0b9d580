"""Prints results on stdout, and messages and progress on stderr."""

import errno
import json
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import TextIO

import click

from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.text import printable

_LONG_WORK = 300


def _print(text: str, colour: str | None, stream: TextIO) -> None:
    try:
        click.secho(text, fg=colour, err=stream is sys.stderr)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        # A reader such as `head` has seen enough, which must not change the run's outcome.
        is_closed = os.name == "nt" and error.errno == errno.EINVAL
        if not (is_closed or isinstance(error, BrokenPipeError)):
            raise UserError("Cannot print the result", f"{error.strerror}.") from error


def show(text: str = "", colour: str | None = None) -> None:
    _print(printable(text), colour, sys.stdout)


def tell(text: str, colour: str | None = None) -> None:
    _print(printable(text), colour, sys.stderr)


def show_json(value: object) -> None:
    _print(json.dumps(value, indent=2 if sys.stdout.isatty() else None), None, sys.stdout)


def show_paths(groups: dict[str, Sequence[str]], as_json: bool) -> None:
    if as_json:
        show_json(groups)
        return
    for word, paths in groups.items():
        for path in paths:
            show(f"{word:<9}{path}")


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None] | None]:
    """Appears only on a terminal, and only once the work proves long."""
    if not sys.stderr.isatty():
        yield None
        return
    with ExitStack() as stack:
        bar = None

        def advance(done: int, total: int) -> None:
            nonlocal bar
            if bar is None and total >= _LONG_WORK:
                bar = stack.enter_context(
                    click.progressbar(length=total, label=label, file=sys.stderr)
                )
            if bar is not None and (done == total or done - bar.pos >= total // 100):
                bar.update(done - bar.pos)

        yield advance
