"""The members that relations add to DTOs, and the checks of a request's members."""

from collections.abc import Iterator

from msgspec import structs

from dbjavagenix_tui.codegen.api.checks import ColumnChecks, checks_by_column, with_limits
from dbjavagenix_tui.codegen.api.dtos import UNLESS_NULL, hidden, member
from dbjavagenix_tui.codegen.api.keys import WHOLE_NUMBERS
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
from dbjavagenix_tui.codegen.recipe.model import Options

SEARCH = "q"


def shown(entity: EntityMapping, related: Related, support: Support) -> list[Member]:
    """A converter reads a joined row from the entity, and takes each other as a parameter."""
    parts = [
        (each.relation.name, f"{support['RowReference']}<{each.lookup.id_type}>", False)
        for each in related.references
    ]
    parts += [(each.relation.name, f"List<{each.shown_type}>", True) for each in related.lists]
    if related.tree:
        parts.append((related.tree.relation.name, f"List<{entity.classes.response}>", True))
    names = [name for name, _, _ in parts]
    sources = names if {"each", "entity", "response"}.isdisjoint(names) else variables(names)
    for at, each in enumerate(related.references):
        if each.lookup.joined:
            sources[at] = f"{each.lookup.name}(entity)"
    return [
        member(name, None, [UNLESS_NULL] * optional, type=JavaType(type), value=source)
        for (name, type, optional), source in zip(parts, sources, strict=True)
    ]


def sent(related: Related, options: Options, support: Support) -> Iterator[Member]:
    """Links are also there as a response has them, so that a change to those is noticed."""
    for each in related.written:
        type = f"List<@NotNull {'' if each.lookup else '@Valid '}{each.sent_type}>"
        exact = [f"@{support['Lossless']}.Each"] * (each.sent_type.name in WHOLE_NUMBERS)
        yield member(each.sent, None, exact, type=JavaType(type))
        if each.lookup:
            type = f"List<{each.shown_type}>"
            yield member(each.relation.name, None, hidden(options), type=JavaType(type))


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
        is_checked = new != old.annotations or each.column.type.enum
        left = own.unread if is_checked else own.names
        if names := [*map(java_string, names_in_errors(entity.table, each, engine, left, checked))]:
            listed = names[0] if len(names) == 1 else f"{{{', '.join(names)}}}"
            new += (f"@{support['FailedFields']}.Named({listed})",)
        last = f"@{support['Lossless']}"
        return structs.replace(old, annotations=tuple(sorted(new, key=last.__eq__)))

    return structs.replace(
        request,
        members=tuple(map(annotated, request.members)),
        implements=f"{support['StrictBody']}<{entity.classes.response}>",
    )
