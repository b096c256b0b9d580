"""Finds the table of the users, and the columns that grant them rights."""

import re
from collections.abc import Iterator

from dbjavagenix_tui.codegen.detect.sightings import Sighting, Written
from dbjavagenix_tui.codegen.java.naming import plain_name, singular, words_of
from dbjavagenix_tui.codegen.mapping.column_meanings import is_right, is_right_of_a_role
from dbjavagenix_tui.codegen.mappings import Mappings
from dbjavagenix_tui.codegen.model.suggestion import Treatment
from dbjavagenix_tui.codegen.recipe.model import ColumnOverride, TableOverride
from dbjavagenix_tui.schema.model import Table
from dbjavagenix_tui.text import first_few

PASSWORD = re.compile(
    r"(?:user|login|hashed|encrypted|crypted)?(?:pass(?:word|wd)?|pwd?)(?:hash|digest)?"
)
_USERS = {"user", "admin", "administrator", "login"}
PEOPLE = _USERS | {
    *("account", "member", "customer", "client", "employee", "staff", "person", "student"),
    *("teacher", "operator"),
}
_USER_KEY = re.compile(rf"(?:{'|'.join(sorted(PEOPLE))})(?:id|name)")
_KINDS_OF_RIGHT = {"role", "permission", "authority", "privilege", "right"}
_HOLDERS = {"group", "membership", "member", "collaborator", "invitation", "invite", "token"}


def nouns(table: Table) -> list[str]:
    return [singular((word,))[0] for word in words_of(table.name)]


def is_user_table(table: Table) -> bool:
    """An account may be a bank's, so a name such as that counts only beside a password."""
    last = "".join(nouns(table)[-1:])
    has_password = any(PASSWORD.fullmatch(plain_name(each.name)) for each in table.columns)
    return last in _USERS or (last in PEOPLE and has_password)


def rights(mappings: Mappings, written: Written) -> Iterator[Sighting]:
    for table, entity in mappings.entities.items():
        granting = _granting(entity.table)
        columns = mappings.tables[table].columns if granting else ()
        pairs = zip(entity.properties, columns, strict=False)
        sent = (each for each, own in pairs if not each.read_only and own.choices.grants is None)
        names = [each.column.name for each in sent if each.column.name in granting]
        has_code = any(name in written.get(table, ()) for name in names)
        if names:
            yield Sighting(
                f"rights:{table}",
                f"Change {first_few(names)} only with the right to grant",
                table,
                TableOverride(columns=dict.fromkeys(names, ColumnOverride(grants=True))),
                Treatment.ASKED if has_code else Treatment.APPLIED,
                "if declined, whoever may edit a row can grant rights by it" * has_code,
                is_of_table=True,
            )


def _granting(table: Table) -> list[str]:
    """A row that gives a right to someone is all of it a right: to whom, and for how long."""
    words = nouns(table)
    plain = {each.name: plain_name(each.name) for each in table.columns}
    own = {name: each for name, each in plain.items() if (name,) != table.primary_key}
    found = list(filter(is_right, own))
    if is_user_table(table):
        return [*found, *(name for name, each in own.items() if PASSWORD.fullmatch(each))]
    if not (_KINDS_OF_RIGHT.intersection(words) or _HOLDERS.intersection(words[-1:])):
        return []
    holders = [name for name, each in own.items() if _USER_KEY.fullmatch(each) or each == "groupid"]
    of_role = "roleid" in own.values() and any(
        is_right_of_a_role(name) or each == "menuid" for name, each in own.items()
    )
    if _KINDS_OF_RIGHT.intersection(words) and ((found and holders) or of_role):
        return list(own)
    if words[-1] in _HOLDERS:
        found += [name for name, each in own.items() if each in ("scope", "scopes")]
        return [*found, *holders] if found else []
    return list(filter(is_right_of_a_role, own)) if words[-1] == "role" else []
