"""What a replay is asked to read."""

from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import Protocol

from msgspec import Struct

from dbjavagenix_tui.schema.model import Engine, Schema

Value = str | int | float | None
Row = tuple[Value, ...]


class Product(StrEnum):
    """The server that the SQL was written for. MySQL and MariaDB make different tables of it."""

    MYSQL = "mysql"
    MARIADB = "mariadb"
    POSTGRESQL = "postgresql"
    SQLITE = "sqlite"
    H2 = "h2"

    @property
    def engine(self) -> Engine:
        return Engine.MYSQL if self is Product.MARIADB else Engine(self.value)

    @property
    def label(self) -> str:
        return _LABELS[self]


_LABELS = {
    Product.MYSQL: "MySQL",
    Product.MARIADB: "MariaDB",
    Product.POSTGRESQL: "PostgreSQL",
    Product.SQLITE: "SQLite",
    Product.H2: "H2",
}
_USUAL_SCHEMAS = {Product.POSTGRESQL: "public", Product.SQLITE: "main", Product.H2: "PUBLIC"}


class Flyway(Struct, frozen=True):
    """Flyway's settings, with its defaults."""

    prefix: str = "V"
    repeatable_prefix: str = "R"
    baseline_prefix: str | None = "B"
    """None before Flyway 9, which has no such migrations."""
    separator: str = "__"
    suffixes: tuple[str, ...] = (".sql",)
    target: str = ""
    """The last version to apply."""
    encoding: str = "utf-8"
    placeholders: dict[str, str] = {}
    replaces_placeholders: bool = True
    placeholder_prefix: str = "${"
    placeholder_suffix: str = "}"
    schemas: tuple[str, ...] = ()
    """Those that it creates, the default one first."""
    table: str = "flyway_schema_history"
    locations: tuple[Path, ...] = ()
    """The project's, where Flyway runs only what is named as it expects."""
    classes: tuple[Path, ...] = ()
    """The project's migrations in Java or Kotlin."""


class SqlInit(Struct, frozen=True):
    """The settings of Spring's SQL initializer."""

    scripts: tuple[Path, ...] = ()
    separator: str = ";"
    continues_on_error: bool = False
    encoding: str = "utf-8"


class Liquibase(Struct, frozen=True):
    """Liquibase's settings."""

    class_path: tuple[Path, ...] = ()
    contexts: str = ""
    labels: str = ""
    parameters: dict[str, str] = {}
    schema: str = ""
    version: tuple[int, ...] = (4, 31)


class SqlFiles(Struct, frozen=True):
    """Files and folders of SQL that together make a schema."""

    paths: tuple[Path, ...]
    product: Product
    root: Path
    """Messages name files from here."""
    flyway: Flyway = Flyway()
    database: str = ""
    """The name of the application's database, if it is known."""
    search_path: tuple[str, ...] = ()
    """PostgreSQL's, if the application sets one."""
    user: str = ""
    h2: dict[str, str] = {}
    """The settings in H2's URL, such as MODE."""
    init: SqlInit = SqlInit()
    liquibase: Liquibase = Liquibase()
    patterns: tuple[Path, ...] = ()
    """The paths as they were named, with their wildcards. Empty if the project names them."""

    @property
    def usual_schema(self) -> str:
        """Where a table goes that names no schema."""
        named = (*self.flyway.schemas, self.liquibase.schema, *self.search_path)
        usual = _USUAL_SCHEMAS.get(self.product)
        return next(filter(None, named), usual or self.database or "flyway_database")

    def name_of(self, path: Path) -> str:
        return (path.relative_to(self.root) if path.is_relative_to(self.root) else path).as_posix()


class Replay(Protocol):
    """An engine's schema as it grows. Each engine's `replay` module has one, made by `start`."""

    def is_whole(self, text: str) -> bool:
        """Whether a semicolon after this text ends a statement, and is not inside a routine."""

    def begin_file(self) -> None:
        """Forgets what the last file set for its session."""

    def run(self, statement: str) -> None: ...

    def answer(self, query: str) -> list[Row]:
        """The rows of a query of the catalog. Any other raises UndecidedError."""

    def size(self) -> int:
        """How many tables there are."""

    def schema(self, wanted: Sequence[str]) -> Schema: ...


def listed(phrases: str) -> list[str]:
    """A long list of SQL's words, written with commas between them."""
    return phrases.split(", ")
