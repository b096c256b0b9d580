"""What a replay is asked to read."""

from enum import StrEnum
from pathlib import Path

from msgspec import Struct

from dbjavagenix_tui.schema.model import Engine


class Product(StrEnum):
    """The server that the SQL was written for. MySQL and MariaDB make different tables of it."""

    MYSQL = "mysql"
    MARIADB = "mariadb"
    POSTGRESQL = "postgresql"
    SQLITE = "sqlite"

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
}


class Flyway(Struct, frozen=True):
    """Flyway's settings, with its defaults."""

    prefix: str = "V"
    repeatable_prefix: str = "R"
    baseline_prefix: str = "B"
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

    def name_of(self, path: Path) -> str:
        return (path.relative_to(self.root) if path.is_relative_to(self.root) else path).as_posix()


def listed(phrases: str) -> list[str]:
    """A long list of SQL's words, written with commas between them."""
    return phrases.split(", ")
