"""The database that `spring-boot-docker-compose` gives an application, in place of its URL."""

import os
import re
import subprocess
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import quote, urlsplit

from dbjavagenix_tui.project.build import inside
from dbjavagenix_tui.project.model import Datasource, Module
from dbjavagenix_tui.project.placeholders import unfilled
from dbjavagenix_tui.project.spring.compose_file import Service, read_services
from dbjavagenix_tui.project.spring.settings import Settings, split

PROFILE = "compose"

_PREFIX = "spring.docker.compose"
_LABEL = "org.springframework.boot"
_FILES = ("compose.yaml", "compose.yml", "docker-compose.yaml", "docker-compose.yml")
_DOCKER_SECONDS = 5


@dataclass(frozen=True)
class _Image:
    """Of several variables, the first that is set counts."""

    scheme: str
    port: str
    administrator: str
    users: tuple[str, ...]
    passwords: tuple[str, ...]
    databases: tuple[str, ...]


_POSTGRESQL = _Image(
    "postgresql",
    "5432",
    "postgres",
    ("POSTGRES_USER", "POSTGRESQL_USER", "POSTGRESQL_USERNAME"),
    ("POSTGRES_PASSWORD", "POSTGRESQL_PASSWORD"),
    ("POSTGRES_DB", "POSTGRESQL_DB", "POSTGRESQL_DATABASE"),
)
_MYSQL = _Image(
    "mysql",
    "3306",
    "root",
    ("MYSQL_USER",),
    ("MYSQL_PASSWORD", "MYSQL_ROOT_PASSWORD"),
    ("MYSQL_DATABASE",),
)
_MARIADB = _Image(
    "mariadb",
    "3306",
    "root",
    ("MARIADB_USER", "MYSQL_USER"),
    ("MARIADB_PASSWORD", "MYSQL_PASSWORD", "MARIADB_ROOT_PASSWORD", "MYSQL_ROOT_PASSWORD"),
    ("MARIADB_DATABASE", "MYSQL_DATABASE"),
)
_IMAGES = {
    **dict.fromkeys(("postgres", "bitnami/postgresql", "pgvector/pgvector"), _POSTGRESQL),
    **dict.fromkeys(("mysql", "bitnami/mysql"), _MYSQL),
    **dict.fromkeys(("mariadb", "bitnami/mariadb"), _MARIADB),
}


def with_compose(
    configured: tuple[Datasource, ...], root: Path, module: Module, settings: Settings
) -> tuple[Datasource, ...]:
    """The configured ones stay, since the packaged application runs without Compose."""
    found = _datasources(root, module, settings)
    # Boot's own DataSource takes the service. One that the application makes itself does not.
    if len(found) != 1 or any(each.active and each.name for each in configured):
        return (*configured, *found)
    first = replace(found[0], profile=PROFILE, active=True)
    return (first, *(replace(each, active=False) for each in configured))


def _datasources(root: Path, module: Module, settings: Settings) -> list[Datasource]:
    if settings.is_off(_PREFIX) or not (files := _files(root, module, settings)):
        return []
    profiles = settings.items(f"{_PREFIX}.profiles.active")
    profiles = profiles or split([os.environ.get("COMPOSE_PROFILES", "")])
    return [
        _datasource(service, image, root / files[0], settings)
        for service in read_services(root, files)
        if (image := _image_of(service)) and f"{_LABEL}.ignore" not in service.labels
        if not service.profiles or {*service.profiles} & {*profiles}
    ]


def _files(root: Path, module: Module, settings: Settings) -> list[str]:
    stated = [name.removeprefix("file:") for name in settings.items(f"{_PREFIX}.file")]
    for folder in (module.name, "."):
        paths = (inside(folder, name) for name in stated or _FILES)
        if found := [path for path in paths if os.path.isfile(root / path)]:
            return found if stated else found[:1]
    return []


def _image_of(service: Service) -> _Image | None:
    name = service.labels.get(f"{_LABEL}.service-connection") or service.image
    plain = re.sub(r"^(?:(?:[^/]*[.:][^/]*|localhost)/)?(?:library/)?", "", name)
    return _IMAGES.get(re.split("[:@]", plain)[0].replace("bitnamilegacy/", "bitnami/"))


def _datasource(service: Service, image: _Image, file: Path, settings: Settings) -> Datasource:
    def first(names: tuple[str, ...]) -> str:
        return next(filter(None, map(service.environment.get, names)), "")

    user, password = first(image.users) or image.administrator, first(image.passwords)
    database = first(image.databases) or (user if image is _POSTGRESQL else "")
    mapped = next((each for each in service.ports if each.get("target") == image.port), None)
    port = mapped.get("published", "") if mapped else ""
    if mapped and (not port.isdecimal() or port == "0"):
        port = _chosen_port(service, image, file)
    problem = ""
    if missing := unfilled(f"{user} {database}"):
        problem = f"No value for {', '.join(missing)}: set it in the environment."
    elif not port:
        problem = (
            f"The service {service.name} has no fixed port and is not seen running: start it, "
            f'or give it `ports: ["{image.port}:{image.port}"]`.'
        )
    server = f"{_host(settings, mapped or {})}:{port}".removesuffix(":")
    query = f"?{service.labels.get(f'{_LABEL}.jdbc.parameters', '')}".removesuffix("?")
    return Datasource(
        f"{PROFILE}-{service.name}",
        f"jdbc:{image.scheme}://{server}/{quote(database, safe='${}')}{query}",
        service.file,
        user,
        "" if unfilled(password) else password,
        problem=problem,
    )


def _host(settings: Settings, mapped: dict[str, str]) -> str:
    remote = os.environ.get("DOCKER_HOST", "")
    bound = mapped.get("host_ip", "").strip("[]")
    host = (
        settings.get(f"{_PREFIX}.host")
        or (remote.startswith("tcp://") and urlsplit(remote).hostname)
        or (bound not in ("0.0.0.0", "::") and bound)
        or "127.0.0.1"
    )
    return f"[{host}]" if ":" in host else host


def _chosen_port(service: Service, image: _Image, file: Path) -> str:
    """Only Docker knows it. `docker ps` is asked, since that acts on nothing in the project."""
    labels = {"project.working_dir": os.path.realpath(file.parent), "service": service.name}
    filters = (f"--filter=label=com.docker.compose.{key}={value}" for key, value in labels.items())
    try:
        listed = subprocess.run(
            ["docker", "ps", *filters, "--format={{.Ports}}"],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_DOCKER_SECONDS,
        ).stdout
    except (OSError, subprocess.TimeoutExpired):
        return ""
    found = re.search(rf":(\d+)->{image.port}/tcp", listed.decode(errors="replace"))
    return found[1] if found else ""
