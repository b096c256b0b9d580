"""Suggests the columns that the server should own: when and by whom, and keys that it makes."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from msgspec import structs

from dbjavagenix_tui.codegen.detect.sightings import Sighting, Written
from dbjavagenix_tui.codegen.engines.dialects import DIALECTS
from dbjavagenix_tui.codegen.flavors.registry import FLAVORS
from dbjavagenix_tui.codegen.java.naming import plain_name
from dbjavagenix_tui.codegen.mapping import keys
from dbjavagenix_tui.codegen.mapping.inferred_keys import noun_of
from dbjavagenix_tui.codegen.mapping.overrides import ColumnChoices
from dbjavagenix_tui.codegen.mapping.server_values import current_user, java_for
from dbjavagenix_tui.codegen.mappings import Mappings
from dbjavagenix_tui.codegen.model import EntityMapping, Platform, Property
from dbjavagenix_tui.codegen.model.suggestion import Treatment
from dbjavagenix_tui.codegen.recipe.model import (
    ColumnOverride,
    Options,
    SetBy,
    SetOn,
    TableOverride,
)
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
# An exhibit has a creator, and was created in some year.
_MAY_BE_DATA = re.compile(
    "(?:creator|updater|updator|modifier)(?:id|name)?|created?|creation|inserted"
    "|updated?|modify|modified|modification"
)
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
    is_sure: bool = True


def server_columns(
    mappings: Mappings, written: Written, is_common: Callable[[str], bool]
) -> Iterator[Sighting]:
    platform, options = mappings.platform, mappings.options
    for table, entity in mappings.entities.items():
        columns = mappings.tables[table].columns if entity.table.kind is TableKind.TABLE else ()
        for each, mapped in zip(entity.properties, columns, strict=False):
            choices, name = mapped.choices, each.column.name
            if each.read_only or choices.set_by or choices.read_only is False:
                continue
            if each.key:
                found = None if entity.composite else _key(entity, each, platform)
            else:
                found = _audit(entity, each, platform, options[entity.group], is_common)
            if found:
                # No client can depend on setting a column that is new.
                usual = Treatment.OFFERED if name in written.get(table, ()) else Treatment.APPLIED
                own = TableOverride(columns={name: _beside(found.override, choices)})
                treatment = usual if found.is_sure else Treatment.OPTIONAL
                yield Sighting(*_named(each, found.override), table, own, treatment, found.evidence)


def _named(each: Property, override: ColumnOverride) -> tuple[str, str]:
    """The suggestion's id and text."""
    source, name = override.set_by or SetBy.DATABASE, each.column.name
    if each.key:
        return (
            f"server-key:{source}",
            f"Take new keys from {_SOURCES[source]}, and none from requests",
        )
    when = "each write" if override.set_on is SetOn.UPDATE else "create"
    retyped = f":{override.type}" if override.type else ""
    return (
        f"server-column:{name}:{source}{retyped}",
        f"Set {name} on {when}, from {_SOURCES[source]}",
    )


def _beside(override: ColumnOverride, choices: ColumnChoices) -> ColumnOverride:
    """Without what the recipe says of the column already."""
    stated = (key for key in ("type", "set_on") if getattr(choices, key))
    return structs.replace(override, **dict.fromkeys(stated))


@lru_cache(maxsize=65536)
def _kind(column: str) -> tuple[SetBy, SetOn] | None:
    name = plain_name(column)
    return next(((by, on) for pattern, by, on in _PATTERNS if pattern.fullmatch(name)), None)


def _audit(
    entity: EntityMapping,
    each: Property,
    platform: Platform,
    options: Options,
    is_common: Callable[[str], bool],
) -> _Found | None:
    column, kind = each.column, _kind(each.column.name)
    is_vague = kind and (
        _MAY_BE_DATA.fullmatch(plain_name(column.name)) or column.type.name == "date"
    )
    is_sure = not is_vague or is_common(column.name)
    if filled := FLAVORS[entity.flavor].fills(platform, each, kind):
        auditing = platform.auditing
        is_named = each.field in (*auditing.insert_fills, *auditing.update_fills)
        return _Found(*filled, is_sure or is_named)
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
        by_trigger = column.set_on_insert or column.set_on_update
        return _Found(ColumnOverride(set_by=SetBy.DATABASE, set_on=on), "", is_sure or by_trigger)
    referring = column.name in entity.table.foreign_key_columns
    own = set_by is SetBy.USER and current_user(options, each.java_type)
    if own or (not referring and java_for(set_by, each.java_type, column.type.length)):
        return _Found(ColumnOverride(set_by=set_by, set_on=on), "", is_sure)
    if column.nullable:
        hint = "it stays empty until you give it an expression for the user's id"
        return _Found(ColumnOverride(set_by=SetBy.DATABASE, set_on=on), hint, is_sure=False)
    return None


def _key(entity: EntityMapping, key: Property, platform: Platform) -> _Found | None:
    column, dialect = key.column, DIALECTS[platform.engine]
    is_uuid = "uuid" in (column.default or "").lower() or key.java_type == "UUID"
    readable = dialect.default_query(column) or dialect.made_query(column)
    made = column.default is not None and readable and (is_uuid or "nextval" in column.default)
    by_trigger = column.set_on_insert and platform.engine is Engine.POSTGRESQL
    if made or by_trigger:
        return _Found(ColumnOverride(set_by=SetBy.DATABASE), "a default or a trigger makes them")
    if not keys.is_left_to_client(entity.table, column):
        return None
    id_type = platform.plus.id_type
    if is_uuid or (id_type == "ASSIGN_UUID" and key.assigned):
        # Under another name, the key may come from another system.
        own = "".join(noun_of(entity.table)[-1:])
        is_own = bool(
            re.fullmatch(rf"(?:.*{re.escape(own)})?(?:id|uuid|guid)", plain_name(column.name))
        )
        return _Found(ColumnOverride(set_by=SetBy.UUID), "they are UUIDs without a default", is_own)
    fits = key.name == "id" and java_for(SetBy.SNOWFLAKE, key.java_type, column.type.length)
    if id_type == "ASSIGN_ID" and (key.assigned or fits):
        return _Found(
            ColumnOverride(set_by=SetBy.SNOWFLAKE), f"see id-type in {platform.plus.source}"
        )
    return None


def is_audit_name(column: str) -> bool:
    """Whether it says when or by whom a row was written."""
    return _kind(column) is not None
