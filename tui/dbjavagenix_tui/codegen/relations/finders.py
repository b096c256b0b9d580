"""A DAO's methods for unique keys."""

from collections.abc import Sequence

from dbjavagenix_tui.codegen.java import naming
from dbjavagenix_tui.codegen.model import EntityMapping, Property, Query
from dbjavagenix_tui.java.syntax import capitalized

DAO_METHODS = ("findById", "findPage", "findAll", "findOne", "findTree", "findLocked", "lockById")


def finders_of(entity: EntityMapping) -> tuple[Query, ...]:
    """One for each unique key. Tenancy and soft delete take care of their own columns."""
    marker = entity.soft_delete and entity.soft_delete.property
    by_column = entity.by_column
    taken = naming.Names(DAO_METHODS)
    found: dict[frozenset[Property], tuple[Property, ...]] = {}
    for columns in entity.table.unique_keys:
        if by_column.keys() >= set(columns):
            every = (by_column[name] for name in columns)
            by = tuple(each for each in every if each != marker and not each.tenant)
            comparable = all(each.sortable or each.secret or each.large for each in by)
            if by and comparable and set(by) != set(entity.key):
                found.setdefault(frozenset(by), by)
    return tuple(
        Query(name=taken.claim(find_by(by)), source=entity, by=by, unique=True)
        for by in sorted(found.values(), key=find_by)
    )


def find_by(columns: Sequence[Property], verb: str = "find") -> str:
    return f"{verb}By" + "And".join(capitalized(each.field) for each in columns)
