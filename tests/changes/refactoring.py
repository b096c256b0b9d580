"""Renames and moves a class as an IDE does, with all that names it."""

import re


def move_class(root, old, new):
    """Both names are qualified."""
    (old_package, _, old_name), (package, _, name) = old.rpartition("."), new.rpartition(".")
    source, target = (root / f"src/main/java/{each.replace('.', '/')}.java" for each in (old, new))
    neighbours = [path.stem for path in source.parent.glob("*.java") if path != source]
    for path in [*root.glob("src/**/*.java"), *root.glob("src/**/*.xml")]:
        text = re.sub(rf"{re.escape(old)}\b", new, path.read_text("utf-8"))
        if path.suffix == ".java":
            text = re.sub(
                r"(?m)^(?! *(?:/?\*|import)).*",
                lambda line: re.sub(rf"(?<![\w.]){old_name}\b", name, line[0]),
                text,
            )
        imports = []
        if package != old_package and path == source:
            text = text.replace(f"package {old_package};", f"package {package};")
            imports = [f"{old_package}.{each}" for each in neighbours if _uses(text, each)]
        elif package != old_package and path.parent == source.parent and _uses(text, name):
            imports = [new]
        lines = "".join(f"\nimport {each};" for each in imports)
        path.write_text(re.sub(r"(?m)^package .*;\n", rf"\g<0>{lines}", text), "utf-8")
    target.parent.mkdir(parents=True, exist_ok=True)
    source.rename(target)


def _uses(text, name):
    return re.search(rf"(?m)^(?! *(?:/?\*|import)).*(?<![\w.]){name}\b", text)
