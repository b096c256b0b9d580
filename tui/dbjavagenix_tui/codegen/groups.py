"""What holds for one group of tables, or for the tables that are in none."""

from collections.abc import Mapping, Sequence, Set

from msgspec import structs

from dbjavagenix_tui.codegen.api.dtos import DtoMaker
from dbjavagenix_tui.codegen.artifacts import ARTIFACTS, Artifact, Role
from dbjavagenix_tui.codegen.flavors.registry import FLAVORS
from dbjavagenix_tui.codegen.java import naming
from dbjavagenix_tui.codegen.java import types as java_types
from dbjavagenix_tui.codegen.java.reserved import CONTROLLER_ONLY, RESERVED
from dbjavagenix_tui.codegen.mapping.matching import find_table
from dbjavagenix_tui.codegen.mapping.overrides import Overrides
from dbjavagenix_tui.codegen.mapping.scopes import Scopes
from dbjavagenix_tui.codegen.mapping.tables import Setup
from dbjavagenix_tui.codegen.model import GroupSettings, JavaType, Platform
from dbjavagenix_tui.codegen.options import class_patterns
from dbjavagenix_tui.codegen.output import placement
from dbjavagenix_tui.codegen.output.shared_classes import BEANS
from dbjavagenix_tui.codegen.recipe.file import recipe_key
from dbjavagenix_tui.codegen.recipe.model import Options, Recipe
from dbjavagenix_tui.codegen.recipe.style import Paging
from dbjavagenix_tui.codegen.recipe.validation import bad_recipe, split_annotation
from dbjavagenix_tui.project.base_class import class_fields
from dbjavagenix_tui.project.model import Project
from dbjavagenix_tui.schema.model import Schema
from dbjavagenix_tui.text import likely_fix


def groups_of_tables(recipe: Recipe, schema: Schema) -> dict[str, str]:
    """The name of each table's group, by table id."""
    found: dict[str, str] = {}
    for name, group in recipe.groups.items():
        key = recipe_key("groups", name, "tables")
        for typed in group.tables:
            if (table := find_table(schema, typed)) is None:
                continue
            # A group's datasource is looked up by table id, before any schema is read.
            if typed.casefold() != table.id.casefold():
                raise bad_recipe(key, f"has the default schema in {typed}", f"Write {table.id}.")
            if found.setdefault(table.id, name) != name:
                problem = f"names {table.id}, which is in the group {found[table.id]} already"
                raise bad_recipe(key, problem, "Keep it in one.")
    return found


def in_module(project: Project, options: Options, key: str) -> Project:
    """The project, with the module of that key in `[modules]` as its target."""
    modules, name = {each.name: each for each in project.modules}, getattr(options.modules, key)
    if name and name not in modules:
        raise bad_recipe(f"modules.{key}", f"names no module: {name}", likely_fix(name, modules))
    return structs.replace(project, target=modules[name]) if name else project


class GroupSetup:
    """`homes` gives each package of shared classes the first group that has it."""

    def __init__(
        self,
        name: str,
        options: Options,
        platform: Platform,
        project: Project | None,
        homes: Mapping[str, str],
    ) -> None:
        if project:
            for key in structs.asdict(options.modules):
                in_module(project, options, key)
        self.name, self.options, self._platform = name, options, platform
        self._project = project and in_module(project, options, "dao")
        suffix = FLAVORS[options.flavor].required_dao_suffix(self._project)
        self.patterns = class_patterns(options, suffix)
        # Each module has its own shared classes, but no two beans may have one name.
        home = homes[options.package_of("support")]
        prefix = naming.class_name(naming.words_of(home), "Group") if home else ""
        self.support = {
            usual: JavaType(prefix + each.name, each.package) if usual in BEANS else each
            for usual, each in placement.support_classes(options, project).items()
        }
        self.imports = {each.name: each.qualified_name for each in self.support.values()}
        self.imports |= java_types.IMPORTS
        self._superclass = self._imported(options.superclass) if options.superclass else None
        self._annotations = tuple(
            f"@{self._imported(f'{package}.{simple}')}{arguments}"
            for package, simple, arguments in map(split_annotation, options.controller_annotations)
        )
        self._target = project

    def _imported(self, qualified: str) -> JavaType:
        """A user's type, added to the imports unless its simple name means something else."""
        package, _, name = qualified.rpartition(".")
        in_use = name.lower() in RESERVED or name.lower() in CONTROLLER_ONLY
        if in_use or self.imports.setdefault(name, qualified) != qualified:
            return JavaType(qualified)
        return JavaType(name, package)

    def setup(self, schema: Schema, overrides: Overrides, scopes: Scopes, datasource: str) -> Setup:
        options, project, support = self.options, self._project, self.support
        dtos = DtoMaker(options, self._platform, support)
        usual = Setup(
            schema, options, self._platform, overrides, scopes, dtos, self._superclass, support
        )
        usual = structs.replace(usual, group=self.name, datasource=datasource)
        if project is None:
            return usual
        candidates = (class_fields(project, name) for name in options.superclasses)
        return structs.replace(
            usual,
            base_class=class_fields(project, options.superclass) if options.superclass else None,
            dynamic_datasources=frozenset(
                each.name for each in project.datasources if each.dynamic
            ),
            superclasses=tuple(filter(None, candidates)),
        )

    def settings(self, features: Set[str], sharing: Sequence[Options]) -> GroupSettings:
        """`features` and `sharing` are of the tables and groups that use its shared classes."""
        placed = placement.placement_in(self._project, self.options, self._platform, features)
        if self._target:
            target = self._target.target
            placed = structs.replace(
                placed, java_dir=target.java_dir, resources_dir=target.resources_dir
            )
        return GroupSettings(
            options=self.options,
            placement=placed,
            support=self.support,
            controller_annotations=self._annotations,
            imports=self.imports,
            artifacts=tuple(filter(None, map(self._artifact, ARTIFACTS))),
            features=frozenset(features),
            pagings=tuple(each.paging for each in sharing if each.paging != Paging()),
        )

    def _artifact(self, usual: Artifact) -> Artifact | None:
        key = usual.package or "dao"
        if not self.options.service_interface:
            if usual.role is Role.SERVICE:
                return None
            key = key.removesuffix("_impl")
        return structs.replace(
            usual, module=getattr(self.options.modules, key) if self._target else ""
        )
