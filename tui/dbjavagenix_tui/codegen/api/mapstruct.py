"""The `@Mapping` annotations of a converter, where MapStruct's matching by name would go wrong."""

from collections.abc import Iterator

from msgspec import Struct

from dbjavagenix_tui.codegen.java.escaping import java_string
from dbjavagenix_tui.codegen.model import Entity

_KEEP = "nullValuePropertyMappingStrategy = NullValuePropertyMappingStrategy.IGNORE"
_OF_RELATIONS = ("id", "label", "empty", "first", "last")


class Mappings(Struct, frozen=True):
    to_entity: tuple[str, ...]
    update: tuple[str, ...]
    to_response: tuple[str, ...]


def mappings(entity: Entity) -> Mappings:
    return Mappings(
        tuple(_from_request(entity, updating=False)),
        tuple(_from_request(entity, updating=True)),
        tuple(_to_response(entity)),
    )


def _to_response(entity: Entity) -> Iterator[str]:
    # With several parameters, it would not know whose `id` is meant.
    shared = _OF_RELATIONS if entity.related.relations else ()
    for member in entity.response.members:
        if member.property is None:
            expression = java_string(f"java({member.from_entity})")
            yield f'@Mapping(target = "{member.name}", expression = {expression})'
        elif member.name != member.property.field or member.name in shared:
            source = "entity." * bool(shared) + member.property.field
            yield f'@Mapping(target = "{member.name}", source = "{source}")'


def _from_request(entity: Entity, updating: bool) -> Iterator[str]:
    reads = {member.read for member in entity.request.members}
    # It would fill a property that has the name of a parameter from that parameter.
    if any(each.field == "request" and each.read_only for each in entity.properties):
        yield '@Mapping(target = "request", ignore = true)'
    lists = {each.name for each in entity.request.others}
    for field in (each.name for each in entity.associations if each.name in lists):
        yield f'@Mapping(target = "{field}", ignore = true)'
    for member in entity.request.columns:
        target = member.column_property
        kept = updating and target.kept
        settings = []
        if not target.updated if updating else target.read_only:
            settings.append("ignore = true")
        elif f"has{member.name[0].upper()}{member.name[1:]}()" in reads:
            # It would take `hasDiscount()` to say whether `discount()` is there.
            value = f"request.{member.read}"
            value = f"{value} != null ? {value} : entity.get{target.accessor}()" if kept else value
            settings.append(f'expression = "java({value})"')
        else:
            settings += [f'source = "{member.name}"'] * (member.name != target.field)
            settings += [_KEEP] * kept
        if settings:
            yield f'@Mapping(target = "{target.field}", {", ".join(settings)})'
