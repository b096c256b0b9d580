"""Spring's configuration files, profiles and datasources."""

import pytest

from dbjavagenix_tui.errors import UserError
from tests.project.samples import (
    RESOURCES,
    boot_parent,
    default_profile,
    pom,
    project_with,
    properties,
)

URL = "spring.datasource.url"


@pytest.fixture
def read(tmp_path):
    def datasources(resources, others=None):
        files = {f"{RESOURCES}/{name}": text for name, text in resources.items()}
        return project_with(tmp_path, files | (others or {})).datasources

    return datasources


def database(name):
    return f"{URL}=jdbc:mysql://db/{name}\n"


def yaml_database(name):
    return f"{URL}: jdbc:mysql://db/{name}\n"


def listed(datasources):
    return [(each.profile, each.url.rpartition("/")[2], each.active) for each in datasources]


@pytest.mark.parametrize(
    ("weaker", "stronger"),
    [
        ("bootstrap.yml", "application.yml"),
        ("application.yaml", "application.yml"),
        ("application.yml", "application.properties"),
        ("application.properties", "config/application.yml"),
        ("config/application.yml", "application-default.yml"),
        ("application-default.yml", "../../../application.yml"),
        ("../../../application.yml", "../../../config/application.yml"),
        ("../../../config/application.yml", "../../../config/db/application.yml"),
    ],
)
def test_files_win_in_spring_boots_order(read, weaker, stronger):
    found = read(
        {
            weaker: yaml_database("weak") + "spring.datasource.username: kept",
            stronger: yaml_database("strong"),
        }
    )
    assert listed(found) == [("default", "strong", True)]
    assert found[0].username == "kept"


def test_each_profile_with_its_own_datasource_is_listed_once_the_active_one_first(read):
    found = read(
        {
            "application.properties": "spring.profiles.active=prod,cache\n" + database("common"),
            "application-dev.properties": database("dev"),
            "application-prod.properties": database("prod"),
            "application-cache.properties": "cache=on",
            "application-ci.properties": "spring.datasource.username=ci",
        }
    )
    assert listed(found) == [
        ("prod", "prod", True),
        ("ci", "common", False),
        ("dev", "dev", False),
        ("default", "common", False),
    ]


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ("spring.profiles.active: [a, b]", ("b", "b")),
        ("spring.profiles.default: a", ("a", "a")),
        ("spring.profiles.include: b", ("b", "b")),
        ("spring.profiles: {include: b, active: a}", ("a", "a")),
        ("spring.profiles: {active: prod, group: {prod: [inner], inner: 'a, b'}}", ("prod", "b")),
        ("spring.profiles.active: ${SHOP_STAGE:a}", ("a", "a")),
    ],
)
def test_profiles_are_activated_included_and_grouped(read, settings, expected):
    files = {f"application-{name}.properties": database(name) for name in "ab"}
    assert listed(read({"application.yml": settings, **files}))[0] == (*expected, True)


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("spring.config.activate.on-profile: eu", True),
        ("spring.config.activate.on-profile: [us, eu]", True),
        ("spring.config.activate.on-profile: 'prod & (us | eu)'", True),
        ("spring.config.activate.on-profile: '!us'", True),
        ("spring.config.activate.on-profile: 'prod & !eu'", False),
        ("spring.profiles: prod", True),
        ("spring.profiles: us", False),
        ("spring.config.activate.on-cloud-platform: kubernetes", False),
    ],
)
def test_a_document_counts_when_its_condition_holds(read, condition, holds):
    text = f"spring.profiles.active: prod,eu\n{yaml_database('first')}---\n{condition}\n"
    found = read({"application.yml": text + yaml_database("second") + "---\n"})
    assert listed(found)[0][1] == ("second" if holds else "first")


def test_a_properties_file_has_documents_too(read):
    text = database("a") + "#---\nspring.config.activate.on-profile=b\n" + database("b")
    assert listed(read({"application.properties": text})) == [
        ("default", "a", True),
        ("b", "b", False),
    ]


def test_local_files_are_imported_over_the_file_that_names_them(read):
    imports = "classpath:db/main.yml,optional:file:.env[.properties],optional:nacos:x.yml,gone.yml"
    found = read(
        {
            "application.properties": f"spring.config.import={imports}\n" + database("own"),
            "db/main.yml": "spring.config.import: [login.yml, main.yml]\n" + yaml_database("main"),
            "db/main-eu.yml": yaml_database("eu"),
            "db/login.yml": "spring.datasource.password: ${SHOP_SECRET}",
            "application-eu.yml": "",
        },
        {".env": "SHOP_SECRET=hunter2"},
    )
    assert listed(found) == [("default", "main", True), ("eu", "eu", False)]
    assert (found[0].password, found[0].source) == ("hunter2", f"{RESOURCES}/db/main.yml")


def test_the_environment_wins(read, monkeypatch):
    files = {
        "application.properties": "spring.profiles.active=a",
        "application-a.properties": database("a"),
        "application-b.properties": database("${shop.db-name}"),
    }
    monkeypatch.setenv("SPRING_PROFILES_ACTIVE", "b")
    monkeypatch.setenv("SHOP_DB_NAME", "named")
    monkeypatch.setenv("SPRING_DATASOURCE_PASSWORD", "p${w")
    found = read(files)
    assert (listed(found)[0], found[0].password) == (("b", "named", True), "p${w")
    monkeypatch.setenv("SPRING_DATASOURCE_URL", "jdbc:postgresql://db/outer")
    assert [(each.url, each.source) for each in read(files)] == [
        ("jdbc:postgresql://db/outer", "the environment")
    ]


def test_placeholders_nest_and_a_profile_may_fill_them(read):
    found = read(
        {
            "application.yml": f"{URL}: ${{SHOP_URL:jdbc:${{engine}}://${{SHOP_HOST:db}}:1/shop}}",
            "application-pg.yml": "engine: postgresql",
        }
    )
    assert [(each.profile, each.problem) for each in found] == [
        ("default", "No value for engine: set it in the environment."),
        ("pg", ""),
    ]
    assert found[1].url == "jdbc:postgresql://db:1/shop"


@pytest.mark.parametrize(
    ("typed", "password"),
    [
        ("012345", "012345"),
        ("yes", "yes"),
        ("1e3 # note", "1e3"),
        ("'null'", "null"),
        ("a@b@c", "a@b@c"),
        ('"p#ss: 密"', "p#ss: 密"),
        ("~", ""),
        ("", ""),
        ("${SHOP_UNSET}", ""),
        ("ENC(abc=)", ""),
    ],
)
def test_a_password_stays_as_it_was_typed(read, typed, password):
    (found,) = read({"application.yml": f"{yaml_database('a')}spring.datasource.password: {typed}"})
    assert (found.password, found.problem) == (password, "")
    assert "password" not in repr(found)


def test_a_password_in_the_url_is_not_shown(read):
    (found,) = read({"application.properties": database("a?password=hunter2")})
    assert "hunter2" in found.url
    assert "hunter2" not in repr(found)


@pytest.mark.parametrize(("typed", "count"), [("False", 0), ("off", 0), ("no", 0), ("true", 1)])
def test_a_datasource_is_turned_off_in_any_of_springs_words(read, typed, count):
    text = f"spring.datasource.spare: {{url: 'jdbc:mysql://db/a', enabled: {typed}}}"
    assert len(read({"application.yml": text})) == count


def test_mavens_tokens_are_filled_even_unquoted(read):
    profiles = default_profile(properties({"stage": "dev", "db": "shop"}))
    found = read(
        {
            "application.yml": "info: @project.version@\nspring:\n  profiles:\n    active: @stage@",
            "application-dev.yml": yaml_database("@db@"),
            "application-prod.yml": f"{URL}: @prod.url@",
        },
        {"pom.xml": pom("shop", boot_parent(), profiles)},
    )
    assert listed(found)[0] == ("dev", "shop", True)
    assert found[1].problem.startswith("No value for @prod.url@")


@pytest.mark.parametrize(
    ("block", "expected"),
    [
        ("{username: u, hikari: {jdbcUrl: *a}}", [("", "a", "u")]),
        ("{url: *b, hikari: {JDBC_URL: *a, username: u}}", [("", "a", "u")]),
        ("{<<: {url: *b, username: u}, url: *a}", [("", "a", "u")]),
        ("{druid: {url: *a, username: u, stat-view-servlet: {url-pattern: /x}}}", [("", "a", "u")]),
        (
            "{druid: {slave: {url: *b, enabled: false}, spare: {url: }, "
            "master: {url: *a, username: u}}}",
            [("master", "a", "u")],
        ),
        (
            "{dynamic: {primary: my_main, datasource: {master: {url: *b}, my_main: {url: *a}}}}",
            [("my_main", "a", ""), ("master", "b", "")],
        ),
        (
            "{logs: {username: u, hikari: {jdbc-url: *b}}, primary: {jdbc-url: *a}}",
            [("primary", "a", ""), ("logs", "b", "u")],
        ),
    ],
    ids=["hikari", "relaxed", "merge key", "druid", "druid pair", "dynamic", "named"],
)
def test_pools_and_named_blocks_are_read_the_primary_first(read, block, expected):
    urls = "[&a 'jdbc:p6spy:mysql://db/a', &b 'jdbc:mariadb://db/b']"
    text = f"urls: {urls}\nspring.datasource: {block}"
    found = read({"application.yml": text})
    assert [(each.name, each.url[-1], each.username) for each in found] == expected
    assert [(each.active, each.problem) for each in found] == [(True, ""), (False, "")][
        : len(found)
    ]


@pytest.mark.parametrize(
    ("block", "expected"),
    [
        ("dynamic.datasource: {primary: *a, master: *a}", [("master", True), ("primary", True)]),
        (
            "dynamic: {primary: druid, datasource: {Old-DB_2: *a, druid: *a, '[a.b]': *a}}",
            [("druid", True), ("Old-DB_2", True), ("a.b", True)],
        ),
        (
            "dynamic: {primary: main, datasource: {master: *a, main_1: *a}}",
            [("main_1", True), ("master", True)],
        ),
        ("<<: *a, dynamic.datasource.master: *a", [("master", True), ("", False)]),
        (
            "<<: *a, dynamic: {enabled: false, datasource.master: *a}",
            [("", False), ("master", False)],
        ),
        ("druid.master: *a", [("master", False)]),
    ],
    ids=["default primary", "names as written", "group", "beside a plain one", "off", "druid"],
)
def test_dynamic_datasources_keep_their_names_and_the_primary_comes_first(read, block, expected):
    text = f"a: &a {{url: 'jdbc:mysql://db/a'}}\nspring.datasource: {{{block}}}"
    assert [(each.name, each.dynamic) for each in read({"application.yml": text})] == expected


@pytest.mark.parametrize(
    ("url", "problem"),
    [
        ("jdbc:h2:mem:shop;MODE=MySQL", "H2 runs inside the application"),
        ("jdbc:oracle:thin:@db:1521:orcl", "Oracle is not supported"),
        ("jdbc:tc:postgresql:17:///shop", "Testcontainers"),
        ("localhost/shop", "Its URL is not a JDBC URL"),
    ],
)
def test_an_unusable_datasource_is_listed_with_the_reason(read, url, problem):
    (found,) = read({"application.properties": f"{URL}={url}"})
    assert (found.url, found.problem[: len(problem)]) == (url, problem)


@pytest.mark.parametrize("default", ["default", "local"])
def test_an_included_profile_turns_the_default_one_off(read, default):
    main = f"spring.profiles.include=common\nspring.profiles.default={default}\n{database('main')}"
    found = read(
        {"application.properties": main, f"application-{default}.properties": database("other")}
    )
    assert [each.url for each in found if each.active] == ["jdbc:mysql://db/main"]


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le"])
def test_properties_in_utf_16_are_named(read, encoding):
    with pytest.raises(UserError, match="saved as UTF-16"):
        read({"application.properties": database("a").encode(encoding)})
