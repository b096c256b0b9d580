"""Where Java or Kotlin code uses something that goes."""

import re
from collections.abc import Iterator

from tree_sitter import Node as Syntax

from dbjavagenix_tui.changes.uses.losses import Losses
from dbjavagenix_tui.java import outline
from dbjavagenix_tui.java.outline import NEW, Member, field_text, text_of
from dbjavagenix_tui.java.references import UNKNOWN, References, simple_type
from dbjavagenix_tui.java.syntax import WORD

Use = tuple[int, str]
"""A line, and what it does."""

_DERIVED = re.compile(
    r"(?:find|read|get|query|search|stream|count|exists|delete|remove)\w*?By(\w+)"
)
_STRINGS = ("string_fragment", "multiline_string_fragment")
_IS_QUERY = re.compile(r"(?i)\b(select|update|insert|delete|from|where|join)\s")
_PASSED_TO = ("method_invocation", "annotation")
# What takes the name of a property or a column in Spring Data, JPA, MyBatis-Plus and MapStruct.
_TAKES_A_NAME = re.compile(
    r"by|asc|desc|get|join|fetch|eq|ne|[gl][te]|in|notIn|set|select|between|\w*[lL]ike\w*|is\w*Null"
    r"|(order|group)By\w*|Mapping|EntityGraph|OrderBy|Result|\w*Default"
)


def java_uses(text: str, losses: Losses, generated: bool) -> Iterator[Use]:
    root = outline.root_of(text)
    yield from _classes(root, losses)
    yield from _members(root, losses, generated)
    yield from _derived_queries(root, losses)
    yield from _strings(root, text, losses)


def kotlin_uses(text: str, losses: Losses) -> Iterator[Use]:
    """Goes by words alone."""
    gone = {name.rpartition(".")[2]: (name, fate) for name, fate in losses.classes.items()}
    members = {m.name: (_shown(m), fate) for m, fate in losses.members.items()}
    for number, line in enumerate(text.split("\n"), 1):
        found = [gone.get(word) for word in WORD.findall(line)]
        found += (members.get(word) for word in re.findall(r"(?:\.|::)([\w$]+)", line))
        yield from ((number, f"may use {what}, which {fate}") for what, fate in filter(None, found))


def _line(node: Syntax) -> int:
    return node.start_point[0] + 1


def _shown(member: Member) -> str:
    return f"{member.owner}.{member.name}{'()' if member.called else ''}"


def _classes(root: Syntax, losses: Losses) -> Iterator[Use]:
    seen = {name.rpartition(".")[2]: name for name in losses.classes if outline.sees(root, name)}
    for node in outline.descendants(root) if losses.classes else ():
        if node.type.endswith("identifier") or node.type == "field_access":
            name = seen.get(text_of(node), text_of(node))
            if name in losses.classes:
                yield _line(node), f"uses {name.rpartition('.')[2]}, which {losses.classes[name]}"


def _members(root: Syntax, losses: Losses, generated: bool) -> Iterator[Use]:
    references, own = References(root), outline.members(root)
    parents = {
        field_text(each, "name"): simple_type(field_text(each, "superclass").replace("extends", ""))
        for each in outline.types_in(root)
    }
    by_name = {(member.name, member.called): member for member in sorted(losses.members)}
    for member, node in references.named({name for name, _ in by_name}):
        inherited = member._replace(owner=parents.get(member.owner) or member.owner)
        if member in losses.members or (inherited in losses.members and member not in own):
            gone = member if member in losses.members else inherited
            yield _line(node), f"uses {_shown(gone)}, which {losses.members[gone]}"
        elif member.owner == UNKNOWN and (like := by_name.get(member[1:])):
            yield _line(node), f"may use {_shown(like)}, which {losses.members[like]}"
    for call in references.calls() if losses.parameters else ():
        reordered = losses.parameters.get((call.member, len(call.arguments)))
        # In a generated file, the merge has put the arguments in their new order.
        if reordered is not None and not (reordered and generated):
            what = f"new {call.member.owner}()" if call.member.name == NEW else _shown(call.member)
            yield _line(call.node), f"calls {what}, whose parameters change"


def _derived_queries(root: Syntax, losses: Losses) -> Iterator[Use]:
    """`findByEmail` in the entity's repository, and `findByCustomerEmail` in another."""
    gone = {name: each for name, each in losses.fields.items() if each.owner == losses.entity}
    known = sorted((n[0].upper() + n[1:] for n in losses.properties), key=len, reverse=True)
    for declaration in outline.types_in(root) if gone else ():
        head = next((c for c in declaration.children if c.type == "extends_interfaces"), None)
        if "Repository" not in text_of(head):
            continue
        is_own = re.search(rf"<\s*{re.escape(losses.entity)}\b", text_of(head))
        start = "(?:^|(?<=And)|(?<=Or)|(?<=By)|(?<=Asc)|(?<=Desc))"
        start += "" if is_own else f"{re.escape(losses.entity)}_?"
        part = re.compile(rf"{start}({'|'.join(map(re.escape, known))})(?![a-z0-9])")
        for method in outline.body_of(declaration):
            name = method.child_by_field_name("name")
            derived = _DERIVED.fullmatch(text_of(name))
            if (
                name
                and derived
                and not method.child_by_field_name("body")
                and "@Query" not in text_of(method)
            ):
                used = {each[0].lower() + each[1:] for each in part.findall(derived[1])}
                for member in (gone[each] for each in sorted(used & gone.keys())):
                    fate = losses.members[member]
                    yield _line(name), f"queries by {_shown(member)}, which {fate}"


def _strings(root: Syntax, text: str, losses: Losses) -> Iterator[Use]:
    """Queries, and names that are passed as text."""
    gone = {name: (f"the column {name}", fate) for name, fate in losses.columns.items()}
    gone |= {name: (_shown(each), losses.members[each]) for name, each in losses.fields.items()}
    subjects = {losses.table: (f"the table {losses.table}", losses.table_fate)}
    for name, fate in losses.classes.items():
        subjects[name.rpartition(".")[2]] = name.rpartition(".")[2], fate
    about = {losses.table, losses.entity}
    knows_entity = not losses.names.isdisjoint(WORD.findall(text))
    for node in outline.descendants(root):
        if node.type not in _STRINGS:
            continue
        whole = outline.enclosing(node, ("annotation", "argument_list", "variable_declarator"))
        query = " ".join(
            text_of(n) for n in outline.descendants(whole or node) if n.type in _STRINGS
        )
        call = outline.enclosing(node, _PASSED_TO)
        if _IS_QUERY.search(query) and not about.isdisjoint(WORD.findall(query)):
            named = gone | {name: each for name, each in subjects.items() if each[1]}
        elif knows_entity and call and _TAKES_A_NAME.fullmatch(field_text(call, "name")):
            named = {name: each for name, each in gone.items() if name == text_of(node)}
        else:
            continue
        for offset, line in enumerate(text_of(node).split("\n")):
            for what, fate in filter(None, map(named.get, WORD.findall(line))):
                yield _line(node) + offset, f"may use {what}, which {fate}"
