"""How commands speak: results on stdout, all else on stderr, and an exit code for each error."""

import json
import os
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, NoReturn, TextIO

import click

from dbjavagenix_tui.errors import Kind, UserError
from dbjavagenix_tui.text import printable

DONE, ATTENTION, CANNOT_RUN, INTERRUPTED = 0, 1, 2, 130

_LONG_WORK = 300
_TYPED = "typed arguments"


class Commands(click.Group):
    """Keeps a password out of the errors, wherever on the command line its URL was put."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.meta[_TYPED] = tuple(args)
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except click.UsageError as error:
            raise click.UsageError(_redacted(error.format_message()), error.ctx) from None


def _redacted(text: str) -> str:
    from dbjavagenix_tui.schema.address import redact_quoted

    return redact_quoted(text, click.get_current_context().meta[_TYPED])


def _print(text: str, colour: str | None, stream: TextIO) -> None:
    try:
        click.secho(text, fg=colour, err=stream is sys.stderr)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        # A reader such as `head` has seen enough, which must not change the run's outcome.
        if not isinstance(error, BrokenPipeError):
            raise UserError("Cannot print the result", f"{error.strerror}.") from error


def show(text: str = "", colour: str | None = None) -> None:
    _print(printable(text), colour, sys.stdout)


def tell(text: str, colour: str | None = None) -> None:
    _print(printable(text), colour, sys.stderr)


def show_json(value: object) -> None:
    _print(json.dumps(value, indent=2 if sys.stdout.isatty() else None), None, sys.stdout)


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
            tell(_redacted(traceback.format_exc()))
        tell(_redacted(str(error)), "red")
        if as_json:
            parts = {"title": error.title, "cause": error.cause, "fix": error.fix}
            show_json({"error": {key: _redacted(text) for key, text in parts.items()}})
        finish(exit_code(error))
    except (KeyboardInterrupt, click.Abort):
        tell("\nInterrupted.", "yellow")
        finish(INTERRUPTED)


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
