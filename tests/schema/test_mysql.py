from dataclasses import replace

import pytest

from dbjavagenix_tui.schema.model import ForeignKey, Generation, Index, TableKind
from tests.databases import case_sql
from tests.schema.reading import assert_defaults_work_in_an_insert, columns, failure, open_database


@pytest.fixture(params=["mariadb", "mysql"])
def engine(request):
    return request.param


def test_types_keep_what_was_declared(read, engine):
    tables = read(engine, case_sql(engine) + "CREATE TABLE t (a DECIMAL(8,2), b DATETIME(3));")
    lit, _, hue = (column.type for column in tables["lamp"].columns[1:])
    assert (lit.name, lit.length, hue.name, hue.length) == ("tinyint", 1, "tinyint", None)
    assert all(column.type.unsigned for column in tables["meter"].columns)
    assert [c.type.name for c in tables["place"].columns] == ["int", "varchar", "point", "json"]
    assert [c.name for c in tables["user"].columns] == ["id", "login", "password_hash"]
    assert [(c.type.precision, c.type.scale) for c in tables["t"].columns] == [(8, 2), (3, None)]
    card = columns(tables["card"])
    assert card["id"].generation is Generation.IDENTITY
    assert (card["memo"].default, card["memo"].type.length, card["level"].default) == (
        None,
        40,
        "3",
    )
    assert (card["touched_at"].on_update, card["touched_at"].generated) == (True, False)


def test_enum_labels_are_read_as_they_are_stored(read, engine):
    sql = r"""CREATE TABLE t (e ENUM('it''s, big', '', 'a\\b', 'x\ny', '"),(', '大', 'unsigned'),
                              s SET('a', 'b''c'))"""
    enum, choice = (column.type for column in read(engine, sql)["t"].columns)
    assert enum.enum.labels == ("it's, big", "", "a\\b", "x\ny", '"),(', "大", "unsigned")
    assert not enum.unsigned
    assert (choice.name, choice.enum.labels) == ("set", ("a", "b'c"))


def test_defaults_can_stand_in_an_insert(make_database, engine):
    sql = r"""CREATE TABLE d (id INT PRIMARY KEY,
        a VARCHAR(20) DEFAULT 'it''s \\ 100%', b VARCHAR(9) DEFAULT '', c CHAR(4) DEFAULT 'NULL',
        d VARCHAR(20) DEFAULT 'CURRENT_TIMESTAMP', e VARCHAR(3) DEFAULT '007', f INT DEFAULT -1,
        g DECIMAL(5,2) DEFAULT 1.5, h BIT(3) DEFAULT b'101', i ENUM('2','1') DEFAULT '1',
        j DATE DEFAULT '2020-02-29', k VARBINARY(4) DEFAULT 'ab', l YEAR DEFAULT 2019,
        m VARCHAR(30) DEFAULT (concat('o''k\\', '大男é')), n INT DEFAULT (1 + 2),
        o JSON DEFAULT (json_array()), p SET('x','y') DEFAULT 'x,y', q VARCHAR(4) DEFAULT '男',
        r TEXT DEFAULT ('l1\nl2'), s DATE DEFAULT (curdate()), t VARBINARY(2) DEFAULT '',
        u BINARY(2) DEFAULT x'ff01', v VARCHAR(9) DEFAULT 'a\nb',
        w VARCHAR(3) DEFAULT '😀', x VARBINARY(2) DEFAULT x'0001')"""
    assert_defaults_work_in_an_insert(make_database(engine, sql), "`")


def test_computed_and_invisible_columns(read, engine):
    sql = """CREATE TABLE t (w INT, a INT AS (w * 2) STORED, b INT AS (w * 3) VIRTUAL,
             c INT DEFAULT 1 INVISIBLE, d DATETIME(3) DEFAULT CURRENT_TIMESTAMP(3))"""
    found = columns(read(engine, sql)["t"])
    assert list(found) == ["w", "a", "b", "c", "d"]
    assert [name for name, column in found.items() if column.generated] == ["a", "b"]
    assert found["d"].default.lower() == "current_timestamp(3)"


def test_a_user_who_may_only_select_sees_keys_and_comments(make_database, engine):
    database = make_database(
        engine,
        """CREATE TABLE p (b INT, a INT COMMENT '编号', PRIMARY KEY (a, b)) COMMENT 'VIEW';
        CREATE TABLE c (x INT, y INT, t VARCHAR(40), j JSON, UNIQUE KEY whole (y, x),
            UNIQUE KEY part (t(5)),
            CONSTRAINT up FOREIGN KEY (y, x) REFERENCES p (a, b) ON DELETE CASCADE);
        CREATE VIEW v AS SELECT a FROM p;""",
    )
    database.execute(
        f"""CREATE USER reader@'127.0.0.1' IDENTIFIED BY 'p@ss/wörd#密?';
        GRANT SELECT ON {database.name}.* TO reader@'127.0.0.1'"""
    )
    url = replace(database, user="reader", password="p@ss/wörd#密?").url
    child, parent, view = open_database(url).read_schema().tables
    assert (parent.primary_key, parent.comment) == (("a", "b"), "VIEW")
    assert columns(parent)["a"].comment == "编号"
    assert child.foreign_keys == (ForeignKey("up", ("y", "x"), "p", ("a", "b"), cascades=True),)
    assert child.indexes == (Index("part", ("t",), True, True), Index("whole", ("y", "x"), True))
    assert columns(child)["j"].type.name == "json"
    assert (view.kind, view.comment) == (TableKind.VIEW, "")


def test_a_broken_view_is_a_warning(make_database, engine):
    sql = "CREATE TABLE a (x INT); CREATE TABLE b (x INT); CREATE VIEW v AS SELECT x FROM b;"
    schema = open_database(make_database(engine, sql + "DROP TABLE b").url).read_schema()
    assert [table.id for table in schema.tables] == ["a"]
    assert [warning.split()[0] for warning in schema.warnings] == ["v"]


def test_other_databases_are_read_only_when_asked_for(make_database, engine):
    other = make_database(engine, "CREATE TABLE p (id INT PRIMARY KEY)")
    own = make_database(
        engine, f"CREATE TABLE c (p INT, FOREIGN KEY (p) REFERENCES {other.name}.p (id))"
    )
    [child] = open_database(own.url).read_schema().tables
    assert child.foreign_keys[0].target == f"{other.name}.p"
    both = open_database(own.url).read_schema([own.name, other.name])
    assert [table.id for table in both.tables] == ["c", f"{other.name}.p"]

    nameless = open_database(replace(own, name="").url)
    assert own.name in nameless.databases()
    assert nameless.databases()[0] in failure(nameless.read_schema).fix
    assert [table.id for table in nameless.read_schema([other.name]).tables] == ["p"]


def test_mariadb_versioned_tables_and_sequences(read):
    tables = read(
        "mariadb",
        """CREATE SEQUENCE numbers;
        CREATE TABLE plain (id INT PRIMARY KEY, u INT UNIQUE) WITH SYSTEM VERSIONING;
        CREATE TABLE spelled (id INT PRIMARY KEY, s TIMESTAMP(6) AS ROW START,
            e TIMESTAMP(6) AS ROW END, PERIOD FOR SYSTEM_TIME (s, e)) WITH SYSTEM VERSIONING;
        CREATE TABLE counted (id INT PRIMARY KEY DEFAULT nextval(numbers), u UUID)""",
    )
    assert {name: table.primary_key for name, table in tables.items()} == {
        "counted": ("id",),
        "plain": ("id",),
        "spelled": ("id",),
    }
    assert tables["plain"].indexes == (Index("u", ("u",), unique=True),)
    assert [column.generated for column in tables["spelled"].columns] == [False, True, True]
    assert "nextval" in tables["counted"].columns[0].default


def test_mysql_indexes_on_expressions_are_partial(read):
    table = read("mysql", "CREATE TABLE t (a INT, b CHAR(3), UNIQUE KEY i (a, (lower(b))))")["t"]
    assert table.indexes == (Index("i", ("a",), unique=True, partial=True),)
