"""What a delete of a row does to its children and links."""

from collections import defaultdict
from collections.abc import Iterable

from dbjavagenix_tui.codegen.model import EntityMapping, Join, Operation, Owner, Removal
from dbjavagenix_tui.codegen.relations.joins import constraint_of


def is_deletable(entity: EntityMapping) -> bool:
    """Whether its service has `delete`."""
    return entity.can_delete and bool({Operation.DELETE, Operation.DELETE_MANY} & {*entity.wanted})


class Deletes:
    """Takes the relations of children and of links, which form no cycle."""

    def __init__(self, joins: Iterable[Join]) -> None:
        self._lists_of: dict[str, list[Join]] = defaultdict(list)
        for join in joins:
            self._lists_of[join.key.holder.table.id].append(join)

    def removal(self, join: Join) -> Removal:
        holder, owner, constraint = join.key.holder, join.key.target, constraint_of(join.key)
        purged = Removal.PURGE in map(self.removal, self._lists_of[owner.table.id])
        if not purged and (owner.soft_delete or not is_deletable(owner)):
            return Removal.NONE
        by_database = constraint is not None and constraint.cascades
        if not is_deletable(holder):
            return Removal.NONE if by_database else Removal.REFUSE
        if not (by_database or join.cascades or join.far):
            return Removal.REFUSE
        # Without a constraint a marked row can stay, which loses less.
        return Removal.PURGE if purged or (holder.soft_delete and constraint) else Removal.DELETE

    def owner(self, entity: EntityMapping) -> Owner | None:
        """A table in several lists gets none: each owner must reach the rows that another hides."""
        joins = self._lists_of[entity.table.id]
        if len(joins) != 1:
            return None
        key = joins[0].key
        above = self.owner(key.target)
        return Owner(key, above) if key.target.soft_delete or above else None
