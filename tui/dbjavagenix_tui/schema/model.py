"""The database's catalog as frozen values, the same for every engine."""

from enum import StrEnum

from msgspec import Struct


class Engine(StrEnum):
    MYSQL = "mysql"
    """MariaDB too."""
    POSTGRESQL = "postgresql"
    SQLITE = "sqlite"
    H2 = "h2"
    """Only from SQL files, since it runs inside the application."""


class TableKind(StrEnum):
    TABLE = "table"
    VIEW = "view"
    """Materialized views too."""


class Generation(StrEnum):
    """How the database makes a column's value, if it does."""

    NONE = "none"
    IDENTITY = "identity"
    """Auto-increment, a sequence default, BY DEFAULT identity or SQLite's rowid alias."""
    IDENTITY_ALWAYS = "identity always"
    COMPUTED = "computed"


class EnumType(Struct, frozen=True):
    labels: tuple[str, ...]
    name: str = ""
    """Empty on MySQL, where an enum belongs to its column."""
    schema: str = ""


class SqlType(Struct, frozen=True):
    """A column's type. A domain is given as its base type, with `raw` and `domain` naming it."""

    raw: str
    """As the database prints it: `int(10) unsigned`, `character varying(20)`, `NVARCHAR(40)`."""
    name: str
    """Lower case, without arguments or `unsigned`.

    MySQL's `data_type` (`json` for MariaDB's checked LONGTEXT), PostgreSQL's `typname` (`int4`,
    `bpchar`, `timestamptz`) or SQLite's declared words. `enum` and `array` on every engine.
    """
    length: int | None = None
    """The declared length of a text, binary or bit type, or 1 for MySQL's `tinyint(1)`."""
    precision: int | None = None
    """Digits of a decimal type, or fractional digits of a time type, where declared."""
    scale: int | None = None
    unsigned: bool = False
    enum: EnumType | None = None
    """The labels of an enum, or of MySQL's `set`."""
    element: "SqlType | None" = None
    """The type of an array's elements."""
    dimensions: int = 0
    """The declared number of an array's dimensions."""
    schema: str = ""
    """The schema of a PostgreSQL base type. Empty for `pg_catalog`."""
    domain: str = ""


class Column(Struct, frozen=True):
    name: str
    type: SqlType
    nullable: bool = True
    default: str | None = None
    """A SQL expression as it could stand in an INSERT, so text is quoted. None for no default."""
    comment: str = ""
    generation: Generation = Generation.NONE
    on_update: bool = False
    """MySQL's ON UPDATE CURRENT_TIMESTAMP."""
    sequence: str | None = None
    """The PostgreSQL sequence behind an identity, qualified and quoted as `nextval` takes it."""
    set_on_insert: bool = False
    """A trigger assigns it on INSERT, perhaps only under a condition."""
    set_on_update: bool = False
    """A trigger assigns it on UPDATE, perhaps only under a condition."""
    huge_id: bool = False
    """It holds keys that fill 64 bits, as AUTO_RANDOM's do. JavaScript would round them."""

    @property
    def generated(self) -> bool:
        return self.generation is not Generation.NONE


class ForeignKey(Struct, frozen=True):
    name: str
    columns: tuple[str, ...]
    target: str
    """The `id` of the table referred to, which may be outside the schemas that were read."""
    target_columns: tuple[str, ...]
    cascades: bool = False
    """It is `ON DELETE CASCADE`."""


class Index(Struct, frozen=True):
    """An index other than the primary key."""

    name: str
    columns: tuple[str, ...]
    unique: bool = False
    partial: bool = False
    """It has a condition, an expression or a column prefix, so it cannot stand in for a key."""


class Check(Struct, frozen=True):
    name: str
    """Empty for one without a name on SQLite."""
    condition: str
    """SQL, as the database prints it. A backslash in a string escapes on MySQL only."""


class Table(Struct, frozen=True):
    id: str
    """The name that users see: `name` in the default schema, `schema.name` in any other."""
    schema: str
    name: str
    columns: tuple[Column, ...]
    kind: TableKind = TableKind.TABLE
    comment: str = ""
    primary_key: tuple[str, ...] = ()
    """Column names, in key order."""
    foreign_keys: tuple[ForeignKey, ...] = ()
    indexes: tuple[Index, ...] = ()
    populated: bool = True
    """False for a materialized view that was never refreshed, which cannot be selected from."""
    diverts_inserts: bool = False
    """A trigger or rule can skip a row or put it elsewhere, so an INSERT may report no row."""
    row_security: bool = False
    """PostgreSQL's row-level security is enabled, so a policy may refuse or skip a write."""
    checks: tuple[Check, ...] = ()
    """Those of the table and its columns, but not of domains. Sorted by name and condition."""
    definition: str = ""
    """A view's query. Empty where MySQL hides it, from a user without SHOW VIEW."""

    @property
    def unique_columns(self) -> list[tuple[str, ...]]:
        """The columns of each unique index, partial ones too."""
        return [each.columns for each in self.indexes if each.unique]

    @property
    def unique_keys(self) -> list[tuple[str, ...]]:
        """The columns of each unique index that can stand in for a key."""
        return [each.columns for each in self.indexes if each.unique and not each.partial]

    @property
    def foreign_key_columns(self) -> set[str]:
        return {name for key in self.foreign_keys for name in key.columns}

    @property
    def not_null_columns(self) -> set[str]:
        return {each.name for each in self.columns if not each.nullable}


class FormerName(Struct, frozen=True):
    """A name that a table or a column had before a migration renamed it."""

    table: str
    """The table's `id` today."""
    column: str
    """The column's name today, or empty if it is the table that was renamed."""
    old: str


class Schema(Struct, frozen=True):
    """The tables and views that were read from one database."""

    engine: Engine
    server: str
    """Product and version: `MariaDB 10.11.6`, `MySQL 8.4.2`, `PostgreSQL 15.4`, `SQLite 3.40.1`."""
    database: str
    default_schema: str
    tables: tuple[Table, ...]
    """Sorted by id."""
    warnings: tuple[str, ...] = ()
    queries: int = 0
    """How many statements reading it took."""
    files: int = 0
    """How many SQL files were replayed, if it comes from those and not from a database."""
    unread: tuple[str, ...] = ()
    """The ids of views that the SQL files make, but whose columns could not be worked out."""
    former_names: tuple[FormerName, ...] = ()
    """For each table and column, the oldest first. Only SQL files tell of them."""

    @property
    def mariadb(self) -> bool:
        return self.server.startswith("MariaDB")
