"""How like the team's own code a generated feature is.

In a copy of a project, it deletes one feature's files, generates that feature again from its table
like another one, and compares the lines. White space, comments and bare brackets do not count.
"""

import argparse
import re
import shutil
import tempfile
from collections import Counter
from pathlib import Path

import dbjavagenix_tui

_COMMENT = re.compile(r'("(?:\\.|[^"\\\n])*")|/\*.*?\*/|<!--.*?-->|//[^\n]*', re.DOTALL)
_CONTROLLER = re.compile(r"@(?:Rest)?Controller\b")
_SOURCES = (".java", ".xml")


def lines_of(texts):
    code = "\n".join(_COMMENT.sub(lambda found: found[1] or "", text) for text in texts)
    squeezed = ("".join(line.split()).strip("{}") for line in code.splitlines())
    return Counter(line for line in squeezed if line.strip("(){}[];,"))


def share(part, whole):
    """Of the lines of `part`, the share that `whole` has too. Each line there counts once."""
    return (part & whole).total() / max(part.total(), 1)


def remove_feature(root, pattern):
    """Deletes the sources whose names match, and returns their texts."""
    paths = [
        path
        for path in sorted(root.glob("**/src/main/**/*"))
        if path.suffix in _SOURCES
        and re.search(f"/(?:{pattern})$", path.with_suffix("").as_posix())
    ]
    if not paths:
        raise SystemExit(f"No source's name matches {pattern}.")
    texts = [path.read_text("utf-8", "replace") for path in paths]
    for path in paths:
        path.unlink()
    return texts


def measure(root, asked):
    theirs = remove_feature(root, asked.remove)
    project = dbjavagenix_tui.open_project(root, module=asked.module)
    schema = dbjavagenix_tui.read_schema(project, sql=asked.sql.resolve(), engine=asked.engine)
    plan = dbjavagenix_tui.make_plan(project, schema, asked.table, like=asked.like)
    ours = [f.text for f in plan.files if f.table and f.text and f.path.endswith(_SOURCES)]
    ours += (
        f.text for f in plan.files if f.status == "new" and not f.table and f.path.endswith(".java")
    )
    controller = lines_of(filter(_CONTROLLER.search, theirs))
    our_controller = lines_of(filter(_CONTROLLER.search, ours))
    if asked.show:
        print("\n".join(f"ours only: {line}" for line in lines_of(ours) - lines_of(theirs)))
        print("\n".join(f"theirs only: {line}" for line in controller - our_controller))
    questions = [each.id for each in plan.suggestions if each.required]
    return share(lines_of(ours), lines_of(theirs)), share(controller, our_controller), questions


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", type=Path, help="A checkout, which is left as it is.")
    parser.add_argument("--remove", required=True, help="A regex for the feature's file names.")
    parser.add_argument("--table", required=True, help="That feature's table.")
    parser.add_argument("--like", default="", help="The feature to follow.")
    parser.add_argument("--sql", required=True, type=Path, help="The project's schema.")
    parser.add_argument("--engine", default="")
    parser.add_argument("--module", default="")
    parser.add_argument("--show", action="store_true", help="List the lines that differ.")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        skipped = shutil.ignore_patterns(".git", "node_modules")
        root = Path(shutil.copytree(asked.project, Path(folder, "copy"), ignore=skipped))
        ours, theirs, questions = measure(root, asked)
    print(
        f"{asked.table}: the team wrote {ours:.0%} of our lines, we wrote {theirs:.0%} of its "
        f"controller. Questions: {', '.join(questions) or 'none'}"
    )


if __name__ == "__main__":
    main()
