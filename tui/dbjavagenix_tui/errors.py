"""The one error type for everything that a user can cause and put right."""

from enum import Enum, auto


class Kind(Enum):
    """What a face may do about an error, beyond showing it."""

    CANNOT_RUN = auto()
    """The step could not run: bad usage, bad input, no connection."""
    LOGIN = auto()
    """The database refused the login, so another password may help."""
    ATTENTION = auto()
    """The step ran and found something to fix first: failed validation, a stale plan."""


class UserError(Exception):
    """Says what failed, why, and what to do next. It never holds a password."""

    def __init__(self, title: str, cause: str, fix: str = "", kind: Kind = Kind.CANNOT_RUN) -> None:
        super().__init__(title, cause, fix, kind)
        self.title = title
        self.cause = cause
        self.fix = fix
        self.kind = kind

    def __str__(self) -> str:
        return "\n".join(part for part in (f"{self.title}: {self.cause}", self.fix) if part)
