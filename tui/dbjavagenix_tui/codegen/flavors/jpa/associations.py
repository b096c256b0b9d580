"""An entity's fields for its relations, and repository methods for its unique keys."""

import re
from collections.abc import Iterator, Sequence

from dbjavagenix_tui.codegen.api.keys import is_spelled
from dbjavagenix_tui.codegen.flavors.jpa.names import join_columns, quoted, table_arguments
from dbjavagenix_tui.codegen.java.escaping import java_string
from dbjavagenix_tui.codegen.model import (
    Association,
    EntityMapping,
    Field,
    Join,
    Keeper,
    Key,
    Lookup,
    Part,
    Platform,
    Query,
    Related,
)

# Spring Data takes these for a part of the query, wherever they stand in a property's name.
_KEYWORD = re.compile(
    "And|Or|In|Is|Not|Like|Null|True|False|Between|Before|After|Than|Equal|Exists|Empty|Near"
    "|Equals|Within|Regex|Matches|With|Contains|Containing|Case|By|_.*"
)


def joins(lookup: Lookup, platform: Platform) -> bool:
    """A fetch join reads whole rows, and not every Hibernate limits it to the tenant.

    It would also give a text key as the foreign key spells it.
    """
    key = lookup.key
    plain = not any(each.listed or each.tenant for each in (key.holder, key.target))
    plain = plain and not (is_spelled(key.columns) or key.target.scope)
    return lookup.declared and plain and _is_mappable(key) and lookup.query.owner is None


def sets_reference(lookup: Lookup) -> bool:
    """A new row may name itself, and cannot be found yet."""
    key = lookup.key
    names_itself = key.target is key.holder and key.to_given_key
    return lookup.joined and not (key.columns[1:] or key.columns[0].read_only or names_itself)


def keeper(join: Join, below: Sequence[Part], goes_along: bool) -> Keeper:
    key, far, holder = join.key, join.far, join.key.holder
    persisted = not any(e.insertion and e.insertion.own_statement for e in (holder, key.target))
    if not (persisted and _is_mappable(key)):
        return Keeper.SERVICE
    if far:
        bare = len(holder.table.columns) == 2 and not below
        plain = _is_mappable(far) and not (far.target.hides_rows or far.target.listed)
        return Keeper.JOIN_TABLE if bare and plain else Keeper.SERVICE
    if any(each.writable and each.keeper is Keeper.SERVICE for each in below):
        return Keeper.SERVICE
    return Keeper.ORPHAN_REMOVAL if goes_along and not holder.soft_delete else Keeper.CASCADE


def _is_mappable(key: Key) -> bool:
    """Hibernate can map only a key to the whole of an entity's id."""
    whole = {each.column.name for each in key.referred} == set(key.target.table.primary_key)
    mapped = key.holder.flavor is key.target.flavor
    return whole and key.alike and mapped and set(key.referred) == set(key.target.key)


def fields(entity: EntityMapping, related: Related, platform: Platform) -> Iterator[Association]:
    owners = {each.back: each.key for each in related.parts if each.back}
    lookups = {each.field: each for each in related.lookups}
    lookups |= {
        each.field: each.lookup for each in related.references if each.lookup.field in lookups
    }
    references = {field: each.key for field, each in lookups.items() if has_field(each)}
    for field, key in (references | owners).items():
        yield Association(
            name=field.name,
            accessor=field.accessor,
            target=key.target.classes.entity,
            annotations=("@ManyToOne(fetch = FetchType.LAZY)", *join_columns(platform, key)),
            copies=tuple(key.pairs),
            is_owner=field in owners,
        )
    for part in related.lists:
        yield from _collections(part, platform)


def has_field(lookup: Lookup) -> bool:
    key = lookup.key
    return key.target.flavor is key.holder.flavor and set(key.referred) == set(key.target.key)


def _collections(part: Part, platform: Platform) -> Iterator[Association]:
    key, far = part.key, part.lookup.key if part.lookup else None

    def field(named: Field, of: EntityMapping, kind: str, *annotations: str) -> Association:
        return Association(
            name=named.name,
            accessor=named.accessor,
            target=of.classes.entity,
            collection=kind,
            annotations=annotations,
        )

    if far and _is_mappable(key) and _is_mappable(far):
        named = Field(part.relation.name, part.relation.accessor)
        yield field(named, far.target, "Set", *_links(key, far, platform))
    if part.back:
        yield field(part.field, key.holder, "List", *_children(part, platform))
    elif part.keeper is Keeper.SERVICE and part.writable:
        yield field(part.field, key.holder, "List", "@Transient")
    elif not far and _is_mappable(key):
        live = _restriction(key.holder, "SQLRestriction", "Where", platform)
        columns = join_columns(platform, key)
        yield field(part.field, key.holder, "List", "@OneToMany", *columns, *live)


def _children(part: Part, platform: Platform) -> Iterator[str]:
    """Without orphan removal, no code deletes children that the schema or a mark should keep."""
    cascade = "CascadeType.ALL, orphanRemoval = true"
    if part.keeper is Keeper.CASCADE:
        cascade = "{CascadeType.PERSIST, CascadeType.MERGE, CascadeType.DETACH}"
    yield f'@OneToMany(mappedBy = "{part.back}", cascade = {cascade})'
    yield from _restriction(part.key.holder, "SQLRestriction", "Where", platform)


def _links(near: Key, far: Key, platform: Platform) -> Iterator[str]:
    own, other = (quoted(platform, each.columns[0].column.name) for each in (near, far))
    yield "@ManyToMany"
    yield (
        f"@JoinTable({table_arguments(platform, near.holder.table)}, "
        f"joinColumns = @JoinColumn(name = {own}), "
        f"inverseJoinColumns = @JoinColumn(name = {other}))"
    )
    yield "@OrderBy"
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
