"""Generates code in memory from a real database's schema and a recipe's text."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath

from dbjavagenix_tui.codegen.context import complete_context
from dbjavagenix_tui.codegen.mappings import Existing, Mappings, map_tables
from dbjavagenix_tui.codegen.model import Context
from dbjavagenix_tui.codegen.model.blueprint import Blueprint
from dbjavagenix_tui.codegen.output.files import list_files
from dbjavagenix_tui.codegen.output.renderer import Renderer
from dbjavagenix_tui.codegen.recipe.file import parse_options, parse_recipe
from dbjavagenix_tui.codegen.recipe.model import Flavor
from dbjavagenix_tui.codegen.scaffold import project_files
from dbjavagenix_tui.project.read import read_project
from dbjavagenix_tui.schema.address import parse_url
from dbjavagenix_tui.schema.database import Database

FLAVORS = [flavor.value for flavor in Flavor]


@dataclass
class Generated:
    context: Context
    own_templates: Path | None = None
    mappings: Mappings | None = None

    @cached_property
    def specs(self):
        return list_files(self.context)

    @cached_property
    def names(self):
        return [PurePosixPath(spec.path).name for spec in self.specs]

    @cached_property
    def files(self):
        renderer = Renderer(self.context, self.own_templates)
        return {spec.path: renderer.render(spec) for spec in self.specs}

    @property
    def warnings(self):
        return "\n".join(f"{each.table}: {each.message}" for each in self.context.warnings)

    def spec(self, name):
        return self.specs[self.names.index(name)]

    def text(self, name):
        return Renderer(self.context, self.own_templates).render(self.spec(name))

    def entity(self, table):
        return next(each for each in self.context.entities if each.table.id == table)

    def types(self, table):
        return {each.name: each.java_type for each in self.entity(table).properties}

    def checks(self, table):
        """The validation of each member of the request that a POST may set."""
        members = self.entity(table).request.members
        found = {each.name: " ".join(each.annotations) for each in members}
        return {
            name: text.removesuffix("@Lossless").strip()
            for name, text in found.items()
            if not text.startswith("@Null(")
        }

    def filters(self, table):
        return [each.name for each in self.entity(table).filter.members]


def read(database):
    with Database(parse_url(database.url, Path.cwd())) as opened:
        return opened.read_schema()


def generate(schema, recipe="", *, tables=None, project=None, own=None, old=(), **options):
    """`old` names the tables that were written before; other keywords are options."""
    parsed = parse_recipe(f"format = 1\n{recipe}")
    chosen = [table for table in schema.tables if tables is None or table.id in tables]
    settings = parse_options({"package": "com.acme", **parsed.options, **options})
    existing = Existing(columns=dict.fromkeys(old, ()))
    mappings = map_tables(schema, chosen, settings, parsed, project, existing)
    return Generated(complete_context(mappings, parsed), own, mappings)


def make_project(root, files=(), boot="3.5"):
    """A new project in `com.acme`, with `files` (path to text) laid over it."""
    scaffold = project_files(
        Blueprint("com.acme", boot=boot, security=False, tests=False),
        "shop",
        "jdbc:sqlite:shop.db",
        "",
    )
    for path, text in {**scaffold, **dict(files)}.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(text, "utf-8")
    return read_project(root)
