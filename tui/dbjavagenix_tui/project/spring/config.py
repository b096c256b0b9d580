"""An application's effective settings, safe to show: secrets are masked."""

import re
from collections.abc import Sequence
from dataclasses import replace

from msgspec import Struct

from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.project.model import Project
from dbjavagenix_tui.project.spring.configuration import Configuration
from dbjavagenix_tui.project.spring.profiles import DEFAULT
from dbjavagenix_tui.project.spring.settings import Document, Settings, relaxed, split

STRATEGIES = ("overlay", "base_only", "profile_only")
MASK = "***"

_SECRET = r"pass(?!ive)|pwd|secret|token|credential|salt|authorization|dsn|webhook|keys?(?![a-z])"
_SECRET_NAME = re.compile(_SECRET, re.IGNORECASE)
_SECRETS_IN_VALUES = (
    # The login in a URL, Oracle's user/password@host, and parameters such as password=...
    re.compile(r"(://[^/:@\s]*:)\S*(?=@)"),
    re.compile(r"(jdbc:oracle:\w+:[^/@\s]+/)\S*(?=@)"),
    re.compile(
        rf"""((?:{_SECRET})\w{{0,40}}"?\s?[=:]\s?)(?:"[^"]*"|'[^']*'|[^&;\s]+)""", re.IGNORECASE
    ),
)


class Config(Struct, frozen=True):
    profiles_available: tuple[str, ...]
    active_profiles: tuple[str, ...]
    effective: dict[str, str]
    """Flat keys, sorted. Placeholders are filled from the files, never from the environment."""


def read_config(
    project: Project,
    active_profile: str | None = None,
    include_profiles: Sequence[str] = (),
    strategy: str = "overlay",
) -> Config:
    """Without `active_profile`, the profiles that the application starts with count."""
    if strategy not in STRATEGIES:
        raise UserError(
            "Unknown merge strategy", f"{strategy} is not one of {', '.join(STRATEGIES)}."
        )
    by_name = {module.name: module for module in project.modules}
    class_path = [project.module, *(by_name[name] for name in project.module.siblings)]
    configuration = Configuration(project.root, class_path)
    asked = split([active_profile or ""])
    known = {DEFAULT, *configuration.profiles, *configuration.stated_profiles}
    if unknown := [name for name in (*asked, *include_profiles) if name not in known]:
        choices = ", ".join(sorted(known))
        raise UserError(
            "Unknown profile", f"no configuration is for {unknown[0]}.", f"Name one of: {choices}."
        )
    active = [*(asked or configuration.stated_profiles), *include_profiles]
    if strategy == "base_only":
        active, settings = [], configuration.base
    else:
        settings = configuration.settings(active)
    documents = _masked(settings.documents)
    shown = [
        each for each in documents if strategy != "profile_only" or each.profile or each.conditions
    ]
    # Without the environment and the build's properties, which may hold secrets of any name.
    effective = _effective(shown, Settings(tuple(documents), {}, {}))
    return Config(tuple(configuration.profiles), tuple(active), effective)


def _masked(documents: Sequence[Document]) -> list[Document]:
    """A setting that a secret is made from is a secret too, whatever its name."""
    values: dict[str, list[str]] = {}
    feeding: list[str] = []
    for key, value in (entry for each in documents for entry in each.entries.items()):
        values.setdefault(relaxed(key), []).append(value)
        feeding += _names(value) - _names(_without_secrets(key, value))
    for name in feeding:
        feeding += (more for value in values.pop(name, []) for more in _names(value))

    def shown(key: str, value: str) -> str:
        return _without_secrets(key, value) if relaxed(key) in values else MASK

    return [
        replace(each, entries={key: shown(key, value) for key, value in each.entries.items()})
        for each in documents
    ]


def _names(value: str) -> set[str]:
    return {relaxed(name) for name in re.findall(r"\$\{([^${}:]+)", value)}


def _without_secrets(key: str, value: str) -> str:
    if value and _SECRET_NAME.search(key.rpartition(".")[2]):
        return MASK
    if value and re.search(r"secret|credential|password|key\.", key, re.IGNORECASE):
        return MASK
    value = re.sub(
        r"\$\{([^${}:]+):[^{}]+\}", lambda m: MASK if _SECRET_NAME.search(m[1]) else m[0], value
    )
    for pattern in _SECRETS_IN_VALUES:
        value = pattern.sub(rf"\g<1>{MASK}", value)
    return value


def _effective(documents: Sequence[Document], settings: Settings) -> dict[str, str]:
    """A later document replaces a value, or a whole list."""
    by_setting: dict[str, dict[str, str]] = {}
    for document in documents:
        own: dict[str, dict[str, str]] = {}
        for key, value in document.entries.items():
            own.setdefault(relaxed(re.split(r"\[\d+\]", key)[0]), {})[key] = value
        by_setting |= own
    entries = sorted(entry for values in by_setting.values() for entry in values.items())
    return {
        key: _without_secrets(key, settings.fill(value, "the configuration"))
        for key, value in entries
    }
