"""How commands end: an exit code for each outcome, and a message for each error."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NoReturn

import click

from dbjavagenix_tui.cli.output import show_json, tell
from dbjavagenix_tui.errors import Kind, UserError
from dbjavagenix_tui.text import full_path

DONE, ATTENTION, CANNOT_RUN, INTERRUPTED = 0, 1, 2, 130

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


def exit_code(error: UserError) -> int:
    return ATTENTION if error.kind is Kind.ATTENTION else CANNOT_RUN


def finish(code: int) -> NoReturn:
    raise click.exceptions.Exit(code)


@contextmanager
def reporting_errors(as_json: bool, debug: bool) -> Iterator[None]:
    try:
        try:
            yield
        except FileNotFoundError:
            full_path(Path())  # If the working folder is gone, this says so.
            raise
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
