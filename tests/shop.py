"""The demo project, driven through the commands in this process."""

import json
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from click.testing import CliRunner

from dbjavagenix_tui.cli.main import cli

JAVA = "src/main/java/com/example/shop"


def run(*arguments, expect=0, env=None):
    """An exception that the command lets through fails the test, as another exit code does."""
    result = CliRunner(env=env).invoke(
        cli, [str(each) for each in arguments], catch_exceptions=False
    )
    assert result.exit_code == expect, result.output[-3000:]
    return result


def snapshot(root):
    """Every file's bytes and every folder, but for the lock and the undo copies."""
    paths = (path for path in root.rglob("*") if "local" not in path.relative_to(root).parts)
    return {p.relative_to(root).as_posix(): p.is_file() and p.read_bytes() for p in paths}


@dataclass
class Shop:
    root: Path

    def run(self, *arguments, expect=0):
        return run(*arguments, "--project", self.root, expect=expect)

    def json(self, *arguments, expect=0):
        return json.loads(self.run(*arguments, "--json", expect=expect).stdout)

    def statuses(self, *arguments, expect=0):
        """By file name, for the files that are not unchanged."""
        files = self.json(*arguments, expect=expect)["files"]
        return {Path(f["path"]).name: f["status"] for f in files if f["status"] != "unchanged"}

    def sql(self, script):
        with closing(sqlite3.connect(self.root / "demo.db")) as database:
            database.executescript(script)

    def read(self, path):
        return (self.root / path).read_text("utf-8")

    def write(self, path, text):
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).write_bytes(text.encode())

    def replace(self, path, old, new):
        assert old in self.read(path)
        self.write(path, self.read(path).replace(old, new, 1))

    def add_class(self, package, name, header):
        """`header` is all that stands before `name`, such as `@Service public class`."""
        path = f"{JAVA}/{package.replace('.', '/')}/{name}.java"
        self.write(path, f"package com.example.shop.{package};\n\n{header} {name} {{}}\n")

    def add_dependency(self, coordinates):
        tags = zip(("groupId", "artifactId", "version"), coordinates.split(":"), strict=False)
        inner = "".join(f"<{tag}>{value}</{tag}>" for tag, value in tags)
        self.replace("pom.xml", "<dependencies>", f"<dependencies><dependency>{inner}</dependency>")

    def snapshot(self):
        return snapshot(self.root)
