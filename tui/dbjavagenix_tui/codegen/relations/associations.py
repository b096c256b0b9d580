"""The relations between the tables that are generated."""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from dbjavagenix_tui.codegen.java import naming
from dbjavagenix_tui.codegen.java.types import JavaType
from dbjavagenix_tui.codegen.model import EntityMapping, Relation
from dbjavagenix_tui.schema.model import ForeignKey


class Target(Struct, frozen=True):
    """A table that a relation can lead to."""

    type: JavaType
    label: str
    key: frozenset[str]


def references(entity: EntityMapping, targets: Mapping[str, Target]) -> Iterator[Relation]:
    """One for each foreign key to the key of a target."""
    taken = naming.Names(each.field for each in entity.properties)
    columns = {each.column.name for each in entity.properties}
    for key in entity.table.foreign_keys:
        target = targets.get(key.target)
        if target and columns.issuperset(key.columns) and set(key.target_columns) == target.key:
            usual = _name(key, target)
            name = taken.claim(f"{usual}Ref" if usual in taken else usual)
            yield Relation(
                name,
                naming.accessor_of(name),
                target.type,
                source=entity.table.id,
                columns=key.columns,
                target=key.target,
                target_columns=key.target_columns,
            )


def _name(key: ForeignKey, target: Target) -> str:
    """`customer` for `customer_id`. A key of several columns is named after its target."""
    words = naming.words_of(key.columns[0])
    words = words[:-1] if words[-1:] == ("id",) else words
    return naming.property_name(" ".join(words) if words and not key.columns[1:] else target.label)
