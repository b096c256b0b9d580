"""A Java file, with some classes under other names or in other packages."""

import re
from collections.abc import Iterator, Mapping

from tree_sitter import Node as Syntax

from dbjavagenix_tui.java.outline import (
    descendants,
    field_text,
    imports_of,
    package_of,
    root_of,
    sees,
    spliced,
    text_of,
    types_in,
)

_WORD = re.compile(r"(?<![\w$.])[\w$]+")
_JPQL = re.compile(r"(?i)\b(from|join|update)\s")


def with_classes(text: str, classes: Mapping[str, str], siblings: Mapping[str, str] = {}) -> str:
    """`classes` gives qualified names for old ones. A file that leaves its package imports those
    of the `siblings`, by simple name, that it could see there."""
    root = root_of(text)
    package = package_of(root)
    own = next((f"{package}.{field_text(each, 'name')}" for each in types_in(root)), "")
    seen = {_simple(old): new for old, new in classes.items() if sees(root, old)}
    edits = list(_renamed_words(root, {old: _simple(new) for old, new in seen.items()}))
    used = {text_of(each) for each in descendants(root) if each.type.endswith("identifier")}
    wanted = {new for old, new in seen.items() if old in used}
    home = classes[own].rpartition(".")[0] if own in classes else package
    if home != package:
        stayed = (siblings[name] for name in used & siblings.keys() - seen.keys())
        wanted |= {each for each in stayed if sees(root, each)}
        line = next(each for each in root.named_children if each.type == "package_declaration")
        edits.append((*line.named_children[-1].byte_range, home))
    return _importing(with_qualified_names(spliced(text, edits), classes), wanted)


def with_qualified_names(text: str, classes: Mapping[str, str]) -> str:
    present = "|".join(re.escape(old) for old in classes if old in text)
    if not present:
        return text
    return re.sub(rf"(?<![\w$.])(?:{present})(?![\w$])", lambda found: classes[found[0]], text)


def _simple(qualified: str) -> str:
    return qualified.rpartition(".")[2]


def _renamed_words(root: Syntax, names: Mapping[str, str]) -> Iterator[tuple[int, int, str]]:
    for node in descendants(root) if names else ():
        is_name = node.type in ("identifier", "type_identifier")
        is_query = node.type.endswith("string_fragment") and _JPQL.search(text_of(node))
        if (is_name and not _is_qualified(node)) or is_query or node.type.endswith("comment"):
            old = text_of(node)
            new = _WORD.sub(lambda word: names.get(word[0], word[0]), old)
            if new != old:
                yield *node.byte_range, new


def _is_qualified(name: Syntax) -> bool:
    before = name.prev_sibling
    return before is not None and before.type == "."


def _importing(text: str, wanted: set[str]) -> str:
    """Adds the imports that a move calls for, and drops those that it has made needless."""
    for name in sorted(wanted):
        root = root_of(text)
        imports = imports_of(root)
        if name.rpartition(".")[0] == package_of(root):
            if node := imports.get(name):
                alone = len(imports) == 1 and text.encode()[node.end_byte :].startswith(b"\n\n")
                text = spliced(text, [(node.start_byte, node.end_byte + 1 + alone, "")])
        elif not sees(root, name):
            text = spliced(text, [_import_place(root, imports, name)])
    return text


def _import_place(root: Syntax, imports: dict[str, Syntax], name: str) -> tuple[int, int, str]:
    if later := next((node for other, node in imports.items() if other > name), None):
        return later.start_byte, later.start_byte, f"import {name};\n"
    heads = (each for each in root.named_children if each.type == "package_declaration")
    end = max((each.end_byte for each in (*heads, *imports.values())), default=0)
    return end, end, ("\n" if imports else "\n\n") + f"import {name};"
