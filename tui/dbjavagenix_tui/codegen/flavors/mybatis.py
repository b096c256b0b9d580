"""Names and expressions that MyBatis reads as they are meant."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from msgspec import structs

from dbjavagenix_tui.codegen.java import naming
from dbjavagenix_tui.codegen.java.escaping import xml_sql
from dbjavagenix_tui.codegen.java.types import ValueType
from dbjavagenix_tui.codegen.model import Member, Operator, Platform, Property
from dbjavagenix_tui.schema.model import Column, Engine

if TYPE_CHECKING:
    from dbjavagenix_tui.codegen.mapping.columns import Mapped

# The operators of OGNL, the language of `<if test>`.
OGNL_WORDS = frozenset(
    ("and", "band", "bor", "eq", "gt", "gte", "in", "lt", "lte", "neq", "not", "or", "xor")
) | {"shl", "shr", "ushr"}


def adapt(platform: Platform, column: Column, value: ValueType) -> ValueType:
    """Older PostgreSQL drivers move a LocalDateTime out of the hour that the JVM's zone skips."""
    old_driver = platform.engine is Engine.POSTGRESQL and platform.boot < (3, 3)
    zoned = old_driver and value.java.name == "LocalDateTime"
    return structs.replace(value, as_text=True) if zoned else value


def fields_avoiding(mapped: Sequence[Mapped], avoided: Collection[str]) -> list[str]:
    """Each property's name, with `Value` after those that are to be avoided in any letter case."""
    taken = naming.Names(each.name for each in mapped)
    return [
        taken.claim(f"{each.name}Value") if each.name.lower() in avoided else each.name
        for each in mapped
    ]


def fields(mapped: Sequence[Mapped], key: Sequence[str]) -> list[str]:
    return fields_avoiding(mapped, OGNL_WORDS)


def bind(each: Property, path: str = "") -> str:
    """The parameter for a column's value, which is at `path` or else the entity's field."""
    handler = f", typeHandler={each.handler}" if each.as_text else ""
    return f"#{{{path or each.field}{handler}}}"


def condition(each: Property, column: str, operator: Operator, parameter: str) -> str:
    """A part is found by its position, so that `%` and `_` in it are no wildcards."""
    if operator is Operator.CONTAINS:
        return f"{each.position}({column}, {parameter}) > 0"
    if each.compared_as:
        return f"{each.compared_as}({column}) {operator} {each.compared_as}({parameter})"
    return f"{column} {operator} {parameter}"


def xml_condition(member: Member) -> str:
    each = member.property
    sql = condition(each, xml_sql(each.sql), member.operator, bind(each, f"filter.{member.name}"))
    return sql.replace("<", "&lt;")


def ognl_read(member: Member) -> str:
    """What follows a filter's name to read one of its members.

    A record's accessor is called outright: asked for `active`, OGNL would take `isActive()`.
    """
    if member.name in OGNL_WORDS:
        return f"['{member.name}']"
    return f".{member.read}" if member.read == f"{member.name}()" else f".{member.name}"
