"""What a table's code asks of the shared classes.

The manifest stores these words, so that a run for one table keeps what the others need.
"""

from collections.abc import Iterable, Iterator

from dbjavagenix_tui.codegen.artifacts import Layer
from dbjavagenix_tui.codegen.model.entity import Entity

TEXT = "text"
"""A column travels through `SqlText`."""
DATES = "dates"
"""A filter takes a Date or a Timestamp."""
COMMAS = "commas"
"""An enum's label has a comma, at which Spring would split a filter's value."""
QUOTED_NAMES = "quoted-names"
"""A name has a capital or a dot, which Hibernate's naming strategy would change."""

_DAO = "dao:"


def features_of(entity: Entity) -> Iterator[str]:
    if entity.house:
        return iter(())
    table = entity.table
    own = table.id.replace(".", "", table.id != table.name)
    names = "".join((own, *(each.column.name for each in entity.properties)))
    present = {
        TEXT: entity.binds_text,
        DATES: entity.binds_dates,
        COMMAS: entity.has_label_with_comma,
        QUOTED_NAMES: names != names.lower() or "." in names,
        _DAO + entity.classes.dao.package: Layer.DAO in entity.layers,
    }
    return (feature for feature, has in present.items() if has)


def dao_packages(features: Iterable[str]) -> list[str]:
    return sorted(each.removeprefix(_DAO) for each in features if each.startswith(_DAO))
