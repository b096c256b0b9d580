"""A Java file of a table whose columns were renamed, with the new names for the old.

The base and the user's file go through this alike. So a name that it misses, or takes wrongly for
a column's, in generated text is put right by the merge. It need only be sure of what is by hand.
"""

import re
from collections.abc import Iterator

from tree_sitter import Node as Syntax

from dbjavagenix_tui.changes.model import Renaming
from dbjavagenix_tui.java.outline import (
    descendants,
    enclosing,
    field_text,
    root_of,
    spliced,
    text_of,
)
from dbjavagenix_tui.java.references import LOCAL, References

_METHODS = ("method_declaration", "constructor_declaration")
_CALLS = ("method_invocation", "annotation", "object_creation_expression")
_PARAM_TAG = re.compile(r"(?<=@param )[\w$]+")

_Edit = tuple[int, int, str]


def with_members(text: str, renaming: Renaming, base: str, new: str) -> str:
    """`base` and `new` show which variables and strings the generator names after a column."""
    root, old_root, new_root = root_of(text), root_of(base), root_of(new)
    edits = (
        *_names(root, renaming, _locals(old_root, renaming) - _locals(new_root, renaming)),
        *_strings(root, renaming, old_root, new_root),
        *_parameter_tags(root, renaming, base, new),
    )
    return spliced(text, edits)


def takes_a_new_name(text: str, renaming: Renaming) -> bool:
    """Whether the file has a field or a variable of a new name beside uses of the old one."""
    new_names = set(renaming.members.values()) - renaming.members.keys()
    found = References(root_of(text)).named(new_names | renaming.members.keys())
    own = {m.name for m, _ in found if not m.called and m.owner in (LOCAL, *renaming.owners)}
    return any(old in own and new in own & new_names for old, new in renaming.members.items())


def _names(root: Syntax, renaming: Renaming, variables: set[tuple[str, str]]) -> Iterator[_Edit]:
    for member, node in References(root).named(renaming.members):
        if member.owner in renaming.owners or (
            member.owner == LOCAL and (_method(node), member.name) in variables
        ):
            yield *node.byte_range, renaming.members[member.name]


def _locals(root: Syntax, renaming: Renaming) -> set[tuple[str, str]]:
    """Each as its method's name and its own."""
    found = References(root).named(renaming.members)
    return {(_method(node), member.name) for member, node in found if member.owner == LOCAL}


def _method(node: Syntax) -> str:
    method = enclosing(node, _METHODS)
    if method is None or method.type == "constructor_declaration":
        return ""
    return field_text(method, "name")


def _strings(root: Syntax, renaming: Renaming, base: Syntax, new: Syntax) -> Iterator[_Edit]:
    """Only where the generator has such a string, so that `@JsonProperty("old")` stays."""
    before, after = ({(call, text_of(node)) for call, node in _literals(r)} for r in (base, new))
    for call, node in _literals(root):
        old = text_of(node)
        if (call, old) in before:
            names = (each[old] for each in (renaming.members, renaming.columns) if old in each)
            if name := next((name for name in names if (call, name) in after), None):
                yield *node.byte_range, name


def _literals(root: Syntax) -> Iterator[tuple[str, Syntax]]:
    """The text of each string, with what it is passed to."""
    for node in descendants(root):
        if node.type == "string_fragment" and (call := enclosing(node, _CALLS)):
            receiver = field_text(call, "object") if call.type == "method_invocation" else ""
            yield f"{receiver if receiver.isidentifier() else ''}.{field_text(call, 'name')}", node


def _parameter_tags(root: Syntax, renaming: Renaming, base: str, new: str) -> Iterator[_Edit]:
    before, after = _PARAM_TAG.findall(base), _PARAM_TAG.findall(new)
    names = {old: name for old, name in renaming.members.items() if old in before and name in after}
    for node in root.named_children if names else ():
        if node.type == "block_comment":
            text = _PARAM_TAG.sub(lambda tag: names.get(tag[0], tag[0]), text_of(node))
            yield *node.byte_range, text
