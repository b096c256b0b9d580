"""The database in the compose file of a project with `spring-boot-docker-compose`."""

import pytest

from tests.project.samples import BOOT, RESOURCES, WEB, boot_parent, dependencies, pom, project_with

COMPOSE = f"{BOOT}:spring-boot-docker-compose"
POM = {"pom.xml": pom("shop", boot_parent(), dependencies(WEB, f"{COMPOSE}::runtime"))}
MAIN = f"{RESOURCES}/application.properties"
URL = "spring.datasource.url=jdbc:mysql://db/shop\n"
POSTGRES = """
    services:
      cache: {image: redis, ports: [6379]}
      db:
        image: 'postgres:latest'
        environment: ['POSTGRES_USER=me', 'POSTGRES_PASSWORD=a=$$b']
        ports: ['15432:5432']
"""


@pytest.fixture(autouse=True)
def docker(tmp_path, monkeypatch):
    """First on the PATH: a stand-in that lists a port for the service `running`."""
    script = tmp_path / "bin/docker"
    script.parent.mkdir()
    script.write_text(
        f'#!/bin/sh\ncase "$*" in "ps "*"working_dir={tmp_path} "*"service=running "*)\n'
        'echo "33060/tcp, 0.0.0.0:49153->3306/tcp, [::]:49153->3306/tcp";; esac\n'
    )
    script.chmod(0o755)
    monkeypatch.setenv("PATH", str(script.parent), prepend=":")
    monkeypatch.delenv("DOCKER_HOST", raising=False)


@pytest.fixture
def read(tmp_path):
    return lambda files: project_with(tmp_path, POM | files).datasources


def login(source):
    return source.url, source.username, source.password, source.problem


def test_the_service_takes_the_place_of_the_configured_url(read):
    service, configured = read({"compose.yaml": POSTGRES, MAIN: URL})
    assert login(service) == ("jdbc:postgresql://127.0.0.1:15432/me", "me", "a=$b", "")
    assert (service.profile, service.source, service.active) == ("compose", "compose.yaml", True)
    assert (configured.profile, configured.active) == ("default", False)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_variables_env_files_labels_and_long_ports_are_read(read, monkeypatch, line_end):
    monkeypatch.setenv("SHOP_PORT", "3307")
    files = {
        MAIN: "spring.docker.compose.file=docker/dev.yml,docker/more.yml",
        "docker/dev.yml": """
            services:
              my.db:
                image: registry.example.com:5000/team/own:1
                labels:
                  org.springframework.boot.service-connection: mariadb
                  org.springframework.boot.jdbc.parameters: sslMode=disable
                environment:
                  MARIADB_USER: ${SHOP_USER:-${SHOP_OTHER:-app}}
                  MARIADB_DATABASE: old
                env_file: db.env
                ports: [{target: 3306, published: "${SHOP_PORT}"}]
        """,
        "docker/more.yml": "services: {my.db: {environment: [MARIADB_DATABASE=$SHOP_NAME]}}",
        "docker/.env": "\ufeff# Names\nSHOP_NAME='shop'\nSHOP_PORT=1\n",
        "docker/db.env": 'MYSQL_PASSWORD="0 12" # secret\nMARIADB_USER=weaker\n',
    }
    [found] = read({name: text.replace("\n", line_end).encode() for name, text in files.items()})
    assert login(found) == ("jdbc:mariadb://127.0.0.1:3307/shop?sslMode=disable", "app", "0 12", "")


@pytest.mark.parametrize(
    ("name", "ports", "server"),
    [
        ("running", "3306", "127.0.0.1:49153"),
        ("running", "'127.0.0.1::3306'", "127.0.0.1:49153"),
        ("stopped", "'[::1]:3310:3306/tcp'", "[::1]:3310"),
        ("stopped", "3306", None),
        ("running", "'33060:33060'", None),
    ],
)
def test_a_port_that_docker_chooses_is_asked_for_and_never_guessed(read, name, ports, server):
    service = f"image: docker.io/library/mysql:8, environment: [MYSQL_DATABASE=d], ports: [{ports}]"
    [found] = read({"docker-compose.yml": f"services: {{{name}: {{{service}}}}}"})
    if server:
        assert login(found) == (f"jdbc:mysql://{server}/d", "root", "", "")
    else:
        assert f"The service {name} has no fixed port" in found.problem


@pytest.mark.parametrize(
    "files",
    [
        {"pom.xml": pom("shop", boot_parent(), dependencies(WEB))},
        {"pom.xml": pom("shop", boot_parent(), dependencies(WEB, f"{COMPOSE}::test"))},
        {MAIN: URL + "spring.docker.compose.enabled=false"},
        {"compose.yaml": POSTGRES + "        labels: {org.springframework.boot.ignore: true}"},
        {"compose.yaml": POSTGRES + "        profiles: [full]"},
    ],
)
def test_a_service_that_spring_would_not_use_is_left_out(read, files):
    [found] = read({"compose.yaml": POSTGRES, MAIN: URL} | files)
    assert (found.profile, found.active) == ("default", True)


def test_none_of_several_services_is_chosen(read):
    found = read({"compose.yaml": POSTGRES + "      old: {image: mysql, ports: ['1:3306']}"})
    assert [(each.profile, each.active) for each in found] == [
        ("compose-db", False),
        ("compose-old", False),
    ]


def test_a_variable_without_a_value_is_named(read):
    [found] = read({"compose.yaml": POSTGRES.replace("=me", "=${SHOP_USER}")})
    assert "No value for SHOP_USER" in found.problem


def test_gradles_development_only_counts(tmp_path):
    script = f"plugins {{ id '{BOOT}' version '3.5.16' }}\n"
    script += f"dependencies {{ developmentOnly '{COMPOSE}' }}"
    project = project_with(tmp_path, {"build.gradle": script, "compose.yml": POSTGRES})
    assert [each.profile for each in project.datasources] == ["compose"]


def test_generate_reads_the_service_and_pins_it(make_database, shop):
    database = make_database("postgresql", "CREATE TABLE book (id int PRIMARY KEY)")
    for coordinates in (COMPOSE, "org.postgresql:postgresql"):
        shop.add_dependency(coordinates)
    variables = {"USER": database.user, "PASSWORD": database.password, "DB": database.name}
    environment = ", ".join(f"POSTGRES_{name}: {value}" for name, value in variables.items())
    service = f"image: postgres, environment: {{{environment}}}, ports: ['{database.port}:5432']"
    shop.write("compose.yaml", f"services: {{db: {{{service}}}}}")
    assert "Book.java" in shop.statuses("generate", "--all")
    assert 'profile = "compose"' in shop.read("dbjavagenix.toml")
    shop.run("check")


def test_bitnamis_legacy_images_are_known(read):
    [service] = read({"compose.yaml": POSTGRES.replace("postgres:", "bitnamilegacy/postgresql:")})
    assert service.url == "jdbc:postgresql://127.0.0.1:15432/me"
