"""The template of a whole Java file: its package and imports, around its class."""

import re

from dbjavagenix_tui.codegen.house.abstract.classes import Classes
from dbjavagenix_tui.codegen.house.abstract.names import Names
from dbjavagenix_tui.codegen.house.imports import with_imports
from dbjavagenix_tui.codegen.house.jinja_text import has_value
from dbjavagenix_tui.codegen.house.slice.code import Code
from dbjavagenix_tui.java.elements import Element, imports_of


def class_template(root: Element, classes: Classes, names: Names, code: Code) -> str:
    classes.imports = set()
    pieces, end = classes.pieces(root)
    imported = {node: name for name, node in imports_of(root).items()}
    texts = {e.element: classes.text(e.element) for e in pieces if e.element.is_class}
    packages = {each.package for each in code.own.classes}
    parts = []
    for piece in pieces:
        each = piece.element
        if each.kind == "package_declaration":
            text = f"package {names.package(root.file.package)};"
        elif name := imported.get(each.node):
            home, _, last = name.rpartition(".")
            moved = names.qualified(name)
            if last in classes.constants.values():
                moved = f"{home}.{classes.constant_name(last)}"
            elif last == "*" and home in packages:
                moved = f"{names.package(home)}.*"
            text = each.text.replace(name, moved)
        else:
            text = texts.get(each) or each.text
        parts.append(piece.gap + classes.commented(piece, text))
    # Once its packages change, it no longer sees the shared classes that are in the old ones.
    source = next(each for each in code.own.classes if each.path == root.file.path)
    used = (
        each for each in code.own.feature.sources.used_by(source) if each not in code.own.classes
    )
    beside = {
        e.qualified_name
        for e in used
        if e.package in packages and has_value(names.package(e.package))
    }
    text = re.sub(r"\s*\Z", "\n", "".join(parts) + end, count=1)
    return with_imports(text, classes.imports | beside)
