"""Suggests the columns that the server should own: when and by whom, and keys that it makes."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from dbjavagenix_tui.codegen.detect.suggestion import Suggestion, in_tables
from dbjavagenix_tui.codegen.engines.dialects import DIALECTS
from dbjavagenix_tui.codegen.flavors.registry import FLAVORS
from dbjavagenix_tui.codegen.java.naming import words_of
from dbjavagenix_tui.codegen.mapping import keys
from dbjavagenix_tui.codegen.mapping.server_values import current_user, java_for
from dbjavagenix_tui.codegen.model import Context, Entity, Platform, Property
from dbjavagenix_tui.codegen.recipe.model import ColumnOverride, SetBy, SetOn
from dbjavagenix_tui.schema.model import Engine, TableKind

_VERBS = {
    SetOn.CREATE: "(?:created?|creation|inserted)",
    SetOn.UPDATE: "(?:last)?(?:updated?|modif(?:y|ied|ication))",
}
_TIME = "(?:gmt|date){verb}|{verb}(?:at|on|time|date|datetime|timestamp|ts|dt)?"
_USER = "{verb}(?:by|user)(?:id|name)?|(?:{noun})(?:id|name)?"
_NOUNS = {SetOn.CREATE: "creator", SetOn.UPDATE: "updater|updator|modifier"}
_PATTERNS = [
    (re.compile(pattern.format(verb=verb, noun=_NOUNS[set_on])), set_by, set_on)
    for set_on, verb in _VERBS.items()
    for pattern, set_by in ((_TIME, SetBy.CLOCK), (_USER, SetBy.USER))
]
_SOURCES = {
    SetBy.DATABASE: "the database",
    SetBy.FRAMEWORK: "the project's auditing",
    SetBy.CLOCK: "the clock",
    SetBy.USER: "the signed-in user",
    SetBy.UUID: "a random UUID",
    SetBy.SNOWFLAKE: "a snowflake id",
}


class _Found(NamedTuple):
    override: ColumnOverride
    evidence: str = ""
    automatic: bool = True


def server_columns(context: Context) -> Iterator[Suggestion]:
    columns: dict[tuple[str, _Found], list[str]] = defaultdict(list)
    made_keys: dict[_Found, dict[str, str]] = defaultdict(dict)
    tables = [each for each in context.entities if each.table.kind is TableKind.TABLE]
    for entity in tables:
        for each in entity.properties:
            if each.read_only:
                continue
            if not each.key and (found := _audit(entity, each, context)):
                columns[each.column.name, found].append(entity.table.id)
            elif (
                each.key
                and not entity.composite
                and (found := _key(entity, each, context.platform))
            ):
                made_keys[found][entity.table.id] = each.column.name
    counts = (
        Counter(c.name.lower() for each in tables for c in each.table.columns) if columns else {}
    )
    for (name, found), ids in columns.items():
        # A pattern is shorter, and reaches later tables too, but must fit each that has the column.
        everywhere = len(ids) == counts[name.lower()] and name.isidentifier()
        override = found.override
        when = "each write" if override.set_on is SetOn.UPDATE else "create"
        yield Suggestion(
            f"Set {name} on {when}, from {_SOURCES[override.set_by or SetBy.DATABASE]}",
            {},
            f"server-column:{name}:{override.set_by}{f':{override.type}' if override.type else ''}",
            "; ".join(filter(None, (f"in {in_tables(ids)}", found.evidence))),
            {name: override} if everywhere else {},
            {} if everywhere else {table: {name: override} for table in ids},
            found.automatic,
        )
    for found, names in made_keys.items():
        source = found.override.set_by or SetBy.DATABASE
        yield Suggestion(
            f"Take new keys from {_SOURCES[source]}, and none from requests",
            {},
            f"server-key:{source}",
            f"in {in_tables(list(names))}; {found.evidence}",
            tables={table: {name: found.override} for table, name in names.items()},
        )


@lru_cache(maxsize=65536)
def _kind(column: str) -> tuple[SetBy, SetOn] | None:
    name = "".join(words_of(column))
    return next(((by, on) for pattern, by, on in _PATTERNS if pattern.fullmatch(name)), None)


def _audit(entity: Entity, each: Property, context: Context) -> _Found | None:
    column, kind, platform = each.column, _kind(each.column.name), context.platform
    if filled := FLAVORS[entity.flavor].fills(platform, each, kind):
        return _Found(*filled)
    if kind is None:
        return None
    set_by, set_on = kind
    on = set_on if set_on is SetOn.UPDATE else None
    # SQLite's triggers run after the insert, which then needs a value of its own.
    early = column.nullable or platform.engine is not Engine.SQLITE
    on_insert = column.default not in (None, "''") or (column.set_on_insert and early)
    if set_by is SetBy.USER:
        on_insert = column.set_on_insert and early
    elif not java_for(set_by, each.java_type, None):
        return None
    if on_insert and (column.set_on_update or not on):
        return _Found(ColumnOverride(set_by=SetBy.DATABASE, set_on=on))
    referring = any(column.name in key.columns for key in entity.table.foreign_keys)
    options = context.of_group(entity.group).options
    own = set_by is SetBy.USER and current_user(options, each.java_type)
    if own or (not referring and java_for(set_by, each.java_type, column.type.length)):
        return _Found(ColumnOverride(set_by=set_by, set_on=on))
    if column.nullable:
        hint = "it stays empty until you give it an expression for the user's id"
        return _Found(ColumnOverride(set_by=SetBy.DATABASE, set_on=on), hint, automatic=False)
    return None


def _key(entity: Entity, key: Property, platform: Platform) -> _Found | None:
    column, dialect = key.column, DIALECTS[platform.engine]
    is_uuid = "uuid" in (column.default or "").lower() or key.java_type == "UUID"
    readable = dialect.default_query(column) or dialect.made_query(column)
    made = column.default is not None and readable and (is_uuid or "nextval" in column.default)
    by_trigger = column.set_on_insert and platform.engine is Engine.POSTGRESQL
    returned = key.java_type in ("Integer", "Long") or FLAVORS[entity.flavor].inserts_returning
    if made or (by_trigger and returned):
        return _Found(ColumnOverride(set_by=SetBy.DATABASE), "a default or a trigger makes them")
    if not keys.is_left_to_client(entity.table, column):
        return None
    id_type = platform.plus.id_type
    if is_uuid or (id_type == "ASSIGN_UUID" and key.assigned):
        return _Found(ColumnOverride(set_by=SetBy.UUID), "they are UUIDs without a default")
    fits = key.name == "id" and java_for(SetBy.SNOWFLAKE, key.java_type, column.type.length)
    if id_type == "ASSIGN_ID" and (key.assigned or fits):
        return _Found(
            ColumnOverride(set_by=SetBy.SNOWFLAKE), f"see id-type in {platform.plus.source}"
        )
    return None


def is_audit_name(column: str) -> bool:
    """Whether it says when or by whom a row was written."""
    return _kind(column) is not None
