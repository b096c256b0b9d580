"""How the CPU time of a run grows with the tables, in projects that were changed by hand."""

import argparse
import os
import re
import resource
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.schemas import statements, table_names

_MOST_GROWTH = 1.2
"""Per table: ten times the tables may take twelve times as long."""
_JAVA = "src/main/java/com/acme"


def cpu_seconds(*arguments):
    """Of a whole process, with those that it starts."""

    def used():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    command = [Path(sys.executable).with_name("dbjavagenix-tui"), *arguments]
    before, done = used(), subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{done.stdout[-1000:]}{done.stderr[-1000:]}")
    return used() - before


def unchanged(root, tables):
    """`check`, nothing changed"""
    return "check"


def moved_package(root, tables):
    """`check` after `dto` was moved to `model`"""
    (root / _JAVA / "dto").rename(root / _JAVA / "model")
    for path in root.glob("src/**/*.java"):
        text = path.read_text("utf-8").replace("com.acme.dto", "com.acme.model")
        imports = iter(sorted(re.findall(r"(?m)^import com\.acme\..*", text)))
        text = re.sub(r"(?m)^import com\.acme\..*", lambda _, rest=imports: next(rest), text)
        path.write_text(text, "utf-8")
    return "check"


def renamed_columns(root, tables):
    """`generate` with a method added to each service, and a column of each table renamed"""
    for path in (root / _JAVA / "service/impl").iterdir():
        method = "\n\n    int own() {\n        return 1;\n    }\n}\n"
        path.write_text(path.read_text("utf-8").removesuffix("\n}\n") + method, "utf-8")
    renames = (f"ALTER TABLE {name} RENAME code TO label;\n" for name in table_names(tables))
    (root / "src/main/resources/db/migration/V2__rename.sql").write_text("".join(renames))
    return "generate"


def deleted_controllers(root, tables):
    """`check` with all controllers deleted, and three hand-written files for each table"""
    shutil.rmtree(root / _JAVA / "controller")
    (root / _JAVA / "own").mkdir()
    methods = "".join(f"    int part{n}(int count) {{ return count + {n}; }}\n" for n in range(40))
    for number in range(3 * tables):
        text = f"package com.acme.own;\n\nclass Own{number} {{\n{methods}}}\n"
        (root / _JAVA / f"own/Own{number}.java").write_text(text)
    return "check"


CASES = unchanged, moved_package, renamed_columns, deleted_controllers


def measured(folder, tables):
    script, start = folder / "tables.sql", folder / "start"
    script.write_text("\n".join(statements("postgresql", tables)))
    source = "--sql", script, "--engine", "postgresql"
    cpu_seconds("new", start, "--package", "com.acme", *source, "--no-tests", "--no-wrapper")
    cpu_seconds("generate", "--all", "--project", start)
    for case in CASES:
        root = shutil.copytree(start, folder / case.__name__)
        yield cpu_seconds(case(root, tables), "--project", root)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs=2, default=(100, 1000))
    few, many = parser.parse_args().sizes
    seconds = []
    for tables in (few, many):
        with tempfile.TemporaryDirectory() as folder:
            os.environ["XDG_CONFIG_HOME"] = folder
            seconds.append(list(measured(Path(folder), tables)))
    print(f"| Run | {few:,} tables | {many:,} tables | Times |\n|---|--:|--:|--:|")
    for case, small, large in zip(CASES, *seconds, strict=True):
        print(f"| {case.__doc__} | {small:.1f} | {large:.1f} | {large / small:.1f} |")
    if any(
        large / many > _MOST_GROWTH * small / few for small, large in zip(*seconds, strict=True)
    ):
        sys.exit("A run grows faster than the project.")


if __name__ == "__main__":
    main()
