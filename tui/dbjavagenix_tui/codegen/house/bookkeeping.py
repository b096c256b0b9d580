"""The columns that many tables share, by what their names mean."""

import re

from dbjavagenix_tui.codegen.java.naming import words_of

_SCOPE = re.compile(
    r"(?:tenant|company|org|organi[sz]ation|shop|store|merchant|workspace|dept|owner|user|member)"
    r"(?:id|code|uuid)|tenant|owner|sysorgcode|createdept"
)
_DELETED = re.compile(r"(?:is|if)?(?:del|deleted?|removed)(?:flag|at|time|on|status|mark)?")
_AUDIT = re.compile(
    r"(?:gmt|last)?(?:created?|updated?|modif(?:y|ied)|creation)"
    r"(?:at|on|by|time|date|user|userid|username|byid|byname)"
    r"|gmt(?:create|modified)|(?:creator|updater|modifier)(?:id)?|version|lockversion"
)


def _plain(column: str) -> str:
    return "".join(words_of(column))


def is_scope(column: str) -> bool:
    """Whether it may say whose a row is."""
    return bool(_SCOPE.fullmatch(_plain(column)))


def marks_deleted(column: str) -> bool:
    return bool(_DELETED.fullmatch(_plain(column)))


def is_audit(column: str) -> bool:
    return bool(_AUDIT.fullmatch(_plain(column)))


def is_shared(column: str) -> bool:
    return is_scope(column) or marks_deleted(column) or is_audit(column)
