"""Finds the table of the users, and the columns that grant them rights."""

import re
from collections.abc import Iterator

from dbjavagenix_tui.codegen.detect.sightings import Sighting, Written, plain_name
from dbjavagenix_tui.codegen.java.naming import singular, words_of
from dbjavagenix_tui.codegen.mappings import Mappings
from dbjavagenix_tui.codegen.model.suggestion import Treatment
from dbjavagenix_tui.codegen.recipe.model import ColumnOverride, TableOverride
from dbjavagenix_tui.schema.model import Table

PASSWORD = re.compile(
    r"(?:user|login|hashed|encrypted|crypted)?(?:pass(?:word|wd)?|pwd?)(?:hash|digest)?"
)
_USERS = {"user", "admin", "administrator", "login"}
PEOPLE = _USERS | {
    *("account", "member", "customer", "client", "employee", "staff", "person", "student"),
    *("teacher", "operator"),
}
_ROLES = {"role", "group"}
_PERMISSION = "authority|authorities|permissions?|privileges?|rights|perms?"
_SUFFIX = "(?:ids?|codes?|names?|keys?|type|level)?"
_OF_A_USER = re.compile(
    rf"(?:user|sys|system|app|access|global)?(?:roles?|{_PERMISSION}){_SUFFIX}"
    r"|(?:is)?(?:super|sys|system)?(?:admin|administrator|superuser)(?:flag)?|is(?:staff|root)"
)
_OF_A_ROLE = re.compile(rf"(?:{_PERMISSION}|menu){_SUFFIX}")
_LIST_OF_RIGHTS = re.compile(f"role|{_PERMISSION}")


def nouns(table: Table) -> list[str]:
    return [singular((word,))[0] for word in words_of(table.name)]


def is_user_table(table: Table) -> bool:
    """An account may be a bank's, so a name such as that counts only beside a password."""
    last = "".join(nouns(table)[-1:])
    has_password = any(PASSWORD.fullmatch(plain_name(each.name)) for each in table.columns)
    return last in _USERS or (last in PEOPLE and has_password)


def rights(mappings: Mappings, written: Written) -> Iterator[Sighting]:
    for table, entity in mappings.entities.items():
        patterns = list(_granting_names(entity.table))
        columns = mappings.tables[table].columns if patterns else ()
        for each, mapped in zip(entity.properties, columns, strict=False):
            name = each.column.name
            if each.read_only or mapped.choices.grants is not None or entity.key == (each,):
                continue
            if any(pattern.fullmatch(plain_name(name)) for pattern in patterns):
                has_code = name in written.get(table, ())
                yield Sighting(
                    f"rights:{name}",
                    f"Change {name} only with the right to grant",
                    table,
                    TableOverride(columns={name: ColumnOverride(grants=True)}),
                    Treatment.ASKED if has_code else Treatment.APPLIED,
                    "if declined, whoever may edit a row can grant rights by it" * has_code,
                )


def _granting_names(table: Table) -> Iterator[re.Pattern[str]]:
    words = nouns(table)
    lists_rights = bool(words) and _LIST_OF_RIGHTS.fullmatch(words[-1])
    has_user = any(plain_name(each.name) in ("userid", "username") for each in table.columns)
    is_membership = PEOPLE.intersection(words[:-1]) and lists_rights
    if is_user_table(table) or is_membership or (lists_rights and has_user and not words[1:]):
        yield _OF_A_USER
    if _ROLES.intersection(words):
        yield _OF_A_ROLE
