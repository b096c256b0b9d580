"""The settings in the variable SPRING_APPLICATION_JSON, which win over all others."""

import json
from collections.abc import Iterator, Mapping

from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.project.spring.settings import Document

_VARIABLE = "SPRING_APPLICATION_JSON"


def inline_json(environment: Mapping[str, str]) -> tuple[Document, ...]:
    text = environment.get("spring.application.json") or environment.get(_VARIABLE, "")
    if not text.strip():
        return ()
    try:
        value = json.loads(text, parse_int=str, parse_float=str)
        if isinstance(value, dict):
            return (Document(_VARIABLE, dict(_entries(value, ""))),)
        cause = "it is not a JSON object"
    except json.JSONDecodeError as error:
        cause = f"it is not JSON, from character {error.pos + 1} on"
    except RecursionError:
        cause = "it is nested too deeply"
    raise UserError(f"Cannot read {_VARIABLE}", f"{cause}.", "Correct the variable, or unset it.")


def _entries(value: object, key: str) -> Iterator[tuple[str, str]]:
    """A null sets nothing, so it leaves another source's value in force."""
    if isinstance(value, dict):
        for name, child in value.items():
            yield from _entries(child, f"{key}.{name}" if key else name)
    elif isinstance(value, list):
        for index, child in enumerate(value):
            yield from _entries(child, f"{key}[{index}]")
    elif value is not None:
        yield key, value if isinstance(value, str) else json.dumps(value)
