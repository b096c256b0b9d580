"""An entity's fields for its relations, and repository methods for its unique keys."""

import re
from collections.abc import Iterable, Iterator

from msgspec import structs

from dbjavagenix_tui.codegen.flavors.jpa.names import join_columns, quoted, table_arguments
from dbjavagenix_tui.codegen.java import naming
from dbjavagenix_tui.codegen.java.escaping import java_string
from dbjavagenix_tui.codegen.model import (
    EntityMapping,
    JavaType,
    Key,
    Platform,
    Query,
    Related,
    Relation,
)

# Spring Data takes these for a part of the query, wherever they stand in a property's name.
_KEYWORD = re.compile(
    "And|Or|In|Is|Not|Like|Null|True|False|Between|Before|After|Than|Equal|Exists|Empty|Near"
    "|Equals|Within|Regex|Matches|With|Contains|Containing|Case|By|_.*"
)


def fields(entity: EntityMapping, related: Related, platform: Platform) -> Iterator[Relation]:
    """For the project's own code. Hibernate can map only a key to the whole of an entity's id."""
    taken = naming.Names(each.field for each in entity.properties)

    def field(relation: Relation, type: JavaType, annotations: Iterable[str]) -> Relation:
        name = taken.claim(relation.name)
        return structs.replace(
            relation,
            name=name,
            accessor=naming.accessor_of(name),
            type=type,
            annotations=tuple(annotations),
        )

    for reference in related.references:
        key, relation = reference.lookup.key, reference.relation
        if key.target.flavor is entity.flavor and set(key.referred) == set(key.target.key):
            yield field(relation, relation.type, _reference(key, platform))
    for part in related.lists:
        keys = [part.key, *([part.lookup.key] if part.lookup else ())]
        if all(_is_mappable(each, entity) for each in keys):
            annotations = (
                _links(part.key, part.lookup.key, platform)
                if part.lookup
                else _children(part.key, platform)
            )
            yield field(
                part.relation, JavaType(f"java.util.List<{part.relation.type}>"), annotations
            )


def _is_mappable(key: Key, entity: EntityMapping) -> bool:
    whole = {each.column.name for each in key.referred} == set(key.target.table.primary_key)
    alike = all(own.type == other.type for own, other in key.pairs)
    mapped = key.holder.flavor is key.target.flavor is entity.flavor
    return whole and alike and mapped and set(key.referred) == set(key.target.key)


def _reference(key: Key, platform: Platform) -> Iterator[str]:
    yield "@ManyToOne(fetch = FetchType.LAZY)"
    yield from join_columns(platform, [(a.column.name, b.column.name) for a, b in key.pairs])


def _children(key: Key, platform: Platform) -> Iterator[str]:
    yield f"@{platform.ee}.persistence.OneToMany"
    yield from join_columns(platform, [(a.column.name, b.column.name) for a, b in key.pairs])
    yield from _restriction(key.holder, "SQLRestriction", "Where", platform)


def _links(near: Key, far: Key, platform: Platform) -> Iterator[str]:
    own, other = (quoted(platform, each.columns[0].column.name) for each in (near, far))
    yield f"@{platform.ee}.persistence.ManyToMany"
    yield (
        f"@{platform.ee}.persistence.JoinTable({table_arguments(platform, near.holder.table)}, "
        f"joinColumns = @JoinColumn(name = {own}), "
        f"inverseJoinColumns = @JoinColumn(name = {other}))"
    )
    yield from _restriction(near.holder, "SQLJoinTableRestriction", "WhereJoinTable", platform)
    yield from _restriction(far.target, "SQLRestriction", "Where", platform)


def _restriction(entity: EntityMapping, name: str, old: str, platform: Platform) -> Iterator[str]:
    if entity.soft_delete:
        start = f"{name}(" if platform.boot >= (3, 2) else f"{old}(clause = "
        yield f"@org.hibernate.annotations.{start}{java_string(entity.soft_delete.condition)})"


def is_derived(finder: Query) -> bool:
    """Whether Spring Data can make the query from the method's name."""
    words = (word for each in finder.by for word in re.findall("[A-Z_][a-z0-9]*", each.accessor))
    plain = all(each.accessor != each.field for each in finder.by) and finder.name[-1:].isalpha()
    return plain and not finder.source.soft_delete and not any(map(_KEYWORD.fullmatch, words))
