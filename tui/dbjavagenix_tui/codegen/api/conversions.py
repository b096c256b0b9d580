"""Java for what a converter puts into a DTO: template filters."""

from collections.abc import Callable

from dbjavagenix_tui.codegen.api.keys import read
from dbjavagenix_tui.codegen.model import Entity, JavaType, Lookup, Member


def merged_values(entity: Entity, embedded_json: JavaType) -> list[str]:
    """Each member of the request that `changes` make of `entity`."""
    return [_merged(entity, each, embedded_json) for each in entity.request.members]


def _merged(entity: Entity, member: Member, embedded_json: JavaType) -> str:
    each, getter = member.property, f"{entity.request}::{member.read.removesuffix('()')}"
    if each is None:
        if any(part.sent == member.name for part in entity.related.lists):
            return f'changes.list("{member.name}", {getter})'
        return f"changes.getValues().{member.read}"
    is_version = entity.version is not None and entity.version.property is each
    if not is_version and (each.read_only or not each.updated):
        return "null"
    stored = read("entity", each)
    if each.json:
        getter = f"sent -> {embedded_json}.Text.merge({stored}, sent.{member.read})"
    arguments = f'"{member.name}", {getter}'
    if not (each.column.nullable or is_version):
        return f"changes.required({arguments}, {'null' if each.kept else stored})"
    if each.kept and not is_version:
        return f"changes.orClear({arguments}, entity::set{each.accessor})"
    return f"changes.or({arguments}, {stored})"


def joined_reference(lookup: Lookup, row: str, reference: JavaType) -> str:
    """The reference to the row that a join has read into a field of `row`."""
    target, marker = f"{row}.get{lookup.field.accessor}()", lookup.key.target.soft_delete
    if marker and lookup.joins_deleted:
        live = f"java.util.Objects.equals({read('each', marker.property)}, {marker.live.java})"
        return f"{reference}.toLive({target}, each -> {live}, {lookup.getters})"
    return f"{reference}.to({target}, {lookup.getters})"


FILTERS: dict[str, Callable[..., object]] = {
    each.__name__: each for each in (joined_reference, merged_values)
}
