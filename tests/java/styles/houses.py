"""Writes out a project of projects/, and builds and starts it.

A file with NAME in its path is written for each feature. A Java file goes where its package says,
and one that starts with `_` is no part of the project.
"""

import os
import re
import subprocess
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import jinja2

from tests.java import maven, project
from tests.java.application import started

_PROJECTS = Path(__file__).with_name("projects")
_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(_PROJECTS),
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    keep_trailing_newline=True,
)


@dataclass(frozen=True)
class Feature:
    table: str
    name: str
    extra: str
    """A column of whole numbers, beside those that all tables of the project have."""
    area: str = ""
    odd: bool = False
    """Its controller strays from the others."""

    @property
    def values(self):
        return vars(self) | {"Name": self.name.capitalize()}


class House:
    def __init__(self, name, root, make_database, engine, own, new, **values):
        """`own` features are written out, and `new` ones have only their tables."""
        self.name, self.root = name, root
        tables = (self.render("_table.sql.j2", **each.values) for each in (*own, *new))
        self.database = make_database(engine, "".join(tables))
        folder = _PROJECTS / name
        for path in sorted(folder.rglob("[!_]*.j2")):
            template = path.relative_to(folder).as_posix()
            for feature in [each.values for each in own] if "NAME" in template else [{}]:
                text = self.render(template, database=self.database, **values, **feature)
                target = template.removesuffix(".j2").replace("NAME", feature.get("Name", ""))
                if text:
                    self.write(target.replace("AREA", feature.get("area", "")), text)
        self.handwritten = self.sources()

    def render(self, template, **values):
        macros = _TEMPLATES.get_template("_macros.j2").module
        return _TEMPLATES.get_template(f"{self.name}/{template}").render(macros=macros, **values)

    def write(self, target, text):
        path = self.root / target
        if path.suffix == ".java":
            package = re.search(r"^package (.*);", text, re.MULTILINE)[1]
            path = path.parent / "src/main/java" / package.replace(".", "/") / path.name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")

    def sources(self):
        """The text of each source and build file, by path."""
        found = (*self.root.glob("**/src/main/**/*.*"), *self.root.rglob("pom.xml"))
        paths = {path.relative_to(self.root).as_posix(): path for path in found}
        return {name: path.read_text("utf-8") for name, path in paths.items() if name[0] != "."}

    def generate(self, feature, *flags):
        return project.generate(self.root, "--tables", feature.table, *flags)

    def counterparts(self, own, new):
        """The paths that `new` has if its files are named and placed as those of `own`."""
        old, fresh = own.name.capitalize(), new.name.capitalize()
        paths = (path for path in self.handwritten if old in path)
        return {
            path.replace(old, fresh).replace(f"/{own.name}/", f"/{new.name}/") for path in paths
        }

    @contextmanager
    def running(self, module="."):
        listing = "target/class-path.txt"
        goals = ("compile", "dependency:build-classpath", f"-Dmdep.outputFile={listing}")
        maven.mvn(self.root, *goals)
        home = self.root / module
        class_path = f"{home / 'target/classes'}{os.pathsep}{(home / listing).read_text('utf-8')}"
        with started(home, class_path) as http:
            yield http


def library_jar(folder):
    """Builds the library. A project names the jar by its path, so no repository gets a copy."""
    tools, jar = maven.jdk_home() / "bin", folder / "campuskit-1.0.jar"
    sources = sorted((_PROJECTS / "_library").glob("*.java"))
    subprocess.run([tools / "javac", "-d", folder / "classes", *sources], check=True)
    subprocess.run([tools / "jar", "cf", jar, "-C", folder / "classes", "."], check=True)
    return jar


def signed_in(grant):
    """The headers by which each of the projects knows its user."""
    return {"X-User": "ada", "X-Grant": grant}
