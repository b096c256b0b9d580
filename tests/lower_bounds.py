"""Prints pip constraints for the oldest releases that pyproject.toml allows.

What it does not bound, such as the test tools, is left to pip.
"""

import re
import tomllib
from pathlib import Path


def oldest(pyproject):
    project = tomllib.loads(pyproject)["project"]
    for requirement in (*project["dependencies"], *project["optional-dependencies"]["mcp"]):
        found = re.match(r"([\w.-]+)(?:\[.*\])?>=([\w.]+)", requirement)
        if not found:
            raise SystemExit(f"{requirement} has no lower bound")
        yield "{}=={}".format(*found.groups())


if __name__ == "__main__":
    print(*oldest((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8")), sep="\n")
