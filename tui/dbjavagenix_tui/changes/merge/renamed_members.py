"""Rewrites a Java file of a table with the new names of its renamed columns.

It is applied to both the base and the user's file. The merge then corrects any name that it gets
wrong in generated code, so it has to be exact only in hand-written code.
"""

import re
from collections.abc import Iterator

from dbjavagenix_tui.changes.model import Renaming
from dbjavagenix_tui.java.elements import CALL, CONSTRUCTOR, METHOD, NEW, Element, parse
from dbjavagenix_tui.java.references import LOCAL, references
from dbjavagenix_tui.java.syntax import Edit, spliced

_PARAM_TAG = re.compile(r"(?<=@param )[\w$]+")


def with_members(text: str, renaming: Renaming, base: str, new: str) -> str:
    """`base` and `new` show which variables and strings the generator names after a column."""
    if not any(name in text for name in (*renaming.members, *renaming.columns)):
        return text
    root, old_root, new_root = parse(text), parse(base), parse(new)
    edits = (
        *_names(root, renaming, _locals(old_root, renaming) - _locals(new_root, renaming)),
        *_strings(root, renaming, old_root, new_root),
        *_parameter_tags(root, renaming, base, new),
    )
    return spliced(text, edits)


def takes_a_new_name(text: str, renaming: Renaming) -> bool:
    """Whether the file has a field or a variable of a new name beside uses of the old one."""
    new_names = set(renaming.members.values()) - renaming.members.keys()
    if not any(name in text for name in new_names):
        return False
    found = references(parse(text), new_names | renaming.members.keys())
    own = {m.name for m, _ in found if not m.called and m.owner in (LOCAL, *renaming.owners)}
    return any(old in own and new in own & new_names for old, new in renaming.members.items())


def _names(root: Element, renaming: Renaming, variables: set[tuple[str, str]]) -> Iterator[Edit]:
    for member, element in references(root, renaming.members):
        if member.owner in renaming.owners or (
            member.owner == LOCAL and (_method(element), member.name) in variables
        ):
            yield *element.node.byte_range, renaming.members[member.name]


def _locals(root: Element, renaming: Renaming) -> set[tuple[str, str]]:
    """The local variables that have an old name, each as its method's name and its own."""
    found = references(root, renaming.members)
    return {(_method(element), member.name) for member, element in found if member.owner == LOCAL}


def _method(element: Element) -> str:
    method = element.enclosing(METHOD, CONSTRUCTOR)
    return method.name if method and method.kind == METHOD else ""


def _strings(root: Element, renaming: Renaming, base: Element, new: Element) -> Iterator[Edit]:
    """Renames a string only where the generator does, so that `@JsonProperty("old")` stays."""
    before, after = ({(call, element.text) for call, element in _literals(r)} for r in (base, new))
    for call, element in _literals(root):
        old = element.text
        if (call, old) in before:
            names = (each[old] for each in (renaming.members, renaming.columns) if old in each)
            if name := next((name for name in names if (call, name) in after), None):
                yield *element.node.byte_range, name


def _literals(root: Element) -> Iterator[tuple[str, Element]]:
    """The text of each string, with what it is passed to."""
    for element in root.find("string_fragment"):
        if call := element.enclosing(CALL, NEW, "annotation"):
            receiver = call.text_of("object")
            yield f"{receiver if receiver.isidentifier() else ''}.{call.name}", element


def _parameter_tags(root: Element, renaming: Renaming, base: str, new: str) -> Iterator[Edit]:
    before, after = _PARAM_TAG.findall(base), _PARAM_TAG.findall(new)
    names = {old: name for old, name in renaming.members.items() if old in before and name in after}
    for element in root.find("block_comment") if names else ():
        if element.parent == root:
            text = _PARAM_TAG.sub(lambda tag: names.get(tag[0], tag[0]), element.text)
            yield *element.node.byte_range, text
