"""Narrows a suggestion to some tables, so that accepting it changes no other."""

from collections.abc import Sequence

from msgspec import structs

from dbjavagenix_tui.codegen.detect.suggestion import Suggestion
from dbjavagenix_tui.codegen.mapping.matching import column_matcher
from dbjavagenix_tui.codegen.model import Entity
from dbjavagenix_tui.codegen.recipe.model import ColumnOverride

COLUMN_OPTIONS = ("soft_delete_column", "soft_delete_live", "soft_delete_deleted", "version_column")


def for_tables(suggestion: Suggestion, entities: Sequence[Entity]) -> Suggestion:
    """Its column patterns, and its options that name a column, become these tables' overrides."""
    soft, live, deleted, version = (str(suggestion.options.get(key, "")) for key in COLUMN_OPTIONS)
    tables = {name: dict(columns) for name, columns in suggestion.tables.items()}
    for entity in entities:
        rules = dict(suggestion.columns)
        if soft and not entity.soft_delete:
            rules[soft] = ColumnOverride(live=live, deleted=deleted)
        if version and not entity.version:
            rules[version] = ColumnOverride(version=True)
        for pattern, rule in rules.items():
            for column in entity.table.columns:
                if column.name == pattern or column_matcher(pattern)(entity.table.id, column.name):
                    tables.setdefault(entity.table.id, {})[column.name] = rule
    options = {key: value for key, value in suggestion.options.items() if key not in COLUMN_OPTIONS}
    return structs.replace(suggestion, options=options, columns={}, tables=tables)
