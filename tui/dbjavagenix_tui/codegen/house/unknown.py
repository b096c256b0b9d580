"""Step 6, for a new table: finds the names in its rendered code that nothing declares."""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from dbjavagenix_tui.codegen.house.pick.sources import Sources
from dbjavagenix_tui.codegen.house.slice.code import REFERENCE, receiver_of
from dbjavagenix_tui.java.elements import CALL, Element, parse
from dbjavagenix_tui.java.expressions import stated_type
from dbjavagenix_tui.java.scopes import class_of, lineage, name_of, variable
from dbjavagenix_tui.java.syntax import error_line, simple_name

# Those of any object, and those that Lombok writes.
_IMPLIED = re.compile(r"equals|hashCode|toString|getClass|clone|new|builder|toBuilder|of|canEqual")
_VERB = re.compile(r"^(?:[gs]et|with)?(?:[iI]s)?(?=[A-Z])")


class _Type(NamedTuple):
    qualified_name: str
    path: str


def unknown_names(
    sources: Sources, texts: Mapping[str, str], name: str, added: Collection[str]
) -> Iterator[tuple[str, str]]:
    """Each with its place. `texts` are the classes of the table `name`, and `added` its constants.

    What a library or an annotation processor may declare is taken to exist.
    """
    own = [_Type(name_of(e), path) for path, text in texts.items() for e in parse(text).types()[:1]]
    files = sources.files_with(texts, own)
    for path in texts:
        root = files.parse(path)
        if root.node.has_error:
            yield f"{path}:{error_line(root.node)}", "a syntax error"
            continue
        found = (*_classes(root, name, own), *_methods(root, texts), *_constants(root, added))
        yield from ((f"{path}:{e.line}", f"{text}, which nothing declares") for e, text in found)


def _classes(root: Element, name: str, own: list[_Type]) -> Iterator[tuple[Element, str]]:
    """Those that bear the table's name and are imported from one of its packages."""
    packages = {each.qualified_name.rpartition(".")[0] for each in own}
    for each in root.find("scoped_identifier"):
        package, _, last = each.text.rpartition(".")
        is_its = package in packages and name in last and not re.fullmatch(f"Q{name}.*|.*_", last)
        if is_its and root.file.files.class_named(each.text) is None:
            yield each, last


def _methods(root: Element, texts: Collection[str]) -> Iterator[tuple[Element, str]]:
    for call in root.find(CALL, REFERENCE):
        receiver, method = receiver_of(call), call.name or call.text.rpartition("::")[2]
        if receiver is None or _IMPLIED.fullmatch(method):
            continue
        owner = class_of(stated_type(receiver) or receiver.text, call)
        if owner and owner.file.path in texts and owner.kind != "enum_declaration":
            classes = _closed_lineage(owner)
            members = (e for each in classes for e in (*each.members, *each.fields))
            if classes and _bare(method) not in {_bare(each.name) for each in members}:
                yield call, f"{owner.name}.{method}"


def _constants(root: Element, added: Collection[str]) -> Iterator[tuple[Element, str]]:
    for each in root.find("field_access"):
        field = each.text_of("field")
        if re.fullmatch(r"[A-Z][A-Z\d_]+", field) and field not in added and not variable(each):
            owner = class_of(each.text_of("object"), each)
            if owner and _closed_lineage(owner) and not class_of(each.text, each):
                yield each, each.text


def _closed_lineage(owner: Element) -> list[Element]:
    """Empty if some of its members may come from a library."""
    classes = lineage(owner)
    is_open = any(
        class_of(parent.text, each) is None and simple_name(parent.text) != "Serializable"
        for each in classes
        for parent in each.supertypes
    )
    is_extended = re.search("@Delegate|staticName|staticConstructor|prefix *=", owner.text)
    return [] if is_open or is_extended else classes


def _bare(member: str) -> str:
    """The same for a field and for its accessors."""
    return _VERB.sub("", member).lower()
