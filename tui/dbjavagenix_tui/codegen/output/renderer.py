"""Turning the listed files into text, with the built-in templates or a project's own."""

from collections.abc import Callable, Mapping
from pathlib import Path

from jinja2 import Template
from msgspec import structs

from dbjavagenix_tui.charsets import Charsets
from dbjavagenix_tui.codegen.artifacts import TABLE_CLASSES
from dbjavagenix_tui.codegen.house.imports import with_imports
from dbjavagenix_tui.codegen.java import imports, text_style
from dbjavagenix_tui.codegen.model import Context, Entity, JavaType
from dbjavagenix_tui.codegen.model.house import HouseCode
from dbjavagenix_tui.codegen.output.environment import shared_variables
from dbjavagenix_tui.codegen.output.files import OWN_LAYER, FileSpec
from dbjavagenix_tui.codegen.output.loader import builtin_environment, loader_with
from dbjavagenix_tui.codegen.output.template_sources import template_names
from dbjavagenix_tui.codegen.recipe.file import OWN_TEMPLATES
from dbjavagenix_tui.codegen.recipe.validation import bad_recipe
from dbjavagenix_tui.text import likely_fix


class _Group:
    def __init__(self, context: Context) -> None:
        self.options = context.options
        self.support = context.support.values()
        self.variables = shared_variables(context)
        self.imports = {name.encode(): full for name, full in context.imports.items()}


class Renderer:
    """`own_templates` is the project's folder of templates, if it has one.

    `unwritten` has, by name, the texts that the next write gives such templates.
    """

    def __init__(
        self,
        context: Context,
        own_templates: Path | None,
        charsets: Charsets | None = None,
        unwritten: Mapping[str, str] = {},
    ) -> None:
        self._charsets = charsets or Charsets()
        self._run: Callable[[Template, dict[str, object]], str] = Template.render
        self._context = context
        self._own: dict[str, str] = {}
        self._environment = builtin_environment()
        if own_templates or context.templates or unwritten:
            self._use_own(own_templates, unwritten)
        self._entities = {entity.table.id: entity for entity in context.entities}
        self._groups = {name: _Group(context.of_group(name)) for name in ("", *context.groups)}
        self._table_imports: tuple[str, dict[bytes, str]] = ("", {})
        self._outside: tuple[object, set[bytes]] = (None, set())
        self._templates: dict[tuple[str, str], Template] = {}

    def _use_own(self, folder: Path | None, unwritten: Mapping[str, str]) -> None:
        from dbjavagenix_tui.codegen.output import own_templates

        extras = [extra.template for extra in self._context.templates]
        self._own = own_templates.read_own(folder, extras) if folder and folder.is_dir() else {}
        self._own |= unwritten
        for number, name in enumerate(extras, 1):
            if name not in self._own:
                fix = likely_fix(name, self._own) if self._own else "Put the template there."
                problem = f"names {name}, which is not in {OWN_TEMPLATES}"
                raise bad_recipe(f"templates[{number}].template", problem, fix)
        if self._own:
            own_templates.refuse_misplaced(self._own, extras)
            sandbox = own_templates.sandbox(loader_with(self._own), len(self._context.entities))
            self._environment, self._run = sandbox, sandbox.render

    def render(self, spec: FileSpec) -> str:
        if not self._own:
            return self._render(spec)
        from dbjavagenix_tui.codegen.output.own_templates import explained

        with explained(
            (spec.style and f"{spec.style}/{spec.template}") or spec.template.partition("#")[0],
            self._own,
            spec.path,
        ):
            return self._render(spec)

    def render_with_imports(self, spec: FileSpec) -> tuple[str, tuple[str, ...]]:
        """Also the simple names of the generated classes outside its table that the text has."""
        text, entity = self.render(spec), self._entities.get(spec.table)
        if spec.style:
            return text, ()
        if self._outside[0] != (spec.table, spec.group):
            own = structs.astuple(entity.classes) if entity else ()
            enums = [each.type for each in entity.enums if not each.table] if entity else ()
            others = (each for each in (entity.other_types if entity else ()) if each not in own)
            types = (*self._groups[spec.group].support, *enums, *others)
            self._outside = (spec.table, spec.group), {each.name.encode() for each in types}
        itself = (spec.class_name or "").rpartition(".")[2].encode()
        return text, imports.names_in(text, self._outside[1] - {itself})

    def _render(self, spec: FileSpec) -> str:
        entity = self._entities.get(spec.table)
        group = self._groups[spec.group]
        variables = dict(group.variables)
        if entity:
            variables.update(entity=entity, classes=entity.classes)
        if entity and entity.house and spec.style:
            return self._render_house(spec, entity, entity.house)
        if spec.class_name:
            package, _, name = spec.class_name.rpartition(".")
            variables["this"] = JavaType(name, package)
        if spec.enum:
            variables["enum"] = spec.enum
        text = self._run(self._template(spec, entity), variables)
        options = group.options
        if spec.path.endswith(".java"):
            if entity and spec.role:
                public = getattr(options.visibility, spec.role) == "public"
                if (annotations := entity.class_annotations.get(spec.role, ())) or not public:
                    text = text_style.declared(text, annotations, public)
            text = imports.finish(text, self._imports_of(entity, spec), entity is not None)
            text = text_style.with_header(text, options.header)
        text = self._charsets.escaped(spec.path, text)
        return text if spec.layer == OWN_LAYER else text_style.indented(text, options.indent)

    def _render_house(self, spec: FileSpec, entity: Entity, house: HouseCode) -> str:
        """The team's own layout stays as it is."""
        template = self._environment.get_template(f"{spec.style}/{spec.template}")
        text = self._run(template, {"entity": entity, **house.variables})
        text = with_imports(text, house.imports) if spec.class_name else text
        return self._charsets.escaped(spec.path, text)

    def _template(self, spec: FileSpec, entity: Entity | None) -> Template:
        name = spec.template.partition("#")[0]
        if spec.layer == OWN_LAYER:
            return self._environment.get_template(name)
        flavor = entity.flavor if entity else self._groups[spec.group].options.flavor
        if (flavor, name) not in self._templates:
            names = template_names(flavor, name)
            self._templates[flavor, name] = self._environment.select_template(names)
        return self._templates[flavor, name]

    def _imports_of(self, entity: Entity | None, spec: FileSpec) -> dict[bytes, str]:
        """The types that a file may name without importing them itself."""
        shared = self._groups[spec.group].imports
        if spec.enum:
            # Its constants are no types, whatever they are called.
            return {word: name for word, name in shared.items() if not word.isupper()}
        if entity is None:
            return shared
        if self._table_imports[0] != entity.table.id:
            # The name of a layer that is off is free for a class of the project's own template.
            present = (each for each in TABLE_CLASSES if each.layer in entity.layers)
            types = (
                *(getattr(entity.classes, each.role) for each in present),
                *(each.type for each in entity.enums),
                *(each.type for each in entity.properties if each.type.package == "java.sql"),
                *entity.other_types,
            )
            own = {each.name.encode(): each.qualified_name for each in types}
            self._table_imports = entity.table.id, shared | own
        return self._table_imports[1]
