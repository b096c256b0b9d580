"""A relation of children or links as a Part: who writes its rows, and with which queries."""

from collections.abc import Callable, Iterator

from dbjavagenix_tui.codegen.flavors.registry import FLAVORS
from dbjavagenix_tui.codegen.java import naming
from dbjavagenix_tui.codegen.model import (
    EntityMapping,
    Field,
    JavaType,
    Join,
    Keeper,
    Key,
    Operation,
    Part,
    Query,
    Removal,
)
from dbjavagenix_tui.codegen.relations.deletes import is_deletable
from dbjavagenix_tui.codegen.relations.finders import find_by
from dbjavagenix_tui.codegen.relations.joins import constraint_of
from dbjavagenix_tui.codegen.relations.table_share import TableShare
from dbjavagenix_tui.schema.model import Engine


def link_names(relation: str) -> tuple[str, str]:
    """In a request and in a filter: `tagIds` and `tagId` for `tags`."""
    one = naming.property_name(" ".join((*naming.singular(naming.words_of(relation)), "id")))
    return f"{one}s", one


def add_part(
    owner: TableShare,
    own: TableShare,
    join: Join,
    entry_class: Callable[[EntityMapping], JavaType],
    removal: Removal,
) -> None:
    """`own` is the table of the rows, which has its own lists already."""
    holder, key, far, relation = own.entity, join.key, join.far, join.relation
    writable = is_deletable(holder) and owner.entity.takes_requests and _takes_rows(key, far)
    sent, sent_type, filter, lookup = relation.name, JavaType(""), "", None
    shown = holder.classes.response.name
    if far:
        sent, filter = link_names(relation.name)
        lookup = own.lookup(filter.removesuffix("Id"), far)
        sent_type = far.columns[0].type
        shown = f"{own.setup.support['RowReference']}<{lookup.id_type}>"
    elif writable:
        sent_type = entry_class(holder)
    siblings = tuple(each for each in _keys(holder, holder) if not far)
    pointers = tuple(each for each in _keys(owner.entity, holder) if not far)
    constraint = constraint_of(key)
    by_database = constraint is not None and constraint.cascades
    is_leaf = not (siblings or pointers or own.related().removed)
    goes_along = is_leaf and (by_database or join.cascades) and is_deletable(holder)
    keeper = (
        FLAVORS[holder.flavor].keeper(join, own.lists, goes_along) if writable else Keeper.SERVICE
    )
    # SQLite cascades only where the connection has asked for it.
    left_to_database = is_leaf and by_database and own.setup.platform.engine is not Engine.SQLITE
    if keeper in (Keeper.ORPHAN_REMOVAL, Keeper.JOIN_TABLE) or (
        left_to_database and keeper is Keeper.SERVICE
    ):
        removal = Removal.NONE
    rows, to_change, remaining = _queries(own, join, keeper, removal, writable)
    is_rows = far is None or keeper is Keeper.JOIN_TABLE
    part = Part(
        relation=relation,
        key=key,
        field=owner.field(relation.name if is_rows else filter.removesuffix("Id") + "Links"),
        back=_back(own, key) if keeper in (Keeper.CASCADE, Keeper.ORPHAN_REMOVAL) else None,
        keeper=keeper,
        rows=rows,
        to_change=to_change,
        remaining=remaining,
        removal=removal,
        writable=writable,
        shown_type=shown,
        sent=sent,
        sent_type=sent_type,
        siblings=siblings,
        pointers=pointers,
        lookup=lookup,
        filter=filter,
        restores=writable and far is not None and _keeps_pairs(key, far),
    )
    owner.lists.append(part)
    own.parts.append(part)
    own.uses(key.target, "entity")
    owner.uses(holder, "entity", "key", "dao", "converter", "response")
    owner.types += (*own.types, *[sent_type] * (writable and not far))
    owner.needs += (*own.needs, holder.classes.dao, *[holder.classes.converter] * (not far))


def _queries(
    own: TableShare, join: Join, keeper: Keeper, removal: Removal, writable: bool
) -> tuple[Query, Query, Query]:
    entity, by = own.entity, join.key.columns
    rows = to_change = remaining = Query(name=find_by(by), source=entity, by=by)
    if keeper is Keeper.JOIN_TABLE:
        return rows, rows, rows
    rows = to_change = remaining = own.query(rows)
    # A write reads the rows twice, and PostgreSQL would show it what others did in between.
    rereads = writable and not FLAVORS[entity.flavor].flushes
    if rereads and own.setup.platform.engine is Engine.POSTGRESQL:
        to_change = own.query(Query(name=find_by(by, "lock"), source=entity, by=by, locks=True))
    # A marked row is in the way too, if a constraint holds it.
    holds = removal is Removal.PURGE or (removal is Removal.REFUSE and join.relation.declared)
    if holds and entity.soft_delete:
        name = find_by(by, "findAll")
        remaining = own.query(Query(name=name, source=entity, by=by, with_deleted=True))
    return rows, to_change, remaining


def _back(own: TableShare, key: Key) -> Field:
    same = own.lookups.get((key.target.table.id, key.columns))
    return same.field if same else own.field(naming.property_name(key.target.name))


def _keys(holder: EntityMapping, target: EntityMapping) -> Iterator[Key]:
    """The foreign keys of one table to another that a service can work with."""
    own, other = holder.by_column, target.by_column
    for each in holder.table.foreign_keys:
        mapped = own.keys() >= set(each.columns) and other.keys() >= set(each.target_columns)
        if each.target == target.table.id and each.target_columns and mapped:
            columns = tuple(own[name] for name in each.columns)
            yield Key(holder, columns, target, tuple(other[name] for name in each.target_columns))


def _takes_rows(key: Key, far: Key | None) -> bool:
    """Whether its rows can be added and changed, given no more than an entry."""
    holder, given = key.holder, (*key.columns, *(far.columns if far else ()))
    if not (holder.insertion and Operation.CREATE in holder.wanted):
        return False
    if any(each.read_only for each in given):
        return False
    if far:
        return not any(each.required and each not in given for each in holder.properties)
    return not holder.can_update or Operation.UPDATE in holder.wanted


def _keeps_pairs(near: Key, far: Key) -> bool:
    link = near.holder
    tenant = [link.tenant] if link.tenant else []
    pair = {each.column.name for each in (*near.columns, *far.columns, *tenant)}
    keys = filter(None, (link.table.primary_key, *link.table.unique_keys))
    return link.soft_delete is not None and any(map(pair.issuperset, keys))
