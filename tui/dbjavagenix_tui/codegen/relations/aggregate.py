"""A table with its lists at every depth, under the names that its service gives them."""

import re
from collections.abc import Iterator, Mapping

from msgspec import Struct

from dbjavagenix_tui.codegen.api.keys import WHOLE_NUMBERS, passed, read
from dbjavagenix_tui.codegen.flavors.registry import FLAVORS
from dbjavagenix_tui.codegen.java import naming
from dbjavagenix_tui.codegen.model import (
    Dto,
    Entity,
    EntityMapping,
    Guard,
    JavaType,
    Keeper,
    Key,
    Lookup,
    Part,
    Property,
    Query,
    Removal,
)
from dbjavagenix_tui.codegen.model.related import LOCAL_NAMES
from dbjavagenix_tui.java.syntax import bean_name, capitalized


class Node(Struct, frozen=True, kw_only=True):
    """The service's own table, or the rows of one list."""

    entity: Entity
    row: str
    """The variable for one of its rows."""
    dao: str
    converter: str
    lists: tuple["Node", ...]
    part: Part | None = None
    """None for the service's own table."""
    owner: str = ""
    """The variable for the row that has the list."""
    many: str = ""
    """What follows a verb in the methods for the list: `Lines`."""
    one: str = ""
    """The same for one of its rows: `Line`."""
    is_written: bool = True
    goes_with_owner: bool = False
    """Whether the service deletes the list before it removes the owner."""

    @property
    def is_removed(self) -> bool:
        """Whether the service deletes its rows one by one."""
        one_by_one = self.part is not None and self.part.removal is Removal.DELETE
        return self.is_written or (self.goes_with_owner and one_by_one)

    @property
    def suffix(self) -> str:
        """Tells its methods from those of the same name for another table."""
        return f"For{self.one}" if self.part else ""

    @property
    def source(self) -> str:
        """The variable for what the client sent of a row."""
        return f"{self.row}Entry" if self.part else "request"

    @property
    def dto(self) -> Dto:
        return self.entity.entry if self.part and self.entity.entry else self.entity.request

    @property
    def is_link(self) -> bool:
        return self.part is not None and self.part.lookup is not None

    @property
    def nodes(self) -> list["Node"]:
        """Itself, and those below it."""
        return [self, *(each for node in self.lists for each in node.nodes)]

    @property
    def shown(self) -> list["Node"]:
        """The lists that a response has, at any depth. Of a link it has only the target."""
        return [each for n in self.lists for each in (n, *(() if n.is_link else n.shown))]

    def owner_of(self, node: "Node") -> "Node":
        return next(each for each in self.nodes if any(own is node for own in each.lists))

    def key_of_entry(self, row_keys: JavaType) -> list[str]:
        """Java for each column of the key that an entry names."""
        pairs = self.part.key.pairs if self.part else []
        of_owner = {own: passed([other], self.owner, [own], row_keys) for own, other in pairs}
        return [of_owner.get(p) or f"{self.source}.{self.dto.read(p)}" for p in self.entity.key]

    @property
    def written(self) -> list["Node"]:
        return [each for each in self.lists if each.is_written]

    @property
    def stored(self) -> list["Node"]:
        """The lists whose rows the service writes itself."""
        return [e for e in self.written if e.part and e.part.keeper is Keeper.SERVICE]

    @property
    def removed(self) -> list["Node"]:
        """The lists that need a step before one of its rows is removed."""
        return [n for part in self.entity.related.removed for n in self.lists if n.part is part]

    @property
    def lookups(self) -> list[Lookup]:
        """Those that its responses need, and that take a query of their own."""
        if self.part and self.part.lookup:
            every = [] if self.part.keeper is Keeper.JOIN_TABLE else [self.part.lookup]
        else:
            every = [each.lookup for each in self.entity.related.references]
        return list({each.name: each for each in every if not each.joined}.values())

    @property
    def guards(self) -> list[Guard]:
        """A row of a list may be in a cycle, as no tree is made of such rows."""
        guards = (each for each in self.entity.related.guards if each.lookup or not self.part)
        found = [each for each in guards if each.key and self._checks(each.key)]
        done = [each.columns for each in found if each.lookup]
        done += [self.part.key.columns] if self.part else []
        is_sent = self.is_written and not self.is_link
        return [
            *found,
            *(e for e in _scope_guards(self.entity) if is_sent and e.columns not in done),
        ]

    @property
    def scoped(self) -> list[EntityMapping]:
        """The tables with a scope that the service reads for it and its lists."""
        lookups = (each for node in self.nodes for each in node.entity.related.lookups)
        every = (self.entity, *(each.key.target for each in lookups))
        return list({each.table.id: each for each in every if each.scope}.values())

    @property
    def references(self) -> list[Lookup]:
        """Those whose target the service finds and gives to the entity."""
        lookups = {each.lookup.name: each.lookup for each in self.entity.related.references}
        is_set = FLAVORS[self.entity.flavor].sets_reference
        return [each for each in lookups.values() if is_set(each) and self._checks(each.key)]

    def _checks(self, key: Key) -> bool:
        """Not the key to its owner, nor one to a row that the same request may be creating."""
        siblings = self.part.siblings if self.part else ()
        inner = (*siblings, *(each for node in self.lists for each in node.pointers))
        unchecked = [each.columns for each in inner if each.to_given_key]
        unchecked += [self.part.key.columns] if self.part else []
        return self.is_written and not self.is_link and key.columns not in unchecked

    @property
    def pointers(self) -> list[Key]:
        """The keys by which the owner refers to one of its rows, and can refer to none."""
        return [each for each in self.part.pointers if each.optional] if self.part else []

    @property
    def siblings(self) -> list[Key]:
        """The same for the keys by which its rows refer to each other."""
        return [each for each in self.part.siblings if each.optional] if self.part else []

    @property
    def queries(self) -> list[Query]:
        """Those of other tables that it calls."""
        checks = [each.lookup for each in self.guards]
        if self.part and self.is_written and self.part.keeper is Keeper.SERVICE:
            checks.append(self.part.lookup)
        used = (*self.lookups, *filter(None, checks))
        return list({each.query.name: each.query for each in used}.values())

    @property
    def uniques(self) -> list[list[Property]]:
        """Of each unique index, the columns in which one row of the list differs from the next."""
        entity, shared = self.entity, self.part.key.columns if self.part else ()
        sent = {p.column.name: p for p in entity.updated if not p.read_only and p not in shared}
        indexes = entity.table.unique_columns
        found = ([sent[name] for name in columns if name in sent] for columns in indexes)
        return [each for each in found if each and not self.is_link]

    @property
    def uniques_in_list(self) -> list[list[Property]]:
        """Those that, with the key of the owner, are a whole index."""
        shared = {each.column.name for each in self.part.key.columns} if self.part else set()
        indexes = [set(columns) for columns in self.entity.table.unique_keys]
        return [e for e in self.uniques if shared | {p.column.name for p in e} in indexes]

    @property
    def positions(self) -> list[Property]:
        """The unique numbers that two rows can swap by way of a free one."""
        referring = self.entity.table.foreign_key_columns
        free = (
            [p for p in each if p.java_type in WHOLE_NUMBERS and p.column.name not in referring]
            for each in self.uniques
        )
        return list(dict.fromkeys(each[-1] for each in free if each))

    @property
    def is_new(self) -> str:
        """Java that tells a new row from a stored one."""
        entity = self.entity
        if not (entity.has("create") and (entity.has("update") or entity.patches)):
            return str(entity.has("create")).lower()
        first = entity.key[0]
        unset = first.read_only and not first.inherited and first not in entity.set_by_service
        return f"{read(self.row, first)} == null" if unset else "isNew"

    @property
    def is_stored(self) -> str:
        """The opposite of `is_new`."""
        key, is_null, _ = self.is_new.partition(" == null")
        return f"{key} != null" if is_null else f"!{key}"


def _scope_guards(entity: Entity) -> Iterator[Guard]:
    by_column, taken = entity.by_column, naming.Names()
    for key in entity.scoped_keys:
        columns = tuple(by_column[name] for name in key.columns)
        if not all(each.read_only for each in columns):
            name = taken.claim(columns[-1].accessor)
            yield Guard(
                name=f"checkScopeOf{name}", before=f"former{name}", columns=columns, scoped=key
            )


def aggregate(entity: Entity, entities: Mapping[str, Entity]) -> Node:
    """`entities` are by table id."""
    taken = naming.Names(LOCAL_NAMES)
    tables = _tables(entity, entities)
    for lookup in (each for table in tables for each in table.related.lookups if not each.joined):
        taken.claim(lookup.variable)
    methods = naming.Names(("Lists", "Locked", "Database", "Many"))
    saves = entity.has("create") or entity.has("update") or entity.patches

    def lists(owner: Entity, row: str, written: bool, removed: bool) -> Iterator[Node]:
        for part in owner.related.lists:
            own, words = entities[part.key.holder.table.id], naming.words_of(part.relation.name)
            one = (*naming.singular(words), *["link"] * bool(part.lookup))
            name = naming.property_name(" ".join(one))
            name = taken.claim(f"{name}Row" if name in taken else name)
            is_written = written and part.writable
            goes = removed and part.removal in (Removal.DELETE, Removal.PURGE)
            purged = goes and part.removal is Removal.PURGE
            for_good = purged or ((goes or is_written) and not own.soft_delete)
            yield Node(
                entity=own,
                row=name,
                dao=bean_name(own.classes.dao.name),
                converter=bean_name(own.classes.converter.name),
                lists=tuple(lists(own, name, is_written and not part.lookup, for_good)),
                part=part,
                owner=row,
                many=methods.claim(naming.class_name(words)),
                one=methods.claim(capitalized(name)),
                is_written=is_written,
                goes_with_owner=goes,
            )

    removes = entity.has("delete") and not entity.soft_delete
    return Node(
        entity=entity,
        row="entity",
        dao=FLAVORS[entity.flavor].dao_suffix.lower(),
        converter="converter",
        lists=tuple(lists(entity, "entity", saves, removes)),
        is_written=saves,
    )


def collaborators(root: Node, methods: str, caller: JavaType) -> list[tuple[str, str]]:
    """The type and name of each field that the service's methods use."""
    own = [
        (root.entity.classes.dao.name, root.dao),
        (root.entity.classes.converter.name, root.converter),
    ]
    others = []
    for node in root.nodes:
        classes = node.entity.classes
        others += [(classes.dao.name, node.dao), (classes.converter.name, node.converter)]
        others += ((query.source.classes.dao.name, query.dao) for query in node.queries)
    others += [("EntityManager", "entityManager"), ("JdbcTemplate", "jdbcTemplate")]
    others += [("PasswordEncoder", "passwordEncoder"), (caller.name, "currentCaller")]
    used = (each for each in others if each[1] in methods and re.search(rf"\b{each[1]}\b", methods))
    return list(dict.fromkeys((*own, *used)))


def _tables(entity: Entity, entities: Mapping[str, Entity]) -> Iterator[Entity]:
    yield entity
    for part in entity.related.lists:
        yield from _tables(entities[part.key.holder.table.id], entities)
