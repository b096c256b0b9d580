"""What validation has to say about a project."""

from enum import StrEnum

from msgspec import Struct

from dbjavagenix_tui.errors import UserError


class Severity(StrEnum):
    ERROR = "error"
    """The project would not compile or start, so nothing is written."""
    WARNING = "warning"


class Finding(Struct, frozen=True):
    severity: Severity
    message: str
    fix: str
    repaired_by: str = ""
    """The build file whose edit, if the write includes it, fixes this."""


def as_finding(error: UserError) -> Finding:
    return Finding(Severity.ERROR, f"{error.title}: {error.cause}", error.fix)
