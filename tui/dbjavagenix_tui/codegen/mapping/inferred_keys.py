"""Foreign keys that a table does not declare, going by the names and types of its columns."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from dbjavagenix_tui.codegen.java.naming import Words, singular, words_of
from dbjavagenix_tui.schema.model import ForeignKey, Table, TableKind

_PARENT = {("parent", "id"), ("pid",), ("parentid",)}


def noun_of(table: Table) -> Words:
    return singular(words_of(table.name) or ("table",))


ForeignKeys = Mapping[str, Sequence[ForeignKey]]


def foreign_keys(tables: Sequence[Table]) -> ForeignKeys:
    """By table id, the declared and the inferred ones. An inferred one has no name."""
    guesser = _KeyGuesser([each for each in tables if each.kind is TableKind.TABLE])
    return {table.id: (*table.foreign_keys, *guesser.keys_of(table)) for table in tables}


class _KeyGuesser:
    """Whether the types fit is for the caller to check."""

    def __init__(self, tables: Sequence[Table]) -> None:
        self._named: dict[Words, list[Table]] = defaultdict(list)
        self._prefixed: dict[Words, list[Table]] = defaultdict(list)
        for table in (each for each in tables if len(each.primary_key) == 1):
            self._named[noun_of(table)].append(table)
            self._prefixed[noun_of(table)[1:]].append(table)

    def keys_of(self, table: Table) -> Iterator[ForeignKey]:
        declared = table.foreign_key_columns
        for column in table.columns if table.kind is TableKind.TABLE else ():
            target = None if column.name in declared else self._target(table, words_of(column.name))
            own = (column.name,) == table.primary_key and (target is table or column.generated)
            if target and not own and len(target.primary_key) == 1:
                yield ForeignKey("", (column.name,), target.id, target.primary_key)

    def _target(self, table: Table, column: Words) -> Table | None:
        """`contract_id` names `contracts`, or `biz_contract`: first one with the table's prefix."""
        if column in _PARENT:
            return table
        if column[-1:] != ("id",) or len(column) < 2:
            return None
        noun = singular(column[:-1])
        prefixed = [each for each in self._prefixed.get(noun, ()) if self._has_prefix(each)]
        alike = [each for each in prefixed if noun_of(each)[0] == noun_of(table)[0]]
        found = alike or self._named.get(noun) or prefixed
        near = [each for each in found if each.schema == table.schema]
        return near[0] if len(near) == 1 else None

    def _has_prefix(self, table: Table) -> bool:
        """`order_item` is no item with a prefix where there are orders."""
        return noun_of(table)[:1] not in self._named
