"""A YAML or properties file as documents of flat keys. Values stay the text that was typed."""

import re
from collections.abc import Mapping
from pathlib import Path

from dbjavagenix_tui.project.properties import properties_documents
from dbjavagenix_tui.text import read_settings

TOKEN = re.compile(r"@([\w.-]+)@")


def read_documents(
    root: Path, path: str, suffix: str, tokens: Mapping[str, str]
) -> list[dict[str, str]]:
    """The file's documents, with the build's `@token@`s filled in as the build would."""
    text = read_settings(root, path, suffix)
    if suffix == ".properties":
        documents = list(properties_documents(text, path))
    else:
        from dbjavagenix_tui.project.spring.flat_yaml import flat_documents

        documents = flat_documents(text, path) or [{}]
    return [
        {
            key: TOKEN.sub(lambda token: tokens.get(token[1], token[0]), value)
            for key, value in document.items()
        }
        for document in documents
    ]
