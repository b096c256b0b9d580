"""Dumps and exports as hosted services, desktop clients and other servers write them."""

from pathlib import Path

import pytest

from dbjavagenix_tui.schema.model import Generation
from tests.replay.comparing import differences, replay, replay_text
from tests.replay.test_against_servers import client
from tests.replay.test_commands import project_on
from tests.replay.test_files import TABLE, columns, write
from tests.schema.reading import failure
from tests.shop import JAVA

CASES = Path(__file__).parent.parent / "cases"


def case(name):
    return replay(name.partition(".")[2], CASES / f"{name}.sql")


def test_a_random_key_is_made_by_the_database_and_travels_as_a_string(tmp_path):
    assert case("auto-random.mysql").tables[0].columns[0].generation is Generation.IDENTITY
    app = project_on("mysql://me@127.0.0.1/shop", tmp_path)
    scan = "create table scan (n int key, p bigint, foreign key (p) references parcel (id))"
    app.write("a.sql", (CASES / "auto-random.mysql.sql").read_text() + scan)
    app.run("generate", "--all", "--sql", app.root / "a.sql")
    for name in ("Parcel", "Scan"):
        texts = (each.read_text() for each in (app.root / JAVA / "dto").glob(f"{name}*.java"))
        assert any("JsonFormat.Shape.STRING" in text for text in texts)


def test_an_export_of_one_table():
    key, moods = case("gui-export.postgresql").tables[0].columns
    assert (key.generation, key.sequence) == (Generation.IDENTITY, "public.diary_id_seq")
    assert moods.type.element.enum.labels == ("calm", "tense")


def test_a_key_to_a_hosted_table_gives_no_relation_and_one_warning(tmp_path):
    more = """create table note (owner uuid references auth.users, level auth.aal_level);
        create function welcome() returns trigger language plpgsql as 'begin return new; end';
        create trigger welcome after insert on auth.users for each row execute function welcome();
        alter table storage.objects enable row level security;
        create index on storage.objects (name);
        comment on column auth.users.id is 'theirs';
        alter table note drop constraint note_owner_fkey,
            add foreign key (owner) references auth.users
    """
    write(tmp_path, {"V1__a.sql": (CASES / "hosted-auth.postgresql.sql").read_text() + more})
    for schema in (case("hosted-auth.postgresql"), replay("postgresql", tmp_path)):
        profile = schema.tables[-1]
        assert (profile.id, profile.primary_key, profile.foreign_keys) == ("profile", ("id",), ())
        assert "".join(schema.warnings).count("auth.users") == 1


def test_an_export_may_refer_ahead_and_a_migration_may_not(tmp_path):
    sql = "CREATE TABLE a (b_id int REFERENCES b); CREATE TABLE b (id int PRIMARY KEY)"
    schema = replay_text("postgresql", tmp_path, sql)
    [key] = schema.tables[0].foreign_keys
    assert (key.target, key.target_columns, schema.warnings) == ("b", ("id",), ())
    write(tmp_path, {"V1__a.sql": sql})
    assert failure(replay, "postgresql", tmp_path).cause == "there is no table b."


def test_a_hypertable():
    schema = case("hypertable.postgresql")
    assert (columns(schema), schema.warnings) == (["taken_at", "sensor_id", "celsius"], ())


def test_functions_of_extensions_change_columns(tmp_path):
    sql = """SELECT AddGeometryColumn('t', 'place', 4326, 'POINT', 2);
        SELECT public.AddGeometryColumn('', 'public', 't', 'peak', 0, 'POINT', 3, true);
        SELECT AddGeometryColumn('public', 't', 'old', 4326, 'POLYGON', 2);
        SELECT DropGeometryColumn('t', 'old');
        SELECT * FROM create_hypertable('t', by_range('id', 1000), if_not_exists => true)"""
    [table] = replay_text("postgresql", tmp_path, TABLE + sql).tables
    assert [(each.name, each.type.raw, each.nullable) for each in table.columns] == [
        ("id", "integer", False),
        ("place", "public.geometry(Point,4326)", True),
        ("peak", "public.geometry(PointZ)", True),
    ]


def test_a_script_may_first_drop_what_is_not_there(engine_name, tmp_path):
    sql = f"DROP VIEW v; DROP TABLE t; {TABLE} DROP TABLE u; CREATE TABLE u (id INT);"
    assert [each.id for each in replay_text(engine_name, tmp_path, sql).tables] == ["t", "u"]
    write(tmp_path, {"V1__a.sql": sql})
    assert failure(replay, engine_name, tmp_path).title == "Cannot replay V1__a.sql:1"


def test_a_clean_pg_dump_gives_its_database(make_database, tmp_path):
    database = make_database(
        "postgresql",
        """CREATE SCHEMA s; CREATE TYPE s.mood AS ENUM ('a');
        CREATE TABLE s.a (id serial PRIMARY KEY, n int GENERATED ALWAYS AS IDENTITY, m s.mood);
        CREATE TABLE b (a_id int REFERENCES s.a); CREATE INDEX ON b (a_id);""",
    )
    write(tmp_path, {"dump.sql": client(database, True, "--clean")})
    assert differences(replay("postgresql", tmp_path), database) == []


@pytest.mark.parametrize(
    ("key", "options"),
    [
        ("NONCLUSTERED", "SHARD_ROW_ID_BITS=4 PRE_SPLIT_REGIONS=2 PLACEMENT POLICY=`eu`"),
        ("CLUSTERED", "AUTO_ID_CACHE=1 TTL = `at` + INTERVAL 3 MONTH TTL_ENABLE = 'ON'"),
        ("BLOCK_SIZE 16384 LOCAL", "REPLICA_NUM = 3 USE_BLOOM_FILTER = FALSE PCTFREE = 0"),
        ("", "shardkey=id BROADCAST"),
    ],
)
def test_options_of_other_servers_change_nothing(key, options, tmp_path):
    sql = "CREATE TABLE t (id INT, at DATE, PRIMARY KEY (id) {}) {} COMMENT 'kept'"
    plain = replay_text("mysql", tmp_path, sql.format("", ""))
    assert replay_text("mysql", tmp_path, sql.format(key, options)) == plain
