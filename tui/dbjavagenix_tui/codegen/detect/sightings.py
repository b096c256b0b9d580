"""Gathers what was seen in single tables into suggestions, one for each setting and treatment."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from dbjavagenix_tui.codegen.java.naming import plain_name
from dbjavagenix_tui.codegen.model.suggestion import Suggestion, Treatment
from dbjavagenix_tui.codegen.recipe.model import TableOverride
from dbjavagenix_tui.schema.model import Schema, TableKind
from dbjavagenix_tui.text import counted

Written = Mapping[str, Collection[str]]
"""The columns of each table that has code, as they were when it was written."""

_FEWEST_FOR_A_CONVENTION = 3
_SUFFIXES = {Treatment.OFFERED: ":existing", Treatment.OPTIONAL: ":uncertain"}


class Sighting(NamedTuple):
    id: str
    text: str
    table: str
    override: TableOverride
    treatment: Treatment
    evidence: str = ""
    layer: str = ""
    options: Mapping[str, object] = {}
    is_of_table: bool = False
    """Its id names its table already."""


def gathered(sightings: Iterable[Sighting], written: Written) -> Iterator[Suggestion]:
    """Each table that has code is asked about by itself."""
    by_id = defaultdict(list)
    for each in sightings:
        alone = each.treatment is Treatment.ASKED and each.table in written
        suffix = f":{each.table}" if alone else _SUFFIXES.get(each.treatment, "")
        by_id[each.id if each.is_of_table else each.id + suffix].append(each)
    for name, found in by_id.items():
        first, where = found[0], _in_tables([each.table for each in found])
        yield Suggestion(
            id=name,
            text=first.text,
            evidence="; ".join(filter(None, (where, first.evidence))),
            treatment=first.treatment,
            layer=first.layer,
            options=dict(first.options),
            tables={each.table: each.override for each in found},
        )


def _in_tables(ids: Sequence[str]) -> str:
    return f"in {ids[0]}" if len(ids) == 1 else f"in {counted(len(ids), 'table')}, such as {ids[0]}"


def in_most_tables(schema: Schema) -> Callable[[str], bool]:
    """A test of a column's name. One that most tables have is bookkeeping, not business data."""
    tables = [each for each in schema.tables if each.kind is TableKind.TABLE]
    fewest = max(len(tables) // 2 + 1, _FEWEST_FOR_A_CONVENTION)
    counts = cache(lambda: Counter(plain_name(c.name) for each in tables for c in each.columns))
    return lambda column: counts()[plain_name(column)] >= fewest
