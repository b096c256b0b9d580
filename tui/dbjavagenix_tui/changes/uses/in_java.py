"""Finds where Java or Kotlin code uses something that a write removes or renames."""

import re
from collections.abc import Iterator

from dbjavagenix_tui.changes.uses.losses import Losses
from dbjavagenix_tui.java.elements import CALL, Element, parse
from dbjavagenix_tui.java.members import CONSTRUCTOR_NAME, Member, members
from dbjavagenix_tui.java.references import UNKNOWN, calls_in, references
from dbjavagenix_tui.java.syntax import WORD, capitalized, simple_name

Use = tuple[int, str]
"""A line, and what it does."""

_DERIVED = re.compile(
    r"(?:find|read|get|query|search|stream|count|exists|delete|remove)\w*?By(\w+)"
)
_STRINGS = ("string_fragment", "multiline_string_fragment")
_IS_QUERY = re.compile(r"(?i)\b(select|update|insert|delete|from|where|join)\s")
_PASSED_TO = (CALL, "annotation")
# What takes the name of a property or a column in Spring Data, JPA, MyBatis-Plus and MapStruct.
_TAKES_A_NAME = re.compile(
    r"by|asc|desc|get|join|fetch|eq|ne|[gl][te]|in|notIn|set|select|between|\w*[lL]ike\w*|is\w*Null"
    r"|(order|group)By\w*|Mapping|EntityGraph|OrderBy|Result|\w*Default"
)


def java_uses(text: str, losses: Losses, generated: bool) -> Iterator[Use]:
    root = parse(text)
    yield from _classes(root, losses)
    yield from _members(root, losses, generated)
    yield from _derived_queries(root, losses)
    yield from _strings(root, text, losses)


def kotlin_uses(text: str, losses: Losses) -> Iterator[Use]:
    """Kotlin is not parsed, so any word that has the name counts."""
    gone = {simple_name(name): (name, fate) for name, fate in losses.classes.items()}
    lost = {m.name: (_shown(m), fate) for m, fate in (losses.retyped | losses.members).items()}
    for number, line in enumerate(text.split("\n"), 1):
        found = [gone.get(word) for word in WORD.findall(line)]
        found += (lost.get(word) for word in re.findall(r"(?:\.|::)([\w$]+)", line))
        yield from ((number, f"may use {what}, which {fate}") for what, fate in filter(None, found))


def _shown(member: Member) -> str:
    return f"{member.owner}.{member.name}{'()' if member.called else ''}"


def _classes(root: Element, losses: Losses) -> Iterator[Use]:
    seen = {simple_name(name): name for name in losses.classes if root.file.sees(name)}
    for element in root.find() if losses.classes else ():
        if element.kind.endswith("identifier") or element.kind == "field_access":
            name = seen.get(element.text, element.text)
            if name in losses.classes:
                yield element.line, f"uses {simple_name(name)}, which {losses.classes[name]}"


def _members(root: Element, losses: Losses, generated: bool) -> Iterator[Use]:
    own = members(root)
    parents = {
        each.name: simple_name(parent.text)
        for each in root.types()
        for parent in each.children_of("superclass")
    }
    fates = losses.retyped | losses.members
    by_name = {(member.name, member.called): member for member in sorted(fates)}
    for member, element in references(root, {name for name, _ in by_name}):
        inherited = member._replace(owner=parents.get(member.owner) or member.owner)
        if member in fates or (inherited in fates and member not in own):
            gone = member if member in fates else inherited
            yield element.line, f"uses {_shown(gone)}, which {fates[gone]}"
        elif member.owner == UNKNOWN and (like := by_name.get(member[1:])):
            yield element.line, f"may use {_shown(like)}, which {fates[like]}"
    for call in calls_in(root) if losses.parameters else ():
        reordered = losses.parameters.get((call.member, len(call.arguments)))
        # In a generated file, the merge has put the arguments in their new order.
        if reordered is not None and not (reordered and generated):
            what = (
                f"new {call.member.owner}()"
                if call.member.name == CONSTRUCTOR_NAME
                else _shown(call.member)
            )
            yield call.element.line, f"calls {what}, whose parameters change"


def _derived_queries(root: Element, losses: Losses) -> Iterator[Use]:
    """`findByEmail` in the entity's repository, and `findByCustomerEmail` in another."""
    fates = losses.retyped | losses.members
    gone = {each.name: each for each in fates if each.owner == losses.entity and not each.called}
    known = sorted(map(capitalized, losses.properties), key=len, reverse=True)
    for declaration in root.types() if gone else ():
        head = next((c.text for c in declaration.children if c.kind == "extends_interfaces"), "")
        if "Repository" not in head:
            continue
        is_own = re.search(rf"<\s*{re.escape(losses.entity)}\b", head)
        start = "(?:^|(?<=And)|(?<=Or)|(?<=By)|(?<=Asc)|(?<=Desc))"
        start += "" if is_own else f"{re.escape(losses.entity)}_?"
        part = re.compile(rf"{start}({'|'.join(map(re.escape, known))})(?![a-z0-9])")
        for method in declaration.members:
            name, derived = method.child("name"), _DERIVED.fullmatch(method.name)
            if name and derived and not method.child("body") and "@Query" not in method.text:
                used = {each[0].lower() + each[1:] for each in part.findall(derived[1])}
                for member in (gone[each] for each in sorted(used & gone.keys())):
                    yield name.line, f"queries by {_shown(member)}, which {fates[member]}"


def _strings(root: Element, text: str, losses: Losses) -> Iterator[Use]:
    """Queries, and names that are passed as text."""
    gone = {name: (f"the column {name}", fate) for name, fate in losses.columns.items()}
    gone |= {name: (_shown(each), losses.members[each]) for name, each in losses.fields.items()}
    subjects = {losses.table: (f"the table {losses.table}", losses.table_fate)}
    for name, fate in losses.classes.items():
        subjects[simple_name(name)] = simple_name(name), fate
    about = {losses.table, losses.entity}
    knows_entity = not losses.names.isdisjoint(WORD.findall(text))
    for element in root.find(*_STRINGS):
        whole = element.enclosing("annotation", "argument_list", "variable_declarator") or element
        query = " ".join(each.text for each in whole.find(*_STRINGS))
        call = element.enclosing(*_PASSED_TO)
        if _IS_QUERY.search(query) and not about.isdisjoint(WORD.findall(query)):
            named = gone | {name: each for name, each in subjects.items() if each[1]}
        elif knows_entity and call and _TAKES_A_NAME.fullmatch(call.name):
            named = {name: each for name, each in gone.items() if name == element.text}
        else:
            continue
        for offset, line in enumerate(element.text.split("\n")):
            for what, fate in filter(None, map(named.get, WORD.findall(line))):
                yield element.line + offset, f"may use {what}, which {fate}"
