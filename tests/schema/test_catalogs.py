"""What holds for every engine's reader."""

from unittest.mock import Mock

import pytest

from dbjavagenix_tui.schema import database as database_module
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


def test_more_tables_take_no_more_statements(make_database, engine_name, monkeypatch):
    def statements():
        cursors = []

        def watched(connection):
            def cursor():
                cursors.append(Mock(wraps=connection.cursor()))
                return cursors[-1]

            return Catalog(Mock(spec=["cursor"], cursor=cursor))

        monkeypatch.setattr(database_module, "Catalog", watched)
        schema = open_database(database.url).read_schema()
        sent = sum(each.execute.call_count for each in cursors)
        assert schema.queries == sent
        return len(schema.tables), sent

    database = make_database(engine_name, "CREATE TABLE t (id int PRIMARY KEY)")
    _, for_one = statements()
    columns = "(id int PRIMARY KEY, u int UNIQUE, FOREIGN KEY (u) REFERENCES t (id))"
    database.execute("".join(f"CREATE TABLE t{n} {columns};" for n in range(30)))
    assert statements() == (31, for_one)
    assert for_one <= 11


def test_an_empty_database_and_an_unknown_schema_are_errors(make_database, engine_name):
    database = open_database(make_database(engine_name).url)
    assert failure(database.read_schema).title == "The database is empty"
    empty = database.read_schema(allow_empty=True)
    assert (empty.tables, empty.server) == ((), database.server())
    assert empty.server.split()[0].lower() == engine_name
    unknown = failure(database.read_schema, ["nowhere"])
    assert "nowhere does not exist" in unknown.cause
    assert database.schemas()[0] in unknown.fix
