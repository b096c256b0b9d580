"""Columns that Spring Data's auditing, or Hibernate itself, sets."""

from collections.abc import Iterator

from dbjavagenix_tui.codegen.flavors.interface import Fill
from dbjavagenix_tui.codegen.model import EntityMapping, Platform, Property
from dbjavagenix_tui.codegen.recipe.model import ColumnOverride, SetBy, SetOn
from dbjavagenix_tui.project.base_class import Field

_ANNOTATIONS = {
    SetOn.CREATE: {"CreatedDate", "CreatedBy", "CreationTimestamp"},
    SetOn.UPDATE: {"LastModifiedDate", "LastModifiedBy", "UpdateTimestamp"},
}
# What its usual clock, which gives a LocalDateTime, can be converted to.
_TIMES = ("LocalDateTime", "LocalDate", "Instant", "Date", "Timestamp")


def filled_on(field: Field) -> SetOn | None:
    return next((on for on, names in _ANNOTATIONS.items() if names & {*field.annotations}), None)


def fills(platform: Platform, each: Property, kind: tuple[SetBy, SetOn] | None) -> Fill | None:
    auditing = platform.auditing
    if kind is None or not auditing.jpa or each.inherited:
        return None
    set_by, set_on = kind
    if each.java_type not in (_TIMES if set_by is SetBy.CLOCK else (auditing.auditor_type,)):
        return None
    on = set_on if set_on is SetOn.UPDATE else None
    return ColumnOverride(set_by=SetBy.FRAMEWORK, set_on=on), f"{auditing.jpa} turns it on"


def annotation(each: Property) -> str:
    what = "Date" if each.java_type in (*_TIMES, "OffsetDateTime") else "By"
    return f"@{'LastModified' if each.updated else 'Created'}{what}"


def audited(entity: EntityMapping) -> list[Property]:
    """Those that the entity itself must mark."""
    return [each for each in entity.properties if each.by_framework and not each.inherited]


def warnings(entity: EntityMapping, platform: Platform) -> Iterator[str]:
    if audited(entity) and not platform.auditing.jpa:
        yield "The framework is to set some of its columns, but no @EnableJpaAuditing was found."
    by_hibernate = any(each.by_framework for each in entity.properties)
    if by_hibernate and entity.insertion and entity.insertion.own_statement:
        yield "Its POST bypasses JPA, so no audited column is set."
