"""Guesses the engine of SQL files from the words that only one engine uses."""

import re
from collections import Counter
from contextlib import suppress
from itertools import islice
from pathlib import Path

from dbjavagenix_tui.schema.replay.model import Product
from dbjavagenix_tui.schema.replay.scripts import walk

_MOST_FILES, _MOST_BYTES = 20, 50_000
_SIGNS = {
    Product.POSTGRESQL: r"\b(?:(?:big|small)?serial|jsonb|bytea|timestamptz|plpgsql|pg_catalog)\b"
    r"|\b(?:owner to|create extension|as enum|alter table only|create index on|comment on)\b"
    r"|\w::\w|'::|\$\$|\n\\c(?:onnect)? ",
    Product.MYSQL: r"\b(?:auto_increment|unsigned|innodb|utf8mb\d|delimiter)\b|/\*!\d|`\w+`",
    Product.SQLITE: r"\b(?:autoincrement|pragma|without rowid)\b|\bcreate table \[",
    Product.H2: r"\b(?:varchar_ignorecase|create (?:cached|memory) table|create alias)\b",
}


def likely_product(path: Path) -> Product | None:
    """Of a file or a folder. None where the start of the files shows no engine."""
    files = (each for each in walk(path) if each.suffix == ".sql") if path.is_dir() else [path]
    counts = Counter[Product]()
    with suppress(OSError):  # The replay says what cannot be read.
        for file in islice(files, _MOST_FILES):
            with file.open("rb") as stream:
                text = stream.read(_MOST_BYTES).decode(errors="ignore").lower()
            code = re.sub("--.*", "", text)
            counts += Counter({each: len(re.findall(sign, code)) for each, sign in _SIGNS.items()})
    return max(counts, key=counts.__getitem__, default=None)
