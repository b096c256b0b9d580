"""Suggests hashing the passwords that users sign in with, where the project has an encoder."""

import re
from collections.abc import Iterator

from dbjavagenix_tui.codegen.detect.sightings import Sighting, Written, plain_name
from dbjavagenix_tui.codegen.java.naming import words_of
from dbjavagenix_tui.codegen.mappings import Mappings
from dbjavagenix_tui.codegen.model import Property
from dbjavagenix_tui.codegen.model.suggestion import Treatment
from dbjavagenix_tui.codegen.recipe.model import ColumnOverride, TableOverride
from dbjavagenix_tui.project.model import Project
from dbjavagenix_tui.schema.model import Column, Table

_PASSWORD = re.compile(
    r"(?:user|login|hashed|encrypted|crypted)?(?:pass(?:word|wd)?|pwd?)(?:hash|digest)?"
)
_SAYS_HASH = re.compile("hash|digest")
_PEOPLE = re.compile(
    r"(?:user|member|customer|client|admin|administrator|employee|staff|person|people|login"
    r"|student|teacher|operator)s?|accounts?"
)
# Beside one of these, a password is for another system, and has to be read back.
_ELSEWHERE = {"host", "hostname", "port", "server", "endpoint", "driver", "jdbc", "smtp", "imap"}


def passwords(mappings: Mappings, written: Written, project: Project) -> Iterator[Sighting]:
    """Code that exists may hash by hand, and a hash cannot be undone, so a doubt is a question."""
    for table, entity in mappings.entities.items() if project.hash_length else ():
        for each, mapped in zip(entity.properties, mappings.tables[table].columns, strict=False):
            name = each.column.name
            if mapped.choices.hashed is not None or not _is_password(each):
                continue
            doubt = _doubt(entity.table, each.column, project.hash_length)
            doubt = doubt or "its code may hash it already" * (name in written.get(table, ()))
            yield Sighting(
                f"hash:{name}",
                f"Hash {name} with the project's PasswordEncoder",
                table,
                TableOverride(columns={name: ColumnOverride(hashed=True)}),
                Treatment.ASKED if doubt else Treatment.APPLIED,
                doubt,
            )


def _is_password(each: Property) -> bool:
    is_sent = each.secret and each.java_type == "String" and not (each.read_only or each.key)
    return is_sent and _PASSWORD.fullmatch(plain_name(each.column.name)) is not None


def _doubt(table: Table, column: Column, hash_length: int) -> str:
    if column.type.length and column.type.length < hash_length:
        return f"widen it first, as a hash has {hash_length} characters"
    names = (table.name, *(each.name for each in table.columns))
    words = {word for name in names for word in words_of(name)}
    of_people = any(map(_PEOPLE.fullmatch, words_of(table.name))) and not words & _ELSEWHERE
    if of_people or _SAYS_HASH.search(plain_name(column.name)):
        return ""
    return "it may be for another system, which needs it unhashed"
