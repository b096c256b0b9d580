"""The services of a Docker Compose file, with its variables filled in. Docker is not run."""

import io
import os
import posixpath
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from dbjavagenix_tui.project.build import inside
from dbjavagenix_tui.project.spring.flat_yaml import flat_documents
from dbjavagenix_tui.text import read_settings

_KEY = re.compile(r"services\.(.+?)\.(image|environment|env_file|labels|ports|profiles)([.\[].*)?")
_ITEM = re.compile(r"(\[\d+\])\.?(.*)")
_VARIABLE = re.compile(r"\$(?:\$|(\w+)|\{(\w+)(?:(:?[-+?])((?:[^{}]|\{[^{}]*\})*))?\})")
_PORT = re.compile(r"(?:(?:(?P<host_ip>.*):)?(?P<published>[\d-]*):)?(?P<target>\d+)(?:/tcp)?")


@dataclass
class Service:
    name: str
    file: str
    image: str = ""
    environment: dict[str, str] = field(default_factory=dict, repr=False)
    labels: dict[str, str] = field(default_factory=dict)
    ports: list[dict[str, str]] = field(default_factory=list)
    """Each with `target`, and perhaps `published` and `host_ip`."""
    profiles: list[str] = field(default_factory=list)


def read_services(root: Path, files: Sequence[str]) -> list[Service]:
    """A later file adds to the services of an earlier one. Paths start at the first one."""
    folder = posixpath.dirname(files[0])
    variables = {**_env_file(root, inside(folder, ".env")), **os.environ}
    services: dict[str, Service] = {}
    for path in files:
        sections: dict[tuple[str, str], dict[str, str]] = {}
        for document in flat_documents(read_settings(root, path), path):
            for key, value in document.items():
                if found := _KEY.fullmatch(key):
                    section = sections.setdefault((found[1], found[2]), {})
                    section[found[3] or ""] = _filled(value, variables)
        for (name, kind), section in sections.items():
            service = services.setdefault(name, Service(name, path))
            if kind == "env_file":
                paths = (value for key, value in section.items() if not key.endswith("required"))
                read = (_env_file(root, inside(folder, each)) for each in paths)
                from_files = {key: value for each in read for key, value in each.items()}
                service.environment = from_files | service.environment
            else:
                _add(service, kind, section, variables)
    return list(services.values())


def _add(
    service: Service, kind: str, section: dict[str, str], variables: Mapping[str, str]
) -> None:
    if kind == "image":
        service.image = section.get("", "")
    elif kind == "environment":
        stated = _mapping(section).items()
        service.environment |= {name: value or variables.get(name, "") for name, value in stated}
    elif kind == "labels":
        service.labels |= _mapping(section)
    elif kind == "ports":
        service.ports += _ports(section)
    else:
        service.profiles = list(section.values())


def _mapping(section: dict[str, str]) -> dict[str, str]:
    """Written as `name: value`, or as a list of `name=value`."""
    pairs = (
        value.partition("=")[::2] if key.startswith("[") else (key[1:], value)
        for key, value in section.items()
    )
    return dict(pairs)


def _ports(section: dict[str, str]) -> list[dict[str, str]]:
    ports: dict[str, dict[str, str]] = {}
    for key, value in section.items():
        if (item := _ITEM.fullmatch(key)) and item[2]:
            ports.setdefault(item[1], {})[item[2]] = value
        elif short := _PORT.fullmatch(value):
            ports[key] = short.groupdict("")
    return list(ports.values())


def _env_file(root: Path, path: str) -> dict[str, str]:
    if not os.path.isfile(root / path):
        return {}
    from dotenv import dotenv_values

    values = dotenv_values(stream=io.StringIO(read_settings(root, path), newline=None))
    return {name: value for name, value in values.items() if value is not None}


def _filled(text: str, variables: Mapping[str, str]) -> str:
    """A variable without a value stays, as `${NAME}`, so that it can be named."""

    def value(found: re.Match[str]) -> str:
        name, operator, other = found[1] or found[2], found[3] or "", found[4] or ""
        if name is None:
            return "$"
        is_set = bool(variables.get(name)) if operator.startswith(":") else name in variables
        if operator.endswith("+"):
            return _filled(other, variables) if is_set else ""
        if is_set:
            return variables[name]
        return _filled(other, variables) if operator.endswith("-") else f"${{{name}}}"

    return _VARIABLE.sub(value, text)
