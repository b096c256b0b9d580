"""Another base class, for tables that lack a column of the one that a feature's entity extends."""

import re
from collections import Counter
from collections.abc import Iterator, Set
from typing import NamedTuple

from dbjavagenix_tui.codegen.house.imports import with_imports
from dbjavagenix_tui.codegen.house.slice.columns import column_name
from dbjavagenix_tui.codegen.house.slice.files import OwnFiles
from dbjavagenix_tui.codegen.house.spelling import shared_start
from dbjavagenix_tui.java.elements import Element
from dbjavagenix_tui.java.scopes import class_of, qualified
from dbjavagenix_tui.java.syntax import simple_name
from dbjavagenix_tui.schema.model import Schema

_LOOKED_AT = 60


class Swap(NamedTuple):
    old: str
    new: str
    """Qualified."""
    columns: frozenset[str]
    """Those that only the old one has."""

    def applied(self, text: str) -> str:
        changed = re.sub(rf"(?<=\bextends )\s*{self.old}\b", simple_name(self.new), text)
        return text if changed == text else with_imports(changed, [self.new])


def swap_for(own: OwnFiles, lacking: Set[str], schema: Schema) -> Swap | None:
    """`lacking` are inherited columns."""
    entity = own.feature.sources.files.class_named(own.entity.qualified_name)
    if entity is None or not (old := _parent(entity)):
        return None
    owner, lost = entity, set[str]()
    while parent := class_of(_parent(owner), owner):
        owner = parent
        lost |= {column_name(each).lower() for each in parent.fields}
        if parent.child("type_parameters") or any(map(_is_behaviour, parent.members)):
            return None
        if lacking <= lost and _parent(parent):
            return Swap(simple_name(old), _parent(parent), frozenset(lost))
    # A library's classes cannot be read, but the tables of the entities that extend them can.
    others = Counter(_parents_without(own, lacking, schema))
    alike = (e for e, _ in others.most_common() if e != old and _in_one_library(e, old))
    new = next(alike, "") if owner == entity else ""
    return Swap(simple_name(old), new, frozenset(lacking)) if new else None


def _parent(owner: Element) -> str:
    """Empty also for one with type arguments, which another class would not take."""
    written = "".join(each.text for each in owner.children_of("superclass"))
    return qualified(written, owner) if written and "<" not in written else ""


def _is_behaviour(member: Element) -> bool:
    """A callback may keep callers out, and a feature's code may call any method."""
    return member.kind == "method_declaration" and not re.match("[gs]et[A-Z]|is[A-Z]", member.name)


def _parents_without(own: OwnFiles, lacking: Set[str], schema: Schema) -> Iterator[str]:
    sources = own.feature.sources
    tables = {t.name.lower(): {c.name.lower() for c in t.columns} for t in schema.tables}
    fitting = {name for name, columns in tables.items() if lacking.isdisjoint(columns)}
    entities = [each for each in sources.project.types if (each.table or "").lower() in fitting]
    for each in entities[:_LOOKED_AT]:
        if declared := sources.files.class_named(each.qualified_name):
            yield _parent(declared)


def _in_one_library(first: str, second: str) -> bool:
    return len(shared_start([first.split("."), second.split(".")])) > 2
