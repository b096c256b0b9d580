"""Suggests hashing the passwords that users sign in with."""

import re
from collections.abc import Iterator

from dbjavagenix_tui.codegen.detect.sightings import Sighting, Written
from dbjavagenix_tui.codegen.detect.users import PASSWORD, PEOPLE, nouns
from dbjavagenix_tui.codegen.java.naming import plain_name, words_of
from dbjavagenix_tui.codegen.libraries import BCRYPT
from dbjavagenix_tui.codegen.mappings import Mappings
from dbjavagenix_tui.codegen.model import Property
from dbjavagenix_tui.codegen.model.suggestion import Treatment
from dbjavagenix_tui.codegen.recipe.model import ColumnOverride, TableOverride
from dbjavagenix_tui.project.model import Project
from dbjavagenix_tui.schema.model import Column, Table

_SAYS_HASH = re.compile("hash|digest")
# Beside one of these, a password is for another system, and has to be read back.
_ELSEWHERE = {"host", "hostname", "port", "server", "endpoint", "driver", "jdbc", "smtp", "imap"}
_QUALIFIERS = PEOPLE | {"app", "auth", "sys", "system", "t", "tb", "tbl"}
_SYSTEMS = {"api", "db", "database", "external", "ftp", "proxy", "remote", "social", "vpn"}
_BCRYPT_LENGTH = 60


def passwords(mappings: Mappings, written: Written, project: Project) -> Iterator[Sighting]:
    """Code that exists may hash by hand, and a hash cannot be undone, so a doubt is a question."""
    options = mappings.options
    for table, entity in mappings.entities.items():
        stated = options[entity.group].hash_password
        new = "" if stated or project.hash_length else project.hashing_call or BCRYPT
        way = stated or new
        length = _BCRYPT_LENGTH * (way == BCRYPT) if way else project.hash_length
        how = (
            "BCrypt" if way == BCRYPT else way.partition("(")[0] or "the project's PasswordEncoder"
        )
        for each, mapped in zip(entity.properties, mappings.tables[table].columns, strict=False):
            name = each.column.name
            if mapped.choices.hashed is not None or not _is_password(each):
                continue
            doubt = _doubt(entity.table, each.column, length)
            doubt = doubt or "its code may hash it already" * (name in written.get(table, ()))
            doubt = doubt or "the project has no PasswordEncoder" * bool(new)
            yield Sighting(
                f"hash:{name}",
                f"Hash {name} with {how}",
                table,
                TableOverride(columns={name: ColumnOverride(hashed=True)}),
                Treatment.ASKED if doubt else Treatment.APPLIED,
                doubt,
                options={"hash_password": new} if new else {},
            )


def _is_password(each: Property) -> bool:
    is_sent = each.secret and each.java_type == "String" and not (each.read_only or each.key)
    return is_sent and PASSWORD.fullmatch(plain_name(each.column.name)) is not None


def _doubt(table: Table, column: Column, hash_length: int) -> str:
    if column.type.length and column.type.length < hash_length:
        return f"widen it first, as a hash has {hash_length} characters"
    if _SAYS_HASH.search(plain_name(column.name)) or _signs_in_here(table):
        return ""
    return "it may be for another system, which needs it unhashed"


def _signs_in_here(table: Table) -> bool:
    """An account or a client can be of anything, so no other word may stand beside those."""
    own = set(nouns(table))
    words = own.union(*(words_of(each.name) for each in table.columns))
    is_people = own & PEOPLE - {"account", "client"} or (own & PEOPLE and own <= _QUALIFIERS)
    return bool(is_people) and not (words & _ELSEWHERE or own & _SYSTEMS)
