"""The classes, members and columns that a write removes from a table's code, or changes."""

from collections import Counter
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field

from dbjavagenix_tui.changes.model import Change, Plan, Renaming
from dbjavagenix_tui.changes.storage.sources import stem
from dbjavagenix_tui.java.elements import parse
from dbjavagenix_tui.java.members import CONSTRUCTOR_NAME, Member, member_types, members, signatures
from dbjavagenix_tui.java.syntax import WORD

_REMOVED = "is removed"
RETYPED = "changes its type"


@dataclass
class Losses:
    """Each maps to what happens to it, as the end of a sentence: `is renamed to title`."""

    table: str
    """Its old name, without the schema."""
    names: set[str]
    """The simple names of its classes, before and after."""
    classes: dict[str, str] = field(default_factory=dict)
    """By qualified name."""
    members: dict[Member, str] = field(default_factory=dict)
    retyped: dict[Member, str] = field(default_factory=dict)
    """The members that stay, with another Java type."""
    parameters: dict[tuple[Member, int], bool] = field(default_factory=dict)
    """The calls, by their number of arguments, that stop fitting. True if only in their order."""
    entity: str = ""
    properties: set[str] = field(default_factory=set)
    """The entity's fields before the write."""
    columns: dict[str, str] = field(default_factory=dict)
    table_fate: str = ""

    def __bool__(self) -> bool:
        in_java = self.classes, self.members, self.retyped, self.parameters
        return any((*in_java, self.columns, self.table_fate))

    @property
    def fields(self) -> dict[str, Member]:
        """By name, the entity's before the DTOs'."""
        gone = sorted(self.members, key=lambda member: (member.owner == self.entity, member))
        return {member.name: member for member in gone if not member.called}


def losses_of(
    plan: Plan, renaming: Renaming, changes: Sequence[Change], named: Container[str]
) -> Losses:
    """`changes` are all of the table's. Hand-written code has the `named` words, in lower case."""
    table = renaming.table
    paths = (path for each in changes for path in (each.path, each.moved_from) if path)
    losses = Losses(renaming.old_table.rpartition(".")[2], set(map(stem, paths)))
    for change in (c for c in changes if c.applies and c.disk and c.path.endswith(".java")):
        # A class that loses no word can only break calls, and those name it.
        if stem(change.path).casefold() in named or _loses_a_word(change):
            _compare(losses, change, renaming.members)
    old, new = plan.stored.tables.get(renaming.old_table), plan.tables.get(table)
    if old and new:
        gone = (name for name in old.columns if name not in new.columns)
        losses.columns = {name: _fate(name, renaming.columns) for name in gone}
    if renaming.old_table != table:
        losses.table_fate = f"is renamed to {table}"
    return losses


def _loses_a_word(change: Change) -> bool:
    before, after = (Counter(WORD.findall(text or "")) for text in (change.disk, change.result))
    return not before <= after


def _fate(name: str, renames: Mapping[str, str]) -> str:
    return f"is renamed to {renames[name]}" if name in renames else _REMOVED


def _compare(losses: Losses, change: Change, renames: Mapping[str, str]) -> None:
    before, after = parse(change.disk or ""), parse(change.result or "")
    old, new = stem(change.moved_from or change.path), stem(change.path)
    was, now = f"{before.file.package}.{old}", f"{after.file.package}.{new}"
    if change.result is None:
        losses.classes[was] = _REMOVED
        return
    if was != now:
        losses.classes[was] = f"moves to {now}" if old == new else f"is renamed to {new}"

    def moved(member: Member) -> Member:
        return member._replace(owner=new) if member.owner == old else member

    had, has = members(before), members(after)
    for member in (each for each in had if moved(each) not in has):
        losses.members[member] = losses.members[moved(member)] = _fate(member.name, renames)
    if change.template.startswith("entity."):
        losses.entity, losses.properties = old, {each.name for each in had if not each.called}
    types, retyped = member_types(after), set()
    for member, was in member_types(before).items():
        if member in had and (now := types.get(moved(member), was)) != was:
            fate = f"{RETYPED} from {was} to {now}"
            losses.retyped[member] = losses.retyped[moved(member)] = fate
            retyped.add((member.owner, member.name))
    new_signatures = signatures(after)
    for member, overloads in signatures(before).items():
        others = new_signatures.get(moved(member), [])
        for names in (tuple(renames.get(name, name) for name in each) for each in overloads):
            reordered = set(names) in map(set, others)
            # A method's parameter may just have another name; a component is another column.
            fits = (
                not reordered and member.name != CONSTRUCTOR_NAME and len(names) in map(len, others)
            )
            if others and names not in others and not fits:
                losses.parameters[moved(member), len(names)] = reordered
            elif member.name == CONSTRUCTOR_NAME and any(
                (member.owner, n) in retyped for n in names
            ):
                losses.parameters[moved(member), len(names)] = False
