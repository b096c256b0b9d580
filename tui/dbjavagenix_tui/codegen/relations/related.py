"""From the relations of all tables to what each table's code does for them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from dbjavagenix_tui.codegen.api import keys
from dbjavagenix_tui.codegen.flavors.registry import FLAVORS
from dbjavagenix_tui.codegen.java import naming
from dbjavagenix_tui.codegen.mapping.tables import Setup
from dbjavagenix_tui.codegen.model import (
    EntityMapping,
    Guard,
    JavaType,
    Join,
    Key,
    Lookup,
    Operation,
    Owner,
    Part,
    Property,
    Query,
    Reference,
    Related,
    RelationKind,
    Removal,
    Tree,
)
from dbjavagenix_tui.codegen.model.related import LOCAL_NAMES
from dbjavagenix_tui.codegen.relations.deletes import Deletes, is_deletable
from dbjavagenix_tui.codegen.relations.labels import label_of
from dbjavagenix_tui.java.syntax import bean_name
from dbjavagenix_tui.schema.model import Engine

_DAO_METHODS = ("findById", "findPage", "findAll", "findOne")

_OwnerOf = Callable[[EntityMapping, EntityMapping], Owner | None]
"""What hides the rows of the second table, as far as the service of the first can tell."""


def link_names(relation: str) -> tuple[str, str]:
    """In a request and in a filter: `tagIds` and `tagId` for `tags`."""
    one = naming.property_name(" ".join((*naming.singular(naming.words_of(relation)), "id")))
    return f"{one}s", one


def finders_of(entity: EntityMapping) -> tuple[Query, ...]:
    """One for each unique key. Tenancy and soft delete take care of their own columns."""
    marker = entity.soft_delete and entity.soft_delete.property
    by_column = {each.column.name: each for each in entity.properties}
    taken = naming.Names(_DAO_METHODS)
    found: dict[frozenset[Property], tuple[Property, ...]] = {}
    for index in entity.table.indexes:
        if index.unique and not index.partial and by_column.keys() >= set(index.columns):
            every = (by_column[name] for name in index.columns)
            by = tuple(each for each in every if each != marker and not each.tenant)
            comparable = all(each.sortable or each.secret or each.large for each in by)
            if by and comparable and set(by) != set(entity.key):
                found.setdefault(frozenset(by), by)
    return tuple(
        Query(name=taken.claim(_find_by(by)), source=entity, by=by, unique=True)
        for by in sorted(found.values(), key=_find_by)
    )


def _find_by(columns: Sequence[Property], what: str = "") -> str:
    return f"find{what}By" + "And".join(each.field[0].upper() + each.field[1:] for each in columns)


class _Table:
    """Gathers one table's share."""

    def __init__(self, entity: EntityMapping, setup: Setup, owner_of: _OwnerOf) -> None:
        self.entity, self.setup, self._owner_of = entity, setup, owner_of
        self.references: list[Reference] = []
        self.lists: list[Part] = []
        self.parts: list[Part] = []
        self.tree: Tree | None = None
        self.lookups: dict[tuple[object, ...], Lookup] = {}
        self.queries: dict[tuple[object, ...], Query] = {}
        self.types: list[JavaType] = []
        self.methods = naming.Names((*_DAO_METHODS, *(each.name for each in finders_of(entity))))
        self.variables = naming.Names(LOCAL_NAMES)

    def query(
        self,
        name: str,
        source: EntityMapping,
        by: tuple[Property, ...] = (),
        selected: Iterable[Property] = (),
        many: bool = False,
        *,
        with_deleted: bool = False,
        owner: Owner | None = None,
    ) -> Query:
        columns = tuple(dict.fromkeys(selected))
        same = source.table.id, by, columns, many, with_deleted, owner is None
        if same not in self.queries:
            self.queries[same] = Query(
                name=self.methods.claim(name),
                source=source,
                by=by,
                many=many,
                selected=columns,
                with_deleted=with_deleted,
                owner=owner,
            )
        return self.queries[same]

    def owner_of(self, source: EntityMapping) -> Owner | None:
        """Also notes the entities that its condition names."""
        found = each = self._owner_of(self.entity, source)
        while each:
            self.uses(each.key.target, "entity")
            each = each.above
        return found

    def lookup(self, name: str, key: Key) -> Lookup:
        target = key.target
        same = target.table.id, key.columns
        if same not in self.lookups:
            shown, label = target.key or key.referred, label_of(target)
            words = naming.plural(naming.words_of(target.name))
            read = (*key.referred, *shown, *label)
            method, owner = f"find{naming.class_name(words)}", self.owner_of(target)
            query = self.query(method, target, key.referred, read, True, owner=owner)
            id_type, value = self._id(target, shown)
            by_id = len(shown) == 1 and not _is_enum(target, shown[0])
            texts = [_text(target, each) for each in label or (() if by_id else shown)]
            self.lookups[same] = Lookup(
                name=self.methods.claim(f"{name}Of"),
                variable=self.variables.claim(f"{name}Row" if name in self.variables else name),
                key=key,
                query=query,
                id_type=id_type,
                reference=", ".join((value, *texts)),
            )
            self.uses(target, "entity", "key", "dao")
        return self.lookups[same]

    def _id(self, target: EntityMapping, shown: Sequence[Property]) -> tuple[str, str]:
        values = ", ".join(keys.read("each", each) for each in shown)
        if target.composite:
            return target.classes.key.name, f"new {target.classes.key}({values})"
        if len(shown) > 1:
            return "List<Object>", f"java.util.Arrays.<Object>asList({values})"
        as_string = self.setup.options.ids_as_strings or shown[0].column.huge_id
        if as_string and shown[0].java_type in ("Long", "BigInteger"):
            return "String", f"{values}.toString()"
        return shown[0].java_type, values

    def uses(self, other: EntityMapping, *roles: str) -> None:
        if other is not self.entity:
            self.types += (getattr(other.classes, role) for role in roles)
            self.types += (each.type for each in other.enums)

    def related(self) -> Related:
        guards, owner = tuple(_guards(self)), self.owner_of(self.entity)
        return Related(
            tuple(self.references),
            tuple(self.lists),
            self.tree,
            tuple(self.parts),
            guards,
            tuple(self.lookups.values()),
            tuple(self.queries.values()),
            tuple(dict.fromkeys(self.types)),
            owner,
        )


def _is_enum(entity: EntityMapping, each: Property) -> bool:
    return any(enum.type == each.type for enum in entity.enums)


def _text(entity: EntityMapping, each: Property) -> str:
    value = keys.read("each", each)
    return f"{value} == null ? null : {value}.getLabel()" if _is_enum(entity, each) else value


def related_by_table(
    joins: Sequence[Join],
    setups: Mapping[str, Setup],
    entry_class: Callable[[EntityMapping], JavaType],
) -> dict[str, Related]:
    """`setups` are those of each group. `entry_class` names the DTO for a child in a request."""
    by_kind = defaultdict(list)
    for join in joins:
        by_kind[join.relation.kind].append(join)
    lists = [*by_kind[RelationKind.CHILDREN], *by_kind[RelationKind.LINKS]]
    deletes = Deletes(lists)
    tables: dict[str, _Table] = {}

    def owner_of(user: EntityMapping, source: EntityMapping) -> Owner | None:
        found = each = deletes.owner(source)
        while each and _can_query(user, each.key.target, setups[each.key.target.group]):
            each = each.above
        return None if each else found

    def table(entity: EntityMapping) -> _Table:
        if entity.table.id not in tables:
            tables[entity.table.id] = _Table(entity, setups[entity.group], owner_of)
        return tables[entity.table.id]

    for join in by_kind[RelationKind.TREE]:
        _add_tree(table(join.key.holder), join)
    for join in by_kind[RelationKind.REFERENCE]:
        _add_reference(table(join.key.holder), join)
    for join in lists:
        its = (each for each in lists if each.key.target is join.key.holder)
        below = [each.key for each in its if deletes.removal(each) is not Removal.NONE]
        owner, own = table(join.key.target), table(join.key.holder)
        _add_part(owner, own, join, entry_class, deletes.removal(join), below)
    return {name: each.related() for name, each in tables.items()}


def _can_query(user: EntityMapping, other: EntityMapping, setup: Setup) -> bool:
    """Whether the service of `user` can name the other table in a condition.

    A mapper has it in SQL. Any other DAO needs its entity class.
    """
    if FLAVORS[user.flavor].dao_interfaces_are_mappers:
        return True
    near = other.classes.entity.package == user.classes.service_impl.package
    visible = near or setup.options.visibility.entity == "public"
    return visible and other.flavor is user.flavor


def _add_tree(own: _Table, join: Join) -> None:
    entity = own.entity
    rows = own.query("findTree", entity, selected=entity.listed, owner=own.owner_of(entity))
    own.tree = Tree(join.relation, join.key, rows)


def _add_reference(own: _Table, join: Join) -> None:
    own.references.append(Reference(join.relation, own.lookup(join.relation.name, join.key)))


def _guards(own: _Table) -> Iterator[Guard]:
    entity = own.entity
    # SQLite's error does not say which key is violated.
    unnamed = own.setup.platform.engine is Engine.SQLITE
    lookups = {
        each.lookup.key.columns: each.lookup
        for each in own.references
        if each.relation.declared
        and (unnamed or each.lookup.key.target.hides_rows or each.lookup.query.owner)
    }
    tree = own.tree.key if own.tree else None
    guarded = {columns: each.key for columns, each in lookups.items()}
    for columns, key in (guarded | ({tree.columns: tree} if tree else {})).items():
        if not entity.takes_requests or all(each.read_only for each in columns):
            continue
        lookup, ancestor = lookups.get(columns), None
        if key is tree:
            ancestor = own.query("findAncestor", entity, key.referred, (*entity.key, *columns))
        # A new row may refer to itself by a key that the client gives, unless that makes a cycle.
        named = key.target is entity and not any(each.read_only for each in key.referred)
        itself = keys.key_value(key.referred, "entity") if named and not ancestor else "null"
        whole = len(columns) == 1 and columns[0].java_type in keys.WHOLE_NUMBERS
        name = naming.class_name(naming.words_of(columns[-1].name))
        yield Guard(
            name=own.methods.claim(f"check{name}"),
            before=own.variables.claim(f"old{name}"),
            key=key,
            lookup=lookup,
            ancestor=ancestor,
            zero_is_root=key is tree and whole,
            on_create=itself if lookup or named else "",
        )


def _add_part(
    owner: _Table,
    own: _Table,
    join: Join,
    entry_class: Callable[[EntityMapping], JavaType],
    removal: Removal,
    below: Sequence[Key],
) -> None:
    """`below` are the keys of the part's own lists that need a step when it is removed."""
    holder, key, far, relation = own.entity, join.key, join.far, join.relation
    deletable = is_deletable(holder)
    writable = deletable and owner.entity.takes_requests and _takes_rows(key, far)
    sent, sent_type, shown, lookup, filter = relation.name, JavaType(""), "", None, ""
    if far:
        sent, filter = link_names(relation.name)
        lookup = own.lookup(filter.removesuffix("Id"), far)
        sent_type = far.columns[0].type
        shown = f"{own.setup.support['RowReference']}<{lookup.id_type}>"
        owner.uses(far.target, "entity")
    else:
        shown = holder.classes.response.name
        sent_type = entry_class(holder) if writable else sent_type
        owner.types += [sent_type] * writable
    method = own.methods.claim(
        f"find{relation.name[0].upper()}{relation.name[1:]}Of{key.target.name}"
    )
    service = bean_name(holder.classes.service.name)
    rows = own.query(_find_by(key.columns), holder, key.columns)
    part = Part(
        relation=relation,
        key=key,
        method=method.removeprefix("find"),
        service=service,
        rows=rows,
        stored=(None if far else _stored(own, key)) or rows,
        removal=removal,
        remaining=_remaining(own, join, removal, below),
        writable=writable,
        deletable=deletable,
        shown_type=shown,
        sent=sent,
        sent_type=sent_type,
        lookup=lookup,
        filter=filter,
        restores=writable and far is not None and _keeps_pairs(key, far),
    )
    owner.uses(holder, "entity", "response", "service")
    owner.lists.append(part)
    own.parts.append(part)


def _stored(own: _Table, key: Key) -> Query | None:
    """Only the keys, where whole entities would refer to a sibling that is being deleted."""
    entity = own.entity
    references = Related(tuple(own.references))
    fields = FLAVORS[entity.flavor].associations(entity, references, own.setup.platform)
    if is_deletable(entity) and any(each.target == entity.table.id for each in fields):
        return own.query(_find_by(key.columns, "Keys"), entity, key.columns, entity.key)
    return None


def _remaining(own: _Table, join: Join, removal: Removal, below: Sequence[Key]) -> Query | None:
    """A marked row is in the way too, if a constraint holds it."""
    if not (removal is Removal.REFUSE or (removal is Removal.PURGE and below)):
        return None
    entity, by = own.entity, join.key.columns
    purges = removal is Removal.PURGE
    marked = entity.soft_delete is not None and (purges or join.relation.declared)
    read = (*entity.key, *(each for key in below if purges for each in key.referred))
    name = _find_by(by, "AllKeys" if marked else "Keys")
    return own.query(name, entity, by, read, with_deleted=marked)


def _takes_rows(key: Key, far: Key | None) -> bool:
    """Whether the table's own service can add and change its rows, given no more than an entry."""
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
    unique = (each.columns for each in link.table.indexes if each.unique and not each.partial)
    keys = filter(None, (link.table.primary_key, *unique))
    return link.soft_delete is not None and any(map(pair.issuperset, keys))
