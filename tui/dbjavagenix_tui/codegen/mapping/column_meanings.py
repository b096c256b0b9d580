"""The names of columns that mark deleted rows or grant rights, for every kind of template."""

import re

from dbjavagenix_tui.codegen.java.naming import plain_name

_DELETED = "(?:is|if|has)?(?:logic(?:al)?|soft)?(?:deleted?|del|removed)"
_FLAG = re.compile(f"{_DELETED}(?:flag|status|state|mark|yn|ind)?")
_TIME = re.compile(f"{_DELETED}(?:at|on|time|date)|gmtdeleted?")
_PERMISSION = "authority|authorities|permissions?|privileges?|rights|perms?"
_SUFFIX = "(?:ids?|codes?|names?|keys?|type|level)?"
_RIGHT = re.compile(
    rf"(?:user|sys|system|app|access|global)?(?:roles?|{_PERMISSION}){_SUFFIX}"
    r"|(?:is)?(?:super|sys|system)?(?:admin|administrator|superuser)(?:flag)?|is(?:staff|root)"
)
_RIGHT_OF_A_ROLE = re.compile(rf"(?:{_PERMISSION}){_SUFFIX}|is(?:super)?admin")


def flags_deleted(column: str) -> bool:
    return bool(_FLAG.fullmatch(plain_name(column)))


def marks_deleted(column: str) -> bool:
    """By a flag, or by the time of the deletion."""
    return flags_deleted(column) or bool(_TIME.fullmatch(plain_name(column)))


def is_right(column: str) -> bool:
    """A role, a permission, or a flag such as `is_admin`."""
    return bool(_RIGHT.fullmatch(plain_name(column)))


def is_right_of_a_role(column: str) -> bool:
    """The same without roles, as `role_name` there is only the row's name."""
    return bool(_RIGHT_OF_A_ROLE.fullmatch(plain_name(column)))
