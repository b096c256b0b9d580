"""The values that a script can name: properties, `ext`, variables and version catalogs."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.project.gradle.script import STRING, Statement, flattened
from dbjavagenix_tui.text import read_settings

_ASSIGNMENTS = tuple(
    re.compile(pattern)
    for pattern in (
        r"""(?:\w+\.)*(?:ext|extra)(?:\.set\(|\[)['"]([\w.-]+)['"](?:\]=|,)(.*?)\)?""",
        r"(?:\w+\.)*?ext\.([\w.]+)=(.*)",
        r"(?:\w+\.)?va[lr] (\w+)(?::\w+)? by extra\((.*)\)",
        r"(?:\w+\.)?(?:def|va[lr]|String|final|const val) (\w+)(?::\w+)?=(.*)",
    )
)
_OWNER = re.compile(r"^(?:(?:rootProject|project|parent)\.)?(?:(?:ext|extra)\.)?")
_LOOKUP = re.compile(r"""(?:\w*[pP]roperty\(|(?:ext|extra|properties)\[)['"]([\w.-]+)['"][)\]]""")
_CONVERSION = re.compile(r"(?:\.(?:get|toString|toInt|toInteger|asProvider)\(\)| ?as \w+)+$")
_MAX_LENGTH = 10_000


class Values:
    def __init__(self, known: Mapping[str, str]) -> None:
        self.known = dict(known)

    def learn(self, statements: Iterable[Statement]) -> None:
        for line in flattened(statements):
            if found := next(filter(None, (each.fullmatch(line) for each in _ASSIGNMENTS)), None):
                name, code = found.groups()
                entries = re.findall(rf"""['"]?([\w.-]+)['"]?:({STRING})""", code)
                pairs = [(f"{name}.{key}", item) for key, item in entries if code[0] == "["]
                for key, item in pairs or [(name, code)]:
                    if (value := self.of(item)) is not None:
                        self.known[key] = value[:_MAX_LENGTH]

    def of(self, code: str) -> str | None:
        """The text of a string, a number, a name or a sum of those. An unknown part reads `$`."""
        terms = [self._term(term) for term in re.findall(rf"(?:{STRING}|[^+])+", code.strip())]
        if not terms or terms[0] is None:
            return None
        return "".join("$" if term is None else term for term in terms)

    def _term(self, code: str) -> str | None:
        code = _CONVERSION.sub("", code.strip())
        if re.fullmatch(STRING, code):
            if code[0] == "'":
                return code[1:-1]
            pattern = r"\$\{([^}]*)\}|\$(\w+(?:\.[A-Za-z]\w*)*)"
            return re.sub(pattern, lambda m: self._named(m[1] or m[2] or "") or "$", code[1:-1])
        if re.fullmatch(r"[\d.]+|JavaVersion\.\w+", code):
            return code
        return self._named(code)

    def _named(self, code: str) -> str | None:
        lookup = _LOOKUP.search(code)
        name = lookup[1] if lookup else _OWNER.sub("", _CONVERSION.sub("", code.strip()))
        return self.known.get(name)


def read_catalogs(root: Path) -> dict[str, str]:
    """By accessor: versions, `group:artifact:version`, `plugin:version`, and bundles by comma."""
    known: dict[str, str] = {}
    for file in sorted((root / "gradle").glob("*.versions.toml")):
        path = f"gradle/{file.name}"
        try:
            entries = _catalog(tomllib.loads(read_settings(root, path)))
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise UserError(f"Cannot read {path}", f"{error}.", "Correct the TOML.") from error
        except (AttributeError, KeyError, TypeError) as error:
            cause = "an entry is not as a version catalog needs it."
            raise UserError(f"Cannot read {path}", cause, "Run Gradle to see which.") from error
        known |= {f"{file.name.partition('.')[0]}.{key}": text for key, text in entries.items()}
    return known


def _catalog(tables: dict[str, Any]) -> dict[str, str]:
    def section(name: str) -> dict[str, Any]:
        return {re.sub("[-_]", ".", key): value for key, value in tables.get(name, {}).items()}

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
            version = versions[re.sub("[-_]", ".", version["ref"])]
        return f"{name}:{plain(version)}"

    versions = section("versions")
    libraries = {key: notation(entry) for key, entry in section("libraries").items()}
    return {
        **libraries,
        **{f"versions.{key}": plain(version) for key, version in versions.items()},
        **{f"plugins.{key}": notation(entry) for key, entry in section("plugins").items()},
        **{
            f"bundles.{key}": ",".join(libraries[re.sub("[-_]", ".", name)] for name in names)
            for key, names in section("bundles").items()
        },
    }
