"""Which Java names a rename changes, from each table's entity before and after it."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import structs

from dbjavagenix_tui.changes.model import Renaming
from dbjavagenix_tui.codegen.artifacts import ARTIFACTS, Layer, Role
from dbjavagenix_tui.codegen.house.style import class_of
from dbjavagenix_tui.codegen.model import Entity, JavaType
from dbjavagenix_tui.workflow.renames.stated import Renames

_OWNERS = ("entity", "key", "request", "response", "filter")
_ENUM = next(each.template for each in ARTIFACTS if each.role is Role.ENUM)

_Pairs = Iterator[tuple[str, str]]


def renamings(renames: Renames, old: Sequence[Entity], new: Sequence[Entity]) -> list[Renaming]:
    before, after = ({each.table.id: each for each in side} for side in (old, new))
    return [
        _renaming(before[was], after[table], renames)
        if was in before and table in after
        else Renaming(table, was)
        for table, was in renames.affected.items()
    ]


def _renaming(old: Entity, new: Entity, renames: Renames) -> Renaming:
    columns = renames.columns.get(new.table.id, {})
    spelled = {each.column.name: each.sql for each in new.properties}
    sql = {was: spelled[now] for was, now in columns.items() if now in spelled}
    if old.table.name != new.table.name:
        sql.setdefault(old.table.name, new.sql)
    enums = {each.source: each.type for each in new.enums if each.table}
    classes = [
        *zip(structs.astuple(old.classes), structs.astuple(new.classes), strict=True),
        *((each.type, enums.get(columns.get(each.source, each.source))) for each in old.enums),
        *zip(_house_classes(old), _house_classes(new), strict=False),
    ]
    if old.entry and new.entry:
        classes.append((old.entry.type, new.entry.type))
    owners = [getattr(e.classes, role) for e in (old, new) for role in _OWNERS]
    owners += (each.entry.type for each in (old, new) if each.entry)
    owners += (each for e in (old, new) for each in _house_classes(e, Layer.DTO))
    return Renaming(
        new.table.id,
        old.table.id,
        classes={a.qualified_name: b.qualified_name for a, b in classes if b and a != b},
        owners=frozenset(each.name for each in owners),
        members={was: now for was, now in _members(old, new, columns) if was != now},
        columns=columns,
        sql=sql,
        templates={f"{_ENUM}#{was}": f"{_ENUM}#{now}" for was, now in columns.items()},
    )


def _house_classes(entity: Entity, layer: Layer | None = None) -> list[JavaType]:
    files = entity.house.files if entity.house else ()
    return [class_of(e) for e in files if e.path.endswith(".java") and layer in (None, e.layer)]


def _members(old: Entity, new: Entity, columns: Mapping[str, str]) -> _Pairs:
    properties = {each.column.name: each for each in new.properties}
    for was in old.properties:
        if now := properties.get(columns.get(was.column.name, "")):
            yield from ((was.name, now.name), (was.field, now.field))
            yield from _accessors(was.accessor, now.accessor)
    for role in ("request", "response", "filter"):
        members = {(m.property.column.name, m.operator): m for m in getattr(new, role).columns}
        for member in getattr(old, role).columns:
            if other := members.get((columns.get(member.property.column.name), member.operator)):
                yield member.name, other.name
                yield from _accessors(member.accessor, other.accessor)
    relations = {each.columns: each for each in new.relations if each.source == new.table.id}
    for relation in old.relations:
        key = tuple(columns.get(name, name) for name in relation.columns)
        if key != relation.columns and (same := relations.get(key)) and same.kind is relation.kind:
            yield relation.name, same.name
            yield from _accessors(relation.accessor, same.accessor)


def _accessors(old: str, new: str) -> _Pairs:
    return ((verb + old, verb + new) for verb in ("get", "set"))
