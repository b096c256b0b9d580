"""`relations = true` gave JPA entities a field for each foreign key. Each becomes a relation."""

import json
import re

from msgspec.structs import replace

from dbjavagenix_tui.codegen.recipe.model import RelationKind, RelationSetting, TableOverride
from dbjavagenix_tui.workflow.format_1.store import OldStore

_FIELD = re.compile(r"@ManyToOne\b(.*?)^\s*private ([\w$.]+) ([\w$]+);", re.DOTALL | re.MULTILINE)
_JOIN_COLUMN = re.compile(r'@JoinColumn\(name = ("(?:\\.|[^"\\])*")')


def with_associations(own: TableOverride, old: OldStore, table: str) -> TableOverride:
    """With a reference for each @ManyToOne field of the entity's base, under the field's name."""
    entity, relations = old.base(table, "entity"), dict(own.relations)
    for annotations, java_type, name in _FIELD.findall(entity):
        columns = tuple(map(_column, _JOIN_COLUMN.findall(annotations)))
        if columns and (target := _table_of(java_type, entity, old)):
            relations.setdefault(name, RelationSetting(RelationKind.REFERENCE, target, columns))
    return replace(own, relations=relations)


def _column(literal: str) -> str:
    name: str = json.loads(literal)
    return name[1:-1].replace('""', '"').replace("``", "`") if name.startswith('"') else name


def _table_of(java_type: str, user: str, old: OldStore) -> str:
    """The table whose entity that is, in the text of the class `user`."""
    imported = re.search(rf"(?m)^import ([\w$.]+\.{re.escape(java_type)});", user)
    package = re.search(r"(?m)^package ([\w$.]+);", user)
    if imported:
        java_type = imported[1]
    elif package and "." not in java_type:
        java_type = f"{package[1]}.{java_type}"
    ending = f"/{java_type.replace('.', '/')}.java"
    return next(
        (each.table for path, each in old.manifest.files.items() if path.endswith(ending)), ""
    )
