"""One cell of the matrix, taken from an empty folder to a running application."""

import re
import tomllib
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from dbjavagenix_tui.schema.address import parse_url
from dbjavagenix_tui.schema.database import Database
from dbjavagenix_tui.schema.model import Schema
from tests.databases import TestDatabase
from tests.java import maven, project
from tests.java.application import Client, started
from tests.java.cells import JPA, Cell
from tests.java.sources import SOURCES
from tests.java.user_code import add_handwritten

_APPLIED = ("relation", "soft-delete", "version", "server-column", "server-key", "enum")


@dataclass(frozen=True)
class App:
    cell: Cell
    root: Path
    database: TestDatabase
    schema: Schema
    generated: dict
    """What `generate --json` printed."""
    inspected: dict
    """What `inspect --json` printed."""
    http: Client

    @property
    def recipe(self):
        return tomllib.loads((self.root / "dbjavagenix.toml").read_text("utf-8"))

    def entry(self, table):
        """A table's entry in `generated`, by its id."""
        return self._find(self.generated, table)

    def route(self, table):
        return self.entry(table)["route"]

    def java(self, table, key="java_type"):
        """The Java type, or whichever `key` of `inspected`, by column."""
        return {each["name"]: each[key] for each in self._find(self.inspected, table)["columns"]}

    def source(self, class_name):
        [path] = (self.root / "src/main/java").rglob(f"{class_name}.java")
        return path.read_text("utf-8")

    def sql(self, statement):
        return self.database.query(statement)

    def _find(self, report, table_id):
        [table] = [each for each in self.schema.tables if each.id == table_id]
        wanted = (table.schema, table.name)
        [entry] = [each for each in report["tables"] if (each["schema"], each["name"]) == wanted]
        return entry


@contextmanager
def running_app(cell, root, make_database):
    row, source = cell.row, SOURCES[cell.row.source]
    database = make_database(row.engine, source.sql(row.engine))
    java = 8 if row.boot.startswith("2.") else row.jdk
    project.new_project(root, database, cell.flavor, row.boot, java)
    if row.mariadb_driver:
        config = root / "src/main/resources/application.yml"
        config.write_text(
            config.read_text("utf-8").replace("jdbc:mysql:", "jdbc:mariadb:"), "utf-8"
        )
    if row.plus:
        pom = root / "pom.xml"
        version = r"(mybatis-plus-boot-starter</artifactId>\s*<version>)[^<]+"
        pom.write_text(re.sub(version, rf"\g<1>{row.plus}", pom.read_text("utf-8")), "utf-8")
    project.configure(root, source.recipe)
    project.configure(root, "[options]\n" + "".join(f"{name} = true\n" for name in row.switches))
    add_handwritten(root, cell, "before")
    declined = ("tenant", "hash", *(() if row.suggested else _APPLIED))
    flags = [*["--suggested"] * row.suggested, *(f"--decline={each}" for each in declined)]
    generated = project.generate(root, "--all", "--fix-build", *flags)
    add_handwritten(root, cell, "after")
    if source.edit:
        source.edit(root)
        project.configure(root, '[options]\nauthor = "Every file changes"\n')
        project.generate(root, "--all")
    inspected = project.inspect(root)
    with closing(Database(parse_url(database.url, root))) as reader:
        schema = reader.read_schema()

    class_path = maven.build(root, row.jdk, release=java)
    validate = cell.flavor == JPA and row.engine != "sqlite"
    settings = ["spring.jpa.hibernate.ddl-auto=validate"] if validate else []
    with started(root, class_path, row.jdk, settings, ["-Xmx512m"] * row.suggested) as http:
        yield App(cell, root, database, schema, generated, inspected, http)
