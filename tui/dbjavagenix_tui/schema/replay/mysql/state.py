"""A MySQL server's databases and tables, as the statements so far have left them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec import Struct

from dbjavagenix_tui.schema.replay.log import Log, RefusedError
from dbjavagenix_tui.schema.replay.mysql.cursor import Token

Place = tuple[str, str]
"""A database and a table. The database that the files are applied to has an empty name."""
_SYSTEM = ("information_schema", "performance_schema", "mysql", "sys")


class Type(Struct, frozen=True):
    name: str
    """As the catalog has it, but `json` on MariaDB too."""
    size: int | None = None
    scale: int | None = None
    unsigned: bool = False
    zerofill: bool = False
    labels: tuple[str, ...] = ()
    charset: str = ""


class Column(Struct, frozen=True):
    name: str
    type: Type
    nullable: bool = True
    default: Sequence[Token] = ()
    on_update: bool = False
    auto_increment: bool = False
    auto_random: bool = False
    computed: bool = False
    comment: str = ""
    check: Sequence[Token] = ()
    """On MariaDB, a CHECK that is written with a column belongs to it."""
    check_name: str = ""
    """The name that the column was defined with, which RENAME COLUMN does not change."""
    former: tuple[str, ...] = ()


class Part(Struct, frozen=True):
    column: str
    """Empty for an expression."""
    prefix: int = 0


class Index(Struct, frozen=True):
    name: str
    """PRIMARY for the primary key, and empty until the server has made one up."""
    parts: tuple[Part, ...]
    kind: str = "index"
    """Or `unique`, `fulltext` or `spatial`."""
    implied: bool = False
    """The server added it for a foreign key, and drops it when another index can serve."""


class ForeignKey(Struct, frozen=True):
    name: str
    columns: tuple[str, ...]
    target: Place
    target_columns: tuple[str, ...]
    cascades: bool


class Check(Struct, frozen=True):
    name: str
    condition: Sequence[Token]
    enforced: bool = True


class Trigger(Struct, frozen=True):
    table: "Table"
    event: str
    assigned: frozenset[str]


@dataclass(eq=False)
class Table:
    database: str
    name: str
    charset: str = ""
    engine: str = "innodb"
    comment: str = ""
    columns: list[Column] = field(default_factory=list)
    indexes: list[Index] = field(default_factory=list)
    foreign_keys: list[ForeignKey] = field(default_factory=list)
    checks: list[Check] = field(default_factory=list)
    former: list[Place] = field(default_factory=list)
    query: Sequence[Token] = ()
    """A view's. Its columns then hold only their names."""
    query_database: str = ""
    renames_columns: bool = False
    problem: str = ""
    """Why its columns are not known. That matters only if it is still there at the end."""
    problem_place: str = ""

    @property
    def place(self) -> Place:
        return self.database, self.name

    def find(self, name: str) -> Column | None:
        name = name.lower()
        return next((each for each in self.columns if each.name.lower() == name), None)

    def column(self, name: str) -> Column:
        if found := self.find(name):
            return found
        raise RefusedError(f"{self.name} has no column {name}")


@dataclass
class Server:
    mariadb: bool
    log: Log
    expected_name: str = ""
    """What the application calls its database."""
    tables: dict[Place, Table] = field(default_factory=dict)
    temporary: set[Place] = field(default_factory=set)
    """Temporary tables and sequences, which are no part of a schema."""
    triggers: dict[Place, Trigger] = field(default_factory=dict)
    referrers: dict[Place, set[Table]] = field(default_factory=lambda: defaultdict(set))
    """The tables that have, or once had, a foreign key to a place."""
    charsets: dict[str, str] = field(default_factory=dict)
    """Of each database that the files have created or altered."""
    current: str = ""
    own_name: str = ""
    """What the files call the database that they are applied to."""

    def database(self, name: str, creating: bool = False) -> str:
        """The first database that the files name is the one that they are applied to.

        That is not so if they create it after they have put tables elsewhere.
        """
        if not name:
            return self.current
        is_other = name in self.charsets or name.lower() in _SYSTEM or (creating and self.tables)
        if not (self.own_name or is_other):
            self.own_name = name
        return "" if name == self.own_name else name

    def place(self, name: Place) -> Place:
        return self.database(name[0]), name[1]

    def find(self, name: Place) -> Table | None:
        return self.tables.get(self.place(name))

    def at(self, place: Place) -> Table | None:
        """SQL that was only ever run on Windows or macOS may spell a name in another case."""
        folded = place[0], place[1].lower()
        alike = (t for t in self.tables.values() if (t.database, t.name.lower()) == folded)
        return self.tables.get(place) or next(alike, None)

    def table(self, name: Place) -> Table:
        if found := self.at(self.place(name)):
            return found
        raise RefusedError(f"there is no table {'.'.join(filter(None, name))}")

    def add(self, table: Table) -> None:
        if table.place in self.tables:
            raise RefusedError(f"{table.name} exists already")
        self.tables[table.place] = table
