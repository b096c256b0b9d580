"""The effective settings that an agent may see."""

import pytest

from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.workflow.explain.spring_config import read_config
from tests.project.samples import RESOURCES, boot_parent, pom, project_with, properties


@pytest.fixture
def project(tmp_path):
    files = {
        "application.yml": "spring.mvc: {page-size: 1, name: a, tags: [x, y]}",
        "application.properties": "spring.profiles.active=dev",
        "application-dev.yml": "spring.mvc: {pageSize: 2, tags: [z], title: '${spring.mvc.name}!'}",
        "application-eu.properties": "spring.mvc.name=b",
    }
    return project_with(tmp_path, {f"{RESOURCES}/{name}": text for name, text in files.items()})


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ({}, {"name": "a", "pageSize": "2", "tags[0]": "z", "title": "a!"}),
        (
            {"include_profiles": ["eu"]},
            {"name": "b", "pageSize": "2", "tags[0]": "z", "title": "b!"},
        ),
        (
            {"strategy": "base_only"},
            {"name": "a", "page-size": "1", "tags[0]": "x", "tags[1]": "y"},
        ),
        ({"strategy": "profile_only", "active_profile": "eu"}, {"name": "b"}),
    ],
)
def test_profiles_are_laid_over_the_base_as_asked(project, arguments, expected):
    config = read_config(project, **arguments)
    assert config.profiles_available == ("dev", "eu")
    shown = (each for each in config.effective.items() if each[0].startswith("spring.mvc."))
    assert {key.removeprefix("spring.mvc."): value for key, value in shown} == expected


def test_an_at_sign_stays_in_a_yaml_key(tmp_path):
    project = project_with(
        tmp_path, {f"{RESOURCES}/application.yml": "logging.level: {'[a@b.org]': x@y}"}
    )
    assert read_config(project).effective == {"logging.level[a@b.org]": "x@y"}


@pytest.mark.parametrize("arguments", [{"active_profile": "prdo"}, {"strategy": "all"}])
def test_an_unknown_choice_is_an_error(project, arguments):
    with pytest.raises(UserError, match="Unknown"):
        read_config(project, **arguments)


@pytest.mark.parametrize(
    "line",
    [
        "spring.datasource.password=hunter2",
        "oss.accessKeySecret=hunter2",
        "oss.access-key=hunter2",
        "sms.apiKey=hunter2",
        "jwt.base64-secret=hunter2",
        "app.keys[0]=hunter2",
        "app.passwords.admin=hunter2",
        "spring.datasource.url=jdbc:mysql://db/a?user=u&password=hunter2&x=1",
        "spring.datasource.url=jdbc:mysql://db/a?sslpassword=hunter2",
        "spring.datasource.url=jdbc:oracle:thin:u/hunter2@db:1521:x",
        "spring.data.redis.url=redis://:a@hunter2@cache:6379",
        "jaas.config=Login required username='u' password='a hunter2';",
        "app.login=${DB_PASSWORD:hunter2}",
        "app.login=${app.pwd}\napp.pwd=hunter2",
        "app.login=${SHOP_VARIABLE}",
        "app.login=@db.password@",
        "spring.datasource.password=${app.word}\napp.word=hunter2",
        "app.privateKeyPem=hunter2",
        "app.apiKeyValue=hunter2",
        "mail.auth-code=hunter2",
        "app.pw=hunter2",
        "app.header=Bearer hunter2",
        "app.hook=https://hooks.example/T1/hunter2",
        "spring.datasource.url=jdbc:mysql://db/a?x=a@hunter2",
        "spring.datasource.url=jdbc:mysql://u:${app.word}@db/a\napp.word=hunter2",
        "spring.datasource.url=jdbc:h2:mem:a;PASSWORD=@db.password@",
        "spring.datasource.url=jdbc:mysql://(host=db,pw=hunter2)/a",
        "spring.application.name=${app.word}\napp.word=hunter2",
    ],
)
def test_no_secret_is_given_away(tmp_path, monkeypatch, line):
    monkeypatch.setenv("SHOP_VARIABLE", "hunter2")
    files = {
        "pom.xml": pom("shop", boot_parent(), properties({"db.password": "hunter2", "port": 80})),
        f"{RESOURCES}/application.properties": f"{line}\nserver.port=@port@",
    }
    effective = read_config(project_with(tmp_path, files)).effective
    assert "hunter2" not in str(effective)
    assert (line.partition("=")[0] in effective, effective["server.port"]) == (True, "80")


def test_only_harmless_keys_have_their_values(tmp_path):
    shown = {
        "server.port": "${PORT:8080}",
        "spring.datasource.url": "jdbc:mysql://db:3306/shop?useSSL=false",
        "spring.datasource.druid.master.url": "jdbc:sqlite:shop.db",
        "spring.jpa.hibernate.ddl-auto": "validate",
        "mybatis-plus.mapperLocations": "classpath*:mapper/**/*.xml",
        "shop.greeting": "hello",
    }
    text = "".join(f"{key}={value}\n" for key, value in shown.items())
    project = project_with(tmp_path, {f"{RESOURCES}/application.properties": text})
    assert read_config(project).effective == shown | {
        "server.port": "8080",
        "spring.datasource.url": "jdbc:mysql://db:3306/shop***",
        "shop.greeting": "***",
    }
