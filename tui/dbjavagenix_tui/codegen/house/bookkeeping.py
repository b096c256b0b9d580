"""The columns that many tables share, by what their names mean."""

import re

from dbjavagenix_tui.codegen.java.naming import plain_name
from dbjavagenix_tui.codegen.mapping.column_meanings import marks_deleted

_SCOPE = re.compile(
    r"(?:tenant|company|org|organi[sz]ation|shop|store|merchant|workspace|dept|owner|user|member)"
    r"(?:id|code|uuid)|tenant|owner|sysorgcode|createdept"
)
_AUDIT = re.compile(
    r"(?:gmt|last)?(?:created?|updated?|modif(?:y|ied)|creation)"
    r"(?:at|on|by|time|date|user|userid|username|byid|byname)"
    r"|gmt(?:create|modified)|(?:creator|updater|modifier)(?:id)?|version|lockversion"
)


def is_scope(column: str) -> bool:
    """Whether it may say whose a row is."""
    return bool(_SCOPE.fullmatch(plain_name(column)))


def is_audit(column: str) -> bool:
    return bool(_AUDIT.fullmatch(plain_name(column)))


def is_shared(column: str) -> bool:
    return is_scope(column) or marks_deleted(column) or is_audit(column)
