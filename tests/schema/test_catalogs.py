"""What holds for every engine's reader."""

import subprocess
import sys
from contextlib import closing
from importlib import import_module

import pytest
from sqlalchemy import Engine, event

from dbjavagenix_tui.schema.catalog import Catalog
from dbjavagenix_tui.schema.model import TableKind
from tests.databases import public_sql
from tests.schema.reading import failure, open_database


@pytest.mark.parametrize(
    ("name", "engine", "tables", "views", "keyless", "composite"),
    [
        ("sakila", "mariadb", 16, 7, 0, 2),
        ("sakila", "mysql", 16, 7, 0, 2),
        ("sakila", "sqlite", 16, 5, 0, 2),
        ("pagila", "postgresql", 15, 8, 0, 3),
        ("chinook", "mariadb", 11, 0, 0, 1),
        ("chinook", "mysql", 11, 0, 0, 1),
        ("chinook", "postgresql", 11, 0, 0, 1),
        ("chinook", "sqlite", 11, 0, 0, 1),
        ("ruoyi", "mariadb", 20, 0, 0, 5),
        ("ruoyi", "mysql", 20, 0, 0, 5),
        ("petclinic", "postgresql", 7, 0, 1, 0),
    ],
)
def test_public_schemas_are_read_whole(
    make_database, name, engine, tables, views, keyless, composite
):
    script = public_sql(name, engine)
    schema = open_database(make_database(engine, script).url).read_schema()
    keys = [len(table.primary_key) for table in schema.tables if table.kind is TableKind.TABLE]
    assert (len(keys), len(schema.tables) - len(keys)) == (tables, views)
    assert (keys.count(0), sum(size > 1 for size in keys)) == (keyless, composite)
    assert schema.warnings == ()
    names = {table.id: {column.name for column in table.columns} for table in schema.tables}
    for table in schema.tables:
        assert all(names[key.target].issuperset(key.target_columns) for key in table.foreign_keys)


@pytest.fixture
def sent():
    """The statements that go through any SQLAlchemy Engine."""
    statements = []

    def note(connection, cursor, statement, *_):
        statements.append(statement)

    event.listen(Engine, "before_cursor_execute", note)
    yield statements
    event.remove(Engine, "before_cursor_execute", note)


def test_more_tables_take_no_more_statements(make_database, engine_name, sent):
    def statements():
        sent.clear()
        schema = open_database(database.url).read_schema()
        assert schema.queries == len(sent)
        return len(schema.tables), len(sent)

    database = make_database(engine_name, "CREATE TABLE t (id int PRIMARY KEY)")
    _, for_one = statements()
    columns = "(id int PRIMARY KEY, u int UNIQUE, FOREIGN KEY (u) REFERENCES t (id))"
    database.execute("".join(f"CREATE TABLE t{n} {columns};" for n in range(30)))
    assert statements() == (31, for_one)
    assert for_one <= 11


def test_a_catalog_also_takes_the_drivers_own_connection(make_database, engine_name):
    database = open_database(make_database(engine_name, "CREATE TABLE t (id int)").url)
    driver = import_module(f"dbjavagenix_tui.schema.{database.address.engine}.connection").DRIVER
    with closing(driver.connect(database.address)) as connection:
        assert driver.read(Catalog(connection), ()) == database.read_schema()


def test_sqlalchemy_is_loaded_on_connecting_and_without_its_orm(make_database, engine_name):
    code = """if True:
        import pathlib, sys
        from dbjavagenix_tui.schema import address, database
        opened = database.Database(address.parse_url(sys.argv[1], pathlib.Path()))
        print("sqlalchemy" in sys.modules)
        opened.read_schema(allow_empty=True)
        print("sqlalchemy" in sys.modules, "sqlalchemy.orm" in sys.modules)"""
    command = [sys.executable, "-c", code, make_database(engine_name).url]
    assert subprocess.check_output(command, text=True).split() == ["False", "True", "False"]


def test_an_empty_database_and_an_unknown_schema_are_errors(make_database, engine_name):
    database = open_database(make_database(engine_name).url)
    assert failure(database.read_schema).title == "The database is empty"
    empty = database.read_schema(allow_empty=True)
    assert (empty.tables, empty.server) == ((), database.server())
    assert empty.server.split()[0].lower() == engine_name
    unknown = failure(database.read_schema, ["nowhere"])
    assert "nowhere does not exist" in unknown.cause
    assert database.schemas()[0] in unknown.fix
