"""What validation has to say about a project."""

from enum import StrEnum

from msgspec import Struct


class Severity(StrEnum):
    ERROR = "error"
    """The project would not compile or start, so nothing is written."""
    WARNING = "warning"


class Finding(Struct, frozen=True):
    severity: Severity
    message: str
    fix: str
    repaired_by: str = ""
    """The build file whose edit, if the write includes it, settles this."""
