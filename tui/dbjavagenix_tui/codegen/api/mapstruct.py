"""The `@Mapping` annotations of a converter, where MapStruct's matching by name would go wrong."""

from collections.abc import Collection, Iterator

from msgspec import Struct

from dbjavagenix_tui.codegen.java.escaping import java_string
from dbjavagenix_tui.codegen.model import Dto, Entity, Property
from dbjavagenix_tui.java.syntax import capitalized

_KEEP = "nullValuePropertyMappingStrategy = NullValuePropertyMappingStrategy.IGNORE"
_OF_RELATIONS = ("id", "label", "empty", "first", "last")


class Mappings(Struct, frozen=True):
    of_request: tuple[str, ...]
    of_entry: tuple[str, ...]
    to_response: tuple[str, ...]


def mappings(entity: Entity) -> Mappings:
    return Mappings(
        tuple(_update(entity, entity.request, entity.updated)),
        tuple(_update(entity, entity.entry, entity.updated_by_entry)) if entity.entry else (),
        tuple(_to_response(entity)),
    )


def _to_response(entity: Entity) -> Iterator[str]:
    # With several parameters, it would not know whose `id` is meant.
    shared = _OF_RELATIONS if entity.response.given else ()
    for member in entity.response.members:
        if member.property is None:
            expression = java_string(f"java({member.from_entity})")
            yield f'@Mapping(target = "{member.name}", expression = {expression})'
        elif member.name != member.property.field or member.name in shared:
            source = "entity." * bool(shared) + member.property.field
            yield f'@Mapping(target = "{member.name}", source = "{source}")'


def _update(entity: Entity, request: Dto, updated: Collection[Property]) -> Iterator[str]:
    reads, names = {each.read for each in request.members}, {each.name for each in request.members}
    # It would fill a property that has the name of a parameter from that parameter.
    unsent = [each.field for each in entity.properties if each.name not in names]
    ignored = ["request"] * ("request" in unsent)
    ignored += [each.name for each in entity.associations if each.name in (*names, "request")]
    for field in ignored:
        yield f'@Mapping(target = "{field}", ignore = true)'
    for member in request.columns:
        target = member.column_property
        settings = []
        if target.read_only or target not in updated:
            settings.append("ignore = true")
        elif f"has{capitalized(member.name)}()" in reads:
            # It would take `hasDiscount()` to say whether `discount()` is there.
            value = f"request.{member.read}"
            kept = f"{value} != null ? {value} : entity.get{target.accessor}()"
            settings.append(f'expression = "java({kept if target.kept else value})"')
        else:
            settings += [f'source = "{member.name}"'] * (member.name != target.field)
            settings += [_KEEP] * target.kept
        if settings:
            yield f'@Mapping(target = "{target.field}", {", ".join(settings)})'
