"""How commands speak: results on stdout, all else on stderr, and an exit code for each error."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import NoReturn

import click

from dbjavagenix_tui.errors import Kind, UserError
from dbjavagenix_tui.text import printable

DONE, ATTENTION, CANNOT_RUN = 0, 1, 2

_LONG_WORK = 300


def show(text: str = "", colour: str | None = None) -> None:
    click.secho(printable(text), fg=colour)


def tell(text: str, colour: str | None = None) -> None:
    click.secho(printable(text), fg=colour, err=True)


def show_json(value: object) -> None:
    click.echo(json.dumps(value, indent=2 if sys.stdout.isatty() else None))


def exit_code(error: UserError) -> int:
    return ATTENTION if error.kind is Kind.ATTENTION else CANNOT_RUN


def finish(code: int) -> NoReturn:
    raise click.exceptions.Exit(code)


@contextmanager
def reporting_errors(as_json: bool, debug: bool) -> Iterator[None]:
    try:
        yield
    except UserError as error:
        if debug:
            raise
        tell(str(error), "red")
        if as_json:
            show_json({"error": {"title": error.title, "cause": error.cause, "fix": error.fix}})
        finish(exit_code(error))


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
