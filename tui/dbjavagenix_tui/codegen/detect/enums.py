"""Suggests a Java enum for each text column whose CHECK lists its values."""

from collections.abc import Iterator

from dbjavagenix_tui.codegen.api.checks import listed_labels
from dbjavagenix_tui.codegen.detect.sightings import Sighting, Written
from dbjavagenix_tui.codegen.mapping.columns import MAX_CONSTANTS
from dbjavagenix_tui.codegen.mappings import Mappings
from dbjavagenix_tui.codegen.model.suggestion import Treatment
from dbjavagenix_tui.codegen.recipe.model import ColumnOverride, TableOverride


def enums(mappings: Mappings, written: Written) -> Iterator[Sighting]:
    """Code that compares a String would still compile with an enum, so a written one must wait."""
    for table, entity in mappings.entities.items():
        columns = mappings.tables[table].columns if entity.table.checks else ()
        referring = entity.table.foreign_key_columns
        for each, mapped in zip(entity.properties, columns, strict=False):
            name, choices = each.column.name, mapped.choices
            is_data = not (each.key or each.read_only or each.secret or each.inherited)
            if choices.type or choices.enum is not None or name in referring or not is_data:
                continue
            labels = listed_labels(entity.table, each.column, mappings.platform.engine)
            # Y and N, or 0 and 1, would make poor constants.
            if 1 < len(labels) <= MAX_CONSTANTS and all(len(label) > 1 for label in labels):
                yield Sighting(
                    f"enum:{name}",
                    f"Give {name} a Java enum of the values that its CHECK lists",
                    table,
                    TableOverride(columns={name: ColumnOverride(enum=True)}),
                    Treatment.OPTIONAL if name in written.get(table, ()) else Treatment.APPLIED,
                )
