"""Java for what a converter puts into a DTO: template filters."""

import re
from collections.abc import Callable

from dbjavagenix_tui.codegen.api.keys import read
from dbjavagenix_tui.codegen.model import Entity, JavaType, Lookup, Member, Property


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


def default_text(each: Property, entity: Entity) -> str:
    """What `toString` gives for its column's default, if that is a plain text or a whole number."""
    found = re.fullmatch(r"'([\w -]+)'(?:::.+)?|(\d+)", each.column.default or "")
    if found is None or each.java_type.endswith("[]"):
        return ""
    constants = (c for enum in entity.enums if enum.type == each.type for c in enum.constants)
    return next((c.name for c in constants if c.label == found[1]), found[1] or found[2])


def joined_reference(lookup: Lookup, row: str, reference: JavaType) -> str:
    """The reference to the row that a join has read into a field of `row`."""
    target, marker = f"{row}.get{lookup.field.accessor}()", lookup.key.target.soft_delete
    if marker and lookup.joins_deleted:
        live = f"java.util.Objects.equals({read('each', marker.property)}, {marker.live.java})"
        return f"{reference}.toLive({target}, each -> {live}, {lookup.getters})"
    return f"{reference}.to({target}, {lookup.getters})"


FILTERS: dict[str, Callable[..., object]] = {
    each.__name__: each for each in (default_text, joined_reference, merged_values)
}
