"""Finds mistakes that hand edits have left in generated files."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from dbjavagenix_tui.changes.model import UNSETTLED, Change, Plan, Side, Status
from dbjavagenix_tui.changes.storage.sources import is_too_large, stem
from dbjavagenix_tui.java.elements import parse
from dbjavagenix_tui.java.members import members
from dbjavagenix_tui.java.syntax import WORD
from dbjavagenix_tui.text import has_markers

_IMPORT = re.compile(r"(?m)^import .*")
_ACCESSOR = re.compile(r"^(?:get|set)(?=[A-Z])")


def faults(plan: Plan) -> list[str]:
    """Conflict markers, doubled fields and mixed-up arguments that a write would leave."""
    by_table = defaultdict(list)
    # In a very large run, each look at a text reads it from a file.
    touched = {each.table for each in plan.changes if each.edited}
    for change in (each for each in plan.changes if each.table in touched):
        if change.generated and change.result and change.status not in (*UNSETTLED, Status.DELETED):
            by_table[change.table].append(change)
    found = []
    for changes in by_table.values():
        # A file that is only laid out otherwise, or has other imports, is not parsed.
        edited = [c for c in changes if c.edited and _code(c.result) != _code(c.generated)]
        marked = [each for each in edited if has_markers(each.result or "")]
        found += [f"{each.path} has git conflict markers." for each in marked]
        java = [each for each in edited if each.path.endswith(".java")]
        if java and not marked and not is_too_large(*(each.result for each in changes)):
            found += _java_faults(java, [each for each in changes if each.path.endswith(".java")])
    return found


def _code(text: str | None) -> str:
    return "".join(_IMPORT.sub("", text or "").split())


def _java_faults(edited: Sequence[Change], table: Sequence[Change]) -> Iterator[str]:
    # Imported here: it loads tree-sitter, which most runs never need.
    from dbjavagenix_tui.changes.merge.arguments import declared_in, mix_ups

    for change in edited:
        for declaration in parse(change.result or "").types():
            names = Counter(each.name for each in declaration.fields)
            yield from (f"{change.path} has {name} twice." for name in names if names[name] > 1)
    records = [each for each in table if "record " in (each.generated or "")]
    made = [f"new {stem(each.path)}(" for each in records]
    callers = [each for each in table if any(new in (each.generated or "") for new in made)]
    if any(each in edited for each in (*records, *callers)):
        before = declared_in(each.generated for each in records)
        now = declared_in(each.result for each in records)
        for each in callers:
            said = mix_ups(each.generated or "", each.result or "", before, now)
            yield from (f"{each.path}: {sentence}" for sentence in said)


def adopted_gaps(plan: Plan) -> Iterator[str]:
    """What each foreign file lacks of the generated one. Once adopted, that counts as removed."""
    for change in plan.changes:
        is_adopted = change.settled is Status.FOREIGN and change.side is Side.MINE
        if (is_adopted or change.status is Status.FOREIGN) and (lacking := _lacking(plan, change)):
            verb = "is adopted without" if is_adopted else "would be adopted without"
            yield (
                f"{change.path} {verb} {lacking}. No later run adds that: "
                "add it by hand, or use --overwrite-foreign instead."
            )


def _lacking(plan: Plan, change: Change) -> str:
    record = plan.tables.get(change.table)
    words = _plain_words(change.generated) - _plain_words(change.disk)
    columns = [name for name in (record.columns if record else ()) if _plain(name) in words]
    others = sorted(_declared(change.path, change.generated) - _declared(change.path, change.disk))
    stems = tuple(map(_plain, columns))
    others = [name for name in others if not _plain(_ACCESSOR.sub("", name)).startswith(stems)]
    return ", ".join((*(f"the column {name}" for name in columns), *others))


def _plain(word: str) -> str:
    return re.sub(r"[\W_]", "", word).casefold()


def _plain_words(text: str | None) -> set[str]:
    words = WORD.findall(text or "")
    return {_plain(form) for word in words for form in (word, _ACCESSOR.sub("", word))}


def _declared(path: str, text: str | None) -> set[str]:
    """The names of a class's members, and the ids and properties in a mapper."""
    if not path.endswith(".java") or is_too_large(text):
        return set(re.findall(r"""\s(?:id|property)=["'](\w+)""", text or ""))
    return {member.name for member in members(parse(text or ""))}
