"""All the entities of a run, with what they share."""

from msgspec import Struct, structs

from dbjavagenix_tui.codegen.artifacts import Artifact, SourceSet
from dbjavagenix_tui.codegen.java.types import JavaType
from dbjavagenix_tui.codegen.model.entity import Entity
from dbjavagenix_tui.codegen.model.platform import Platform
from dbjavagenix_tui.codegen.recipe.model import ExtraTemplate, Options
from dbjavagenix_tui.codegen.recipe.style import Paging


class Placement(Struct, frozen=True):
    """Where the project wants files, and what it has to be told about them."""

    java_dir: str = "src/main/java"
    resources_dir: str = "src/main/resources"
    test_dir: str = "src/test/java"
    """In the application's module, which alone can start it."""
    mapper_location: str = ""
    """The pattern that XML mappers must match. Empty: they stand beside their DAO."""
    mapper_scan: tuple[str, ...] = ()
    """Packages for a `@MapperScan` of our own, where the project's miss the DAOs."""
    naming_strategy: str = ""
    """Hibernate's naming strategy, if it would change a quoted name."""
    modules: dict[str, tuple[str, str]] = {}
    """The Java and resources folders of each of the project's modules."""

    def folder(self, artifact: Artifact) -> str:
        if artifact.source_set is SourceSet.TEST:
            return self.test_dir
        own = self.java_dir, self.resources_dir
        java, resources = self.modules[artifact.module] if artifact.module else own
        return java if artifact.source_set is SourceSet.JAVA else resources


class Skipped(Struct, frozen=True):
    name: str
    reason: str


class Notice(Struct, frozen=True):
    table: str
    message: str


class GroupSettings(Struct, frozen=True, kw_only=True):
    """The fields of a Context that a group of tables has of its own."""

    options: Options
    placement: Placement
    support: dict[str, JavaType]
    """The shared classes by their usual names, which they keep unless the project has them."""
    controller_annotations: tuple[str, ...]
    imports: dict[str, str]
    """Simple to qualified name, for the types that the options and the support classes bring."""
    artifacts: tuple[Artifact, ...]
    features: frozenset[str]
    """What the tables ask of the shared classes. See `features.py`."""
    pagings: tuple[Paging, ...]
    """How lists are asked for a page, where that is not by PageQuery itself."""


class Context(GroupSettings, frozen=True, kw_only=True):
    """Its own settings are those of the tables in no group."""

    platform: Platform
    entities: tuple[Entity, ...]
    binds_text: bool
    """Whether any column travels through `SqlText`."""
    templates: tuple[ExtraTemplate, ...]
    skipped: tuple[Skipped, ...]
    warnings: tuple[Notice, ...]
    groups: dict[str, GroupSettings]

    def of_group(self, name: str) -> "Context":
        """As the tables of that group see it. The empty name is for those in no group."""
        return structs.replace(self, **structs.asdict(self.groups[name])) if name else self
