"""Gathers one table's share of the relations: its fields, queries and lookups."""

from collections.abc import Callable, Sequence

from msgspec import structs

from dbjavagenix_tui.codegen.api import keys
from dbjavagenix_tui.codegen.flavors.registry import FLAVORS
from dbjavagenix_tui.codegen.java import naming
from dbjavagenix_tui.codegen.mapping.tables import Setup
from dbjavagenix_tui.codegen.model import (
    EntityMapping,
    Field,
    Guard,
    JavaType,
    Join,
    Key,
    Lookup,
    Owner,
    Part,
    Property,
    Query,
    Reference,
    Related,
    RelationKind,
    Tree,
)
from dbjavagenix_tui.codegen.model.related import LOCAL_NAMES
from dbjavagenix_tui.codegen.relations.finders import DAO_METHODS, finders_of
from dbjavagenix_tui.codegen.relations.joins import constraint_of
from dbjavagenix_tui.codegen.relations.labels import label_of

# MySQL joins at most 61 tables.
_MAX_JOINS = 30

OwnerOf = Callable[[EntityMapping, EntityMapping], Owner | None]
"""What hides the rows of the second table, as far as the service of the first can tell."""


class TableShare:
    def __init__(self, entity: EntityMapping, setup: Setup, owner_of: OwnerOf) -> None:
        self.entity, self.setup, self._owner_of = entity, setup, owner_of
        self.references: list[Reference] = []
        self.lists: list[Part] = []
        self.parts: list[Part] = []
        self.tree: Tree | None = None
        self.lookups: dict[tuple[object, ...], Lookup] = {}
        self.types: list[JavaType] = []
        self.needs: list[JavaType] = []
        self.methods = naming.Names((*DAO_METHODS, *(each.name for each in finders_of(entity))))
        self.variables = naming.Names(LOCAL_NAMES)
        self._fields = naming.Names(each.field for each in entity.properties)
        self._queries: dict[tuple[object, ...], Query] = {}

    def add(self, join: Join) -> None:
        """Takes a reference or a tree of its own."""
        relation = join.relation
        if relation.kind is RelationKind.TREE:
            self.tree = Tree(relation, join.key)
        elif relation.kind is RelationKind.REFERENCE:
            is_second = (join.key.target.table.id, join.key.columns) in self.lookups
            lookup = self.lookup(relation.name, join.key)
            field = self.field(relation.name) if is_second else lookup.field
            self.references.append(Reference(relation, lookup, field))

    def field(self, wanted: str) -> Field:
        name = self._fields.claim(wanted)
        return Field(name, naming.accessor_of(name))

    def query(self, wanted: Query) -> Query:
        """Under a name that is free, or else the equal query that the table has already."""
        same = wanted.source.table.id, wanted.by, wanted.selected, wanted.with_deleted, wanted.locks
        if same not in self._queries:
            self._queries[same] = structs.replace(wanted, name=self.methods.claim(wanted.name))
        return self._queries[same]

    def owner_of(self, source: EntityMapping) -> Owner | None:
        """Also notes the entities that its condition names."""
        owner = self._owner_of(self.entity, source)
        for each in owner.tables if owner else ():
            self.uses(each, "entity")
        return owner

    def lookup(self, name: str, key: Key) -> Lookup:
        same = key.target.table.id, key.columns
        if same not in self.lookups:
            self.lookups[same] = self._new_lookup(name, key)
            self.uses(key.target, "entity", "key", "dao")
            self.needs += [key.target.classes.entity] * (key.target is not self.entity)
        return self.lookups[same]

    def _new_lookup(self, name: str, key: Key) -> Lookup:
        target, rules = key.target, FLAVORS[self.entity.flavor]
        shown, label = target.key or key.referred, label_of(target)
        query = Query(
            name=f"find{naming.class_name(naming.plural(naming.words_of(target.name)))}",
            source=target,
            by=key.referred,
            many=True,
            selected=tuple(dict.fromkeys((*key.referred, *shown, *label))),
            owner=self.owner_of(target),
        )
        id_type, id_getter = self._id(target, shown)
        by_id = len(shown) == 1 and not _is_enum(target, shown[0])
        texts = [_text(target, each) for each in label or (() if by_id else shown)]
        lookup = Lookup(
            name=self.methods.claim(f"{name}Of"),
            variable=self.variables.claim(f"{name}Row" if name in self.variables else name),
            field=self.field(name),
            key=key,
            declared=constraint_of(key) is not None,
            joined=False,
            joins_deleted=rules.flushes,
            query=self.query(query),
            id_type=id_type,
            getters=", ".join((id_getter, *texts)),
        )
        joins = rules.joins(lookup, self.setup.platform)
        return structs.replace(lookup, joined=joins and len(self.lookups) < _MAX_JOINS)

    def _id(self, target: EntityMapping, shown: Sequence[Property]) -> tuple[str, str]:
        values = ", ".join(keys.read("each", each) for each in shown)
        if target.composite:
            return target.classes.key.name, f"each -> new {target.classes.key}({values})"
        if len(shown) > 1:
            return "List<Object>", f"each -> java.util.Arrays.<Object>asList({values})"
        if shown[0].is_wide and (self.setup.options.ids_as_strings or shown[0].made_large):
            return "String", f"each -> {values}.toString()"
        return shown[0].java_type, keys.getter(target, shown[0])

    def uses(self, other: EntityMapping, *roles: str) -> None:
        if other is not self.entity:
            self.types += (getattr(other.classes, role) for role in roles)
            self.types += (each.type for each in other.enums)
            self.types += (
                each.type for each in other.properties if each.type.package == "java.sql"
            )

    def related(self, guards: tuple[Guard, ...] = ()) -> Related:
        owner = self.owner_of(self.entity)
        return Related(
            tuple(self.references),
            tuple(self.lists),
            self.tree,
            tuple(self.parts),
            guards,
            tuple(self.lookups.values()),
            tuple(each for each in self._queries.values() if not each.many),
            tuple(dict.fromkeys(self.types)),
            tuple(dict.fromkeys(self.needs)),
            owner,
        )


def _is_enum(entity: EntityMapping, each: Property) -> bool:
    return any(enum.type == each.type for enum in entity.enums)


def _text(entity: EntityMapping, each: Property) -> str:
    if not _is_enum(entity, each):
        return keys.getter(entity, each)
    value = keys.read("each", each)
    return f"each -> {value} == null ? null : {value}.getLabel()"
