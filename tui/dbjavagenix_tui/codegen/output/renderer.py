"""Turning the listed files into text, with the built-in templates or a project's own."""

from pathlib import Path

from jinja2 import Template
from msgspec import structs

from dbjavagenix_tui.codegen.flavors.registry import FLAVORS
from dbjavagenix_tui.codegen.java import imports
from dbjavagenix_tui.codegen.model import Context, Entity, JavaType
from dbjavagenix_tui.codegen.output.environment import shared_variables
from dbjavagenix_tui.codegen.output.files import OWN_LAYER, FileSpec
from dbjavagenix_tui.codegen.output.loader import builtin_environment, loader_with
from dbjavagenix_tui.codegen.output.template_sources import SHARED_FOLDERS
from dbjavagenix_tui.codegen.recipe.validation import bad_recipe
from dbjavagenix_tui.text import likely_fix


class Renderer:
    """`own_templates` is the project's folder of templates, if it has one."""

    def __init__(self, context: Context, own_templates: Path | None) -> None:
        self._context = context
        self._own: dict[str, str] = {}
        self._environment = builtin_environment()
        if own_templates or context.templates:
            self._use_own(own_templates)
        self._entities = {entity.table.id: entity for entity in context.entities}
        self._variables = shared_variables(context)
        self._imports = {name.encode(): full for name, full in context.imports.items()}
        self._table_imports: tuple[str, dict[bytes, str]] = ("", self._imports)
        self._templates: dict[tuple[str, str], Template] = {}

    def _use_own(self, folder: Path | None) -> None:
        from dbjavagenix_tui.codegen.output import own_templates

        extras = [extra.template for extra in self._context.templates]
        self._own = own_templates.read_own(folder, extras) if folder and folder.is_dir() else {}
        for number, name in enumerate(extras, 1):
            if name not in self._own:
                fix = likely_fix(name, self._own) if self._own else "Put the template there."
                problem = f"names {name}, which is not in .dbjavagenix/templates"
                raise bad_recipe(f"templates[{number}].template", problem, fix)
        if self._own:
            own_templates.refuse_misplaced(self._own, extras)
            self._environment = own_templates.sandbox(loader_with(self._own))

    def render(self, spec: FileSpec) -> str:
        if not self._own:
            return self._render(spec)
        from dbjavagenix_tui.codegen.output.own_templates import explained

        with explained(spec.template.partition("#")[0], self._own, spec.path):
            return self._render(spec)

    def _render(self, spec: FileSpec) -> str:
        entity = self._entities.get(spec.table)
        variables = dict(self._variables)
        if entity:
            variables.update(entity=entity, classes=entity.classes)
        if spec.class_name:
            package, _, name = spec.class_name.rpartition(".")
            variables["this"] = JavaType(name, package)
        if spec.enum:
            variables["enum"] = spec.enum
        text = self._template(spec, entity).render(variables)
        if not spec.path.endswith(".java"):
            return text
        return imports.finish(text, self._imports_of(None if spec.enum else entity, spec))

    def _template(self, spec: FileSpec, entity: Entity | None) -> Template:
        name = spec.template.partition("#")[0]
        if spec.layer == OWN_LAYER:
            return self._environment.get_template(name)
        flavor = entity.flavor if entity else self._context.options.flavor
        if (flavor, name) not in self._templates:
            names = [f"{folder}/{name}" for folder in (*FLAVORS[flavor].folders, *SHARED_FOLDERS)]
            self._templates[flavor, name] = self._environment.select_template(names)
        return self._templates[flavor, name]

    def _imports_of(self, entity: Entity | None, spec: FileSpec) -> dict[bytes, str]:
        """The types that a file may name without importing them itself."""
        if spec.enum:
            # Its constants are no types, whatever they are called.
            return {word: name for word, name in self._imports.items() if not word.isupper()}
        if entity is None:
            return self._imports
        if self._table_imports[0] != entity.table.id:
            types = (
                *structs.astuple(entity.classes),
                *(each.type for each in entity.enums),
                *(each.type for each in entity.properties if each.type.package == "java.sql"),
                *(each.type for each in entity.relations),
            )
            own = {each.name.encode(): each.qualified_name for each in types}
            self._table_imports = entity.table.id, self._imports | own
        return self._table_imports[1]
