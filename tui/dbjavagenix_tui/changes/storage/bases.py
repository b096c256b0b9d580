"""The files that hold the bases: one for each table, and one for the shared files.

    file "src/main/java/Book.java"
    |class Book {
    |}
    |[end]

Each line of a base starts with a bar. So no base can be mistaken for a heading or a conflict
marker, and git never takes one of these files for a renamed source file.
"""

import hashlib
import json
import re
from collections.abc import Mapping
from functools import lru_cache

from dbjavagenix_tui import windows
from dbjavagenix_tui.changes.storage.disk import STORE, Disk
from dbjavagenix_tui.errors import UserError
from dbjavagenix_tui.text import has_markers

BASES = f"{STORE}/base"
ATTRIBUTES = f"{BASES}/.gitattributes"
ATTRIBUTES_TEXT = "* linguist-generated=true\n"

_SHARED = "_shared"
_LONGEST_NAME = 40
_HEADING = "\nfile "
_END = "[end]"


def bases_path(table: str) -> str:
    """A name that not every file system keeps as it is gets a digest, which makes it unique."""
    name = "_".join(re.findall("[a-z0-9]+", table.lower()))[:_LONGEST_NAME]
    if name != table or windows.DEVICE.fullmatch(name.upper()):
        name = f"{name or 'table'}-{hashlib.sha256(table.encode()).hexdigest()[:12]}"
    return f"{BASES}/{name or _SHARED}.txt"


def bases_text(bases: Mapping[str, str]) -> str:
    """Sorted by path, so that git can merge two branches that add different files."""
    return "\n".join(
        f"file {json.dumps(path, ensure_ascii=False)}\n|" + text.replace("\n", "\n|") + f"{_END}\n"
        for path, text in sorted(bases.items())
    )


def parse_bases(text: str) -> dict[str, str] | None:
    """Each base by its file's path. None if the text is damaged, as by conflict markers."""
    before, *sections = f"\n{text}".split(_HEADING)
    bases = {}
    for section in sections:
        heading, _, body = section.rstrip().partition("\n")
        is_whole = body.startswith("|") and body.endswith(_END)
        if not is_whole or body.count("\n") != body.count("\n|") or not heading.startswith('"'):
            return None
        try:
            bases[json.loads(heading)] = body[1 : -len(_END)].replace("\n|", "\n")
        except ValueError:
            return None
    return bases if bases and len(bases) == len(sections) and not before.strip() else None


@lru_cache(maxsize=8)
def table_bases(disk: Disk, table: str) -> Mapping[str, str]:
    """The bases of one table's files. The empty name stands for the shared files."""
    path = bases_path(table)
    text = disk.text(path)
    bases = {} if text is None else parse_bases(text)
    if bases is None:
        refuse_markers(path, text or "")
        fix = "Restore it from git. If you delete it, its files count as hand-written."
        raise UserError(f"Cannot read {path}", "it was edited or cut short.", fix)
    return bases


def refuse_markers(path: str, text: str) -> None:
    if has_markers(text):
        raise UserError(
            f"Cannot read {path}",
            "it holds git conflict markers.",
            "Run `dbjavagenix-tui resolve` while git waits in that merge. If the markers were "
            f"committed, restore {STORE} and the generated files from an earlier commit.",
        )
