"""A YAML or properties file as documents of flat keys. Values stay the text that was typed."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.text import read_settings


def read_documents(
    root: Path, path: str, suffix: str, tokens: Mapping[str, str]
) -> list[dict[str, str]]:
    """The file's documents, with the build's `@token@`s filled in as the build would."""
    text = read_settings(root, path)
    if suffix == ".properties":
        documents = list(_properties(text, path))
    else:
        from dbjavagenix_tui.project.spring.flat_yaml import flat_documents

        documents = flat_documents(text, path) or [{}]
    return [
        {
            key: re.sub(r"@([\w.-]+)@", lambda token: tokens.get(token[1], token[0]), value)
            for key, value in document.items()
        }
        for document in documents
    ]


def _properties(text: str, path: str) -> Iterator[dict[str, str]]:
    import javaproperties

    document: dict[str, str] = {}
    line = 1
    try:
        for entry in javaproperties.parse(text):
            if isinstance(entry, javaproperties.KeyValue):
                document[entry.key] = entry.value
            elif entry.source.rstrip() in ("#---", "!---"):
                yield document
                document = {}
            line += entry.source.count("\n")
    except javaproperties.InvalidUEscapeError as error:
        raise UserError(
            f"Cannot read {path}",
            f"line {line}: \\u is not followed by four hexadecimal digits.",
            "Write a backslash as \\\\.",
        ) from error
    yield document
