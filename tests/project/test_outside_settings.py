"""Settings from outside the usual files: variables, further locations, folders of secrets."""

import json

import pytest

import dbjavagenix_tui
from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.workflow.explain.spring_config import read_config
from tests.project.samples import RESOURCES, lay_out, project_with

MAIN = f"{RESOURCES}/application.properties"
ADDITIONAL = "SPRING_CONFIG_ADDITIONAL_LOCATION"


def url(name):
    return f"spring.datasource.url=jdbc:mysql://db/{name}\n"


def started_on(root, files):
    [active] = [each for each in project_with(root, files).datasources if each.active]
    return active.url.rpartition("/")[2]


def test_inline_json_wins_over_variables_and_files(tmp_path, monkeypatch):
    source = {"url": "jdbc:mysql://db/json", "password": 12.50, "username": None}
    text = json.dumps({"spring": {"datasource": source}}).replace("12.5", "12.50")
    monkeypatch.setenv("SPRING_APPLICATION_JSON", text)
    monkeypatch.setenv("SPRING_DATASOURCE_URL", "jdbc:mysql://db/variable")
    project = project_with(tmp_path, {MAIN: url("file") + "spring.datasource.username=me"})
    [found] = project.datasources
    assert (found.url, found.username, found.password) == (source["url"], "me", "12.50")
    assert found.source == "SPRING_APPLICATION_JSON"
    assert "json" not in str(read_config(project).effective)


def test_inline_json_chooses_profiles_and_names_datasources(tmp_path, monkeypatch):
    settings = {"spring.profiles.active": ["qa"], "spring.datasource.logs.url": "jdbc:mysql://l/l"}
    monkeypatch.setenv("SPRING_APPLICATION_JSON", json.dumps(settings))
    files = {MAIN: url("main"), f"{RESOURCES}/application-qa.properties": url("qa")}
    assert started_on(tmp_path, files) == "qa"
    assert project_with(tmp_path, files).datasources[1].name == "logs"


@pytest.mark.parametrize(
    "text", ['{"password": hunter2}', '["hunter2"]', "[" * 50_000], ids=["broken", "list", "deep"]
)
def test_bad_inline_json_is_named_and_not_shown(tmp_path, monkeypatch, text):
    monkeypatch.setenv("SPRING_APPLICATION_JSON", text)
    with pytest.raises(UserError, match="Cannot read SPRING_APPLICATION_JSON") as caught:
        project_with(tmp_path, {})
    assert "hunter2" not in str(caught.value)


LOCATED = {
    MAIN: url("main") + "spring.profiles.active=dev",
    f"{RESOURCES}/application-dev.properties": url("main-dev"),
    f"{RESOURCES}/extra/application.properties": url("classpath"),
    f"{RESOURCES}/shop.properties": url("named"),
    "a [1]/application.properties": url("a"),
    "a [1]/application-dev.properties": url("a-dev"),
    "b/application.properties": url("b"),
    "b/one.yml": "spring.datasource.url: jdbc:mysql://db/one",
    "many/x/application.properties": url("x"),
    "many/y/application.properties": url("y"),
    "tree/spring/datasource/url": "jdbc:mysql://db/tree\n",
}


@pytest.mark.parametrize(
    ("variable", "value", "expected"),
    [
        (ADDITIONAL, "file:./b/", "b"),
        ("SPRING_CONFIG_ADDITIONALLOCATION", "b/one.yml", "one"),
        (ADDITIONAL, "file://ROOT/a [1]/", "a-dev"),
        (ADDITIONAL, "classpath:/extra/", "classpath"),
        (ADDITIONAL, "a [1]/, b/", "b"),
        (ADDITIONAL, "a [1]/;b/", "a-dev"),
        (ADDITIONAL, "file:many/*/", "y"),
        (ADDITIONAL, "optional:file:gone/", "main-dev"),
        (ADDITIONAL, "configtree:ROOT/tree/", "tree"),
        ("SPRING_CONFIG_IMPORT", "b/one.yml", "one"),
        ("SPRING_CONFIG_LOCATION", "a [1]/", "a"),
        ("SPRING_CONFIG_NAME", "shop", "named"),
        ("SPRING_APPLICATION_JSON", '{"spring.config.additional-location": "b/"}', "b"),
    ],
)
def test_the_environment_names_further_files(tmp_path, monkeypatch, variable, value, expected):
    monkeypatch.setenv(variable, value.replace("ROOT", str(tmp_path)))
    assert started_on(tmp_path, LOCATED) == expected


def test_a_file_cannot_name_an_additional_location(tmp_path):
    files = LOCATED | {MAIN: url("main") + "spring.config.additional-location=b/"}
    assert started_on(tmp_path, files) == "main"


def test_a_location_that_is_missing_does_not_fall_back_on_the_usual_database(tmp_path, monkeypatch):
    monkeypatch.setenv(ADDITIONAL, "file:gone/")
    with pytest.raises(UserError, match=r"file:gone/: .*additional-location"):
        project_with(tmp_path, LOCATED)


def test_a_config_tree_gives_keys_and_placeholders_and_is_never_shown(tmp_path):
    secrets = {
        "db/..data/spring.datasource.username": b"hunter1\r\n",
        "db/dbpw": b" hunter2\n",
        "tls/store.p12": b"\xff\xfe",
    }
    tree = lay_out(tmp_path / "run", secrets)
    (tree / "db/spring.datasource.username").symlink_to("..data/spring.datasource.username")
    imports = f"spring.config.import=configtree:{tree}/*/,optional:configtree:/no/such/\n"
    text = url("shop") + imports + "spring.datasource.password=${dbpw}\ncopy=${dbpw}"
    project = project_with(tmp_path / "shop", {MAIN: text})
    [found] = project.datasources
    assert (found.username, found.password) == ("hunter1", " hunter2")
    assert "hunter" not in str(read_config(project).effective)


def test_a_config_tree_without_end_is_refused(tmp_path):
    (tmp_path / "tree").mkdir()
    for name in "ab":
        (tmp_path / "tree" / name).symlink_to(".")
    with pytest.raises(UserError, match="more than 5,000"):
        project_with(tmp_path, {MAIN: "spring.config.import=configtree:tree/"})


@pytest.mark.parametrize(
    ("settings", "schema"),
    [
        ("url=U\n@hikari.schema=own", "own"),
        ("url=U\n@schema=classpath:schema.sql", ""),
        ("url=U\n@hikari.schema=own\n@type=com.alibaba.druid.pool.DruidDataSource", ""),
        ("orders.jdbc-url=U\n@orders.schema=own", "own"),
        ("orders.url=U\n@orders.hikari.schema=own\n@hikari.schema=other", "own"),
    ],
)
def test_only_hikaris_own_schema_counts(tmp_path, settings, schema):
    text = f"@{settings}".replace("=U", "=jdbc:otel:postgresql://db/shop")
    project = project_with(tmp_path, {MAIN: text.replace("@", "spring.datasource.")})
    assert [(each.schema, each.problem) for each in project.datasources] == [(schema, "")]


def configure(shop, database, **hikari):
    scheme = database.url.partition(":")[0]
    values = {
        "url": f"jdbc:{scheme}://{database.host}:{database.port}/{database.name}",
        "username": database.user,
        "password": database.password,
        **{f"hikari.{key}": value for key, value in hikari.items()},
    }
    shop.write(MAIN, "".join(f"spring.datasource.{k}={v}\n" for k, v in values.items()))


def columns(shop):
    """Each table's first column."""
    schema = dbjavagenix_tui.read_schema(dbjavagenix_tui.open_project(shop.root))
    return {table.id: table.columns[0].name for table in schema._loaded.schema.tables}


def test_hikaris_schema_is_the_default_one(shop, make_database):
    sql = 'CREATE TABLE t (wrong int); CREATE SCHEMA "Own"; CREATE TABLE "Own".t (meant int)'
    configure(shop, make_database("postgresql", sql), schema="Own")
    assert columns(shop) == {"t": "meant", "public.t": "wrong"}
    shop.write("dbjavagenix.toml", 'format = 1\ntables = ["Own.t"]\n')
    assert columns(shop) == {"Own.t": "meant", "t": "wrong"}


def test_on_mysql_hikaris_catalog_counts_and_its_schema_does_not(shop, make_database):
    usual, other = (make_database("mariadb", f"CREATE TABLE t ({name} int)") for name in "ab")
    configure(shop, usual, schema=other.name)
    assert columns(shop) == {"t": "a"}
    configure(shop, usual, catalog=other.name)
    assert columns(shop) == {"t": "b"}
