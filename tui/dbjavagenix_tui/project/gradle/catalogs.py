"""Gradle's version catalogs, `gradle/*.versions.toml`."""

import re
import tomllib
from pathlib import Path
from typing import Any

from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.text import parse_toml, read_settings


def read_catalogs(root: Path) -> dict[str, str]:
    """Maps each accessor to a version, `group:artifact:version` or `plugin:version`.

    A bundle's value lists its libraries with commas between them.
    """
    known: dict[str, str] = {}
    for file in sorted((root / "gradle").glob("*.versions.toml")):
        path = f"gradle/{file.name}"
        try:
            entries = _catalog(parse_toml(read_settings(root, path), path))
        except tomllib.TOMLDecodeError as error:
            raise UserError(f"Cannot read {path}", f"{error}.", "Correct the TOML.") from error
        except (AttributeError, KeyError, TypeError) as error:
            cause = "an entry is not as a version catalog needs it."
            raise UserError(f"Cannot read {path}", cause, "Run Gradle to see which.") from error
        known |= {f"{file.name.partition('.')[0]}.{key}": text for key, text in entries.items()}
    return known


def _catalog(tables: dict[str, Any]) -> dict[str, str]:
    def section(name: str) -> dict[str, Any]:
        return {_accessor(key): value for key, value in tables.get(name, {}).items()}

    def plain(stated: Any) -> str:
        if isinstance(stated, str):
            return stated
        return str(stated.get("prefer") or stated.get("require") or stated.get("strictly", ""))

    def notation(entry: Any) -> str:
        if isinstance(entry, str):
            return entry
        name = entry.get("id") or entry.get("module") or f"{entry['group']}:{entry['name']}"
        version = entry.get("version", "")
        if isinstance(version, dict) and "ref" in version:
            version = versions[_accessor(version["ref"])]
        return f"{name}:{plain(version)}"

    versions = section("versions")
    libraries = {key: notation(entry) for key, entry in section("libraries").items()}
    return {
        **libraries,
        **{f"versions.{key}": plain(version) for key, version in versions.items()},
        **{f"plugins.{key}": notation(entry) for key, entry in section("plugins").items()},
        **{
            f"bundles.{key}": ",".join(libraries[_accessor(name)] for name in names)
            for key, names in section("bundles").items()
        },
    }


def _accessor(alias: str) -> str:
    return re.sub("[-_]", ".", alias)
