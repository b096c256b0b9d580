"""The members that relations add to DTOs, and the checks of a request's members."""

from collections.abc import Iterator

from msgspec import structs

from dbjavagenix_tui.codegen.api.checks import ColumnChecks, checks_by_column, with_limits
from dbjavagenix_tui.codegen.api.dtos import UNLESS_NULL, member
from dbjavagenix_tui.codegen.api.parameters import Support
from dbjavagenix_tui.codegen.api.violations import names_in_errors
from dbjavagenix_tui.codegen.java.escaping import java_string
from dbjavagenix_tui.codegen.model import (
    Dto,
    EntityMapping,
    JavaType,
    Member,
    Platform,
    Related,
)
from dbjavagenix_tui.codegen.model.related import variables

MAX_ROWS = 1000
SEARCH = "q"


def shown(entity: EntityMapping, related: Related, support: Support) -> list[Member]:
    """A converter takes each as a parameter."""
    parts = [
        (each.relation.name, f"{support['RowReference']}<{each.lookup.id_type}>", False)
        for each in related.references
    ]
    parts += [(each.relation.name, f"List<{each.shown_type}>", True) for each in related.lists]
    if related.tree:
        parts.append((related.tree.relation.name, f"List<{entity.classes.response}>", True))
    names = [name for name, _, _ in parts]
    parameters = names if {"entity", "response"}.isdisjoint(names) else variables(names)
    return [
        member(name, None, [UNLESS_NULL] * optional, type=JavaType(type), value=parameter)
        for (name, type, optional), parameter in zip(parts, parameters, strict=True)
    ]


def sent(related: Related) -> list[Member]:
    return [
        member(
            each.sent,
            None,
            [f"@Size(max = {MAX_ROWS})"],
            type=JavaType(f"List<@NotNull {'' if each.lookup else '@Valid '}{each.sent_type}>"),
        )
        for each in related.written
    ]


def filters(entity: EntityMapping, related: Related) -> Iterator[Member]:
    for each in related.lists:
        if each.filter:
            yield member(each.filter, None, type=JavaType(f"Set<{each.sent_type}>"))
    if entity.texts:
        yield member(SEARCH, None, type=JavaType("String"))


def strict(
    request: Dto, entity: EntityMapping, related: Related, platform: Platform, support: Support
) -> Dto:
    """With CHECK constraints, the names that errors use, and no room for an unknown key."""
    engine = platform.engine
    checks = checks_by_column(entity.table, engine)
    checked = {p.column.name for each in related.checked for p in each.columns}

    def annotated(old: Member) -> Member:
        each = old.property
        if each is None or each.read_only:
            return old
        own = checks.get(each.column.name, ColumnChecks())
        new = with_limits(old.annotations, each, own.limits, support["OneOfNumbers"].name, platform)
        left = own.names if new == old.annotations else own.unread
        if names := [*map(java_string, names_in_errors(entity.table, each, engine, left, checked))]:
            listed = names[0] if len(names) == 1 else f"{{{', '.join(names)}}}"
            new += (f"@{support['FailedFields']}.Named({listed})",)
        return structs.replace(old, annotations=new)

    return structs.replace(
        request,
        members=tuple(map(annotated, request.members)),
        implements=f"{support['StrictBody']}<{entity.classes.response}>",
    )
