import os
from pathlib import Path

import pytest

from dbjavagenix_tui.schema.model import Generation, Index
from tests.databases import case_sql
from tests.schema.reading import assert_defaults_work_in_an_insert, failure, open_database


def test_declared_types_count_and_a_broken_view_is_a_warning(make_database):
    schema = open_database(make_database("sqlite", case_sql("sqlite")).url).read_schema()
    tables = {table.id: table for table in schema.tables}
    types = [column.type for column in tables["visit"].columns]
    assert [t.name for t in types] == [
        "integer",
        "uuid",
        "date",
        "datetime",
        "boolean",
        "decimal",
        "",
    ]
    assert (types[5].raw, types[5].precision, types[5].scale) == ("DECIMAL(8,2)", 8, 2)
    assert tables["odd[/b]name"].columns[1].name == 'say "hi"'
    assert schema.warnings == (
        "broken is left out: the view is broken (no such table: main.gone).",
    )


@pytest.mark.parametrize(
    ("definition", "alias"),
    [
        ("(id INTEGER PRIMARY KEY, x)", True),
        ("(id integer primary key autoincrement, x)", True),
        ("(id INTEGER, x, PRIMARY KEY (id DESC))", True),
        ("(id INTEGER PRIMARY KEY DESC, x)", False),
        ("(id INT PRIMARY KEY, x)", False),
        ("(id INTEGER(10) PRIMARY KEY, x)", False),
        ("(id INTEGER PRIMARY KEY, x) WITHOUT ROWID", False),
        ("(id INTEGER, x INTEGER, PRIMARY KEY (id, x))", False),
    ],
)
def test_only_a_rowid_alias_is_generated(read, definition, alias):
    [table] = read("sqlite", f"CREATE TABLE t {definition}").values()
    assert table.columns[0].generated is alias


def test_foreign_keys_name_their_targets_as_declared(read):
    child = read(
        "sqlite",
        """CREATE TABLE Parent (B INT, A INT, Code TEXT UNIQUE, PRIMARY KEY (A, B));
        CREATE TABLE child (x, y, z REFERENCES PARENT (code), w REFERENCES missing,
            FOREIGN KEY (Y, X) REFERENCES parent)""",
    )["child"]
    assert [(key.columns, key.target, key.target_columns) for key in child.foreign_keys] == [
        (("y", "x"), "Parent", ("A", "B")),
        (("z",), "Parent", ("Code",)),
    ]


def test_computed_columns_and_indexes(read):
    table = read(
        "sqlite",
        """CREATE TABLE t (w NVARCHAR(40), a GENERATED ALWAYS AS (w * 2),
            b INT GENERATED ALWAYS AS (w * 3) STORED);
        CREATE UNIQUE INDEX i1 ON t (b, w); CREATE UNIQUE INDEX i2 ON t (w) WHERE a > 0;
        CREATE INDEX i3 ON t (abs(w))""",
    )["t"]
    assert [column.generation for column in table.columns[1:]] == [Generation.COMPUTED] * 2
    assert [(c.type.name, c.type.length) for c in table.columns] == [
        ("nvarchar", 40),
        ("", None),
        ("int", None),
    ]
    assert table.indexes == (
        Index("i1", ("b", "w"), unique=True),
        Index("i2", ("w",), unique=True, partial=True),
        Index("i3", (), partial=True),
    )


@pytest.mark.parametrize(
    ("declared", "sizes"),
    [
        ("varchar(2147483647)", (2147483647, None, None)),
        ("varchar(2147483648)", (None, None, None)),
        ("varchar(99999999999999999999999)", (None, None, None)),
        pytest.param(f"varchar({'9' * 5000})", (None, None, None), id="5000 digits"),
        ("decimal(10, -2)", (None, 10, -2)),
        ("decimal(99999999999999999999999, 2)", (None, None, None)),
        ("decimal(10, 99999999999999999999999)", (None, None, None)),
        ("decimal(10, -99999999999999999999999)", (None, None, None)),
    ],
)
def test_a_size_that_no_java_int_holds_is_not_declared(read, declared, sizes):
    found = read("sqlite", f"CREATE TABLE t (x {declared})")["t"].columns[0].type
    assert (found.length, found.precision, found.scale) == sizes


def test_defaults_can_stand_in_an_insert(make_database):
    sql = """CREATE TABLE d (id, a DEFAULT 'it''s', b DEFAULT "a", c DEFAULT word, d DEFAULT -1.5,
        e DEFAULT (1 + 2), f DEFAULT TRUE, g DEFAULT x'00ff', h DEFAULT CURRENT_DATE,
        i DEFAULT (lower('A')), j DEFAULT [it's], k DEFAULT '')"""
    assert_defaults_work_in_an_insert(make_database("sqlite", sql))


def test_virtual_and_shadow_tables_are_hidden_even_without_their_module(make_database):
    database = make_database(
        "sqlite",
        """CREATE VIRTUAL TABLE words USING fts5 (body); CREATE TABLE words_own (x);
        INSERT INTO words VALUES ('hello'); PRAGMA writable_schema = ON;
        INSERT INTO sqlite_master VALUES
            ('table', 'vec', 'vec', 0, 'CREATE VIRTUAL TABLE vec USING vec0 (e float[3])')""",
    )
    opened = open_database(database.url)
    schema = opened.read_schema()
    assert [table.id for table in schema.tables] == ["words_own"]
    assert [warning.split()[0] for warning in schema.warnings] == ["vec", "words"]
    assert opened.query("SELECT body FROM words WHERE words MATCH 'hello'").rows == (("hello",),)


def test_any_file_name_is_read_and_left_as_it_was(make_database, tmp_path):
    content = Path(make_database("sqlite", "CREATE TABLE t (x)").name).read_bytes()
    file = tmp_path / ("my 100%25 #1 数据.db" if os.name == "nt" else "my 100%25 #1 数据?.db")
    file.write_bytes(content)
    assert open_database(open_database(file).address.url).read_schema().database == file.name
    assert (list(tmp_path.iterdir()), file.read_bytes()) == ([file], content)


def test_files_that_are_no_database(make_database, tmp_path):
    def cause(name):
        return failure(open_database(tmp_path / name).read_schema).cause

    assert "does not exist" in cause("missing.db")
    assert not list(tmp_path.iterdir())
    assert "is a folder" in cause("")
    (tmp_path / "dump.sql").write_text("CREATE TABLE t (x);\n" * 50)
    assert "not a SQLite database" in cause("dump.sql")
    whole = Path(make_database("sqlite", case_sql("sqlite")).name).read_bytes()
    (tmp_path / "cut.db").write_bytes(whole[:5000])
    assert "is damaged" in cause("cut.db")


def test_more_than_20000_tables_are_refused(make_database):
    database = make_database(
        "sqlite",
        """PRAGMA writable_schema = ON;
        WITH RECURSIVE n (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 20000)
        INSERT INTO sqlite_master
        SELECT 'view', 'v' || i, 'v' || i, 0, 'CREATE VIEW v' || i || ' AS SELECT 1' FROM n""",
    )
    assert "more than 20,000" in failure(open_database(database.url).read_schema).cause
