"""Options by their dotted keys, such as `packages.dao`."""

from collections.abc import Mapping
from typing import Any

# Its keys are the user's, and may hold dots.
_WHOLE = "prefix_groups"


def dotted(options: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for key, value in options.items():
        is_section = isinstance(value, Mapping) and key != _WHOLE
        flat |= dotted(value, f"{prefix}{key}.") if is_section else {prefix + key: value}
    return flat


def nested(flat: Mapping[str, Any]) -> dict[str, Any]:
    options: dict[str, Any] = {}
    for key, value in flat.items():
        *sections, name = key.split(".")
        place = options
        for section in sections:
            place = place.setdefault(section, {})
        place[name] = value
    return options
