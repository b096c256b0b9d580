"""Learns how the project treats dates, deleted rows, blank filters and missing values."""

import re
from collections.abc import Iterator

from dbjavagenix_tui.codegen.artifacts import Role
from dbjavagenix_tui.codegen.detect.style.layout_votes import Member, Neighbours, vote
from dbjavagenix_tui.codegen.detect.style.model import Learned, NotLearned
from dbjavagenix_tui.codegen.flavors.registry import FLAVORS
from dbjavagenix_tui.codegen.java.types import OVERRIDE_TYPES
from dbjavagenix_tui.codegen.recipe.model import Flavor
from dbjavagenix_tui.java.elements import Element
from dbjavagenix_tui.java.expressions import string_of
from dbjavagenix_tui.java.scopes import lineage, qualified
from dbjavagenix_tui.java.syntax import simple_name
from dbjavagenix_tui.project.framework_code.annotations import snake_case, unquoted

_USUAL_DATE = "java.time.LocalDateTime"
_DATES = (
    *(_USUAL_DATE, "java.util.Date", "java.sql.Timestamp", "java.time.Instant"),
    *("java.time.OffsetDateTime", "java.time.ZonedDateTime"),
)
_STATEMENT = re.compile(r"<(select|update|delete|sql)\b([^>]*)(?<!/)>(.*?)</\1>", re.DOTALL)
_VALUE = r"""('[^']*'|[\w.-]+(?:\(\))?|[#$]\{[^}]*\})"""
_ASSIGNMENT = re.compile(rf"(\w+)[`\"]?\s*=\s*{_VALUE}")
_SET = re.compile(r"(?is)\bupdate\s.*?\bset\b(.*?)\bwhere\b")
_DELETES = re.compile(r"""\bid\s*=\s*["']\w*?(?:\b(?:del|remove|drop|discard)|Del|Remove|Drop)""")
_MARK = re.compile(r"delet|remov|(?<![a-z])(is)?del(flag)?(?![a-z])", re.IGNORECASE)
_NOW = re.compile(r"(?i)(now|sysdate|getdate|current_timestamp|localtimestamp)(\(\))?")

# The column, and its values in a live and in a deleted row. A value that is not known is empty.
_Marks = tuple[str, str, str]


def learn_values(near: Neighbours, flavor: Flavor) -> Iterator[Learned | NotLearned]:
    yield from _dates(near)
    yield from _soft_delete(near)
    skips = vote(_updates(near, flavor))
    if skips and skips.value:
        text, evidence = "An update skips missing values", skips.evidence("files that update")
        yield Learned("style:updates", text, evidence, {"update_skips_missing": True})


def _fields(member: Member) -> Iterator[Element]:
    """With those that it inherits."""
    return (field for owner in lineage(member.java) for field in owner.instance_fields)


def _date_fields(near: Neighbours, role: Role) -> list[tuple[str, Element]]:
    fields = (f for each in near.members(role) for f in _fields(each))
    likely = (f for f in fields if any(name.endswith(f".{f.type_name}") for name in _DATES))
    typed = ((qualified(field.text_of("type"), field), field) for field in likely)
    return [(name, field) for name, field in typed if name in _DATES]


def _dates(near: Neighbours) -> Iterator[Learned | NotLearned]:
    fields = _date_fields(near, Role.ENTITY)
    found = vote((name, field.file.path) for name, field in fields)
    name = simple_name(found.value) if found else ""
    if name and name not in OVERRIDE_TYPES:
        yield NotLearned("date_type", f"A date with a time is a {name}, which we do not map.")
    elif found and found.value != _USUAL_DATE:
        text, evidence = f"A date with a time is a {found.value}", found.evidence("such fields")
        yield Learned("style:date-type", text, evidence, {"date_type": name})
    for shown in (_date_fields(near, Role.RESPONSE), fields):
        stated = ((field.annotation("JsonFormat") or {}, field.file.path) for _, field in shown)
        patterns = [(string_of(a["pattern"]) if "pattern" in a else "", path) for a, path in stated]
        # A pattern without hours is on a date that has no time.
        formats = vote(each for each in patterns if not each[0] or re.search("[Hh]", each[0]))
        if formats and formats.value:
            text, evidence = (
                f"Its JSON has dates as {formats.value}",
                formats.evidence("such fields"),
            )
            yield Learned("style:date-format", text, evidence, {"date_format": formats.value})
            return
        if formats and formats.value is None:
            yield NotLearned("date_format", "The pattern of its dates is not in its sources.")
            return


def _soft_delete(near: Neighbours) -> Iterator[Learned | NotLearned]:
    found = vote((*_marks_in_xml(near), *_marks_in_entities(near)))
    if found is None:
        return
    column, live, deleted = found.value
    if not live or not deleted or live in (deleted, "now"):
        text = f"It marks deleted rows in {column}, with values that are not fixed or not stated."
        yield NotLearned("soft_delete_column", text)
        return
    options: dict[str, object] = {
        "soft_delete_column": column,
        "soft_delete_live": live,
        "soft_delete_deleted": deleted,
    }
    text = f"Soft-delete by {column}: {live} is live, {deleted} is deleted"
    yield Learned("style:soft-delete", text, found.evidence("files that soft-delete"), options)


def _marks_in_xml(near: Neighbours) -> Iterator[tuple[_Marks, str]]:
    for path, xml in near.mappers.items():
        statements = _STATEMENT.findall(xml)
        deletes = (sql for tag, head, sql in statements if tag == "delete" or _DELETES.search(head))
        reads = " ".join(sql for tag, _, sql in statements if tag in ("select", "sql"))
        if marks := next(filter(None, (_marks(sql, reads) for sql in deletes)), None):
            yield marks, path


def _marks(delete: str, reads: str) -> _Marks | None:
    """From a statement that deletes by an update, and the conditions that find live rows."""
    changes = _SET.search(delete)
    assigned = _ASSIGNMENT.findall(changes[1]) if changes else []
    found = []
    for column, written in assigned:
        deleted = _plain(written)
        tests = re.findall(rf"(?i)\b{column}[`\"]?\s*(?:=|\sis\s)\s*{_VALUE}", reads)
        live = vote((value, "") for value in map(_plain, tests) if value not in ("", deleted))
        if _MARK.search(column) or (live and len(assigned) == 1):
            found.append((column, live.value if live else "", deleted))
    return max(found, key=all, default=None)


def _plain(written: str) -> str:
    """A value as the recipe has it. Empty for one that differs from row to row."""
    if _NOW.fullmatch(written):
        return "now"
    if re.fullmatch(r"(?i)true|false|null|-?\d+", written):
        return written.lower()
    return written[1:-1] if re.fullmatch(r"'[\w.:+ -]+'", written) else ""


def _marks_in_entities(near: Neighbours) -> Iterator[tuple[_Marks, str]]:
    plus = near.project.plus
    for entity in near.members(Role.ENTITY):
        java = entity.java
        delete = string_of((java.annotation("SQLDelete") or {}).get("sql")) or ""
        where = java.annotation("SQLRestriction") or java.annotation("Where") or {}
        if marks := _marks(delete, string_of(next(iter(where.values()), None)) or ""):
            yield marks, entity.source.path
        for field in _fields(entity):
            if (stated := field.annotation("TableLogic")) is None:
                continue
            live, deleted = (
                (string_of(stated[key]) or "") if key in stated else default
                for key, default in (
                    ("value", plus.logic_not_delete_value),
                    ("delval", plus.logic_delete_value),
                )
            )
            if field.type_name == "String":  # MyBatis-Plus quotes the values for it.
                live, deleted = (v if v == "null" else f"'{v}'" for v in (live, deleted))
            column = string_of((field.annotation("TableField") or {}).get("value"))
            column = column or snake_case(field.declarators[0].name)
            yield (unquoted(column), _plain(live), _plain(deleted)), entity.source.path


def _updates(near: Neighbours, flavor: Flavor) -> Iterator[tuple[bool, str]]:
    rules = FLAVORS[flavor]
    if rules.xml and not rules.update_call:
        for path, xml in near.mappers.items():
            updates = [sql for tag, _, sql in _STATEMENT.findall(xml) if tag == "update"]
            if updates:
                yield any("<if" in re.split(r"(?i)\bwhere\b", sql)[0] for sql in updates), path
    elif rules.update_call:
        skips = near.project.plus.update_strategy not in ("IGNORED", "ALWAYS")
        for member in near.members(Role.SERVICE, Role.SERVICE_IMPL, Role.CONTROLLER):
            if re.search(rules.update_call, member.java.text):
                yield skips, member.source.path
