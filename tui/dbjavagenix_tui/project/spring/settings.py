"""Layers of settings, looked up as Spring does: by relaxed name, with placeholders filled in."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from dbjavagenix_tui.project.placeholders import fill

ENVIRONMENT = "the environment"


def relaxed(key: str) -> str:
    """One spelling for `mapper-locations`, `mapperLocations` and `mapper_locations`."""
    return key.lower().replace("-", "").replace("_", "")


@dataclass(frozen=True, eq=False)
class Document:
    source: str
    entries: dict[str, str]
    profile: str = ""
    """The profile in the name of its file."""
    secret: bool = False
    """Each of its values may be a secret, whatever its key."""

    @cached_property
    def values(self) -> dict[str, str]:
        return {relaxed(key): value for key, value in self.entries.items()}

    def items(self, key: str) -> list[str] | None:
        """A list's values, written as one value or as several. None if it is not set here."""
        name = relaxed(key)
        if name in self.values:
            return [self.values[name]]
        found: list[str] = []
        while (item := self.values.get(f"{name}[{len(found)}]")) is not None:
            found.append(item)
        return found or None

    @cached_property
    def conditions(self) -> list[str]:
        """Profile expressions, of which one must hold for the document to count."""
        stated = self.items("spring.config.activate.on-profile") or self.items("spring.profiles")
        return split(stated or [])


def split(values: Iterable[str]) -> list[str]:
    return [item.strip() for value in values for item in value.split(",") if item.strip()]


@dataclass(frozen=True)
class Settings:
    documents: tuple[Document, ...]
    """The last one wins."""
    environment: Mapping[str, str]
    """Wins over every document."""
    fallbacks: Mapping[str, str]
    """For placeholders only: the build's and the JVM's properties."""
    overrides: tuple[Document, ...] = ()
    """Win over the environment."""

    def origin(self, key: str) -> Document | None:
        if found := next((each for each in self.overrides if each.items(key)), None):
            return found
        variable = re.sub(r"\W", "_", key)
        for name in (key, variable.upper(), relaxed(key).replace(".", "_").upper()):
            if name in self.environment:
                return Document(ENVIRONMENT, {key: self.environment[name]})
        return next((each for each in reversed(self.documents) if each.items(key)), None)

    def get(self, key: str) -> str | None:
        values = self._values(key)
        return ",".join(values) if values else None

    def items(self, key: str) -> list[str]:
        return split(self._values(key))

    def is_off(self, prefix: str) -> bool:
        return (self.get(f"{prefix}.enabled") or "").strip().lower() in ("false", "off", "no", "0")

    def fill(self, text: str, source: str) -> str:
        return fill(text, self._unfilled, source)

    def names_under(self, prefix: str) -> list[str]:
        """What follows `prefix.` in each key, spelled as it was first written."""
        start, depth = relaxed(prefix) + ".", prefix.count(".") + 1
        names: dict[str, str] = {}
        for document in (*self.documents, *self.overrides):
            for key in document.entries:
                if relaxed(key).startswith(start):
                    names.setdefault(relaxed(key), key.split(".", depth)[depth])
        return list(names.values())

    def _values(self, key: str) -> list[str]:
        origin = self.origin(key)
        return (
            [self.fill(value, origin.source) for value in origin.items(key) or []] if origin else []
        )

    def _unfilled(self, key: str) -> str | None:
        origin = self.origin(key)
        return ",".join(origin.items(key) or []) if origin else self.fallbacks.get(key)
