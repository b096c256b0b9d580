"""What triggers, rules and row security do to writes."""

from dataclasses import replace

import pytest

from tests.schema.reading import open_database

COLUMNS = 'id int, a int, b int, "Big ""C" int, note text'
BIG = 'Big "C'


def assigned(table):
    """The columns set on insert, and those set on update."""
    return (
        {column.name for column in table.columns if column.set_on_insert},
        {column.name for column in table.columns if column.set_on_update},
    )


def function(body, name="f"):
    return f"CREATE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql AS $body${body}$body$;"


def trigger(table, when="BEFORE INSERT", call="f()", each="ROW", name="g"):
    return f"CREATE TRIGGER {name} {when} ON {table} FOR EACH {each} EXECUTE FUNCTION {call};"


@pytest.fixture(scope="module")
def postgresql(make_database):
    return make_database("postgresql")


def with_function(database, body):
    database.execute(
        f"DROP TABLE IF EXISTS t; DROP FUNCTION IF EXISTS f; CREATE TABLE t ({COLUMNS});"
        + function(f"DECLARE x bool; n int; BEGIN {body} END")
        + trigger("t", "BEFORE INSERT OR UPDATE")
    )
    [table] = open_database(database.url).read_schema().tables
    return table


def changed(database):
    """The number columns that are not NULL, by name."""
    [row] = database.query("SELECT * FROM t")
    return {name for name, value in zip(("a", "b", BIG), row[1:4], strict=True) if value}


@pytest.mark.parametrize(
    ("body", "on_insert", "on_update"),
    [
        ('NEW.a := 1; new . B = 2; "new"."Big ""C":=3;', {"a", "b", BIG}, {"a", "b", BIG}),
        ("IF NEW.b = 1 THEN NULL; ELSE NEW.a = 1; END IF;", {"a"}, {"a"}),
        ("<<l>> FOR i IN 1..2 LOOP NEW.a = i; END LOOP l; NEW.b = 1;", {"a", "b"}, {"a", "b"}),
        ("SELECT 1, 2, 3 INTO STRICT NEW.a, n, NEW.b;", {"a", "b"}, {"a", "b"}),
        ("SELECT 1 INTO NEW.a FROM pg_am ORDER BY oid, NEW.b;", {"a"}, {"a"}),
        ("EXECUTE 'SELECT 1' INTO NEW.a USING 1, NEW.b;", {"a"}, {"a"}),
        ("x := CASE WHEN x THEN NEW.a = 1 ELSE NEW.b = 1 END;", set(), set()),
        ("-- ; NEW.a := 1;\n /* /* */ ; NEW.a := 1; */ NEW.b := 1;", {"b"}, {"b"}),
        (r"PERFORM '; NEW.a := 1', E'\'; NEW.a := 1', $q$; NEW.a := 1$q$;", set(), set()),
        (r"PERFORM '\', '--'; NEW.b := 1;", {"b"}, {"b"}),
        ("IF (TG_OP = 'INSERT') THEN NEW.a := 1; ELSE NEW.b := 1; END IF;", {"a"}, {"b"}),
        ("IF TG_OP <> 'INSERT' AND NEW.id > 0 THEN NEW.a := 1; END IF;", set(), {"a"}),
        ("IF TG_OP = 'DELETE' OR NEW.id > 0 THEN NEW.a := 1; END IF;", {"a"}, {"a"}),
        ("CASE TG_OP WHEN 'UPDATE' THEN NEW.a = 1; ELSE NEW.b = 1; END CASE;", {"b"}, {"a"}),
        ("IF TG_OP IN ('INSERT') THEN RETURN NEW; END IF; NEW.a := 1;", set(), {"a"}),
        ("BEGIN n := 1 / 0; EXCEPTION WHEN OTHERS THEN NEW.a = 1; END;", {"a"}, {"a"}),
    ],
)
def test_postgresql_assignments_are_those_that_the_server_makes(
    postgresql, body, on_insert, on_update
):
    table = with_function(postgresql, f"{body} RETURN NEW;")
    assert (assigned(table), table.diverts_inserts) == ((on_insert, on_update), False)
    postgresql.execute("INSERT INTO t (id) VALUES (1)")
    assert changed(postgresql) == on_insert
    postgresql.execute("UPDATE t SET a = NULL, b = NULL")
    assert changed(postgresql) == on_update


@pytest.mark.parametrize(
    ("body", "diverts"),
    [
        ("return Null;", True),
        ("RETURN OLD;", True),
        ("IF NEW.id = 1 THEN RETURN (NULL); END IF; RETURN NEW;", True),
        ("IF NEW.id = 2 THEN RETURN NEW; END IF; RETURN NULL;", True),
        ("RETURN CASE WHEN NEW.id = 1 THEN NULL ELSE NEW END;", True),
        ("n := 1 / 0; RETURN NEW; EXCEPTION WHEN OTHERS THEN RETURN NULL;", True),
        ("PERFORM 'RETURN NULL;'; /* RETURN NULL; */ RETURN coalesce(NEW, OLD);", False),
        ("IF TG_OP = 'DELETE' THEN RETURN OLD; END IF; RETURN NEW;", False),
        ("IF TG_OP = 'INSERT' THEN RETURN NEW; END IF; RETURN NULL;", False),
    ],
)
def test_postgresql_inserts_are_diverted_where_no_row_comes_back(postgresql, body, diverts):
    assert with_function(postgresql, body).diverts_inserts is diverts
    assert (postgresql.query("INSERT INTO t (id) VALUES (1) RETURNING id") == []) is diverts


def test_only_enabled_before_row_triggers_count(read):
    names = ("later", "whole", "off", "replica", "always")
    tables = read(
        "postgresql",
        "".join(f"CREATE TABLE {name} (a int);" for name in names)
        + function("BEGIN NEW.a := 1; RETURN NULL; END")
        + trigger("later", "AFTER INSERT OR UPDATE")
        + trigger("whole", each="STATEMENT")
        + "".join(map(trigger, names[2:]))
        + """ALTER TABLE off DISABLE TRIGGER g; ALTER TABLE replica ENABLE REPLICA TRIGGER g;
             ALTER TABLE always ENABLE ALWAYS TRIGGER g""",
    )
    assert [name for name in names if tables[name].diverts_inserts] == ["always"]
    assert [name for name in names if any(assigned(tables[name]))] == ["always"]


def test_partitions_c_functions_rules_and_row_security(read):
    tables = read(
        "postgresql",
        """CREATE EXTENSION moddatetime;
           CREATE TABLE split (id int, a int, "At" timestamp) PARTITION BY LIST (id);
           CREATE TABLE one PARTITION OF split FOR VALUES IN (1);
           CREATE TABLE film (title text, words tsvector);
           CREATE TABLE ruled (id int); CREATE TABLE logged (id int); CREATE TABLE diary (id int);
           CREATE RULE r AS ON INSERT TO ruled WHERE NEW.id > 1 DO INSTEAD NOTHING;
           CREATE RULE r AS ON INSERT TO logged DO ALSO NOTIFY logged;
           CREATE RULE u AS ON UPDATE TO logged DO INSTEAD NOTHING;
           ALTER TABLE diary ENABLE ROW LEVEL SECURITY;"""
        + function("BEGIN NEW.a := 1; RETURN NEW; END")
        + trigger("split")
        + trigger("one", "BEFORE UPDATE", 'moddatetime("At")', name="h")
        + trigger("film", call="tsvector_update_trigger(words, 'pg_catalog.english', title)"),
    )
    assert assigned(tables["split"]) == ({"a"}, {"At"})
    assert assigned(tables["film"]) == ({"words"}, set())
    assert [name for name, table in tables.items() if table.diverts_inserts] == ["ruled"]
    assert [name for name, table in tables.items() if table.row_security] == ["diary"]


@pytest.mark.parametrize("hidden", ["pg_proc", "pg_trigger", "pg_language", "pg_rewrite"])
def test_a_postgresql_account_that_may_not_see_triggers_reads_the_rest(make_database, hidden):
    database = make_database("postgresql")
    with_function(database, "NEW.a := 1; RETURN NEW;")
    user = f"without_{hidden}"
    database.execute(f"CREATE ROLE {user} LOGIN PASSWORD '{database.password}'")
    limited = open_database(replace(database, user=user).url)
    assert assigned(limited.read_schema().tables[0]) == ({"a"}, {"a"})
    database.execute(f"REVOKE SELECT ON {hidden} FROM PUBLIC")
    schema = limited.read_schema()
    assert assigned(schema.tables[0]) == (set(), set())
    assert "Triggers and rules" in schema.warnings[0]


@pytest.fixture(scope="module", params=["mariadb", "mysql"])
def mysql(request, make_database):
    return make_database(request.param)


@pytest.mark.parametrize(
    ("mode", "body", "columns"),
    [
        ("", 'SET new.A = 1, @x = greatest(1, NEW.b = 1), `NEW`.`big "c` := 2;', {"a", BIG}),
        ("", "IF NEW.a = 1 THEN SET @x = NEW.a = 1; ELSE SET NEW.b = 1; END IF;", {"b"}),
        ("", "# SET NEW.a = 1;\n-- SET NEW.a = 1;\n/* SET NEW.a = 1; */ SET NEW.b = 1--1;", {"b"}),
        ("", """SET @x = 'SET NEW.a = 1', @y = "; SET NEW.a = 1";""", set()),
        ("", "SET NEW.note = 'it''s'; SET NEW.b = 1; SET @x = 'SET NEW.a = 1';", {"note", "b"}),
        ("", r"SET @x = 'it\'s', NEW.b = 1, @y = 'SET NEW.a = 1';", {"b"}),
        ("", r"SET @x = '\\', NEW.b = 1, @y = 'SET NEW.a = 1';", {"b"}),
        ("", "SET @x = '''', NEW.b = 1, @y = 'SET NEW.a = 1';", {"b"}),
        ("", "SET @x = CAST(1 AS CHAR CHARACTER SET utf8mb4), NEW.b = 1;", {"b"}),
        ("", "SET @x = 'a ''b'' c', @y = 'dogs'' food.', NEW.b = 1, @z = '', @w = N'x';", {"b"}),
        ("", "/*!50000 SET NEW.a = 1 */;", {"a"}),
        ("NO_BACKSLASH_ESCAPES", r"SET @x = '\', NEW.b = 1, @y = 'SET NEW.a = 1';", {"b"}),
        ("ANSI_QUOTES", 'SET NEW."Big ""C" = 1;', {BIG}),
    ],
)
def test_mysql_assignments_are_those_that_the_server_makes(mysql, mode, body, columns):
    mysql.execute(
        f"""DROP TABLE IF EXISTS t; SET sql_mode = 'ANSI_QUOTES'; CREATE TABLE t ({COLUMNS});
        SET sql_mode = '{mode}';
        CREATE TRIGGER g BEFORE INSERT ON t FOR EACH ROW BEGIN {body} END;
        CREATE TRIGGER h BEFORE UPDATE ON t FOR EACH ROW SET NEW.id = 2;
        INSERT INTO t (id) VALUES (1)"""
    )
    [table] = open_database(mysql.url).read_schema().tables
    assert assigned(table) == (columns, {"id"})
    assert changed(mysql) == columns - {"note"}


def test_mariadbs_oracle_mode_assigns_without_set(read):
    sql = """CREATE TABLE t (a int, b int); SET sql_mode = 'ORACLE';
    CREATE TRIGGER g BEFORE UPDATE ON t FOR EACH ROW BEGIN :NEW.a := :NEW.b; END"""
    assert assigned(read("mariadb", sql)["t"]) == (set(), {"a"})


@pytest.mark.parametrize("privileges", ["SELECT", "SELECT, INSERT"])
def test_a_mysql_account_that_may_not_see_triggers_reads_the_rest(mysql, privileges):
    user = f"no_triggers_{len(privileges)}"
    mysql.execute(
        f"""DROP TABLE IF EXISTS t; CREATE TABLE t (a int);
        CREATE TRIGGER g BEFORE INSERT ON t FOR EACH ROW SET NEW.a = 1;
        CREATE USER {user}@'127.0.0.1' IDENTIFIED BY '{mysql.password}';
        GRANT {privileges} ON {mysql.name}.* TO {user}@'127.0.0.1'"""
    )
    [table] = open_database(replace(mysql, user=user).url).read_schema().tables
    assert assigned(table) == (set(), set())


@pytest.mark.parametrize(
    ("body", "columns"),
    [
        ('UPDATE "T" SET A = 1, [big "c] = max(1, b = 1, 2) IS NULL OR 1;', {"a", BIG}),
        ("SELECT 1; UPDATE OR IGNORE t SET (a, `b`) = (1, 2) WHERE note IS NULL;", {"a", "b"}),
        ("UPDATE other SET a = 1; UPDATE t SET b = 1 WHERE a = 1 OR true;", {"b"}),
        ("/* UPDATE t SET a = 1; */ SELECT 'UPDATE t SET a = 1'; -- UPDATE t SET a = 1\n", set()),
    ],
)
def test_sqlite_assignments_are_those_that_it_makes(make_database, body, columns):
    database = make_database(
        "sqlite",
        f"""CREATE TABLE t ({COLUMNS}); CREATE TABLE other (a int);
        CREATE TRIGGER IF NOT EXISTS main.g AFTER INSERT ON T BEGIN {body} END;
        CREATE TRIGGER h AFTER UPDATE OF note ON t BEGIN UPDATE t SET id = 2; END;
        CREATE TRIGGER i AFTER DELETE ON t BEGIN UPDATE t SET note = ''; END;
        CREATE TRIGGER after UPDATE OF note ON t BEGIN UPDATE t SET note = ''; END;
        INSERT INTO t (id) VALUES (1)""",
    )
    _, table = open_database(database.url).read_schema().tables
    assert (assigned(table), changed(database)) == ((columns, {"id"}), columns)


@pytest.mark.parametrize(
    ("when", "value", "diverts"),
    [
        ("BEFORE INSERT", "Raise ( Ignore )", True),
        ("INSERT", "RAISE(IGNORE)", True),
        ("AFTER INSERT", "RAISE(IGNORE)", False),
        ("BEFORE UPDATE", "RAISE(IGNORE)", False),
        ("BEFORE INSERT", "'RAISE(IGNORE)'", False),
    ],
)
def test_sqlite_inserts_are_diverted_where_no_row_comes_back(make_database, when, value, diverts):
    database = make_database(
        "sqlite", f"CREATE TABLE t (id int); CREATE TRIGGER g {when} ON t BEGIN SELECT {value}; END"
    )
    assert open_database(database.url).read_schema().tables[0].diverts_inserts is diverts
    assert (database.query("INSERT INTO t VALUES (1) RETURNING id") == []) is diverts
