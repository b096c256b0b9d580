"""Rewrites a Java file for classes that were renamed or moved to another package."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping

from dbjavagenix_tui.java.elements import Element, imports_of, package_of, parse
from dbjavagenix_tui.java.syntax import WORD, Edit, code_only, simple_name, spliced

_WORD = re.compile(r"(?<![\w$.])[\w$]+")
_QUALIFIED = re.compile(r"(?<![\w$.])[\w$]+(?:\.[\w$]+)+")
_NAMES = ("identifier", "type_identifier")
_JPQL = re.compile(r"(?i)\b(from|join|update)\s")


class ClassNames:
    """Old qualified names and new ones. A project may have thousands, and one file names a few."""

    def __init__(self, classes: Mapping[str, str]) -> None:
        self._by_name: dict[str, dict[str, str]] = defaultdict(dict)
        for old, new in classes.items():
            self._by_name[simple_name(old)][old] = new

    def __bool__(self) -> bool:
        return bool(self._by_name)

    def named_in(self, text: str) -> dict[str, str]:
        names = self._by_name.keys() & set(WORD.findall(text)) if self else ()
        return {old: new for name in sorted(names) for old, new in self._by_name[name].items()}


def with_classes(text: str, classes: Mapping[str, str], siblings: Mapping[str, str]) -> str:
    """`classes` maps old qualified names to new ones.

    `siblings` maps simple names to qualified ones. A file that moves to another package gets an
    import for each of those that it used without one.
    """
    root = parse(text)
    file = root.file
    own = next((f"{file.package}.{each.name}" for each in root.types()), "")
    seen = {simple_name(old): new for old, new in classes.items() if file.sees(old)}
    names = {old: name for old, new in seen.items() if (name := simple_name(new)) != old}
    edits = list(_renamed_words(root, names))
    used = set(WORD.findall(code_only(text.encode()).decode()))
    wanted = {new for old, new in seen.items() if old in used}
    home = classes[own].rpartition(".")[0] if own in classes else file.package
    if home != file.package and (package := package_of(root)):
        stayed = (siblings[name] for name in used - seen.keys() if name in siblings)
        wanted |= set(filter(file.sees, stayed))
        edits.append((*package.node.byte_range, home))
    return _importing(with_qualified_names(spliced(text, edits), classes), wanted)


def with_qualified_names(text: str, classes: Mapping[str, str]) -> str:
    def renamed(found: re.Match[str]) -> str:
        """The class may be followed by one of its members."""
        old = found[0]
        while old and old not in classes:
            old = old.rpartition(".")[0]
        return classes.get(old, "") + found[0][len(old) :]

    return _QUALIFIED.sub(renamed, text) if any(old in text for old in classes) else text


def _renamed_words(root: Element, names: Mapping[str, str]) -> Iterator[Edit]:
    for each in root.find() if names else ():
        is_name = each.kind in _NAMES and not _is_qualified(each)
        is_query = each.kind.endswith("string_fragment") and _JPQL.search(each.text)
        if is_name or is_query or each.kind.endswith("comment"):
            new = _WORD.sub(lambda word: names.get(word[0], word[0]), each.text)
            if new != each.text:
                yield *each.node.byte_range, new


def _is_qualified(name: Element) -> bool:
    before = name.node.prev_sibling
    return before is not None and before.type == "."


def _importing(text: str, wanted: set[str]) -> str:
    """Adds the imports that a move calls for, and drops those that it has made needless."""
    root = parse(text)
    for name in sorted(wanted):
        if name.rpartition(".")[0] != root.file.package:
            edits = [] if root.file.sees(name) else [_new_import(root, name)]
        elif node := (imports := imports_of(root)).get(name):
            alone = len(imports) == 1 and text.encode()[node.end_byte :].startswith(b"\n\n")
            edits = [(node.start_byte, node.end_byte + 1 + alone, "")]
        else:
            continue
        if edits:
            text = spliced(text, edits)
            root = parse(text)
    return text


def _new_import(root: Element, name: str) -> Edit:
    imports = imports_of(root)
    if later := next((node for other, node in imports.items() if other > name), None):
        return later.start_byte, later.start_byte, f"import {name};\n"
    heads = (each.node for each in root.children if each.kind == "package_declaration")
    end = max((each.end_byte for each in (*heads, *imports.values())), default=0)
    return end, end, ("\n" if imports else "\n\n") + f"import {name};"
