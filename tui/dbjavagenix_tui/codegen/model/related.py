"""What a table's code does with other tables: the relations in its API, and their queries."""

from enum import StrEnum, auto

from msgspec import Struct

from dbjavagenix_tui.codegen.java.naming import Names
from dbjavagenix_tui.codegen.java.types import JavaType
from dbjavagenix_tui.codegen.model.api import Method, Parameter
from dbjavagenix_tui.codegen.model.mapping import EntityMapping
from dbjavagenix_tui.codegen.model.properties import Property
from dbjavagenix_tui.codegen.model.relations import Relation
from dbjavagenix_tui.java.syntax import bean_name

LOCAL_NAMES = (
    *("changes", "children", "edit", "conditions", "converter", "dao", "each", "entity", "entries"),
    *("entry", "found", "id", "ids", "list", "query", "repository", "request"),
    *("response", "row", "rows", "version"),
)
"""The variables of generated methods, which no name from a table may hide."""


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
    def ordered(self) -> bool:
        """Whether its rows come in key order."""
        return not (self.many or self.unique or self.by == self.source.key)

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


class Owner(Struct, frozen=True):
    """The row that a child or a link belongs to. While that is soft-deleted, it hides them."""

    key: Key
    above: "Owner | None"
    """Its own owner, which hides them too."""

    @property
    def condition(self) -> str:
        """SQL that holds for the rows that it does not hide."""
        return f"NOT {self._hides}"

    @property
    def _hides(self) -> str:
        own, owner, pairs = self.key.holder, self.key.target, self.key.pairs
        pairs += [(own.tenant, owner.tenant)] if own.tenant and owner.tenant else []
        joined = " AND ".join(f"{owner.sql}.{b.sql} = {own.sql}.{a.sql}" for a, b in pairs)
        reasons = [f"NOT ({owner.soft_delete.condition})"] if owner.soft_delete else []
        reasons += [self.above._hides] if self.above else []
        hidden = f"({' OR '.join(reasons)})" if reasons[1:] else reasons[0]
        return f"EXISTS (SELECT 1 FROM {owner.sql} WHERE {joined} AND {hidden})"


class Removal(StrEnum):
    """What becomes of a list's rows when their owner's row is removed from its table."""

    NONE = auto()
    """Nothing that a service does: the owner is only ever marked, or the database cascades."""
    REFUSE = auto()
    """The owner stays as long as it has any."""
    DELETE = auto()
    """Their service deletes each."""
    PURGE = auto()
    """They are removed even if they are soft-deletable, as no row may refer to a missing owner."""


class Join(Struct, frozen=True):
    """A relation of the recipe, with the tables and columns that it names."""

    relation: Relation
    key: Key
    """For children and links, the one that leads to the table that has the relation."""
    far: Key | None = None
    """The link table's other one."""
    cascades: bool = False
    """The recipe has `on_delete = "cascade"`."""


class Lookup(Struct, frozen=True, kw_only=True):
    """Finds what some rows refer to, with one query."""

    name: str
    variable: str
    key: Key
    query: Query
    id_type: str
    reference: str
    """Java for the arguments of the reference to the row `each`."""


class Reference(Struct, frozen=True):
    relation: Relation
    lookup: Lookup


class Guard(Struct, frozen=True, kw_only=True):
    """A service's check of a foreign key that a request has changed."""

    name: str
    before: str
    """The variable for its value before an update."""
    key: Key
    lookup: Lookup | None
    """Finds the row, where the database would take a hidden one or not say which key is wrong."""
    ancestor: Query | None
    """Finds a row's parent in a tree."""
    zero_is_root: bool
    on_create: str
    """Java for the value that a new row may have unchecked. Empty if it needs no check."""


class Tree(Struct, frozen=True):
    relation: Relation
    key: Key
    rows: Query


class Part(Struct, frozen=True, kw_only=True):
    """Children or links: a list in its owner's API, which the service of its own table keeps."""

    relation: Relation
    key: Key
    method: str
    """What follows a verb, such as `find`, in that service's methods."""
    service: str
    """The owner's field for that service."""
    rows: Query
    stored: Query
    """The rows that a request's list is compared with."""
    removal: Removal
    remaining: Query | None
    """The keys of the rows that are in the way of their owner's removal, if a method reads them."""
    writable: bool
    deletable: bool
    shown_type: str
    sent: str
    """Its name in a request."""
    sent_type: JavaType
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
    def parameters(self) -> list[Parameter]:
        return [each for each, _ in self.rows.parameters]

    @property
    def arguments(self) -> str:
        return ", ".join(each.name for each in self.parameters)

    @property
    def methods(self) -> dict[str, Method]:
        """By their verbs."""
        entries = Parameter(f"List<{self.sent_type}>", "entries")
        keys = tuple(self.parameters)
        every = (
            ("find", f"List<{self.shown_type}>", keys, True),
            ("replace", "void", (*keys, entries), self.writable),
            ("delete", "void", keys, self.deletable),
            ("has", "boolean", keys, self.removal is Removal.REFUSE),
            ("purge", "void", keys, self.removal is Removal.PURGE),
        )
        return {v: Method(t, v + self.method, given) for v, t, given, has in every if has}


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
    types: tuple[JavaType, ...] = ()
    """The classes of other tables that its files may name."""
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
    def services(self) -> list[tuple[str, str]]:
        """The type and name of each that its own calls."""
        return [(each.key.holder.classes.service.name, each.service) for each in self.lists]

    @property
    def daos(self) -> list[tuple[str, str]]:
        """The type and name of each other table's that its lookups could go through."""
        others = (each.query for each in self.lookups if each.key.target is not each.key.holder)
        return [(each.source.classes.dao.name, each.dao) for each in others]

    @property
    def checked(self) -> list[Key]:
        return [each.key for each in self.guards if each.lookup]


NOT_RELATED = Related()
