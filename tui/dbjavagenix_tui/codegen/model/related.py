"""What a table's code does with other tables: the relations in its API, and their queries."""

from enum import StrEnum, auto

from msgspec import Struct

from dbjavagenix_tui.codegen.java.naming import Names
from dbjavagenix_tui.codegen.java.types import JavaType
from dbjavagenix_tui.codegen.model.api import Method, Parameter
from dbjavagenix_tui.codegen.model.mapping import EntityMapping
from dbjavagenix_tui.codegen.model.properties import Property
from dbjavagenix_tui.codegen.model.relations import Relation
from dbjavagenix_tui.codegen.model.scope import ScopedKey
from dbjavagenix_tui.java.syntax import bean_name, capitalized

LOCAL_NAMES = (
    *("before", "changes", "children", "converter", "dao", "defaults", "each", "entity"),
    *("entityManager", "entries", "entry", "filter", "found", "free", "id", "ids", "insert"),
    *("inserted", "isNew", "jdbcTemplate", "list", "marked", "number", "orders", "page", "query"),
    *("repository", "request", "response", "result", "row", "rows", "some", "stored", "total"),
    *("currentCaller", "granted", "passwordEncoder", "statement", "version"),
    *("com", "jakarta", "java", "javax", "org"),
)
"""The variables and packages in generated methods, which no name from a table may hide."""


def variables(wanted: list[str]) -> list[str]:
    taken = Names(LOCAL_NAMES)
    return [taken.claim(f"{name}Value" if name in taken else name) for name in wanted]


class Query(Struct, frozen=True, kw_only=True):
    """Reads a table's live rows by some of their columns."""

    name: str
    source: EntityMapping
    by: tuple[Property, ...] = ()
    many: bool = False
    """It takes a set of values for each column."""
    selected: tuple[Property, ...] = ()
    """The only properties that its rows have. Empty for all."""
    unique: bool = False
    with_deleted: bool = False
    """It reads soft-deleted rows too."""
    locks: bool = False
    owner: "Owner | None" = None
    """It leaves out the rows that this owner hides."""

    @property
    def parameters(self) -> list[tuple[Parameter, Property]]:
        wanted = [each.field + "s" * self.many for each in self.by]
        names = wanted if wanted in (["id"], ["ids"]) else variables(wanted)
        return [
            (Parameter(f"Set<{each.type}>" if self.many else each.java_type, name), each)
            for name, each in zip(names, self.by, strict=True)
        ]

    @property
    def dao(self) -> str:
        """The field for its table's DAO, in another table's service."""
        return bean_name(self.source.classes.dao.name)

    @property
    def method(self) -> Method:
        result = f"{'Optional' if self.unique else 'List'}<{self.source.name}>"
        return Method(result, self.name, tuple(each for each, _ in self.parameters))


class Key(Struct, frozen=True):
    """A foreign key: `columns` of the table `holder`, which have the values of `referred`."""

    holder: EntityMapping
    columns: tuple[Property, ...]
    target: EntityMapping
    referred: tuple[Property, ...]

    @property
    def pairs(self) -> list[tuple[Property, Property]]:
        return list(zip(self.columns, self.referred, strict=True))

    @property
    def alike(self) -> bool:
        """Whether both sides have the same Java types."""
        return all(own.type == other.type for own, other in self.pairs)

    @property
    def in_key_order(self) -> list[Property]:
        """Its columns in the order of the target's key."""
        return [self.columns[self.referred.index(each)] for each in self.target.key]

    @property
    def optional(self) -> list[Property]:
        """The columns that are set to null to make it refer to no row."""
        return [each for each in self.columns if each.column.nullable and each.updated]

    @property
    def to_given_key(self) -> bool:
        """Whether a request can name a row that the same request creates."""
        own = (other for each, other in self.pairs if each in self.optional or not self.optional)
        return not any(each.read_only for each in own)


class Owner(Struct, frozen=True):
    """The row that a child or a link belongs to. While that is soft-deleted, it hides them."""

    key: Key
    above: "Owner | None"
    """Its own owner, which hides them too."""

    @property
    def tables(self) -> list[EntityMapping]:
        """Its own, and those of the owners above it."""
        return [self.key.target, *(self.above.tables if self.above else ())]

    @property
    def condition(self) -> str:
        """SQL that holds for the rows that it does not hide."""
        return f"NOT {self.hides(self.key.holder.sql)}"

    def hides(self, table: str) -> str:
        """SQL that holds for the rows that it hides, whose table goes by that name."""
        own, owner, pairs = self.key.holder, self.key.target, self.key.pairs
        pairs += [(own.tenant, owner.tenant)] if own.tenant and owner.tenant else []
        joined = " AND ".join(f"{owner.sql}.{b.sql} = {table}.{a.sql}" for a, b in pairs)
        reasons = [f"NOT ({owner.soft_delete.condition})"] if owner.soft_delete else []
        reasons += [self.above.hides(owner.sql)] if self.above else []
        hidden = f"({' OR '.join(reasons)})" if reasons[1:] else reasons[0]
        return f"EXISTS (SELECT 1 FROM {owner.sql} WHERE {joined} AND {hidden})"


class Removal(StrEnum):
    """What becomes of a list's rows when their owner's row is removed from its table."""

    NONE = auto()
    """Nothing that a service does: the owner is only ever marked, or something else cascades."""
    REFUSE = auto()
    """The owner stays as long as it has any."""
    DELETE = auto()
    """Each is deleted, or marked if it is soft-deletable."""
    PURGE = auto()
    """They are removed even if they are soft-deletable, as no row may refer to a missing owner."""


class Keeper(StrEnum):
    """Who writes the rows of a list."""

    SERVICE = auto()
    CASCADE = auto()
    """The library inserts and updates them with their owner. The service deletes them."""
    ORPHAN_REMOVAL = auto()
    """The library deletes them too."""
    JOIN_TABLE = auto()
    """The entity holds the targets of its links, and the library writes the link table."""


class Join(Struct, frozen=True):
    """A relation of the recipe, with the tables and columns that it names."""

    relation: Relation
    key: Key
    """For children and links, the one that leads to the table that has the relation."""
    far: Key | None = None
    """The link table's other one."""
    cascades: bool = False
    """The recipe has `on_delete = "cascade"`."""


class Field(Struct, frozen=True):
    """An entity's field for a relation."""

    name: str
    accessor: str

    def __str__(self) -> str:
        return self.name


class Lookup(Struct, frozen=True, kw_only=True):
    """How the key and the label of the row behind a foreign key are read."""

    name: str
    """Of the method that gives them."""
    variable: str
    field: Field
    key: Key
    declared: bool
    joined: bool
    """A row's own statement reads them into `field`. Otherwise `query` does, for many rows."""
    joins_deleted: bool
    """That join reads a soft-deleted row too, as an entity graph does."""
    query: Query
    id_type: str
    getters: str
    """Java for the functions that give the target's key, and each part of its label."""

    @property
    def hides_rows(self) -> bool:
        """Whether the database would accept a row that the API does not show."""
        return self.key.target.hides_rows or self.query.owner is not None


class Reference(Struct, frozen=True):
    relation: Relation
    lookup: Lookup
    field: Field
    """The lookup's own, unless an earlier reference has the same foreign key."""


class Guard(Struct, frozen=True, kw_only=True):
    """A service's check of a foreign key that a request has changed."""

    name: str
    before: str
    """The variable for its value before the change."""
    columns: tuple[Property, ...]
    key: Key | None = None
    lookup: Lookup | None = None
    """Finds the row, where the database would take a hidden one or not say which key is wrong."""
    in_tree: bool = False
    zero_is_root: bool = False
    scoped: ScopedKey | None = None
    """In place of all these, it only refuses another caller's row."""

    @property
    def is_fixed(self) -> bool:
        """Whether only a new row can get another value."""
        return not any(each.updated for each in self.columns)


class Tree(Struct, frozen=True):
    relation: Relation
    key: Key


class Part(Struct, frozen=True, kw_only=True):
    """Children or links: a list in its owner's API, which the owner's service keeps."""

    relation: Relation
    key: Key
    field: Field
    """Holds the rows, or for a join table their targets."""
    back: Field | None
    """The rows' field for their owner, where the library keeps the list."""
    keeper: Keeper
    rows: Query
    to_change: Query
    """The same rows, for a write."""
    remaining: Query
    """The rows that are in the way of their owner's removal."""
    removal: Removal
    writable: bool
    shown_type: str
    sent: str
    """Its name in a request."""
    sent_type: JavaType
    siblings: tuple[Key, ...]
    """The foreign keys by which its rows refer to each other."""
    pointers: tuple[Key, ...]
    """Those by which their owner refers to one of them."""
    lookup: Lookup | None = None
    """Of a link's target."""
    filter: str = ""
    restores: bool = False
    """A deleted link still holds its pair of keys, so adding it again takes the mark off."""

    @property
    def own_key(self) -> list[Property]:
        """What tells a child from its siblings."""
        return [each for each in self.key.holder.key if each not in self.key.columns]

    @property
    def method(self) -> str:
        """What follows a verb, such as `restore`, in the methods of its rows' DAO."""
        return f"{capitalized(self.relation.name)}Of{self.key.target.name}"


class Related(Struct, frozen=True):
    references: tuple[Reference, ...] = ()
    lists: tuple[Part, ...] = ()
    """Its children and links."""
    tree: Tree | None = None
    parts: tuple[Part, ...] = ()
    """The lists that its rows are in."""
    guards: tuple[Guard, ...] = ()
    lookups: tuple[Lookup, ...] = ()
    queries: tuple[Query, ...] = ()
    """Its DAO's methods that read its rows for their owner."""
    types: tuple[JavaType, ...] = ()
    """The classes of other tables that its files may name."""
    needs: tuple[JavaType, ...] = ()
    """Those of them without which its service does not compile."""
    owner: Owner | None = None
    """What hides its rows, beside its own soft-delete column."""

    @property
    def removed(self) -> list[Part]:
        """The lists that need a step before one of its rows is removed. Refusals come first."""
        steps = (each for each in self.lists if each.removal is not Removal.NONE)
        return sorted(steps, key=lambda each: each.removal is not Removal.REFUSE)

    @property
    def relations(self) -> list[Relation]:
        every: list[Reference | Part | Tree] = [*self.references, *self.lists]
        every += [self.tree] if self.tree else []
        return [each.relation for each in every]

    @property
    def written(self) -> list[Part]:
        return [each for each in self.lists if each.writable]

    @property
    def joined(self) -> list[Lookup]:
        return [each for each in self.lookups if each.joined]

    @property
    def lookup_queries(self) -> list[Query]:
        """Those that a service calls, to read a label or to check a key."""
        checks = (*(each.lookup for each in self.guards), *(each.lookup for each in self.parts))
        used = (*(each for each in self.lookups if not each.joined), *filter(None, checks))
        return list({each.query.name: each.query for each in used}.values())

    @property
    def checked(self) -> list[Key]:
        return [each.lookup.key for each in self.guards if each.lookup]


NOT_RELATED = Related()
