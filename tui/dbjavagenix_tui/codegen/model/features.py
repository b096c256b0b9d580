"""What a table's code asks of the shared classes.

The manifest stores these words, so that a run for one table keeps what the others need.
"""

from collections.abc import Iterable, Iterator
from itertools import chain

from dbjavagenix_tui.codegen.artifacts import Layer
from dbjavagenix_tui.codegen.model.entity import Entity
from dbjavagenix_tui.codegen.model.scope import ScopeKind

TEXT = "text"
"""A column travels through `SqlText`."""
DATES = "dates"
"""A filter takes a Date or a Timestamp."""
COMMAS = "commas"
"""An enum's label has a comma, at which Spring would split a filter's value."""
QUOTED_NAMES = "quoted-names"
"""A name has a capital or a dot, which Hibernate's naming strategy would change."""
SPELLED_CHILDREN = "spelled-children"
"""Its rows are children with a text key, which only the database can compare."""
SIBLINGS = "siblings"
"""Its rows are children that refer to each other."""
HIDDEN = "hidden"
"""Its rows are hidden with a soft-deleted owner."""
SCOPED = "scoped"
"""Its test needs a caller with a tenant or an id."""
ENUMS = "enums"
SECRETS = "secrets"
"""Requests write a secret of it."""

_DAO = "dao:"
_UUID = "uuid:"
"""With `tenant` or `owner`: that of its test's caller must be a UUID."""


def features_of(entity: Entity) -> Iterator[str]:
    scoped = scope_features(entity.scope_kinds, bool(entity.scoped_keys))
    if entity.house:
        return iter(scoped)
    table = entity.table
    own = table.id.replace(".", "", table.id != table.name)
    names = "".join((own, *(each.column.name for each in entity.properties)))
    children = [each for each in entity.related.parts if not each.lookup]
    present = {
        TEXT: entity.binds_text,
        DATES: entity.binds_dates,
        COMMAS: entity.has_label_with_comma,
        QUOTED_NAMES: names != names.lower() or "." in names,
        entity.flavor.partition("-")[0]: True,  # Its library: jpa or mybatis.
        SPELLED_CHILDREN: any(p.java_type == "String" for each in children for p in each.own_key),
        SIBLINGS: any(each.siblings for each in children),
        HIDDEN: entity.related.owner is not None,
        SCOPED: entity.test is not None and (entity.is_scoped or entity.asks_caller),
        **{
            _UUID + each.kind: bool(entity.test) for each in entity.scope.conditions if each.is_uuid
        },
        ENUMS: bool(entity.enums),
        SECRETS: entity.has_secrets and entity.takes_requests,
        _DAO + entity.classes.dao.package: Layer.DAO in entity.layers,
    }
    return chain(scoped, (feature for feature, has in present.items() if has))


def scope_features(kinds: Iterable[ScopeKind], has_scoped_keys: bool = False) -> list[str]:
    """By these a later run knows what the code holds to, and so notices when that changes."""
    return [f"scope:{each}" for each in (*sorted(kinds), *["keys"] * has_scoped_keys)]


def dao_packages(features: Iterable[str]) -> list[str]:
    return sorted(each.removeprefix(_DAO) for each in features if each.startswith(_DAO))
