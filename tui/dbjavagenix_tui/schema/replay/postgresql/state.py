"""A PostgreSQL database's objects, as the statements so far have left them.

Objects hold each other and not each other's names, so a rename changes one field.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from dbjavagenix_tui.schema.replay.log import Log, RefusedError
from dbjavagenix_tui.schema.replay.postgresql.trees import Node, dotted, quoted

_T = TypeVar("_T")


@dataclass(eq=False)
class Namespace:
    name: str
    relations: dict[str, Named] = field(default_factory=dict)
    """Tables, views, indexes and sequences, which share their names."""
    types: dict[str, UserType] = field(default_factory=dict)
    functions: dict[str, list[Function]] = field(default_factory=dict)
    constraints: Counter[str] = field(default_factory=Counter)

    def add(self, relation: Named) -> None:
        if relation.name in self.relations:
            raise RefusedError(f"{relation.name} exists already")
        self.relations[relation.name] = relation
        relation.space = self


@dataclass(eq=False)
class Named:
    space: Namespace
    name: str

    def __str__(self) -> str:
        return f"{quoted(self.space.name)}.{quoted(self.name)}"


class Type(NamedTuple):
    base: str | UserType
    """The name of a built-in type, as in `pg_type`."""
    modifiers: tuple[int | str, ...] = ()
    dimensions: int = 0


class Default(NamedTuple):
    parts: tuple[str | Named, ...]
    """Its text, with the objects that it names."""
    exact: bool = True
    """False if it is as written, and the server may print it in another way."""


@dataclass(eq=False)
class UserType(Named):
    labels: list[str] | None = None
    base: Type | None = None
    """A domain's."""
    not_null: bool = False
    default: Default | None = None


@dataclass(eq=False)
class Function(Named):
    signature: tuple[str, ...] = ()
    statement: Node = None
    language: str = ""
    source: str = ""
    result: Type | None = None


@dataclass(eq=False)
class SequenceObject(Named):
    owner: Column | None = None
    outside: bool = False
    """A default names it, and no file makes it."""

    @property
    def dropped(self) -> bool:
        """As it is with its owner. The defaults that use it go too."""
        return not self.outside and self.space.relations.get(self.name) is not self


@dataclass(eq=False)
class Column:
    name: str
    type: Type | None
    """None for a column of a query whose type could not be worked out."""
    not_null: bool = False
    default: Default | None = None
    identity: str = ""
    """`a` for ALWAYS and `d` for BY DEFAULT."""
    computed_from: list[str] | None = None
    comment: str = ""
    local: bool = True
    """False if it is only inherited."""
    sequences: list[SequenceObject] = field(default_factory=list)
    former: list[str] = field(default_factory=list)


@dataclass(eq=False)
class Index(Named):
    table: Table
    columns: list[Column]
    reads: list[Column]
    """With those that are included, or in an expression or the condition."""
    unique: bool = False
    partial: bool = False
    constraint: str = ""
    """`PRIMARY KEY`, `UNIQUE` or `EXCLUDE`, if the index is that of a constraint."""
    labels: Sequence[str] = ()
    """What a name for a copy of it is made from."""


@dataclass(eq=False)
class ForeignKey:
    name: str
    table: Table
    columns: list[Column]
    target: Table
    target_columns: list[Column]
    index: Index | None
    cascades: bool


@dataclass(eq=False)
class Check:
    name: str
    condition: Node
    inheritable: bool = True


@dataclass(eq=False)
class Trigger:
    function: Function | str
    """A name, if the function is not in the files."""
    argument: str
    events: tuple[str, ...]
    """Those before which it runs for each row."""
    enabled: bool = True


@dataclass(eq=False)
class Table(Named):
    kind: str = "table"
    """Or `view` or `materialized view`."""
    columns: list[Column] = field(default_factory=list)
    indexes: list[Index] = field(default_factory=list)
    foreign_keys: list[ForeignKey] = field(default_factory=list)
    referrers: list[ForeignKey] = field(default_factory=list)
    checks: list[Check] = field(default_factory=list)
    triggers: dict[str, Trigger] = field(default_factory=dict)
    diverting_rules: dict[str, bool] = field(default_factory=dict)
    """The INSTEAD rules on INSERT, and whether each is enabled."""
    parents: list[Table] = field(default_factory=list)
    children: list[Table] = field(default_factory=list)
    is_partition: bool = False
    readers: list[Table] = field(default_factory=list)
    """The views that select from it."""
    reads: set[Named | Column] = field(default_factory=set)
    """What a view selects from."""
    definition: str = ""
    """A view's query, with the names that its tables and columns had then."""
    comment: str = ""
    populated: bool = True
    row_security: bool = False
    former: list[tuple[str, str]] = field(default_factory=list)
    problem: str = ""
    """Why it is not known in full. That matters only if it is still there at the end."""
    problem_place: str = ""

    def find(self, name: str) -> Column | None:
        return next((each for each in self.columns if each.name == name), None)

    def column(self, name: str) -> Column:
        if found := self.find(name):
            return found
        raise RefusedError(f"{self.name} has no column {name}")

    def constraint(self, name: str) -> Index | ForeignKey | Check | None:
        return next((each for each in self.constraints() if each.name == name), None)

    def constraints(self) -> list[Index | ForeignKey | Check]:
        return [
            *(each for each in self.indexes if each.constraint),
            *self.foreign_keys,
            *self.checks,
        ]

    def family(self, inherit: bool = True) -> list[Table]:
        """It and, unless ONLY was written, all that inherit from it."""
        below = (each for child in self.children if inherit for each in child.family())
        return list(dict.fromkeys([self, *below]))


@dataclass
class Database:
    log: Log
    name: str
    spaces: dict[str, Namespace]
    usual_path: Sequence[str]
    search_path: Sequence[str] = ()
    temporary: Namespace = field(default_factory=lambda: Namespace("pg_temp"))
    extensions: dict[str, Namespace] = field(default_factory=dict)
    outside: dict[tuple[str, str], Table] = field(default_factory=dict)
    """The tables that the files use and have not made, by schema and name."""
    own_spaces: set[str] = field(default_factory=set)
    """The schemas that are new with the files, or that the files have made a table in."""
    created: int = 0
    """How many tables there are."""

    def space(self, name: str) -> Namespace:
        if name == "pg_temp":
            return self.temporary
        if name not in self.spaces:
            raise RefusedError(f"there is no schema {name}")
        return self.spaces[name]

    def path(self, name: Sequence[str]) -> list[Namespace]:
        """Where to look for an object of this name."""
        if len(name) > 1:
            return [self.temporary] if name[-2] == "pg_temp" else self._known(name[-2:-1])
        return [self.temporary, *self._known(self.search_path)]

    def _known(self, names: Sequence[str]) -> list[Namespace]:
        return [self.spaces[name] for name in names if name in self.spaces]

    def home(self, name: Sequence[str]) -> Namespace:
        """Where an object of this name is created. A schema that no file creates must be there."""
        if len(name) > 1:
            if name[-2] != "pg_temp":
                self.spaces.setdefault(name[-2], Namespace(name[-2]))
            return self.space(name[-2])
        if known := self._known(self.search_path):
            return known[0]
        if named := [each for each in self.search_path if each not in ("", "$user", "pg_catalog")]:
            return self.home([named[0], *name])
        raise RefusedError("no schema has been selected to create in")

    def home_of(self, relation: Node) -> Namespace:
        return self.temporary if relation.relpersistence == "t" else self.home(dotted(relation))

    def find(self, name: Sequence[str]) -> Named | None:
        return next(
            (s.relations[name[-1]] for s in self.path(name) if name[-1] in s.relations), None
        )

    def get(self, wanted: type[_T], name: Sequence[str]) -> _T:
        found = self.find(name)
        if not isinstance(found, wanted):
            noun = {"SequenceObject": "sequence", "Named": "table"}.get(
                wanted.__name__, wanted.__name__
            )
            raise RefusedError(f"there is no {noun.lower()} {'.'.join(name)}")
        return found

    def table(self, relation: Node) -> Table:
        name = dotted(relation)
        if self.is_foreign(name) and not self.find(name):
            return self.stand_in(name)
        return self.get(Table, name)

    def is_foreign(self, name: Sequence[str]) -> bool:
        """Whether it is in a schema that someone else fills, such as a hosting service."""
        return len(name) > 1 and name[-2] not in (*self.own_spaces, "pg_temp", "pg_catalog")

    def stand_in(self, name: Sequence[str]) -> Table:
        space = name[-2] if len(name) > 1 else self.home(name).name
        problem = f"no file makes {space}.{name[-1]}"
        table = Table(Namespace(space), name[-1], problem=problem, problem_place=self.log.place)
        return self.outside.setdefault((space, name[-1]), table)

    def find_type(self, name: Sequence[str]) -> UserType | None:
        return next((s.types[name[-1]] for s in self.path(name) if name[-1] in s.types), None)

    def functions(self, name: Sequence[str]) -> list[Function]:
        return [each for space in self.path(name) for each in space.functions.get(name[-1], ())]

    def tables(self) -> Iterator[Table]:
        for space in list(self.spaces.values()):
            yield from [each for each in space.relations.values() if isinstance(each, Table)]
