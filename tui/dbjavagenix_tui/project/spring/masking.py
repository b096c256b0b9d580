"""Which settings are secrets, and their values with those taken out."""

import re
from collections.abc import Sequence
from dataclasses import replace

from dbjavagenix_tui.project.spring.settings import Document, relaxed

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


def masked(documents: Sequence[Document]) -> list[Document]:
    """The documents with secrets masked, and with them any setting that a secret refers to."""
    values: dict[str, list[str]] = {}
    feeding: list[str] = []
    for key, value in (entry for each in documents for entry in each.entries.items()):
        values.setdefault(relaxed(key), []).append(value)
        feeding += _names(value) - _names(without_secrets(key, value))
    for name in feeding:
        feeding += (more for value in values.pop(name, []) for more in _names(value))

    def shown(key: str, value: str, secret: bool) -> str:
        return without_secrets(key, value) if relaxed(key) in values and not secret else MASK

    return [
        replace(
            each,
            entries={key: shown(key, value, each.secret) for key, value in each.entries.items()},
        )
        for each in documents
    ]


def _names(value: str) -> set[str]:
    return {relaxed(name) for name in re.findall(r"\$\{([^${}:]+)", value)}


def without_secrets(key: str, value: str) -> str:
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
