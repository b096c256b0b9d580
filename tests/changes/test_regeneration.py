"""Years of schema changes and hand edits, through the command line, on every flavor."""

import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from dbjavagenix_tui.changes.storage.store import read_manifest
from dbjavagenix_tui.codegen.recipe.model import Flavor
from tests.bases import base_of
from tests.java import maven
from tests.shop import Shop, run

FORMATTER = "com.google.googlejavaformat:google-java-format:1.28.0:jar:all-deps"
CLASS_END = r"\}\s*\Z"

# Each hand edit is a file, a pattern that is found however the file is formatted, and a template.
METHOD = (
    "Book.java",
    CLASS_END,
    "\n    public boolean isClassic() {\n        return true;\n    }\n}\n",
)
ANNOTATION = ("Book.java", r"private \w+ title;", r'@SuppressWarnings("mine") \g<0>')
QUERY = (
    "BookDao.xml",
    "</mapper>",
    '    <select id="one" resultType="int">SELECT 1</select>\n\\g<0>',
)
FIELD = ("Book.java", r"public \w+ getId", r"transient BigDecimal rebate;\n\n    \g<0>")
FIELD_IMPORT = ("Book.java", r"package .*;\n", r"\g<0>import java.math.BigDecimal;\n")
IMPORT = ("BookRequest.java", r"import ", r"import jakarta.validation.constraints.NotBlank;\n\g<0>")
COMPONENT = ("BookRequest.java", r"\w+ title\b", r"@NotBlank \g<0>")
BODY = (
    "BookServiceImpl.java",
    r"return converter.toResponse\(find",
    r"Thread.yield();\n        \g<0>",
)
LAST_STATEMENT = ("BookConverter.java", r"\n +\}\n\n", r"\n        entity.isClassic();\g<0>")
COMMENT = ("BookConverter.java", r"entity.setTitle\(.*;", r"\g<0> // As typed.")
JAVADOC = ("BookService.java", r"What can be done with books\.", "The catalogue.")
ENDPOINT = ("BookController.java", "@DeleteMapping", r'@SuppressWarnings("mine")\n    \g<0>')
SQL = ("BookDao.xml", '<sql id="columns">', r"\g<0>\n        1 AS mine,")
FORMAT = "format"

# The hand edits that come before each change, then the table and the columns that change.
HISTORY = [
    ([METHOD, ANNOTATION, QUERY], "book", {"pages": "INTEGER"}),
    ([IMPORT, COMPONENT], "book", {"price": "DECIMAL(8,2)", "isbn": "VARCHAR(13) NOT NULL"}),
    ([FIELD, BODY], "book", {"title": "VARCHAR(200) NOT NULL"}),
    ([LAST_STATEMENT, COMMENT], "book", {"pages": None, "page_count": "INTEGER"}),
    ([SQL], "book", {"price": None}),
    ([JAVADOC, ENDPOINT], "shelf", {"id": "INTEGER", "name": "TEXT", "": "PRIMARY KEY (id)"}),
    ([FORMAT], "book", {"published": "DATE", "shelf_id": "INTEGER REFERENCES shelf"}),
    ([], "book", {"published": "DATETIME DEFAULT CURRENT_TIMESTAMP"}),
    ([], "book", {"": "PRIMARY KEY (isbn)"}),
    ([FORMAT], "book", {"title": "INTEGER"}),
    ([], "book", {"edition": "INTEGER NOT NULL", "": "PRIMARY KEY (isbn, edition)"}),
    ([], "book", {"shelf_id": None}),
    ([], "shelf", None),
    ([FORMAT], "book", {"": "PRIMARY KEY (id)", "published": None, "ref": "UUID"}),
]


class Library(Shop):
    """A project on a SQLite database, with the hand edits made to it so far."""

    def __init__(self, root, flavor):
        super().__init__(root)
        self.database = root.with_name("library.db")
        self.tables, self.edits = {}, []
        self.alter("book", {"id": "INTEGER", "title": "TEXT NOT NULL", "": "PRIMARY KEY (id)"})
        run(
            "new",
            root,
            "--package",
            "com.acme",
            "--url",
            self.database,
            "--flavor",
            flavor,
            "--no-security",
        )
        self.run("generate", "--all", "--fix-build")

    def alter(self, table, changes):
        """None drops a column, or the table. The nameless column is the key."""
        script = f"DROP TABLE IF EXISTS {table};"
        if changes:
            columns = {
                name: sql for name, sql in (self.tables.get(table, {}) | changes).items() if sql
            }
            self.tables[table] = columns
            parts = [f"{name} {sql}" for name, sql in columns.items() if name]
            script += f"CREATE TABLE {table} ({', '.join(parts)}, {columns['']});"
        with closing(sqlite3.connect(self.database)) as database:
            database.executescript(script)

    def edit(self, *edits):
        for edit in edits:
            self.edits.append(edit)
            for path in self.root.glob(f"src/**/{edit[0]}"):
                path.write_text(with_edits(path.read_text("utf-8"), [edit]), "utf-8")

    def assert_is_fresh_code_plus_edits(self):
        for path in read_manifest(self.root).files:
            edits = [edit for edit in self.edits if edit[0] == Path(path).name]
            assert essence(self.read(path)) == essence(with_edits(base_of(self.root, path), edits))


def with_edits(text, edits):
    for name, pattern, template in edits:
        text, count = re.subn(pattern, template, text, count=1)
        assert count, f"{pattern} is not in {name}"
    return text


def essence(text):
    """What a formatter leaves alone, found without the merge's own parser."""
    imports = re.compile(r"^import .*;$", re.MULTILINE)
    code = re.sub(r'(?m)^\s*(\*(?!/)|//)|//|<p>|"\s*\+\s*"', "", imports.sub("", text))
    return set(imports.findall(text)), re.findall(r"\w+|\S", code)


@pytest.fixture(scope="module")
def formatter(tmp_path_factory):
    folder = tmp_path_factory.mktemp("formatter")
    maven.mvn(folder, "dependency:copy", f"-Dartifact={FORMATTER}", "-DoutputDirectory=.")
    return [maven.jdk_home() / "bin/java", *maven.SHORT_LIVED_JVM, "-jar", *folder.glob("*.jar")]


def live_through_history(library, reformat):
    for edits, table, changes in HISTORY:
        if edits == [FORMAT]:
            reformat(list(library.root.glob("src/**/*.java")))
        else:
            library.edit(*edits)
        if FIELD in edits:
            library.edits.append(FIELD_IMPORT)  # There already, but it must outlive its column.
        library.alter(table, changes)
        assert library.statuses("generate", "--all", "--prune", "--fix-build")
        library.assert_is_fresh_code_plus_edits()
        assert not library.statuses("check")
    assert not list(library.root.glob("src/**/Shelf*"))


@pytest.mark.java
@pytest.mark.parametrize("flavor", Flavor)
def test_edits_outlive_many_schema_changes_and_a_formatter(tmp_path, flavor, formatter):
    library = Library(tmp_path / "library", flavor)
    live_through_history(
        library, lambda files: subprocess.run([*formatter, "-i", *files], check=True)
    )
    assert "\n  private" in next(library.root.glob("src/**/Book.java")).read_text("utf-8")
    maven.build(library.root)


def test_a_column_arrives_and_three_edits_stay(tmp_path):
    library = Library(tmp_path / "library", Flavor.MYBATIS)
    library.edit(METHOD, ANNOTATION, QUERY)
    library.alter("book", {"pages": "INTEGER"})
    statuses = library.statuses("generate")
    assert (statuses["Book.java"], statuses["BookDao.xml"]) == ("merge", "merge")
    library.assert_is_fresh_code_plus_edits()
    assert "private Long pages;" in library.read("src/main/java/com/acme/entity/Book.java")
    before = library.snapshot()
    library.run("generate")
    assert library.snapshot() == before


def test_processes_that_race_leave_one_whole_result(tmp_path):
    library = Library(tmp_path / "library", Flavor.MYBATIS)
    library.edit(METHOD)
    library.alter("book", {"pages": "INTEGER"})
    library.alter("shelf", {"id": "INTEGER", "": "PRIMARY KEY (id)"})
    command = [sys.executable, "-m", "dbjavagenix_tui", "generate", "--all"]
    runs = [subprocess.Popen(command, cwd=library.root, stderr=subprocess.PIPE) for _ in range(2)]
    assert not any(b"Traceback" in each.communicate()[1] for each in runs)
    assert sorted(each.returncode for each in runs) in ([0, 0], [0, 1])
    library.assert_is_fresh_code_plus_edits()
    assert not library.statuses("check")
