"""The CPU time that learning the house style adds, on a made-up project of many Java files."""

import argparse
import re
import shutil
import sys
import tempfile
import time
from pathlib import Path

from dbjavagenix_tui.codegen.house.choice import lesson_for
from dbjavagenix_tui.project.read import read_project
from dbjavagenix_tui.schema.model import Engine, Schema

_LIMIT = 3.0
_EXAMPLE = Path(__file__).parents[1] / "examples" / "depot"


def copies(root, count):
    """The example's one feature under other names, until the project has so many classes."""
    originals = list(root.rglob("Warehouse*.java"))
    for number in range(count // len(originals)):
        name = "Thing" + "".join(chr(ord("a") + int(digit)) for digit in f"{number:04}")
        for path in originals:
            text = re.sub("warehouse", name.lower(), path.read_text("utf-8"))
            copy = path.with_name(path.name.replace("Warehouse", name))
            copy.write_text(text.replace("Warehouse", name), "utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=int, default=5000)
    with tempfile.TemporaryDirectory() as folder:
        root = Path(shutil.copytree(_EXAMPLE, Path(folder, "depot")))
        copies(root, parser.parse_args().files)
        project = read_project(root)
        started = time.process_time()
        lesson = lesson_for(project, Schema(Engine.SQLITE, "", "", "main", ()), [], "")
        seconds = time.process_time() - started
    print(f"{len(project.types)} classes, like {lesson.like}: {seconds:.2f} s of CPU")
    if seconds > _LIMIT:
        sys.exit(f"The limit is {_LIMIT:.0f} s.")


if __name__ == "__main__":
    main()
