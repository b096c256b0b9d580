"""An application's effective settings, safe to show: only harmless ones have their values."""

import re
from collections.abc import Sequence

from msgspec import Struct

from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.project.model import Project
from dbjavagenix_tui.project.spring.configuration import Configuration
from dbjavagenix_tui.project.spring.masking import masked, without_login
from dbjavagenix_tui.project.spring.profiles import DEFAULT
from dbjavagenix_tui.project.spring.settings import Document, Settings, relaxed, split

STRATEGIES = ("overlay", "base_only", "profile_only")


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
    documents = masked(settings.documents)
    shown = [
        each for each in documents if strategy != "profile_only" or each.profile or each.conditions
    ]
    # Without the environment and the build's properties, which may hold secrets of any name.
    effective = _effective(shown, Settings(tuple(documents), {}, {}))
    return Config(tuple(configuration.profiles), tuple(active), effective)


def _effective(documents: Sequence[Document], settings: Settings) -> dict[str, str]:
    """Merges the documents. A later one replaces a value, or a whole list."""
    by_setting: dict[str, dict[str, str]] = {}
    for document in documents:
        own: dict[str, dict[str, str]] = {}
        for key, value in document.entries.items():
            own.setdefault(relaxed(re.split(r"\[\d+\]", key)[0]), {})[key] = value
        by_setting |= own
    entries = sorted(entry for values in by_setting.values() for entry in values.items())
    return {
        key: without_login(key, settings.fill(value, "the configuration")) for key, value in entries
    }
